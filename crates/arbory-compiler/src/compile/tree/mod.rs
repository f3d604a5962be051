//! Checks one tree alone, and writes its blob.

mod arguments;
mod constants;
mod copies;
mod node;
mod pick_best;
mod slot;
mod source_hash;
mod states;
mod subtree;
mod switch;
mod variant;

use std::sync::OnceLock;

use arbory_messages::{Message, message};
use arbory_runtime::blob::{Blob, TreeData};

pub(super) use self::copies::literals;
use self::node::NodeCompiler;
use self::source_hash::source_hash;
use super::catalogue::{Blackboard, Catalogue};
use super::links::links_of;
use super::outline::Outline;
use super::unit::Checked;
use crate::asset::KeyAsset;
use crate::expression::Environment;
use crate::report::Report;

/// Checks the tree at this position. Its diagnostics are left out of the report.
pub(super) fn check(position: usize, catalogue: &Catalogue<'_>, report: &mut Report) -> Checked {
    let asset = &catalogue.project.trees[position];
    let (outline, faults, spent) = (Outline::new(asset), report.faults(), report.defaults.spent());
    let ((keys, data), diagnostics) =
        report.apart(|it| translate(position, &outline, catalogue, it));
    let mut calls: Vec<_> = data.calls().map(|(_, callee)| callee).collect();
    calls.sort_unstable();
    calls.dedup();
    Checked {
        asset: asset.clone(),
        nodes: outline.places(),
        is_sound_alone: !asset.broken && report.faults() == faults,
        copied: (!report.defaults.is_spent()).then(|| report.defaults.spent() - spent),
        links: links_of(&data),
        shares_floats: OnceLock::new(),
        finished: OnceLock::new(),
        keys,
        data,
        diagnostics,
        calls,
    }
}

fn translate(
    position: usize,
    outline: &Outline<'_>,
    catalogue: &Catalogue<'_>,
    report: &mut Report,
) -> (Vec<KeyAsset>, TreeData) {
    let Catalogue { project, vocabulary, definitions, .. } = catalogue;
    let asset = &project.trees[position];
    report.enter_tree(&asset.name.value);
    let Blackboard { mut keys, names } = Blackboard::new(asset, vocabulary, report);
    outline.check(asset, report);

    let environment = Environment::new(&names, &definitions.nodes, vocabulary, Some(asset.kind));
    let mut compiler = NodeCompiler { catalogue, definitions, environment, report };
    asset.fits.iter().for_each(|slot| compiler.check_fit(slot, &keys));
    let compile = |entry| compiler.compile(entry, outline.parent_of(entry));
    let nodes: Vec<_> = outline.nodes.iter().map(compile).collect();
    let game_nodes = compiler.environment.into_game_nodes();

    let mut data = TreeData {
        id: catalogue.trees.working_ids[position],
        name: asset.name.value.clone(),
        kind: asset.kind,
        fits: asset.fits.as_ref().map(|slot| slot.value.clone()),
        variant: None,
        enums: Vec::new(),
        event_rules: copies::event_rules(&nodes, &definitions.events, report),
        events: copies::events(&nodes, &definitions.events),
        keys: keys.iter().map(|asset| asset.key.clone()).collect(),
        game_nodes,
        nodes,
    };
    switch::add_cases(&mut data, &outline.nodes, vocabulary, report);
    states::check(&data, &outline.nodes, report);
    pick_best::check(&data, &outline.nodes, report);
    constants::check(&data, &keys, &outline.nodes, report);
    report.enter_tree(&asset.name.value);
    if asset.variant.is_some() {
        keys = variant::complete(position, &mut data, catalogue, report);
    }
    data.enums = copies::enums(&data, asset.name.span, vocabulary, report);
    (keys, data)
}

/// A sound tree's blob, and the hash of its source.
pub(super) fn finish(tree: &Checked, report: &mut Report) -> Option<(Blob, u64)> {
    match tree.finished.get_or_init(|| Ok((Blob::from_tree(&tree.data)?, source_hash(tree)))) {
        Ok(finished) => Some(finished.clone()),
        // Only an asset put together field by field can get here: a key's default of another type,
        // say.
        Err(error) => {
            report.enter_tree(&tree.data.name);
            let help = message!("check-invalid-asset-help");
            report.error("invalid-asset", tree.asset.name.span, Message::from(error), help);
            None
        }
    }
}
