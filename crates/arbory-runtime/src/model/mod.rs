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
mod record;
mod status;
mod tree_id;
mod types;
mod value;
mod words;

pub use answer::Answer;
pub use change::Change;
pub use declaration::{Declaration, Parameter, RESERVED_PARAMETERS, Sort};
pub use entity::Entity;
pub use enums::{EnumDefinition, EnumId};
pub use from_value::FromValue;
pub use list::List;
pub use record::{Field, Fields, Record};
pub use status::Status;
pub use tree_id::{TreeId, TreeKind};
pub use types::{ItemType, Scope, Type};
pub use value::Value;
pub(crate) use words::word_enum;
