//! The three-way merge of tree files, by tree, node and property.
//!
//! Each version is taken apart into statements, and those of the three versions are paired. Then it
//! is decided which stay, where, in what order, and with what values and comments. Last they are
//! printed, from their own text wherever one side already has the result.

mod changes;
mod comments;
mod conflict;
mod fields;
mod files;
mod markers;
mod order;
mod pairing;
mod print;
mod statements;
mod structure;
mod version;

pub use changes::{NodeChange, Removal, TreeChanges, Was};
pub(crate) use conflict::Route;
pub use conflict::{Choices, Conflict, Side};
pub(crate) use files::{Change, Merged, merge_onto};
pub use markers::merge_file;
