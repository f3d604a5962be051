//! From a portrait to a block that holds its layout's initial state.
//!
//! Whatever the facts say, the block is left in a state that ticks can rely on, so a forged save can
//! do no harm.

use alloc::vec::Vec;

use super::sheet::Subject;
use super::{Datum, Portrait, Sheet, Topic, cells};
use crate::limits::QUEUED_EVENTS;
use crate::model::{Record, Status, Value};
use crate::nodes::Host;
use crate::program::child_flags::{FAILED, FINISHED, RUNNING, SUCCEEDED};
use crate::program::{
    Behaviour, Layout, NO_NODE, Node, NodeIndex, Operand, Order, Program, TOP, Token, TreeStatus,
};
use crate::state::{Block, Bytes, Globals, Place, SpareQueues};

impl Portrait {
    pub fn paint_board<H: Host>(
        &self,
        layout: &Layout<H>,
        (block, spare): (&mut Block<'_>, &mut SpareQueues),
        globals: &Globals,
    ) {
        let (sheet, lists_every_key) = (&self.board, self.lists_every_key);
        let mut painter = Painter { layout, block, globals, sheet, lists_every_key };
        for key in &layout.board.keys {
            painter.key((NO_NODE, key.hash), key.place);
        }
        for event in &layout.board.events {
            let about = |topic| (NO_NODE, topic, event.hash);
            event.own.into_iter().for_each(|inbox| painter.number(about(Topic::RAISED_AT), inbox));
            event.value.into_iter().for_each(|place| painter.value(about(Topic::CARRIED), place));
            event
                .global
                .into_iter()
                .for_each(|(index, seen)| painter.seen(about(Topic::UNSEEN), &[index], seen));
            event
                .restarted
                .into_iter()
                .for_each(|at| painter.number(about(Topic::RESTARTED_AT), at));
            if let Some(Datum::Queue(events)) = self.board.get(about(Topic::OLDER))
                && let Some(slot) = event.older
            {
                let carried = |value: &Value| match event.value {
                    Some(place) => {
                        place.holding(globals.enums.received(Some(value.clone()), place.ty))
                    }
                    None => Value::Bool(false),
                };
                for (stamp, value) in events.iter().take(QUEUED_EVENTS - 1) {
                    spare.push(&mut painter.block.heap[slot], (*stamp, carried(value)));
                }
            }
        }
        for (&name, &stamp) in &layout.board.cooldowns {
            painter.number((NO_NODE, Topic::COOLED_AT, name), stamp);
        }
    }

    /// Paints one of its trees, whose facts are of this program's nodes.
    pub fn paint_tree<H: Host>(
        &self,
        tree: usize,
        (layout, program): (&Layout<H>, &Program<H>),
        block: &mut Block<'_>,
        globals: &Globals,
    ) {
        let (sheet, lists_every_key) = (&self.trees[tree], self.lists_every_key);
        Painter { layout, block, globals, sheet, lists_every_key }.tree(program);
    }
}

struct Painter<'a, 'b, H: Host> {
    layout: &'a Layout<H>,
    block: &'a mut Block<'b>,
    globals: &'a Globals,
    sheet: &'a Sheet,
    lists_every_key: bool,
}

impl<H: Host> Painter<'_, '_, H> {
    fn said(&self, node: NodeIndex, topic: Topic) -> u64 {
        self.sheet.number((node, topic, 0))
    }

    fn number(&mut self, subject: Subject, at: usize) {
        self.block.bytes.store(at, self.sheet.number(subject));
    }

    fn value(&mut self, subject: Subject, place: Place) {
        if let Some(value) =
            self.sheet.value(subject).and_then(|it| self.globals.enums.carry(it, place.ty))
        {
            self.block.write(place, value);
        }
    }

    fn key(&mut self, (call, name): (NodeIndex, u64), place: Place) {
        self.value((call, Topic::UNWRITTEN, name), place.unmarked());
        let is_default = |value: &Value| {
            value.same_as(&place.value(self.block.bytes, self.block.heap, self.globals))
        };
        if !(self.lists_every_key
            && self.sheet.value((call, Topic::KEY, name)).is_some_and(is_default))
        {
            self.value((call, Topic::KEY, name), place);
        }
    }

    fn seen(&mut self, unseen: Subject, events: &[usize], at: usize) {
        self.block
            .bytes
            .store(at, self.globals.events.total(events).wrapping_sub(self.sheet.number(unseen)));
    }

    fn runs(&self, node: &Node<H>) -> bool {
        self.said(node.index, Topic::RUNS) != 0
            && !node.is_test
            && !matches!(node.behaviour, Behaviour::End)
    }

    fn tree(&mut self, program: &Program<H>) {
        if let Some(wake) = program.rate.as_ref().and_then(|rate| rate.wake.as_ref()) {
            self.block.bytes.store(wake.flag, self.said(NO_NODE, Topic::WOKEN) != 0);
            self.seen((NO_NODE, Topic::UNSEEN, 0), &wake.events, wake.seen);
        }
        for local in program.locals.iter().filter(|local| !local.is_alias) {
            self.key((local.call, local.name), local.place);
        }
        program.nodes.iter().for_each(|node| self.memory(program, node));

        let top = &program.nodes[usize::from(TOP)];
        let mut status = TreeStatus::read(&[self.said(NO_NODE, Topic::STATUS) as u8]);
        if self.runs(top) {
            let point = self.run(program, top);
            self.block.bytes.store(program.region.point_cell(), point);
            // A tick that only resumes does not record that it was not skipped.
            status.skipped &= program.rate.is_some();
            status.last = Some(Status::Running);
        } else {
            status.last = status.last.filter(|&last| last != Status::Running);
        }
        self.block.bytes.store(program.region.status_cell(), status);
    }

