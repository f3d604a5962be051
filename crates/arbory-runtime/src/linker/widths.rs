//! Finds the floats that a clock flows into. Those are kept and worked out with 64 bits, since 32
//! cannot tell two frames apart after a few days. Every other float has 32.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec;
use alloc::vec::Vec;

use crate::blob::{Argument, Blob, Expr, KeyData, NodeData, Op, Target, Term, TreeData, Typing};
use crate::kinds::Kind;
use crate::model::{Name, Scope, Type};
use crate::registry::Trees;

/// Something that holds a float.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Holder {
    Clock,
    Agent(u64),
    /// A global key, a group key or an event, by its label.
    Shared(u64),
    /// A call, and a key's position in the tree that it calls.
    Local(u64, usize),
}

/// Tells apart a global key, a group key and an event of one name. Saves store these.
fn label(scope: Option<Scope>, name: u64) -> u64 {
    name.wrapping_add(scope.map_or(0, |scope| scope as u64))
}

fn holder_of(key: &KeyData, call: u64, position: usize) -> Holder {
    match key.scope {
        Scope::Agent | Scope::Const => Holder::Agent(Name::new(&key.name).hash),
        Scope::Local | Scope::Param => Holder::Local(call, position),
        scope => Holder::Shared(label(Some(scope), Name::new(&key.name).hash)),
    }
}

fn holders_in(tree: &TreeData, call: u64) -> Vec<Holder> {
    tree.keys.iter().enumerate().map(|(position, key)| holder_of(key, call, position)).collect()
}

/// The labels of a tree's shared keys and events that are floats.
fn shared_floats(tree: &TreeData) -> impl Iterator<Item = u64> {
    let keys = tree.keys.iter().filter(|key| key.ty == Type::Float && key.scope.spans_agents());
    let events = tree.events.iter().filter(|event| event.ty == Type::Float);
    let named =
        keys.map(|key| (Some(key.scope), &key.name)).chain(events.map(|it| (None, &it.name)));
    named.map(|(scope, name)| label(scope, Name::new(name).hash))
}

/// Those of the labels of wide shared keys and events that some trees use, in order.
pub(crate) fn wide_in<'a>(blobs: impl Iterator<Item = &'a Blob>, wide: &BTreeSet<u64>) -> Vec<u64> {
    let used = blobs.flat_map(|blob| shared_floats(blob.tree()));
    BTreeSet::from_iter(used.filter(|label| wide.contains(label))).into_iter().collect()
}

/// The labels of the shared keys and events that a clock flows into, in any of the trees. Any two
/// trees may come to run on one agent, and all the calls of a tree count as one.
pub(crate) fn wide_shared(registry: &Trees) -> BTreeSet<u64> {
    let trees = || registry.blobs().map(|blob| blob.tree());
    if trees().flat_map(shared_floats).next().is_none() {
        return BTreeSet::new();
    }
    let mut flows = Flows::default();
    for tree in trees() {
        let holders = holders_in(tree, tree.id.get());
        for node in &tree.nodes {
            flows.add_write(tree, node, &holders);
            for callee in callees(registry, node) {
                let inner = holders_in(callee, callee.id.get());
                for (position, alias) in
                    flows.add_bindings((tree, &holders), node, (callee, &inner))
                {
                    flows.add(alias, inner[position]);
                    flows.add(inner[position], alias);
                }
            }
        }
    }
    let shared = |holder| if let Holder::Shared(label) = holder { Some(label) } else { None };
    flows.reach([]).into_iter().filter_map(shared).collect()
}

fn callees<'a>(registry: &'a Trees, node: &NodeData) -> Vec<&'a TreeData> {
    let tree = |id| registry.callee(id).blob.tree();
    match &node.target {
        Target::Tree { id, .. } => vec![tree(*id)],
        Target::Slot { name, .. } => registry.fitting(name).map(tree).collect(),
        Target::None | Target::Game(_) => Vec::new(),
    }
}

/// The wide floats of one layout.
#[derive(Default)]
pub(crate) struct Widths(BTreeSet<Holder>);

impl Widths {
    /// `roots` are linked in this order. The keys and the labels are wide whatever the trees do.
    pub fn new<'a>(
        registry: &'a Trees,
        roots: impl Iterator<Item = &'a TreeData>,
        agent_keys: &[u64],
        shared: &[u64],
    ) -> Self {
        let (mut flows, mut calls) = (Flows::default(), 0);
        for root in roots {
            calls += 1;
            flows.add_call(registry, root, &holders_in(root, calls), &mut calls);
        }
        let given = agent_keys.iter().map(|&it| Holder::Agent(it));
        Self(flows.reach(given.chain(shared.iter().map(|&it| Holder::Shared(it)))))
    }

    /// Calls are counted from 1, in the order in which they are linked.
    pub fn of_key(&self, key: &KeyData, call: u64, position: usize) -> bool {
        key.ty == Type::Float && self.0.contains(&holder_of(key, call, position))
    }

    pub fn of_event(&self, hash: u64) -> bool {
        self.0.contains(&Holder::Shared(label(None, hash)))
    }
}

