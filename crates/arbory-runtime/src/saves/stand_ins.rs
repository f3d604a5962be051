//! The game's nodes, as the old trees in a save find them.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::blob::Blob;
use crate::code::NodeHandle;
use crate::codec::{Conversion, SavedShape};
use crate::model::{Declaration, Sort, StateShape};
use crate::nodes::{Offered, Offers};
use crate::population::Stage;
use crate::registry::is_compatible;

/// The node that has a name now, or that the game or a registered tree says had it.
fn find<'a>(stage: &'a Stage, name: &str) -> Option<&'a Offered> {
    stage.offers.find(name).or_else(|| {
        let mut used = stage.trees.blobs().flat_map(|blob| &blob.tree().game_nodes);
        stage.offers.find(&used.find(|it| it.was.iter().any(|was| was == name))?.name)
    })
}

/// By name: how the saved state of each node becomes what the game's node has now.
pub(super) fn conversions(
    shapes: &BTreeMap<String, SavedShape>,
    stage: &Stage,
) -> BTreeMap<String, Conversion> {
    let conversion = |(name, saved): (&String, &SavedShape)| {
        Some((name.clone(), saved.conversion_to(&find(stage, name)?.shape)))
    };
    shapes.iter().filter_map(conversion).collect()
}

/// A node for each that these trees use: the game's own where that can still run, or else a stand-in.
pub(super) fn offers_for(
    blobs: &[Blob],
    conversions: &BTreeMap<String, Conversion>,
    stage: &Stage,
) -> Offers {
    let mut wanted: BTreeMap<&str, Vec<&Declaration>> = BTreeMap::new();
    blobs
        .iter()
        .flat_map(|blob| &blob.tree().game_nodes)
        .for_each(|it| wanted.entry(&it.name).or_default().push(it));
    let mut offers = Offers::default();
    for (name, uses) in wanted {
        let Some(offered @ Offered { declaration: game, .. }) = find(stage, name) else {
            offers.insert(stand_in(Declaration::new(uses[0].sort, name), None));
            continue;
        };
        let can_run = uses.iter().all(|it| is_compatible(it, game))
            && conversions.get(name).is_none_or(|it| it.is_whole);
        let has_exit = game.sort == Sort::Action && uses.iter().all(|it| it.sort == Sort::Action);
        let declaration = Declaration {
            parameters: game.parameters.clone(),
            gives: game.gives,
            ..Declaration::new(game.sort, name)
        };
        offers.insert(if can_run {
            Offered { declaration, ..offered.clone() }
        } else {
            stand_in(declaration, has_exit.then_some(offered))
        });
    }
    offers
}

/// Stands in for a node that the game has removed, or whose signature or state no longer fits. It never
/// runs. An action that is still there gets its `exit`, with as much of its parameters and its state
/// as could be kept.
fn stand_in(declaration: Declaration, action: Option<&Offered>) -> Offered {
    let shape = StateShape {
        is_stand_in: true,
        ..action.map(|it| StateShape::clone(&it.shape)).unwrap_or_default()
    };
    Offered {
        declaration,
        node: action.map_or_else(|| Arc::new(()) as NodeHandle, |it| it.node.clone()),
        shape: Arc::new(shape),
    }
}
