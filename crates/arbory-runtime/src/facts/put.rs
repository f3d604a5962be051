//! From facts to a row that holds its layout's initial state.
//!
//! Whatever the facts say, the row is left in a state that ticks can rely on, so a forged save can do no harm.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::list::{Datum, Facts, Subject};
use super::take::{RUNS_ONCE, SKIPPED, finish_flags};
use crate::code::{Board, Claim, Operand};
use crate::layout::Program;
use crate::limits::QUEUED_EVENTS;
use crate::messages::Recipient;
use crate::model::{Record, Status, Topic, Value};
use crate::storage::{Bit, Cell, Column, Place, Row, with_width};
use crate::walk::{LEFT_OUT, Latched, Memory, NO_CHILD, Node, NodeIndex, ROOT, RunState, TOP};

/// The row that is filled, and the facts that it is filled from.
pub(crate) struct Filler<'a> {
    pub to: Recipient<'a>,
    pub facts: &'a Facts,
}

impl Filler<'_> {
    fn agent(&self) -> Row<'_> {
        self.to.view()
    }

    fn said(&self, node: NodeIndex, topic: Topic) -> u64 {
        self.facts.number((node, topic, 0))
    }

    fn set<T: Record>(&mut self, column: Column<T>, value: T) {
        self.to.columns.set(column, self.to.row, value);
    }

    fn set_bit(&mut self, bit: Bit, value: bool) {
        self.to.columns.set_bit(bit, self.to.row, value);
    }

    fn number(&mut self, subject: Subject, cell: Cell<u64>) {
        self.to.columns.set_cell(cell, self.to.row, self.facts.number(subject));
    }

    fn value(&mut self, subject: Subject, place: Place) {
        if let Some(value) =
            self.facts.value(subject).and_then(|it| self.to.globals.enums.carry(it, place.ty))
        {
            self.to.columns.write(place, self.to.row, value);
        }
    }

    fn seen(&mut self, unseen: Subject, events: &[usize], cell: Cell<u64>) {
        self.to.columns.set_cell(
            cell,
            self.to.row,
            self.to.globals.events.total(events).wrapping_sub(self.facts.number(unseen)),
        );
    }

    /// `place_of` finds a key by its call and its name. `lists_every_key` is for a save of version 1, in which a
    /// key that has its default counts as never written.
    pub fn keys(
        &mut self,
        lists_every_key: bool,
        place_of: impl Fn(NodeIndex, u64) -> Option<Place>,
    ) {
        for &(subject @ (call, topic, name), ref datum) in self.facts.iter() {
            let (Topic::KEY | Topic::UNWRITTEN, Datum::Value(value)) = (topic, datum) else {
                continue;
            };
            let is_news = |held: Value| {
                topic == Topic::UNWRITTEN || !(lists_every_key && value.same_as(&held))
            };
            if let Some(place) = place_of(call, name) {
                if is_news(self.agent().value(place)) {
                    self.value(subject, if topic == Topic::KEY { place } else { place.unmarked() });
                }
            } else if let Some(kept) =
                self.to.columns.extras.get_mut(self.to.row).and_then(|it| it.kept_mut(name))
                && let Some(value) = self
                    .to
                    .globals
                    .enums
                    .carry(value, kept.key.ty)
                    .filter(|_| call == ROOT && is_news(kept.value.clone().narrowed()))
            {
                kept.value = with_width(value, kept.is_wide());
                kept.is_written |= topic == Topic::KEY;
            }
        }
    }

    /// The events, and the shared cooldowns.
    pub fn events(&mut self, board: &Board) {
        for inbox in &board.events {
            let about = |topic| (ROOT, topic, inbox.hash);
            inbox
                .global
                .into_iter()
                .for_each(|(index, seen)| self.seen(about(Topic::UNSEEN), &[index], seen));
            inbox
                .restarted
                .into_iter()
                .for_each(|cell| self.number(about(Topic::RESTARTED_AT), cell));
            let Some(own) = inbox.own.filter(|_| self.facts.number(about(Topic::RAISED_AT)) != 0)
            else {
                continue;
            };
            self.number(about(Topic::RAISED_AT), own);
            inbox.value.into_iter().for_each(|place| self.value(about(Topic::CARRIED), place));
            if let (Some(Datum::Queue(events)), Some(queue)) =
                (self.facts.get(about(Topic::OLDER)), inbox.older)
            {
                let Recipient { columns, row, globals, spare } = &mut self.to;
                let carried = |value: &Value| {
                    inbox.value.map_or(Value::Bool(false), |it| {
                        it.holding(globals.enums.received(Some(value.clone()), it.ty))
                    })
                };
                for (stamp, value) in events.iter().take(QUEUED_EVENTS - 1) {
                    spare.push(columns.whole_mut(queue, *row), (*stamp, carried(value)));
                }
            }
        }
        for (&name, &stamp) in &board.cooldowns {
            self.number((ROOT, Topic::COOLED_AT, name), stamp);
        }
    }

    /// A tree's state, but for its keys.
    pub fn tree(&mut self, program: &Program) {
        let (root, top, status) =
            (&program.root, program.node(TOP), self.said(ROOT, Topic::STATUS) as u8);
        if let Some(wake) = &root.wake {
            self.set_bit(wake.flag, self.said(ROOT, Topic::WOKEN) != 0);
            self.seen((ROOT, Topic::UNSEEN, 0), &wake.events, wake.seen);
        }
        self.memory(program);
        let last = Status::from_number(status & !(SKIPPED | RUNS_ONCE))
            .filter(|_| !self.runs(program, top));
        self.set_bit(root.passes, matches!(last, Some(Status::Success | Status::Optional)));
        self.set_bit(root.fails, matches!(last, Some(Status::Failure | Status::Optional)));
        self.set_bit(
            root.skipped,
            status & SKIPPED != 0 && (root.has_interval() || !self.runs(program, top)),
        );
        self.set_bit(root.runs_once, status & RUNS_ONCE != 0);
        if self.runs(program, top) {
            self.run(program, top);
        }
    }

    fn memory(&mut self, program: &Program) {
        let mut parents = BTreeSet::new();
        for &(subject @ (index, topic, name), _) in self.facts.iter() {
            match (topic, program.nodes.get(usize::from(index))) {
                (Topic::CURRENT | Topic::RANK, Some(child))
                    if program.memory_of(child.parent).next().is_some() =>
                {
                    _ = parents.insert(child.parent)
                }
                _ => program.memory_of(index).for_each(|memory| match *memory {
                    Memory::Number(its_topic, its_name, cell)
                        if (its_topic, its_name) == (topic, name) =>
                    {
                        self.number(subject, cell)
                    }
                    Memory::Claim(ref claim) if (topic, name) == (Topic::CLAIM, 0) => {
                        self.claim(claim)
                    }
                    Memory::Heard { event, own, global }
                        if (Topic::HEARD, event) == (topic, name) =>
                    {
                        self.number(subject, own);
                        self.seen((index, topic, !event), &[global.0], global.1);
                    }
                    _ => {}
                }),
            }
        }
        parents
            .into_iter()
            .for_each(|parent| self.place_among_children(program, program.node(parent), None));
    }

    fn claim(&mut self, claim: &Claim) {
        let part = |part| (claim.node, Topic::CLAIM, part);
        for (bit, flag) in claim.flags() {
            let is_possible = bit != claim.holds || self.said(claim.node, Topic::RUNS) != 0;
            self.set_bit(bit, is_possible && self.facts.number(part(0)) & flag != 0);
        }
        self.number(part(1), claim.since);
        claim.count.1.into_iter().for_each(|cell| self.number(part(2), cell));
        claim.name.place().into_iter().for_each(|place| self.value(part(3), place));
    }

    fn place_among_children(&mut self, program: &Program, node: &Node, live: Option<u16>) {
        for memory in program.memory_of(node.index) {
            match memory {
                Memory::Position(cell) => {
                    self.to.columns.set_cell(*cell, self.to.row, self.position(node, live))
                }
                Memory::Order(cells) if live.is_none() => {
                    for (place, position) in (0..).zip(self.order(node, |_| true)) {
                        self.to.columns.set_cell(
                            cells[usize::from(position)],
                            self.to.row,
                            place ^ position,
                        );
                    }
                }
                Memory::Number(..) | Memory::Order(_) | Memory::Heard { .. } | Memory::Claim(_) => {
                }
            }
        }
    }

    fn current(&self, node: &Node, live: Option<u16>) -> Option<u16> {
        let said = || node.children.iter().position(|&it| self.said(it, Topic::CURRENT) != 0);
        live.or_else(|| Some(said()? as u16))
    }

    fn position(&self, node: &Node, live: Option<u16>) -> u16 {
        self.current(node, live).unwrap_or(0)
    }

    /// The positions of the children that have a rank, in that order, then of those others that `joins` takes.
    fn order(&self, node: &Node, joins: impl Fn(u16) -> bool) -> Vec<u16> {
        let rank = |position: u16| self.said(node.children[usize::from(position)], Topic::RANK);
        let mut order: Vec<u16> =
            (0..node.children.len() as u16).filter(|&it| rank(it) != 0 || joins(it)).collect();
        order.sort_by_key(|&it| rank(it).wrapping_sub(1));
        order
    }

    fn runs(&self, program: &Program, node: &Node) -> bool {
        self.said(node.index, Topic::RUNS) != 0
            && !node.is_test
            && program.node_ref(node.index).data().kind.traits().results.contains(&Status::Running)
    }

    /// Starts a run, and those beneath it.
    fn run(&mut self, program: &Program, node: &Node) {
        let runs_together =
            node.game.is_some() || program.node_ref(node.index).data().kind.traits().runs_together;
        let mut live = None;
        for child in self.said_to_run(program, node).into_iter().take(if runs_together {
            usize::MAX
        } else {
            1
        }) {
            live = Some(child.ordinal);
            self.run(program, child);
        }
        self.set_bit(node.running, true);
        node.state.iter().for_each(|state| self.run_state(node, state, live));
        if live.is_some() {
            self.place_among_children(program, node, live);
        }
    }

    /// It goes by the facts, since a slot may have far more children than an agent has facts.
    fn said_to_run<'p>(&self, program: &'p Program, node: &Node) -> Vec<&'p Node> {
        let beneath = self
            .facts
            .from(node.index)
            .take_while(|((index, ..), _)| Some(index) <= node.children.last());
        let said = beneath
            .filter(|((_, topic, name), _)| (*topic, *name) == (Topic::RUNS, 0))
            .map(|((index, ..), _)| program.node(*index));
        let mut children: Vec<_> =
            said.filter(|it| it.parent == node.index && self.runs(program, it)).collect();
        children.dedup_by_key(|it| it.index);
        children
    }

    fn run_state(&mut self, node: &Node, state: &RunState, live: Option<u16>) {
        let (index, row) = (node.index, self.to.row);
        match *state {
            RunState::Number(topic, column) => self.set(column, self.said(index, topic)),
            RunState::Flag(bit) => self.set_bit(bit, self.said(index, Topic::FLAG) != 0),
            RunState::Token(bit, held) => {
                let holds = self.said(index, Topic::FLAG) != 0;
                self.set_bit(bit, holds);
                if holds {
                    self.to.columns.set_cell(held, row, 1);
                }
            }
            RunState::Parameter(Latched { number, operand: Operand::Key(place), ty, unread }) => {
                let unread = match unread {
                    Some(Operand::Key(key)) => Some(self.agent().value(key)),
                    _ => unread.and_then(|it| it.as_constant()?.to_inline_value(ty)),
                };
                self.to.columns.write(place, row, Value::or_zero(unread, ty));
                self.value((index, Topic::PARAMETER, number as u64), place);
            }
            RunState::Parameter(_) => {}
            RunState::Bytes(offset, width) => match (
                self.facts.get((index, Topic::STATE, 0)),
                self.to.columns.cell_bytes_mut(offset, width, row),
            ) {
                (Some(Datum::Bytes(saved)), bytes) if saved.len() == width => {
                    bytes.copy_from_slice(saved)
                }
                (_, bytes) => bytes.fill(0),
            },
            RunState::Position(column) => self.set(column, self.position(node, live)),
            RunState::Current(column) => {
                self.set(column, self.current(node, live).unwrap_or(NO_CHILD))
            }
            RunState::RunningChild(column) => self.set(column, live.unwrap_or(NO_CHILD)),
            RunState::Ranks(ref ranks, takes_new) => {
                ranks.iter().for_each(|&column| self.set(column, LEFT_OUT));
                for (place, position) in
                    (0..).zip(self.order(node, |it| takes_new || Some(it) == live))
                {
                    self.set(ranks[usize::from(position)], -place);
                }
            }
            RunState::Finishes(ref children) => {
                for (bits, &child) in children.iter().zip(&node.children) {
                    let said = self.said(child, Topic::FINISHED);
                    finish_flags(bits)
                        .into_iter()
                        .for_each(|(bit, flag)| self.set_bit(bit, said & flag != 0));
                }
            }
        }
    }
}
