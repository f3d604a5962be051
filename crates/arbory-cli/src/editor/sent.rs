//! Spares a tab the nodes that it already has.

use std::collections::HashMap;

use arbory_editor::NodeView;

use super::protocol::Reply;

/// The nodes of the last tree that any tab was sent.
#[derive(Default)]
pub struct Sent {
    /// That tree's name and revision.
    view: Option<(String, u32)>,
    nodes: HashMap<u32, NodeView>,
}

impl Sent {
    /// Notes a reply's tree. If its tab `has` the last one sent, leaves only the nodes that differ.
    pub fn abridge(&mut self, mut reply: Reply, has: Option<(String, u32)>) -> Reply {
        let Some(tree) = &mut reply.tree else { return reply };
        if has.is_some() && has == self.view {
            reply.order = Some(tree.nodes.iter().map(|node| node.key).collect());
            tree.nodes.retain(|node| self.nodes.get(&node.key) != Some(node));
        }
        let changed = tree.nodes.iter().map(|node| (node.key, node.clone()));
        self.nodes = match &reply.order {
            Some(order) => {
                let kept = order.iter().filter_map(|key| self.nodes.remove_entry(key));
                kept.chain(changed).collect()
            }
            None => changed.collect(),
        };
        self.view = Some((tree.name.clone(), reply.project.revision));
        reply
    }
}
