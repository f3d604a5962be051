//! Which of a tree's nodes need an id written, and the random ids that new nodes get.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};

use arbory_runtime::kinds::Kind;

use super::section;
use super::syntax::Node;
use crate::asset::{Literal, Setting};
use crate::node_ids::{Written, compiled_ids, is_numbered};

/// A node of a `tree` statement.
pub struct Numbered<'a> {
    pub node: &'a Node,
    /// Its parent's position in the list.
    pub parent: Option<usize>,
    /// The id that it compiles under, unless that is [repeated](Origin::Repeated). No two are equal.
    pub key: u32,
    pub origin: Origin,
}

/// Where a node's key comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The node states it.
    Stated,
    /// The tree has never been given ids, so its nodes are counted. Saves may hold the key.
    Counted,
    /// The node was typed into a tree that has ids.
    Provisional,
    /// The node states an id that the node at this position keeps.
    Repeated(usize),
}

/// A tree's `Root`, if there is one, and then its drafts.
pub fn tops(tree: &Node) -> Vec<&Node> {
    // A variant's lines are constants.
    let is_node = |it: &&Node| tree.name.value != "variant" && section(it).is_none();
    let mut tops: Vec<&Node> = tree.children().iter().filter(is_node).collect();
    if let Some(root) = tops.iter().position(|node| node.name.value == Kind::Root.word()) {
        tops[..=root].rotate_right(1);
    }
    tops
}

/// A tree's nodes in the order of [`tops`], each followed by all that is beneath it.
pub fn numbered(tree: &Node) -> Vec<Numbered<'_>> {
    let (mut nodes, mut written) = (Vec::new(), Vec::new());
    let mut waiting: Vec<_> = tops(tree).into_iter().rev().map(|top| (top, None)).collect();
    while let Some((node, parent)) = waiting.pop() {
        waiting.extend(node.children().iter().rev().map(|child| (child, Some(nodes.len()))));
        written.push(Written { id: node_id(node.property("id")), kind: &node.name.value, parent });
        nodes.push(node);
    }
    let unstated = if is_numbered(&written) { Origin::Provisional } else { Origin::Counted };
    let number = |((node, written), key): ((_, &Written<'_>), _)| {
        let origin = written.id.map_or(unstated, |_| Origin::Stated);
        Numbered { node, parent: written.parent, key, origin }
    };
    let mut nodes: Vec<_> =
        nodes.into_iter().zip(&written).zip(compiled_ids(&written)).map(number).collect();
    separate_repeats(&mut nodes);
    nodes
}

/// Leaves a repeated id with the node that has most to lose: one that runs rather than a draft,
/// then one that has memory, and then the first.
fn separate_repeats(nodes: &mut [Numbered<'_>]) {
    let drafts = (1..nodes.len()).find(|&it| nodes[it].parent.is_none()).unwrap_or(nodes.len());
    let claim = |it: usize| (it < drafts, has_memory(nodes[it].node), Reverse(it));
    let mut keepers: HashMap<u32, usize> = HashMap::with_capacity(nodes.len());
    for (position, node) in nodes.iter().enumerate() {
        let keeper = keepers.entry(node.key).or_insert(position);
        if *keeper != position && claim(position) > claim(*keeper) {
            *keeper = position;
        }
    }
    let mut unused = (1..).filter(|id| !keepers.contains_key(id));
    for (position, node) in nodes.iter_mut().enumerate() {
        let keeper = keepers[&node.key];
        if keeper != position {
            (node.key, node.origin) = (unused.next().unwrap_or_default(), Origin::Repeated(keeper));
        }
    }
}

/// Whether a save may hold something under this node's id even while the node is not running.
pub fn has_memory(node: &Node) -> bool {
    Kind::named(&node.name.value).is_some_and(|info| info.traits.remembers)
        || node.property("interval").is_some()
}

pub fn node_id(setting: Option<&Setting>) -> Option<u32> {
    match setting?.value {
        Literal::Int(id) => u32::try_from(id).ok().filter(|&id| id > 0),
        _ => None,
    }
}

/// Each line of a tree's `layout`, with the id of the node that it pins.
pub fn pins(tree: &Node) -> impl Iterator<Item = (u32, &Node)> {
    let layouts = tree
        .children()
        .iter()
        .filter(|part| tree.name.value != "variant" && section(part) == Some("layout"));
    let lines = layouts.flat_map(Node::children);
    lines.filter_map(|line| Some((node_id(line.arguments.first())?, line)))
}

/// Random ids of seven digits for new nodes. They are random so that two branches of a project
/// choose different ones, and so that a deleted node's id does not come back.
pub struct RandomIds {
    taken: HashSet<u32>,
    random: RandomState,
    draws: u64,
}

impl RandomIds {
    const LEAST: u32 = 1_000_000;

    /// Gives each id at most once, and none of those that are `taken`.
    pub fn avoiding(taken: impl IntoIterator<Item = u32>) -> Self {
        Self { taken: taken.into_iter().collect(), random: RandomState::new(), draws: 0 }
    }

    pub fn draw(&mut self) -> u32 {
        // The range grows for a file of millions of nodes, so that half of it is always free.
        let range = (9 * u64::from(Self::LEAST)).max(2 * self.taken.len() as u64);
        loop {
            self.draws += 1;
            let id = Self::LEAST + (self.random.hash_one(self.draws) % range) as u32;
            if self.taken.insert(id) {
                return id;
            }
        }
    }
}

/// The `Root` of a new tree that does nothing.
pub fn empty_root() -> String {
    let mut ids = RandomIds::avoiding([]);
    format!("Root id={} {{ NoOp id={} }}", ids.draw(), ids.draw())
}
