//! One tree on its way from asset to blob.

use arbory_runtime::TreeId;
use arbory_runtime::blob::{Blob, Target, Term, TreeData};

use super::CompiledTree;
use super::catalogue::{Catalogue, id_of};
use super::declarations::Definitions;
use super::node::NodeCompiler;
use super::outline::{Entry, Outline};
use super::source_hash::source_hash;
use super::{enums, events, switch};
use crate::asset::{KeyAsset, Project, TreeAsset};
use crate::expression::Environment;
use crate::report::Report;

/// A tree, with what could be made of it.
pub(crate) struct Unit<'a> {
    pub asset: &'a TreeAsset,
    /// One for each of `data.keys`.
    pub keys: &'a [KeyAsset],
    /// One for each of `data.nodes`.
    pub nodes: Vec<Entry<'a>>,
    /// Its own id and those that it calls are [provisional](provisional_id).
    pub data: TreeData,
    /// Whether no fault has been found in it, or in a tree that it calls.
    pub sound: bool,
}

/// Stands for the tree at this position in the project while it is checked, since real ids may
/// be repeated.
pub(super) fn provisional_id(position: usize) -> TreeId {
    TreeId::new(position as u64 + 1).expect("a position is far below 2^63")
}

/// The position in the project of the tree with this provisional id.
pub(crate) fn position_of(id: TreeId) -> usize {
    id.get() as usize - 1
}

/// How many values a term of one of this tree's expressions takes.
pub(crate) fn operands_of(term: &Term, tree: &TreeData) -> usize {
    match term {
        Term::Constant(_) | Term::Key(_) => 0,
        Term::Call(condition) => tree.game_nodes[*condition as usize].parameters.len(),
        Term::Op(op) => op.arity(),
    }
}

impl<'a> Unit<'a> {
    pub(super) fn new(
        position: usize,
        catalogue: &'a Catalogue<'a>,
        definitions: &'a Definitions<'a>,
        report: &mut Report,
    ) -> Self {
        let (asset, blackboard) =
            (&catalogue.project.trees[position], &catalogue.blackboards[position]);
        let faults = report.faults();
        report.enter_tree(&asset.name.value);
        let outline = Outline::new(asset);
        outline.check(asset, report);

        let vocabulary = catalogue.vocabulary;
        let environment =
            Environment::new(&blackboard.names, &definitions.nodes, vocabulary, Some(asset.kind));
        let mut compiler = NodeCompiler { catalogue, definitions, environment, report };
        asset.fits.iter().for_each(|slot| compiler.check_fit(slot, &blackboard.keys));
        let compile = |entry| compiler.compile(entry, outline.parent_of(entry));
        let nodes: Vec<_> = outline.nodes.iter().map(compile).collect();
        let game_nodes = compiler.environment.into_game_nodes();
        let mut data = TreeData {
            id: provisional_id(position),
            name: asset.name.value.clone(),
            kind: asset.kind,
            fits: asset.fits.as_ref().map(|slot| slot.value.clone()),
            enums: Vec::new(),
            event_rules: events::rules_for(&nodes, &definitions.events, report),
            events: events::used_by(&nodes, &definitions.events),
            keys: blackboard.keys.iter().map(|asset| asset.key.clone()).collect(),
            game_nodes,
            nodes,
        };
        switch::add_cases(&mut data, &outline.nodes, vocabulary, report);
        report.enter_tree(&asset.name.value);
        data.enums = enums::used_by(&data, asset.name.span, vocabulary, report);
        let sound = !asset.broken && !catalogue.faulty[position] && report.faults() == faults;
        Self { asset, keys: &blackboard.keys, nodes: outline.nodes, data, sound }
    }

    /// Puts the diagnostics that follow down to the node at this position.
    pub fn blame(&self, node: usize, report: &mut Report) -> &Entry<'a> {
        report.enter_tree(&self.asset.name.value);
        report.enter_node(self.nodes[node].id);
        &self.nodes[node]
    }

    /// Swaps the real ids in, and writes the blob.
    pub(super) fn finish(mut self, project: &Project, report: &mut Report) -> Option<CompiledTree> {
        let asset = position_of(self.data.id);
        self.data.id = id_of(self.asset);
        for node in &mut self.data.nodes {
            if let Target::Tree { id, .. } = &mut node.target {
                *id = id_of(&project.trees[position_of(*id)]);
            }
        }
        match Blob::from_tree(&self.data) {
            Ok(blob) => Some(CompiledTree { asset, blob, source_hash: source_hash(&self) }),
            // Only an asset put together field by field can get here: a key's default of another
            // type, say.
            Err(error) => {
                report.enter_tree(&self.data.name);
                let help = "correct the code that made this tree's asset";
                report.error("invalid-asset", self.asset.name.span, error.to_string(), help);
                None
            }
        }
    }
}
