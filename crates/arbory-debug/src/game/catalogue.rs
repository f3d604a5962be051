//! What the debugger works out once for each program, and for each set of them.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};

use arbory_runtime::blob::KeyData;
use arbory_runtime::{AgentRef, Host, Scope, TreeId, Value};

use crate::outline::Outline;
use crate::wire::lock;

/// Past this many, the catalogue starts afresh, so that reloads cannot fill the memory.
const MOST_SHAPES: usize = 1024;

/// By the fingerprints of the programs.
#[derive(Default)]
pub struct Catalogue(Mutex<Entries>);

#[derive(Default)]
struct Entries {
    outlines: BTreeMap<u64, Arc<Outline>>,
    shapes: BTreeMap<Vec<u64>, Arc<Shape>>,
}

impl Catalogue {
    pub fn outline<H: Host>(
        &self,
        agent: &AgentRef<'_, H>,
        program: (TreeId, u64),
    ) -> Arc<Outline> {
        let make = || Arc::new(Outline::of(program.1, &agent.nodes(program.0).collect::<Vec<_>>()));
        lock(&self.0).outlines.entry(program.1).or_insert_with(make).clone()
    }

    pub fn shape<H: Host>(&self, agent: &AgentRef<'_, H>) -> Arc<Shape> {
        let key: Vec<u64> = agent.programs().map(|(_, fingerprint)| fingerprint).collect();
        if let Some(shape) = lock(&self.0).shapes.get(&key) {
            return shape.clone();
        }
        let outlines = agent.programs().map(|program| self.outline(agent, program)).collect();
        let shape = Arc::new(Shape::new(agent, outlines));
        let mut entries = lock(&self.0);
        if entries.shapes.len() == MOST_SHAPES {
            *entries = Entries::default();
        }
        entries.shapes.insert(key, shape.clone());
        shape
    }
}

/// The programs and keys of all agents that run the same trees.
pub struct Shape {
    /// As [`AgentRef::programs`] gives them.
    pub programs: Vec<(TreeId, u64)>,
    pub outlines: Vec<Arc<Outline>>,
    /// The board. A key that several calls share is on it once.
    pub slots: Vec<Slot>,
    /// By tree and top node: the slots of a call's keys, in the order in which it declares them.
    calls: BTreeMap<(usize, u16), Vec<usize>>,
}

pub struct Slot {
    pub tree: usize,
    /// The top node of the first call that has it.
    pub call: u16,
    pub key: KeyData,
}

impl Slot {
    pub fn belongs_to_call(&self) -> bool {
        matches!(self.key.scope, Scope::Local | Scope::Param)
    }
}

impl Shape {
    fn new<H: Host>(agent: &AgentRef<'_, H>, outlines: Vec<Arc<Outline>>) -> Self {
        let programs: Vec<_> = agent.programs().collect();
        let (mut slots, mut calls, mut shared) = (Vec::new(), BTreeMap::new(), HashMap::new());
        for (tree, outline) in outlines.iter().enumerate() {
            for call in outline.indices().filter(|&node| outline.starts_call(node)) {
                let keys = agent.keys_at((programs[tree].0, call.into())).map(|(key, _)| {
                    let (slot, next) = (Slot { tree, call, key: key.clone() }, slots.len());
                    let position = match slot.belongs_to_call() {
                        true => next,
                        false => *shared.entry((key.scope as u8, &key.name)).or_insert(next),
                    };
                    slots.extend((position == next).then_some(slot));
                    position
                });
                calls.insert((tree, call), keys.collect());
            }
        }
        Self { programs, outlines, slots, calls }
    }

    pub fn fits<H: Host>(&self, agent: &AgentRef<'_, H>) -> bool {
        agent.programs().eq(self.programs.iter().copied())
    }

    /// The value in each slot.
    pub fn values<H: Host>(&self, agent: &AgentRef<'_, H>) -> Vec<Value> {
        let mut values = Vec::with_capacity(self.slots.len());
        for (&(tree, call), slots) in &self.calls {
            let keys = agent.keys_at((self.programs[tree].0, call.into()));
            for ((_, value), &slot) in keys.zip(slots) {
                values.extend((slot == values.len()).then_some(value));
            }
        }
        values
    }

    /// The slot of a key, as the tree that a node is written in knows it.
    pub fn slot(&self, tree: usize, node: u16, key: &str) -> Option<usize> {
        let mut above = self.outlines[tree].upwards(node);
        let slots = above.find_map(|call| self.calls.get(&(tree, call)))?;
        slots.iter().copied().find(|&slot| self.slots[slot].key.name == key)
    }

    /// The slot that holds the key which a slot of another shape did.
    pub fn counterpart(&self, other: &Self, slot: usize) -> Option<usize> {
        if self.programs == other.programs {
            return Some(slot);
        }
        let old = &other.slots[slot];
        self.slots.iter().position(|new| {
            let is_same_call = || {
                let (outline, before) = (&self.outlines[new.tree], &other.outlines[old.tree]);
                let caller = before.parent(old.call).and_then(|it| outline.counterpart(before, it));
                caller == outline.parent(new.call)
            };
            (&new.key.name, new.key.scope, new.key.ty) == (&old.key.name, old.key.scope, old.key.ty)
                && (!old.belongs_to_call() || is_same_call())
        })
    }

    /// Whether one of its programs is or calls the tree with this id.
    pub fn has_tree(&self, tree_id: &str) -> bool {
        self.calls.keys().any(|&(tree, call)| self.outlines[tree].node(call).tree == tree_id)
    }

    /// The slots of a key in every call of the tree with this id.
    pub fn slots_named(&self, tree_id: &str, key: &str) -> impl Iterator<Item = usize> {
        let calls = self.calls.iter();
        let calls =
            calls.filter(move |&(&(tree, call), _)| self.outlines[tree].node(call).tree == tree_id);
        calls
            .flat_map(|(_, slots)| slots)
            .copied()
            .filter(move |&it| self.slots[it].key.name == key)
    }

    /// Each tree's running nodes, in written order.
    pub fn running<H: Host>(&self, agent: &AgentRef<'_, H>) -> Vec<Vec<u16>> {
        let of_tree = |&(tree, _): &(TreeId, u64)| {
            let mut nodes = Vec::new();
            agent.visit_running(tree, |node| nodes.push(node.index() as u16));
            nodes
        };
        self.programs.iter().map(of_tree).collect()
    }
}
