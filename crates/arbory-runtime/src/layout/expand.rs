//! Copies a tree's nodes into a program, and each subtree's at every call.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::program::Program;
use crate::blob::{Argument, Expr, KeyData, NodeData, Property, Target};
use crate::code::{Operand, Poll};
use crate::codec::Writer;
use crate::kinds::{Family, Kind};
use crate::linker::{Bound, Declared, Linker, NodeLinker};
use crate::model::{Scope, Sort, Topic, Value};
use crate::registry::{Registered, Resolved};
use crate::rules::{Root, link_rule};
use crate::storage::{Holders, Place, Usage, header};
use crate::walk::RunState;
use crate::walk::{Node, NodeIndex, OnStart, Origin, Outline, ROOT, Shelter};

struct Expansion<'l, 'a> {
    linker: &'l mut Linker<'a>,
    /// A node is linked after those beneath it.
    nodes: Vec<Option<Node>>,
    origins: Vec<Origin>,
    /// By node: a hash of the ids of the trees and the nodes on the way to it, and its depth.
    paths: Vec<(u64, usize)>,
}

/// What linking the nodes beneath a node gave.
#[derive(Default)]
struct Beneath {
    children: Vec<NodeIndex>,
    /// A call's bindings that are not plain keys.
    bindings: Vec<(Operand, Place)>,
    /// A `Service`'s.
    poll: Option<Poll>,
}

/// `closure` is a root tree, then all that it calls. This also gives the program's depth.
pub(super) fn link_program<'a>(
    linker: &mut Linker<'a>,
    closure: &[&'a Registered],
) -> (Program, usize) {
    let (tree, before) = (closure[0], linker.room.schema.whole());
    let bound = linker.bind(tree, (tree.blob.id(), ROOT), |_| None);
    let mut out = Expansion { linker, nodes: Vec::new(), origins: Vec::new(), paths: Vec::new() };
    out.open(tree, 0, ROOT);
    let has_constants =
        closure.iter().any(|it| it.blob.tree().keys_in(Scope::Const).next().is_some());
    let mut root = Root::link(&mut out.node_linker(tree, &bound, ROOT, &[]), has_constants);
    let top = out.branch(tree, &bound, &mut 1, ROOT);
    out.close(tree, &bound, ROOT, Beneath { children: vec![top], ..Beneath::default() });

    let Expansion { linker, nodes, origins, paths } = out;
    let (locals, mut memory) =
        (core::mem::take(&mut linker.locals), core::mem::take(&mut linker.memory));
    memory.sort_by_key(|(node, _)| *node);
    linker.claims.sort_by_key(|claim| claim.node);
    root.claims = core::mem::take(&mut linker.claims).into();
    let own_locals = locals.iter().enumerate().filter(|(_, local)| !local.is_alias);
    let fingerprint = Writer::hash(|out| {
        closure.iter().for_each(|it| out.long(it.blob.hash()));
        for Resolved { shape, .. } in closure.iter().flat_map(|it| &it.nodes) {
            out.long(shape.fingerprint());
            out.byte(shape.is_stand_in.into());
        }
        own_locals.clone().for_each(|(_, it)| out.byte(it.place.is_wide().into()));
    });
    let cells = memory
        .iter()
        .enumerate()
        .flat_map(|(position, (_, it))| it.sparse_ids().into_iter().map(move |id| (position, id)));
    let program = Program {
        root,
        nodes: nodes.into_iter().flatten().collect(),
        memory_holders: Holders::new(cells),
        local_holders: Holders::new(
            own_locals.map(|(position, local)| (position, local.place.sparse_id())),
        ),
        memory,
        outline: Outline { origins, locals, fingerprint },
        region: linker.room.end_region(&before),
        blobs: closure.iter().map(|it| it.blob.clone()).collect(),
    };
    (program, paths.into_iter().map(|(_, depth)| depth).max().unwrap_or(0))
}

/// Whether no two of a node's children ever need the columns of their runs at once.
fn takes_turns(node: &NodeData) -> bool {
    let is_static = |it: &Argument| matches!(it, Argument::Expr(flag) if flag.as_constant() == Some(&Value::Bool(false)));
    // A child ahead of a dynamic composite's running one starts before that one is aborted.
    node.kind.info().is_some_and(|info| {
        !info.traits.runs_together
            && (info.family != Family::Ordered || node.argument("dynamic").is_none_or(is_static))
    })
}