/// Whether a shared key is among the labels of wide ones.
pub(crate) fn is_wide_shared(key: &KeyData, labels: &BTreeSet<u64>) -> bool {
    key.ty == Type::Float
        && matches!(holder_of(key, 0, 0), Holder::Shared(it) if labels.contains(&it))
}

/// For each holder, those that its value is written to.
#[derive(Default)]
struct Flows(BTreeMap<Holder, Vec<Holder>>);

impl Flows {
    fn add(&mut self, from: Holder, to: Holder) {
        self.0.entry(from).or_default().push(to);
    }

    fn add_call(&mut self, registry: &Trees, tree: &TreeData, holders: &[Holder], calls: &mut u64) {
        for node in &tree.nodes {
            self.add_write(tree, node, holders);
            for callee in callees(registry, node) {
                *calls += 1;
                let mut inner = holders_in(callee, *calls);
                for (position, alias) in self.add_bindings((tree, holders), node, (callee, &inner))
                {
                    inner[position] = alias;
                }
                self.add_call(registry, callee, &inner, calls);
            }
        }
    }

    fn add_write(&mut self, tree: &TreeData, node: &NodeData, holders: &[Holder]) {
        if node.kind != Kind::SetBlackboard && node.event().is_none() {
            return;
        }
        let event = node.event().map(|name| Holder::Shared(label(None, Name::new(name).hash)));
        let key = match node.argument("key").or(node.argument("into")) {
            Some(&Argument::Key(key)) if tree.keys[key as usize].ty == Type::Float => {
                Some(holders[key as usize])
            }
            _ => None,
        };
        match (node.argument("value"), event, key) {
            (Some(Argument::Expr(value)), Some(to), _)
            | (Some(Argument::Expr(value)), _, Some(to)) => {
                self.add_expr((tree, holders), value, to)
            }
            (None, Some(event), Some(key)) => self.add(event, key),
            _ => {}
        }
    }

    /// Gives the callee's float keys that are bound to the caller's keys, by position, with those.
    fn add_bindings(
        &mut self,
        (tree, holders): (&TreeData, &[Holder]),
        node: &NodeData,
        (callee, inner): (&TreeData, &[Holder]),
    ) -> Vec<(usize, Holder)> {
        let bindings: BTreeMap<&str, &Expr> =
            node.bindings().iter().map(|(key, to)| (&**key, to)).collect();
        let mut aliases = Vec::new();
        for (position, key) in callee.keys.iter().enumerate() {
            let (Scope::Param, Type::Float, Some(expr)) =
                (key.scope, key.ty, bindings.get(&*key.name))
            else {
                continue;
            };
            match expr.as_alias(&tree.keys).filter(|&it| tree.keys[it as usize].ty == Type::Float) {
                Some(alias) => aliases.push((position, holders[alias as usize])),
                None => self.add_expr((tree, holders), expr, inner[position]),
            }
        }
        aliases
    }

    fn add_expr(&mut self, (tree, holders): (&TreeData, &[Holder]), expr: &Expr, to: Holder) {
        let typings = expr.typings(&tree.keys, &tree.game_nodes).unwrap_or_default();
        // A term's value flows into the result if it is a float all the way there.
        let mut flows = vec![false; typings.len()];
        for (index, typing) in typings.iter().enumerate().rev() {
            flows[index] = typing.ty == Type::Float
                && typing.user.is_none_or(|(user, _)| {
                    flows[user] && !matches!(expr.terms[user], Term::Call(_))
                });
            match expr.terms[index] {
                Term::Key(key) if flows[index] => self.add(holders[key as usize], to),
                Term::Op(Op::Now | Op::WorldTime) if flows[index] => self.add(Holder::Clock, to),
                _ => {}
            }
        }
    }

    fn reach(mut self, given: impl IntoIterator<Item = Holder>) -> BTreeSet<Holder> {
        let mut waiting: Vec<Holder> = given.into_iter().chain([Holder::Clock]).collect();
        let mut reached = BTreeSet::new();
        while let Some(holder) = waiting.pop() {
            reached.insert(holder);
            waiting.extend(self.0.remove(&holder).unwrap_or_default());
        }
        reached
    }
}

/// By term: whether it works on wide floats, as a clock, a wide key or an operator that is given one.
pub(crate) fn wide_terms(terms: &[Term], typings: &[Typing], wide_keys: &[bool]) -> Vec<bool> {
    let mut is_wide = vec![false; terms.len()];
    for (index, (term, typing)) in terms.iter().zip(typings).enumerate() {
        is_wide[index] |= match *term {
            Term::Key(key) => wide_keys[key as usize],
            _ => matches!(term, Term::Op(Op::Now | Op::WorldTime)),
        };
        if let (true, Type::Float, Some((user, _))) = (is_wide[index], typing.ty, typing.user) {
            // A vector's parts, a list's items, a chance and the game's parameters have 32 bits.
            is_wide[user] |= match terms[user] {
                Term::Call(_) | Term::Op(Op::Chance | Op::Contains) => false,
                Term::Op(Op::ToInt) => true,
                _ => matches!(typings[user].ty, Type::Bool | Type::Float),
            };
        }
    }
    is_wide
}
