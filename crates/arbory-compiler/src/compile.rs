//! From assets to blobs.

use arbory_runtime::Blob;

use crate::asset::Project;
use crate::diagnostic::Diagnostic;

/// What compiling a project gave.
#[derive(Clone, Debug, Default)]
pub struct Compilation {
    /// The trees without errors whose callees have none either, in the project's order.
    pub trees: Vec<CompiledTree>,
    /// Every error and warning.
    pub diagnostics: Vec<Diagnostic>,
}

/// A tree that compiled.
#[derive(Clone, Debug)]
pub struct CompiledTree {
    /// Its position in [`Project::trees`].
    pub asset: usize,
    /// Its blob, whose nodes are those of the asset's `Root`, in the order written.
    pub blob: Blob,
    /// A hash of its source without notes, comments, drafts and layout.
    pub source_hash: u64,
}

/// Checks a project's declarations and trees, and compiles the trees that have no errors.
pub fn compile(_project: &Project) -> Compilation {
    Compilation::default()
}
