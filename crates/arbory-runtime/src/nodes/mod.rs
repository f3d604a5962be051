//! The nodes that a game writes.

mod adapters;
mod call;
mod raw;
mod set;
mod typed;

pub use call::{Call, Check, RunId};
pub use raw::{Decision, Exit, Host, RawNode, Signal, StateShape};
pub use set::Nodes;
pub use typed::{Action, Composite, Condition, GameNode, Input, Instant, Output, ParameterHandle};
