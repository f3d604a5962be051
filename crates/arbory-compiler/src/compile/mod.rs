//! From assets to blobs.
//!
//! The catalogue says what names stand for. Then each tree is checked alone, then with the trees that
//! it calls, and last with the whole project. Only the last step is repeated for every tree after
//! every edit.

mod calls;
mod catalogue;
mod changes;
mod graph;
mod links;
mod moments;
mod outline;
mod shared_keys;
mod slots;
mod tree;
mod unit;
mod warnings;
mod words;

use std::collections::HashMap;
use std::sync::Arc;

pub use catalogue::Catalogue;
#[cfg(feature = "kdl")]
pub(crate) use catalogue::{Definitions, carried};
pub use changes::Changes;
pub(crate) use outline::Outline;
#[cfg(feature = "kdl")]
pub(crate) use words::Words;

use self::changes::Declared;
use self::graph::Graph;
use self::unit::Unit;
use crate::asset::{Project, TreeAsset};
use crate::diagnostic::Diagnostic;
use crate::report::Report;
use crate::tree_index::TreeIndex;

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
    pub blob: arbory_runtime::Blob,
    /// A hash of its source without notes, comments, drafts and layout.
    pub source_hash: u64,
}

/// Checks a project's declarations and trees, and compiles the trees that have no errors.
pub fn compile(project: &Project) -> Compilation {
    Compiler::default().compile(project, &TreeIndex::new(project)).0
}

/// Compiles one version of a project after another, and reuses the work that still holds.
#[derive(Default)]
pub struct Compiler {
    /// The trees of the last version, by the addresses of their assets.
    units: HashMap<usize, Unit>,
    declared: Declared,
}

impl Compiler {
    /// Gives what [`compile`] gives, and what has changed since the last call.
    pub fn compile(&mut self, project: &Project, trees: &Arc<TreeIndex>) -> (Compilation, Changes) {
        let mut report = Report::default();
        let catalogue = Catalogue::new(project, trees.clone(), &mut report);
        let earlier: Vec<_> =
            project.trees.iter().map(|it| self.units.remove(&address(it))).collect();
        let gone: Vec<Unit> = self.units.drain().map(|(_, unit)| unit).collect();
        let mut changes = Changes::between(&mut self.declared, &catalogue, &earlier, &gone);

        let was_sound: Vec<bool> =
            earlier.iter().map(|it| it.as_ref().is_some_and(|it| it.sound)).collect();
        let mut units = check_alone(earlier, &catalogue, &changes, &mut report);
        shared_keys::check(&mut units, &catalogue.vocabulary, &mut report);
        slots::check_literals(&mut units, &catalogue, &mut report);

        let graph = Graph::new(&catalogue, &units);
        graph.outdate_callers(&mut units, &gone);
        calls::check(&mut units, &graph, &catalogue.vocabulary, &mut report);
        let mut order = graph.sound_order(&mut units);
        if moments::check(&mut units, &order, &graph, &mut report) {
            order = graph.sound_order(&mut units);
        }
        warnings::check(&mut units, &order, &graph, &project.events, &mut report);

        let sound = units.iter().enumerate().filter(|(_, unit)| unit.sound);
        let trees = sound.filter_map(|(asset, unit)| {
            let (blob, source_hash) = tree::finish(unit, &mut report)?;
            Some(CompiledTree { asset, blob, source_hash })
        });
        let trees = trees.collect();

        let differ =
            units.iter().zip(was_sound).filter(|(it, was)| it.is_outdated || it.sound != *was);
        differ.for_each(|(unit, _)| changes.add(&unit.data.name));
        self.units.extend(units.into_iter().map(|unit| (address(&unit.asset), unit)));
        (Compilation { trees, diagnostics: report.finish() }, changes)
    }
}

fn address(tree: &Arc<TreeAsset>) -> usize {
    Arc::as_ptr(tree).addr()
}

/// Checks each tree alone, unless its `earlier` check still holds.
fn check_alone(
    earlier: Vec<Option<Unit>>,
    catalogue: &Catalogue<'_>,
    changes: &Changes,
    report: &mut Report,
) -> Vec<Unit> {
    let check = |(position, earlier): (usize, Option<Unit>)| {
        let holds = |it: &Unit| {
            it.data.id == catalogue.trees.working_ids[position]
                && !changes.reach(it)
                && it.copied.is_some_and(|amount| report.defaults.spend_again(amount))
        };
        // A variant depends on the keys of all that its base calls, and is small enough to check again.
        let is_same = |it: &Unit, report: &mut Report| {
            let again =
                it.asset.variant.is_some().then(|| tree::check(position, catalogue, report));
            again.is_none_or(|again| {
                (&again.data, &again.keys, again.is_sound_alone)
                    == (&it.data, &it.keys, it.is_sound_alone)
                    && again.diagnostics == it.diagnostics
            })
        };
        let mut unit = match earlier.filter(holds).filter(|it| is_same(it, report)) {
            Some(unit) => Unit { is_outdated: unit.has_call_fault, ..unit },
            None => {
                let checked = tree::check(position, catalogue, report);
                Unit::new(changes::words_in(&checked), checked)
            }
        };
        report.repeat(&unit.diagnostics);
        unit.sound = unit.is_sound_alone && !catalogue.trees.faulty[position];
        unit
    };
    earlier.into_iter().enumerate().map(check).collect()
}
