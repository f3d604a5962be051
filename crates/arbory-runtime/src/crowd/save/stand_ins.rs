//! The game's nodes, as the old trees in a save find them.

use alloc::collections::BTreeMap;
use alloc::{string::String, sync::Arc, vec::Vec};

use crate::blob::Blob;
use crate::model::{Declaration, Sort, Status};
use crate::nodes::{
    Call, Check, Conversion, Exit, Host, Nodes, Offered, RawNode, SavedShape, StateShape,
    is_compatible,
};
use crate::registry::Registry;

/// The node that has a name now, or that the game or a registered tree says had it.
fn find<'a, H: Host>(registry: &'a Registry<H>, name: &str) -> Option<&'a Offered<H>> {
    registry.nodes().find(name).or_else(|| {
        let mut used = registry.trees().flat_map(|blob| &blob.tree().game_nodes);
        registry.nodes().find(&used.find(|it| it.was.iter().any(|was| was == name))?.name)
    })
}

/// By name: how the saved state of each node becomes what the game's node has now.
pub(super) fn conversions<H: Host>(
    shapes: &BTreeMap<String, SavedShape>,
    registry: &Registry<H>,
) -> BTreeMap<String, Conversion> {
    let conversion = |(name, saved): (&String, &SavedShape)| {
        Some((name.clone(), saved.conversion_to(&find(registry, name)?.2)))
    };
    shapes.iter().filter_map(conversion).collect()
}

/// A node for each that these trees use: the game's own where that can still run, or else a stand-in.
pub(super) fn nodes_for<H: Host>(
    blobs: &[Blob],
    conversions: &BTreeMap<String, Conversion>,
    registry: &Registry<H>,
) -> Nodes<H> {
    let mut wanted: BTreeMap<&str, Vec<&Declaration>> = BTreeMap::new();
    blobs
        .iter()
        .flat_map(|blob| &blob.tree().game_nodes)
        .for_each(|it| wanted.entry(&it.name).or_default().push(it));
    let mut nodes = Nodes::new();
    for (name, uses) in wanted {
        let Some((game, node, _)) = find(registry, name) else {
            nodes.insert(Declaration::new(uses[0].sort, name), Arc::new(StandIn(None)));
            continue;
        };
        let can_run = uses.iter().all(|it| is_compatible(it, game))
            && conversions.get(name).is_none_or(|it| it.is_whole);
        let has_exit = game.sort == Sort::Action && uses.iter().all(|it| it.sort == Sort::Action);
        let node =
            if can_run { node.clone() } else { Arc::new(StandIn(has_exit.then(|| node.clone()))) };
        nodes.insert(
            Declaration {
                parameters: game.parameters.clone(),
                ..Declaration::new(game.sort, name)
            },
            node,
        );
    }
    nodes
}

/// Stands in for a node that the game has removed, or whose signature or state no longer fits. It never
/// runs. An action that is still there gets its `exit`, with as much of its parameters and its state
/// as could be kept.
struct StandIn<H: Host>(Option<Arc<dyn RawNode<H>>>);

impl<H: Host> RawNode<H> for StandIn<H> {
    fn check(&self, _: &mut Check<'_, '_, H>) -> bool {
        false
    }

    fn execute(&self, _: &mut Call<'_, '_, H>) -> Status {
        Status::Failure
    }

    fn exit(&self, exit: Exit, cx: &mut Call<'_, '_, H>) {
        self.0.iter().for_each(|action| action.exit(exit, cx));
    }

    fn state_shape(&self) -> StateShape {
        let mut shape = self.0.as_ref().map(|action| action.state_shape()).unwrap_or_default();
        shape.is_stand_in = true;
        shape
    }
}
