//! Finding, sorting agents among, and aborting a node's children.

use super::lists::Lists;
use super::observer::Detail;
use super::outcome::Outcome;
use super::state::{NO_CHILD, NodeIndex};
use super::steps::{Agents, Node, Walk};
use crate::model::Status;
use crate::storage::{Cell, One, Single};

impl<'a, M: Agents> Walk<'a, M> {
    #[inline(always)]
    pub fn node(&self, index: NodeIndex) -> &'a Node {
        &self.nodes[usize::from(index)]
    }

    #[inline(always)]
    pub fn child(&self, node: &Node, ordinal: usize) -> &'a Node {
        self.node(node.children[ordinal])
    }

    #[inline(always)]
    pub fn children<'n>(&self, node: &'n Node) -> impl Iterator<Item = &'a Node> + use<'a, 'n, M> {
        let nodes = self.nodes;
        node.children.iter().map(move |&child| &nodes[usize::from(child)])
    }

    /// Those of the agents whose cell holds a number.
    #[inline]
    pub fn having(&self, cell: Cell<u16>, number: u16, agents: M) -> M {
        match cell {
            _ if M::IS_SINGLE && agents.is_empty() => agents,
            Cell::Column(column) => {
                self.env.columns.select(column, self.origin, &agents, |it| it == number)
            }
            Cell::Sparse(_) => {
                agents.keep(self.origin, |row| self.env.columns.cell(cell, row) == number)
            }
        }
    }

    /// Calls `act` once for each number that a cell holds, with the agents that have it.
    #[inline]
    pub fn split(
        &mut self,
        cell: Cell<u16>,
        mut agents: M,
        mut act: impl FnMut(&mut Self, u16, M),
    ) {
        while let Some(row) = agents.first(self.origin) {
            let number = self.env.columns.cell(cell, row);
            let group = if M::IS_SINGLE { agents } else { self.having(cell, number, agents) };
            agents -= group;
            act(self, number, group);
        }
    }

    /// Visits a node for one agent after another, which is quicker for a few that are far apart.
    pub fn visit_singly(&mut self, node: &Node, agents: M) -> Outcome<M> {
        let mut outcome = Outcome::RUNNING;
        self.each(agents, |walk, row| {
            let offset = row - walk.origin;
            let lists = &mut Lists::new();
            let mut alone = Walk::<One>::new(
                walk.env.reborrow(),
                walk.game,
                (walk.nodes, walk.outline),
                row,
                lists,
            );
            alone.threatened = Single(walk.threatened.has(offset));
            outcome.insert(offset, alone.visit(node, Single(true)).status(0));
            walk.ended.insert_if(offset, alone.ended.0);
        });
        outcome
    }

    #[inline]
    pub(super) fn each_running_child(
        &mut self,
        node: &Node,
        agents: M,
        mut act: impl FnMut(&mut Self, &Node, M),
    ) {
        let mut act_if_running = |walk: &mut Self, child, agents| {
            let running = walk.running(child, agents);
            if !running.is_empty() {
                act(walk, child, running);
            }
        };
        match node.chooser {
            Some(chooser) => self.split(Cell::Column(chooser), agents, |walk, ordinal, group| {
                if ordinal != NO_CHILD {
                    act_if_running(walk, walk.child(node, ordinal.into()), group);
                }
            }),
            None => self.children(node).for_each(|child| act_if_running(self, child, agents)),
        }
    }

    /// The same, for a few of the children.
    #[inline]
    pub(super) fn each_running_child_that(
        &mut self,
        node: &Node,
        agents: M,
        matters: impl Fn(&Node) -> bool,
        mut act: impl FnMut(&mut Self, &Node, M),
    ) {
        for child in self.children(node).filter(|it| matters(it)) {
            let mut running = self.running(child, agents);
            if let Some(chooser) = node.chooser.filter(|_| !running.is_empty()) {
                running = self.having(Cell::Column(chooser), child.ordinal, running);
            }
            if !running.is_empty() {
                act(self, child, running);
            }
        }
    }

    /// Aborts a node's running children, from left to right.
    #[inline(never)]
    pub fn abort_children(&mut self, node: &Node, agents: M) {
        self.each_running_child(node, agents, Self::abort);
    }

    /// Aborts a node's running children in favour of another.
    #[inline(always)]
    pub fn displace(&mut self, node: &Node, agents: M, by: &Node) {
        if !agents.is_empty() {
            self.displace_some(node, &agents, by);
        }
    }

    #[inline(never)]
    fn displace_some(&mut self, node: &Node, &agents: &M, by: &Node) {
        self.each_running_child(node, agents, |walk, child, running| {
            if child.index != by.index {
                walk.tell(child, Detail::Displaced(walk.outline.node(by.index)));
                walk.abort(child, running);
                if let Some(vitals) = &mut walk.env.scratch.vitals {
                    vitals.note_displaced(running.rows(walk.origin).count());
                }
            }
        });
    }

    /// Ends a tree with success for those of the agents that have reached an `End` in it.
    #[inline(always)]
    pub fn catch_ends(&mut self, top: &Node, agents: M) -> Outcome<M> {
        let ended = agents & self.ended;
        if !ended.is_empty() {
            self.ended -= ended;
            self.abort(top, ended);
        }
        Outcome::of(Status::Success, ended)
    }

    /// Aborts the running child that an action is about to take over from, where there is one.
    #[inline(always)]
    pub fn make_way_for(&mut self, action: &Node, starting: M) {
        let mut left = starting & self.threatened;
        let mut challenger = action;
        // Nothing beneath a challenger is running yet, so the first that is above it is the composite.
        while !left.is_empty() {
            let above = self.node(challenger.parent);
            let here = self.running(above, left);
            self.displace(above, here, challenger);
            self.threatened -= here;
            (left, challenger) = (left - here, above);
        }
    }
}
