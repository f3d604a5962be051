//! Arbory's runtime: blobs, the registry and the interpreter.
//!
//! It needs `alloc`, but no standard library, parser, threads, wall clock or global state.
//!
//! **This crate is internal to Arbory.** Depend on `arbory`, whose re-exports of these items are
//! stable. Any other path into this crate may change in any release.
#![no_std]
#![warn(missing_debug_implementations, clippy::return_self_not_must_use)]

extern crate alloc;

pub mod blob;
pub mod kinds;
pub mod limits;

mod codec;
mod crowd;
mod error;
mod interpret;
mod link;
mod migration;
mod model;
mod nodes;
mod portrait;
mod prefetch;
mod program;
mod registry;
mod state;

pub use blob::{Blob, BlobError, ManifestError};
pub use crowd::{AgentId, AgentMut, AgentRef, Audience, Batch, Crowd, GroupId, Snapshot};
pub use error::{Error, Loss, LossKind, SaveError};
#[doc(hidden)]
pub use error::{closest, slips};
/// What a debugger needs of a crowd. It is for `arbory-debug` alone, and may change in any release.
#[doc(hidden)]
pub mod monitor {
    pub use crate::crowd::{Monitor, TracedTurn};
    pub use crate::interpret::Detail;
}
#[doc(hidden)]
pub use crowd::losses_between;
pub use glam::{Vec2, Vec3};
pub use interpret::{Observer, Reason, Sighting};
pub use model::{
    Answer, Change, Declaration, Entity, EnumDefinition, EnumId, FromValue, ItemType, List,
    Parameter, RESERVED_PARAMETERS, Record, Scope, Sort, Status, TreeId, TreeKind, Type, Value,
};
#[doc(hidden)]
pub use model::{Field, Fields, kdl};
pub use nodes::{
    Action, Call, Check, Composite, Condition, Decision, Exit, GameNode, Host, Input, Instant,
    Nodes, Output, ParameterHandle, RawNode, RunId, Signal, StateShape, To,
};
#[doc(hidden)]
pub use nodes::{GROUP_SIZE, Group};
pub use program::NodeRef;
pub use registry::{Export, Registry, TreeRef};
pub use state::{Name, TreeEvent};
