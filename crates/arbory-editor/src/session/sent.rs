//! Spares a tab the nodes that it already has.

use std::collections::HashMap;

use crate::view::types::{NodeView, TreeView};

/// The nodes of the last tree that any tab was sent.
#[derive(Default)]
pub(super) struct Sent {
    /// That tree's name and revision.
    view: Option<(String, u64)>,
    nodes: HashMap<u32, NodeView>,
}

impl Sent {
    /// Notes a tree that is being sent. If its tab `has` the last one sent, this leaves only the nodes
    /// that differ, and gives the keys of all.
    pub fn abridge(
        &mut self,
        tree: &mut TreeView,
        revision: u64,
        has: Option<(&str, u64)>,
    ) -> Option<Vec<u32>> {
        let has_last =
            has.is_some() && has == self.view.as_ref().map(|(name, revision)| (&**name, *revision));
        let order: Option<Vec<u32>> =
            has_last.then(|| tree.nodes.iter().map(|node| node.key).collect());
        tree.nodes.retain(|node| !has_last || self.nodes.get(&node.key) != Some(node));
        let kept = order.iter().flatten().filter_map(|key| self.nodes.remove_entry(key));
        self.nodes = kept.chain(tree.nodes.iter().map(|node| (node.key, node.clone()))).collect();
        self.view = Some((tree.name.clone(), revision));
        order
    }
}
