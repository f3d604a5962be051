//! Copies a tree's nodes into a program, and each subtree's at every call.

use alloc::{boxed::Box, collections::BTreeMap, vec, vec::Vec};

use super::behaviours::Subject;
use super::{Bound, Linker};
use crate::blob::{Argument, Expr, KeyData, NodeData, Property, Target};
use crate::kinds::Kind;
use crate::model::{Scope, Sort, Type};
use crate::nodes::Host;
use crate::program::{Admission, Behaviour, NO_NODE, Node, NodeIndex, Operand, Origin, Poll};
use crate::registry::Registered;
use crate::state::Place;

struct Expansion<H: Host> {
    nodes: Vec<Node<H>>,
    outline: Vec<Origin>,
    /// By node: whether an `End` at or beneath it can end a tree above it.
    can_end: Vec<bool>,
}

/// What linking the nodes beneath a node gave.
#[derive(Default)]
struct Beneath {
    children: Vec<NodeIndex>,
    /// A call's bindings that are not plain keys.
    assignments: Vec<(Operand, Place)>,
    /// A `Service`'s.
    poll: Option<Poll>,
}

impl<H: Host> Expansion<H> {
    fn open(&mut self, tree: &Registered<H>, position: usize, parent: NodeIndex) -> NodeIndex {
        let index = self.nodes.len() as NodeIndex;
        self.outline.push(Origin { blob: tree.blob.clone(), position: position as u16, parent });
        self.can_end.push(false);
        self.nodes.push(Node {
            behaviour: Behaviour::NoOp,
            admission: None,
            latches: Box::default(),
            children: Box::default(),
            state: 0..0,
            strand: None,
            index,
            parent,
            ordinal: 0,
            point: NO_NODE,
            is_test: false,
            is_wide: false,
        });
        index
    }
}

impl<'a, H: Host> Linker<'a, H> {
    pub(super) fn expand(
        &mut self,
        root: &'a Registered<H>,
        bound: &Bound<'a, H>,
    ) -> (Vec<Node<H>>, Vec<Origin>) {
        let mut out = Expansion { nodes: Vec::new(), outline: Vec::new(), can_end: Vec::new() };
        let index = out.open(root, 0, NO_NODE);
        self.branch(&mut out, root, bound, &mut 1, index);
        (out.nodes, out.outline)
    }

    /// Expands the branch at position `next` of the blob, and moves `next` past it.
    fn branch(
        &mut self,
        out: &mut Expansion<H>,
        tree: &'a Registered<H>,
        bound: &Bound<'a, H>,
        next: &mut usize,
        parent: NodeIndex,
    ) -> NodeIndex {
        let (data, index) = (&tree.blob.tree().nodes[*next], out.open(tree, *next, parent));
        *next += 1;
        data.property(Property::Interval).into_iter().for_each(|it| self.begin_poll(it));
        let mut beneath = Beneath::default();
        let registry = self.registry;
        match &data.target {
            Target::Tree { id, bindings } => {
                beneath = self.call(out, bound, registry.callee(*id), bindings, index);
            }
            Target::Slot { name, bindings } => {
                for callee in registry.fitting(name).map(|id| registry.callee(id)) {
                    // Each tree's `Root` stands in for a `SubTree` that calls it.
                    let call = out.open(callee, 0, index);
                    let top = self.call(out, bound, callee, bindings, call);
                    self.close(out, callee, bound, call, top);
                    beneath.children.push(call);
                }
            }
            Target::None | Target::Game(_) => {}
        }
        if let (Kind::Service, Some(Argument::Expr(every))) = (data.kind, data.argument("every")) {
            self.begin_poll(every);
            beneath.children.push(self.branch(out, tree, bound, next, index));
            beneath.poll = self.end_poll();
        }
        while beneath.children.len() < data.children.into() {
            beneath.children.push(self.branch(out, tree, bound, next, index));
        }
        self.close(out, tree, bound, index, beneath);
        index
    }

