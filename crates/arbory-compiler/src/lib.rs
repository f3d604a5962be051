//! Arbory's compiler: from tree files or Rust code to checked blobs.
//!
//! **This crate is internal to Arbory,** and any of it may change in any release. Depend on `arbory`,
//! whose `builder` and `sources` features are the stable way to it.

pub mod asset;
pub mod builder;
mod compile;
mod defaults;
pub mod diagnostic;
#[cfg(feature = "kdl")]
pub mod editing;
mod expression;
#[cfg(feature = "kdl")]
pub mod files;
mod names;
mod node_ids;
mod reference;
mod report;
#[cfg(feature = "kdl")]
pub mod testing;
#[cfg(feature = "kdl")]
mod text;
mod vocabulary;

pub use compile::{Compilation, CompiledTree, compile};
pub use diagnostic::{Diagnostic, Severity};
pub use expression::compile_query;
pub use reference::node_reference;
