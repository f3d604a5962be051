//! Arbory's compiler: from tree files or Rust code to checked blobs.

pub mod asset;
mod compile;
pub mod diagnostic;
#[cfg(feature = "kdl")]
pub mod files;
#[cfg(feature = "kdl")]
mod text;

pub use compile::{Compilation, CompiledTree, compile};
pub use diagnostic::{Diagnostic, Severity};