    /// Expands a callee beneath the node `call`.
    fn call(
        &mut self,
        out: &mut Expansion<H>,
        caller: &Bound<'a, H>,
        callee: &'a Registered<H>,
        bindings: &[(alloc::string::String, Expr)],
        call: NodeIndex,
    ) -> Beneath {
        let bindings: BTreeMap<&str, &Expr> =
            bindings.iter().map(|(key, to)| (&**key, to)).collect();
        let alias = |key: &KeyData| {
            let bound = bindings.get(&*key.name)?.as_key()? as usize;
            (caller.places[bound].ty == key.ty)
                .then_some((caller.places[bound], caller.wide[bound]))
        };
        let inner = self.bind(callee, (caller.root.unwrap_or(callee.blob.id()), call), alias);
        let mut assignments = Vec::new();
        for (key, &place) in inner.keys.iter().zip(&inner.places) {
            if let (Scope::Param, Some(expr), None) =
                (key.scope, bindings.get(&*key.name), alias(key))
            {
                assignments.push((self.exact_operand(caller, expr, key.ty), place));
            }
        }
        Beneath {
            children: vec![self.branch(out, callee, &inner, &mut 1, call)],
            assignments,
            poll: None,
        }
    }

    /// Fills a node in, once its children are known.
    fn close(
        &mut self,
        out: &mut Expansion<H>,
        tree: &Registered<H>,
        bound: &Bound<'a, H>,
        index: NodeIndex,
        Beneath { children, assignments, poll }: Beneath,
    ) {
        let data_of = |node: NodeIndex| {
            &tree.blob.tree().nodes[usize::from(out.outline[usize::from(node)].position)]
        };
        let data = data_of(index);
        let mut is_test = match data.target {
            Target::Game(game) => {
                matches!(bound.game_nodes[game as usize].sort, Sort::Condition | Sort::Instant)
            }
            _ => data.kind.info().is_some_and(|info| info.testable),
        };
        let mut can_end = data.kind == Kind::End;
        for (ordinal, &child) in (0..).zip(&children) {
            let node = &mut out.nodes[usize::from(child)];
            node.ordinal = ordinal;
            is_test &= node.is_test;
            can_end |=
                out.can_end[usize::from(child)] && !matches!(data.kind, Kind::SubTree | Kind::Root);
        }
        let written_children = children[..data.children.into()].iter().map(|&it| data_of(it));
        let mut subject = Subject {
            bound,
            tree: tree.blob.tree(),
            data,
            poll,
            children: written_children.collect(),
            is_test,
            can_end,
            assignments,
        };
        let node = &mut out.nodes[usize::from(index)];
        node.behaviour = self.behaviour(&mut subject);
        node.admission = self.admission(bound, data);
        node.latches = subject.assignments.into();
        node.is_wide = children.last().is_some_and(|last| last - index > u8::MAX.into());
        node.children = children.into();
        node.is_test = is_test;
        out.can_end[usize::from(index)] = can_end;
    }

    fn admission(&mut self, bound: &Bound<'a, H>, data: &NodeData) -> Option<Box<Admission>> {
        let is_for_parent = |(property, _): &_| matches!(property, Property::Weight | Property::Is);
        if data.kind == Kind::Root || data.properties.iter().all(is_for_parent) {
            return None;
        }
        let [enabled, when, keep] = [Property::Enabled, Property::When, Property::While]
            .map(|property| data.property(property).map(|it| self.operand(bound, it, Type::Bool)));
        let seconds = data.property(Property::Interval).map(|it| self.seconds(bound, it));
        let (interval, poll) =
            (seconds.map(|it| self.cooldown(it, None)), seconds.and_then(|_| self.end_poll()));
        Some(Box::new(Admission {
            enabled,
            interval,
            poll,
            to_start: when,
            to_continue: keep.or(when),
        }))
    }
}