impl<'a> Expansion<'_, 'a> {
    fn open(&mut self, tree: &Registered, position: usize, parent: NodeIndex) -> NodeIndex {
        let (above, depth) = self.paths.get(usize::from(parent)).copied().unwrap_or_default();
        let path = Writer::hash(|out| {
            out.long(above);
            out.long(tree.blob.id().get());
            out.number(if position == 0 { 0 } else { tree.blob.tree().nodes[position].id });
        });
        self.paths.push((path, depth + 1));
        self.origins.push(Origin { blob: tree.blob.clone(), position: position as u16, parent });
        self.nodes.push(None);
        (self.nodes.len() - 1) as NodeIndex
    }

    /// Expands the branch at position `next` of the blob, and moves `next` past it.
    fn branch(
        &mut self,
        tree: &'a Registered,
        bound: &Bound<'a>,
        next: &mut usize,
        parent: NodeIndex,
    ) -> NodeIndex {
        let (data, index) = (&tree.blob.tree().nodes[*next], self.open(tree, *next, parent));
        *next += 1;
        data.property(Property::Interval).into_iter().for_each(|it| self.linker.begin_poll(it));
        let beneath = match &data.target {
            Target::Tree { id, bindings } => {
                self.call(bound, self.linker.trees.callee(*id), bindings, index)
            }
            Target::Slot { name, bindings } => self.jobs(bound, name, bindings, index),
            Target::None | Target::Game(_) => self.children(tree, bound, next, (data, index)),
        };
        self.close(tree, bound, index, beneath);
        index
    }

    fn children(
        &mut self,
        tree: &'a Registered,
        bound: &Bound<'a>,
        next: &mut usize,
        (data, index): (&NodeData, NodeIndex),
    ) -> Beneath {
        let (mut beneath, start, mut most) =
            (Beneath::default(), self.linker.room.usage(), Usage::new());
        if let (Kind::Service, Some(Argument::Expr(every))) = (data.kind, data.argument("every")) {
            self.linker.begin_poll(every);
            beneath.children.push(self.branch(tree, bound, next, index));
            beneath.poll = self.linker.end_poll();
        }
        while beneath.children.len() < data.children.into() {
            beneath.children.push(self.branch(tree, bound, next, index));
            if takes_turns(data) {
                self.linker.room.share_again(&start, &mut most, false);
            }
        }
        self.linker.room.end_sharing(most);
        beneath
    }

    /// Expands each tree that fits a slot. Its `Root` stands in for a `SubTree` that calls it.
    fn jobs(
        &mut self,
        bound: &Bound<'a>,
        slot: &str,
        bindings: &[(String, Expr)],
        index: NodeIndex,
    ) -> Beneath {
        let (mut beneath, start, mut most) =
            (Beneath::default(), self.linker.room.usage(), Usage::new());
        let (trees, was_sparse) = (self.linker.trees, self.linker.room.is_sparse);
        self.linker.room.is_sparse |= self.linker.is_large_slot(slot);
        for callee in trees.fitting(slot).map(|id| trees.callee(id)) {
            let call = self.open(callee, 0, index);
            let top = self.call(bound, callee, bindings, call);
            self.close(callee, bound, call, top);
            self.linker.room.share_again(&start, &mut most, true);
            beneath.children.push(call);
        }
        self.linker.room.end_sharing(most);
        self.linker.room.is_sparse = was_sparse;
        beneath
    }

    /// Expands a callee beneath the node `call`.
    fn call(
        &mut self,
        caller: &Bound<'a>,
        callee: &'a Registered,
        bindings: &[(String, Expr)],
        call: NodeIndex,
    ) -> Beneath {
        let given: BTreeMap<&str, &Expr> = bindings.iter().map(|(key, to)| (&**key, to)).collect();
        let alias = |key: &KeyData| {
            let bound = given.get(&*key.name)?.as_alias(caller.keys)? as usize;
            (caller.places[bound].ty == key.ty)
                .then_some((caller.places[bound], caller.wide[bound]))
        };
        let outer_constants = self.linker.fixed.len();
        let inner =
            self.linker.bind(callee, (caller.root.unwrap_or(callee.blob.id()), call), alias);
        let mut bindings = Vec::new();
        for (key, &place) in inner.keys.iter().zip(&inner.places) {
            if let (Scope::Param, Some(expr), None) = (key.scope, given.get(&*key.name), alias(key))
            {
                bindings.push((self.linker.exact_operand(caller, expr, key.ty), place));
            }
        }
        let top = self.branch(callee, &inner, &mut 1, call);
        self.linker.fixed.truncate(outer_constants);
        Beneath { children: vec![top], bindings, poll: None }
    }

    fn node_linker<'s>(
        &'s mut self,
        tree: &'a Registered,
        bound: &'s Bound<'a>,
        index: NodeIndex,
        children: &[NodeIndex],
    ) -> NodeLinker<'s, 'a> {
        let tree = tree.blob.tree();
        let data_of =
            |node: NodeIndex| &tree.nodes[usize::from(self.origins[usize::from(node)].position)];
        let data = data_of(index);
        let is_testable = match data.target {
            Target::Game(game) => {
                matches!(bound.game_nodes[game as usize].sort, Sort::Condition | Sort::Instant)
            }
            _ => data.kind.traits().testable,
        };
        NodeLinker {
            children: children.iter().take(data.children.into()).map(|&it| data_of(it)).collect(),
            is_test: is_testable
                && children
                    .iter()
                    .all(|&it| self.nodes[usize::from(it)].as_ref().is_some_and(|it| it.is_test)),
            run: self.paths[usize::from(index)].0,
            position: self.origins[usize::from(index)].position.into(),
            linker: self.linker,
            poll: None,
            declared: Declared::default(),
            bound,
            tree,
            data,
            index,
        }
    }

    /// Links a node, once its children have been.
    fn close(
        &mut self,
        tree: &'a Registered,
        bound: &Bound<'a>,
        index: NodeIndex,
        Beneath { children, bindings, poll }: Beneath,
    ) {
        for (ordinal, &child) in (0..).zip(&children) {
            self.nodes[usize::from(child)].iter_mut().for_each(|it| it.ordinal = ordinal);
        }
        let parent = self.origins[usize::from(index)].parent;
        let linked =
            || children.iter().filter_map(|&child| self.nodes[usize::from(child)].as_ref());
        let (shelters, times) =
            (linked().any(|it| it.shelter.is_some()), linked().any(|it| it.has_deadlines));
        let mut it = NodeLinker { poll, ..self.node_linker(tree, bound, index, &children) };
        let (rule, admission) = (link_rule(&mut it), it.admission());
        let runs_together = it.data.kind.info().is_none_or(|info| info.traits.runs_together);
        let shield = it.declared.shield.take();
        let shelter = (shelters || shield.is_some()).then(|| {
            let verdict = runs_together.then(|| it.run_number(Topic::PUT_OFF));
            Box::new(Shelter { shield, verdict })
        });
        let NodeLinker {
            linker,
            data,
            is_test,
            declared: Declared { latches, state, chooser, game, .. },
            ..
        } = it;
        let has_claim = linker.claims.last().is_some_and(|claim| claim.node == index);
        let has_own_check = data.kind.info().map_or(!is_test, |info| {
            matches!(info.family, Family::Root | Family::Gated | Family::Wrapper)
        });
        self.nodes[usize::from(index)] = Some(Node {
            running: if is_test { header::NEVER } else { linker.room.clear_bit() },
            may_refuse: (has_own_check || has_claim || admission.is_some()).into(),
            has_claim,
            runs_together,
            shelter,
            has_deadlines: times
                || state.iter().any(|it| matches!(it, RunState::Number(Topic::DEADLINE, _))),
            on_start: OnStart::new(!latches.is_empty()),
            latches: latches.into(),
            children: children.into(),
            state: state.into(),
            bindings: bindings.into(),
            ordinal: 0,
            rule,
            admission,
            chooser,
            index,
            parent,
            is_test,
            game,
        });
    }
}
