//! Counting agents by the nodes as they are written, whatever calls those.

use std::collections::BTreeMap;

use crate::outline::Outline;
use crate::protocol::TreeHeat;

#[derive(Default)]
pub struct Heat {
    /// By tree and node; without a node, for the tree as a whole.
    positions: BTreeMap<(String, Option<u32>), usize>,
    /// Each count, with the index of the last agent that added to it.
    counts: Vec<(u32, Option<usize>)>,
}

/// The counts to which the agents of one program add.
pub struct Counters {
    pub trees: Vec<usize>,
    /// By index.
    pub nodes: Vec<usize>,
}

impl Heat {
    pub fn counters(&mut self, outline: &Outline) -> Counters {
        let mut position = |tree: &str, node| {
            let next = self.positions.len();
            *self.positions.entry((tree.into(), node)).or_insert(next)
        };
        let all = &outline.program.nodes;
        let nodes = all.iter().map(|it| position(&it.tree, Some(it.id))).collect();
        let tops = outline.indices().filter(|&it| outline.starts_call(it));
        let mut trees: Vec<_> = tops.map(|top| position(&outline.node(top).tree, None)).collect();
        trees.sort_unstable();
        trees.dedup();
        self.counts.resize(self.positions.len(), (0, None));
        Counters { trees, nodes }
    }

    /// Agents must come one after another.
    pub fn add(&mut self, counter: usize, agent: usize) {
        let (count, last) = &mut self.counts[counter];
        *count += u32::from(last.replace(agent) != Some(agent));
    }

    pub fn into_trees(self) -> Vec<TreeHeat> {
        let mut trees: Vec<TreeHeat> = Vec::new();
        // A tree comes just before its nodes.
        for ((tree, node), position) in self.positions {
            match (node, self.counts[position].0, trees.last_mut()) {
                (None, agents, _) => {
                    trees.push(TreeHeat { tree, agents, nodes: Vec::new(), at_least: false });
                }
                (Some(node), agents @ 1.., Some(heat)) => heat.nodes.push((node, agents)),
                _ => {}
            }
        }
        trees
    }
}