    fn memory(&mut self, program: &Program<H>, node: &Node<H>) {
        cells::memory(program, node)
            .for_each(|((topic, name), at)| self.number((node.index, topic, name), at));
        if let Some(cell) = cells::remembered_position(node) {
            self.position(node, cell, None);
        }
        if let Some(memory) = cells::remembered_order(node) {
            self.order(node, memory, |_| true);
        }
    }

    fn position(&mut self, node: &Node<H>, cell: usize, live: Option<usize>) {
        let current = || node.children.iter().position(|&it| self.said(it, Topic::CURRENT) != 0);
        let position = live.or_else(current).unwrap_or(0);
        self.block.bytes.store(cell, position as u16);
    }

    /// The children that have a rank, in that order, then those others that `joins` takes.
    fn order(&mut self, node: &Node<H>, table: usize, joins: impl Fn(NodeIndex) -> bool) {
        let ranks = node.children.iter().map(|&child| (self.said(child, Topic::RANK), child));
        let mut ranks: Vec<_> = ranks.filter(|&(rank, child)| rank != 0 || joins(child)).collect();
        ranks.sort_unstable_by_key(|&(rank, child)| (rank.wrapping_sub(1), child));
        for position in 0..node.children.len() {
            let child = ranks.get(position).map_or(NO_NODE, |&(_, child)| child);
            node.set_entry(self.block.bytes, table, position, child);
        }
    }

    /// Paints a run and those beneath it, and gives the point that its strand resumes at.
    fn run(&mut self, program: &Program<H>, node: &Node<H>) -> NodeIndex {
        let mut children = node.children.iter().map(|&child| &program.nodes[usize::from(child)]);
        self.own_state(node);
        if node.behaviour.is_concurrent() {
            for (ordinal, child) in children.enumerate() {
                let mut flags =
                    self.said(child.index, Topic::FINISHED) as u8 & (FINISHED | FAILED | SUCCEEDED);
                if self.runs(child) {
                    flags |= RUNNING;
                    self.child(program, child);
                }
                self.block.bytes[node.flag_cell(ordinal)] = flags;
            }
            return node.point;
        }
        let live = children.find(|child| self.runs(child));
        self.place_among_children(node, live);
        live.and_then(|child| self.child(program, child)).unwrap_or(node.point)
    }

    /// Gives the child's point, unless it starts a strand and so keeps that itself.
    fn child(&mut self, program: &Program<H>, child: &Node<H>) -> Option<NodeIndex> {
        let point = self.run(program, child);
        let Some(cell) = child.strand else { return Some(point) };
        self.block.bytes.store(cell, point);
        None
    }

    fn own_state(&mut self, node: &Node<H>) {
        cells::run(node).for_each(|(topic, at)| self.number((node.index, topic, 0), at));
        let flag = self.said(node.index, Topic::FLAG) != 0;
        cells::flag(node).into_iter().for_each(|at| self.block.bytes.store(at, flag));
        if let Behaviour::Iterator(passes) = &node.behaviour {
            self.block.bytes[node.iterator_cells().1] =
                self.said(node.index, Topic::LAST_RESULT) as u8;
            // For a run that began without this list, or in the first release.
            if let Some((key, began)) = passes.list {
                self.block.write(began, key.value(self.block.bytes, self.block.heap, self.globals));
            }
        }
        // For a run that began without a threshold, and so has not read it.
        if let Some(it) = cells::thresholds(node) {
            let children = node.children.len() as i64;
            for (threshold, unread) in [(it.successes, children), (it.failures, i64::MAX)] {
                if let Some(Operand::Key(place)) = threshold {
                    self.block.write(place, Value::Int(unread));
                }
            }
        }
        for (name, (operand, _)) in cells::parameters(node) {
            if let Operand::Key(place) = operand {
                self.value((node.index, Topic::PARAMETER, name), place);
            }
        }
        match (&node.behaviour, self.sheet.get((node.index, Topic::STATE, 0))) {
            (
                &Behaviour::Guard {
                    token: Token::Fixed { held, .. } | Token::Computed { held, .. },
                    ..
                },
                _,
            ) if flag => {
                self.block.bytes.store(held, true);
            }
            (Behaviour::Action(call) | Behaviour::Custom(call), Some(Datum::Bytes(state)))
                if state.len() == self.layout.code.sites[call.site].state_size =>
            {
                self.block.bytes[call.state..][..state.len()].copy_from_slice(state);
            }
            _ => {}
        }
    }

    /// For a node that runs one child at a time.
    fn place_among_children(&mut self, node: &Node<H>, live: Option<&Node<H>>) {
        let ordinal = live.map(|child| usize::from(child.ordinal));
        if let Behaviour::PacedSequence = node.behaviour {
            self.position(node, node.extra_cell(), ordinal);
        }
        let Some(live) = live.map(|child| child.index) else { return };
        node.set_live_child(self.block.bytes, live);
        if let Some(cell) = cells::remembered_position(node) {
            self.position(node, cell, ordinal);
        }
        if let Behaviour::Ordered(ordered) = &node.behaviour
            && let Some(table) = node.table(&ordered.order)
        {
            let is_drawn = matches!(ordered.order, Order::Drawn { .. });
            self.order(node, table, |child| !is_drawn || child == live);
            let position = node.entries(self.block.bytes, table).position(|it| it == live);
            self.block.bytes.store(node.extra_cell(), position.unwrap_or(0) as u16);
        }
    }
}
