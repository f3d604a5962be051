//! From assets to blobs.

mod arguments;
mod blackboard;
mod calls;
mod catalogue;
mod declarations;
mod node;
mod outline;
mod source_hash;
mod subtree;
mod unit;

use arbory_runtime::Blob;

pub(crate) use declarations::check as check_declarations;
pub(crate) use outline::Outline;
pub(crate) use unit::{Unit, position_of};

use crate::asset::Project;
use crate::diagnostic::Diagnostic;
use crate::report::Report;
use crate::warnings;
use catalogue::Catalogue;

/// What compiling a project gave.
#[derive(Clone, Debug, Default)]
pub struct Compilation {
    /// The trees without errors whose callees have none either, in the project's order.
    pub trees: Vec<CompiledTree>,
    /// Every error and warning, in the order of their places.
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
pub fn compile(project: &Project) -> Compilation {
    let mut report = Report::default();
    let declarations = check_declarations(project, &mut report);
    let catalogue = Catalogue::new(project, &mut report);
    let mut units: Vec<Unit<'_>> = (0..project.trees.len())
        .map(|position| Unit::new(position, &catalogue, &declarations, &mut report))
        .collect();
    let callees_first = calls::check(&mut units, &mut report);
    warnings::check(&units, &callees_first, &mut report);
    let sound = units.into_iter().filter(|unit| unit.sound);
    let trees = sound.filter_map(|unit| unit.finish(project, &mut report)).collect();
    Compilation { trees, diagnostics: report.finish() }
}
