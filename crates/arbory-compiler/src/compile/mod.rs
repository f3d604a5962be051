//! From assets to blobs.

mod arguments;
mod blackboard;
mod calls;
mod catalogue;
mod declarations;
mod earlier_names;
mod enums;
mod events;
mod moments;
mod node;
mod outline;
mod slots;
mod source_hash;
mod subtree;
mod switch;
mod unit;
mod warnings;

use arbory_runtime::Blob;

pub(crate) use declarations::{Definitions, Resolved};
pub use enums::vocabulary;
#[cfg(feature = "kdl")]
pub(crate) use events::carried;
pub(crate) use outline::Outline;
pub(crate) use slots::Fitting;
pub(crate) use unit::{Unit, operands_of, position_of};

use crate::asset::Project;
use crate::diagnostic::Diagnostic;
use crate::report::Report;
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
    let vocabulary = vocabulary(project, &mut report);
    let resolved = Resolved::new(project, &vocabulary, &mut report);
    let definitions = Definitions::new(project, &resolved, &vocabulary, &mut report);
    let catalogue = Catalogue::new(project, &vocabulary, &mut report);
    let mut units: Vec<Unit<'_>> = (0..project.trees.len())
        .map(|position| Unit::new(position, &catalogue, &definitions, &mut report))
        .collect();
    slots::check_literals(&mut units, &catalogue, &definitions.slots, &mut report);
    let fitting = Fitting::new(&units);
    let mut callees_first = calls::check(&mut units, &fitting, &vocabulary, &mut report);
    moments::check(&mut units, &mut callees_first, &mut report);
    warnings::check(&units, &callees_first, &fitting, &project.events, &mut report);
    let sound = units.into_iter().filter(|unit| unit.sound);
    let trees = sound.filter_map(|unit| unit.finish(project, &mut report)).collect();
    Compilation { trees, diagnostics: report.finish() }
}
