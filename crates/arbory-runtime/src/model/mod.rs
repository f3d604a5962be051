//! The vocabulary that every other part shares: results, ids, types, values and declarations.

mod answer;
#[cfg(feature = "bevy_ecs")]
mod bevy;
mod change;
mod declaration;
mod entity;
mod enums;
mod from_value;
pub mod kdl;
mod list;
mod name;
mod random;
mod record;
mod shape;
mod signals;
mod status;
mod time;
mod topic;
mod tree_event;
mod tree_id;
mod types;
mod value;
mod words;

pub use answer::Answer;
pub use change::Change;
pub use declaration::{Declaration, Parameter, RESERVED_PARAMETERS, Sort};
pub use entity::Entity;
pub use enums::EnumDefinition;
pub use from_value::FromValue;
pub use glam::{Vec2, Vec3};
pub use list::List;
pub use name::Name;
pub(crate) use random::Random;
pub use record::{Field, Fields, Record};
pub use shape::StateShape;
pub use signals::{Decision, Exit, Signal};
pub use status::Status;
pub(crate) use time::{
    LAST_MOMENT, Nanos, Stamp, nanos_from_duration, nanos_from_seconds, seconds_from_nanos,
    to_nanosecond, wide_seconds, widen,
};
pub(crate) use topic::Topic;
pub use tree_event::TreeEvent;
pub use tree_id::{TreeId, TreeKind};
pub use types::{EnumId, ItemType, Scope, Type};
pub use value::Value;
pub(crate) use words::word_enum;
