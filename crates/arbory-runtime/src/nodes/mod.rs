//! The nodes that a game writes.

mod adapters;
mod call;
mod group;
mod raw;
mod resolved;
mod set;
mod shape;
mod typed;

pub use call::{Call, Check, RunId, To};
pub use group::{GROUP_SIZE, Group};
pub(crate) use group::{IN_ORDER, sift_rows};
pub use raw::{Decision, Exit, Host, RawNode, Signal};
pub(crate) use resolved::{Resolved, Source, is_compatible, keeps_parameters};
pub use set::Nodes;
pub(crate) use set::Offered;
pub use shape::StateShape;
pub(crate) use shape::{Conversion, SavedShape};
pub use typed::{Action, Composite, Condition, GameNode, Input, Instant, Output, ParameterHandle};
