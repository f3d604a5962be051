//! From a block to a portrait.

use super::{Datum, Portrait, Sheet, Topic, cells};
use crate::model::{Type, Value};
use crate::nodes::Host;
use crate::program::child_flags::RUNNING;
use crate::program::{Behaviour, Layout, NO_NODE, Node, NodeIndex, Operand, Order, Program, TOP};
use crate::state::{Bytes, Globals, Place};

/// The agent whose portrait is taken.
pub(crate) struct Sitter<'a, H: Host> {
    pub layout: &'a Layout<H>,
    pub bytes: &'a [u8],
    pub heap: &'a [Value],
    pub globals: &'a Globals,
}

impl Portrait {
    /// Takes all that a save holds.
    pub fn take<H: Host>(&mut self, sitter: &Sitter<'_, H>) {
        self.take_board(sitter);
        self.take_trees(sitter);
        for key in &sitter.layout.board.keys {
            sitter.note_key(&mut self.board, (NO_NODE, key.hash), key.place);
        }
        self.board.sort();
        for (sheet, program) in self.trees.iter_mut().zip(&sitter.layout.programs) {
            for local in program.locals.iter().filter(|local| !local.is_alias) {
                sitter.note_key(sheet, (local.call, local.name), local.place);
            }
            sheet.sort();
        }
    }

    /// Takes what the agent's trees share, but for the keys.
    pub fn take_board<H: Host>(&mut self, sitter: &Sitter<'_, H>) {
        let (sheet, board) = (&mut self.board, &sitter.layout.board);
        sheet.clear();
        for event in &board.events {
            let mut note = |topic, datum| sheet.note((NO_NODE, topic, event.hash), datum);
            event.own.into_iter().for_each(|inbox| note(Topic::RAISED_AT, sitter.number(inbox)));
            event
                .value
                .into_iter()
                .for_each(|it| note(Topic::CARRIED, Datum::Value(sitter.value(it))));
            if let Some((index, seen)) = event.global {
                note(Topic::UNSEEN, sitter.unseen(&[index], seen));
            }
            event.restarted.into_iter().for_each(|at| note(Topic::RESTARTED_AT, sitter.number(at)));
            if let Some(older) = event.older(sitter.heap) {
                note(Topic::OLDER, Datum::Queue(older.iter().cloned().collect()));
            }
        }
        for (&name, &stamp) in &board.cooldowns {
            sheet.note((NO_NODE, Topic::COOLED_AT, name), sitter.number(stamp));
        }
        sheet.sort();
    }

    /// Takes each tree's state, but for the keys.
    pub fn take_trees<H: Host>(&mut self, sitter: &Sitter<'_, H>) {
        self.trees.resize_with(sitter.layout.programs.len(), Sheet::default);
        for (sheet, program) in self.trees.iter_mut().zip(&sitter.layout.programs) {
            sheet.clear();
            Taker { sitter, program, sheet }.tree();
            sheet.sort();
        }
    }
}

impl<H: Host> Sitter<'_, H> {
    fn value(&self, place: Place) -> Value {
        place.exact_value(self.bytes, self.heap, self.globals)
    }

    /// A key that was never written and has its default goes without saying.
    fn note_key(&self, sheet: &mut Sheet, (call, name): (NodeIndex, u64), place: Place) {
        let (value, Layout { initial_bytes, initial_heap, .. }) = (self.value(place), self.layout);
        if place.is_written(self.bytes) {
            sheet.note((call, Topic::KEY, name), Datum::Value(value));
        } else if !value.is_identical(&place.exact_value(initial_bytes, initial_heap, self.globals))
        {
            sheet.note((call, Topic::UNWRITTEN, name), Datum::Value(value));
        }
    }

    fn number(&self, at: usize) -> Datum {
        Datum::Number(self.bytes.load(at))
    }

    fn byte(&self, at: usize) -> Datum {
        Datum::Number(self.bytes[at].into())
    }

    /// Counted back from the crowd's total, which another crowd does not share.
    fn unseen(&self, events: &[usize], seen: usize) -> Datum {
        Datum::Number(self.globals.events.total(events).wrapping_sub(self.bytes.load(seen)))
    }
}

struct Taker<'a, H: Host> {
    sitter: &'a Sitter<'a, H>,
    program: &'a Program<H>,
    sheet: &'a mut Sheet,
}

impl<H: Host> Taker<'_, H> {
    fn note(&mut self, node: NodeIndex, topic: Topic, datum: Datum) {
        self.sheet.note((node, topic, 0), datum);
    }

    fn tree(&mut self) {
        let (sitter, program) = (self.sitter, self.program);
        self.note(NO_NODE, Topic::STATUS, sitter.byte(program.region.status_cell()));
        if let Some(wake) = program.rate.as_ref().and_then(|rate| rate.wake.as_ref()) {
            self.note(NO_NODE, Topic::WOKEN, sitter.byte(wake.flag));
            self.note(NO_NODE, Topic::UNSEEN, sitter.unseen(&wake.events, wake.seen));
        }
        program.nodes.iter().for_each(|node| self.memory(node));
        if program.is_running(sitter.bytes) {
            self.run(TOP);
        }
    }

    fn memory(&mut self, node: &Node<H>) {
        for ((topic, name), at) in cells::memory(self.program, node) {
            self.sheet.note((node.index, topic, name), self.sitter.number(at));
        }
        if let Some(cell) = cells::remembered_position(node) {
            self.position(node, cell);
        }
        if let Some(memory) = cells::remembered_order(node)
            // The written order goes without saying, so that it follows an edit.
            && !node.entries(self.sitter.bytes, memory).eq(node.children.iter().copied())
        {
            self.order(node, memory);
        }
    }

    /// The first child goes without saying, so that a child that is put before it is not skipped.
    fn position(&mut self, node: &Node<H>, cell: usize) {
        let position = usize::from(self.sitter.bytes.load::<u16>(cell));
        self.note(node.children[position], Topic::CURRENT, Datum::Number((position > 0).into()));
    }

    fn order(&mut self, node: &Node<H>, table: usize) {
        let entries = node.entries(self.sitter.bytes, table);
        for (rank, child) in (1..).zip(entries).filter(|(_, child)| *child != NO_NODE) {
            self.sheet.note((child, Topic::RANK, 0), Datum::Number(rank));
        }
    }

    fn run(&mut self, index: NodeIndex) {
        let (sitter, node) = (self.sitter, &self.program.nodes[usize::from(index)]);
        self.note(index, Topic::RUNS, Datum::Number(1));
        cells::run(node).for_each(|(topic, at)| self.note(index, topic, sitter.number(at)));
        cells::flag(node).into_iter().for_each(|at| self.note(index, Topic::FLAG, sitter.byte(at)));
        let counts = cells::thresholds(node).is_some();
        for (name, (operand, ty)) in cells::parameters(node) {
            let value = match operand {
                Operand::Key(place) => Some(sitter.value(place)),
                // Zero goes without saying, except for a threshold, which may be missing.
                Operand::Constant(word) if word.bool() || (counts && ty == Type::Int) => {
                    word.to_inline_value(ty)
                }
                _ => None,
            };
            value
                .into_iter()
                .for_each(|it| self.sheet.note((index, Topic::PARAMETER, name), Datum::Value(it)));
        }
        match &node.behaviour {
            Behaviour::Action(call) | Behaviour::Custom(call) => {
                let size = sitter.layout.code.sites[call.site].state_size;
                self.note(
                    index,
                    Topic::STATE,
                    Datum::Bytes(sitter.bytes[call.state..][..size].into()),
                );
            }
            Behaviour::Iterator(_) => {
                self.note(index, Topic::LAST_RESULT, sitter.byte(node.iterator_cells().1))
            }
            Behaviour::PacedSequence => self.position(node, node.extra_cell()),
            Behaviour::Ordered(ordered) if !matches!(ordered.order, Order::Remembered { .. }) => {
                let has_child = node.live_child(sitter.bytes) != NO_NODE;
                node.table(&ordered.order)
                    .filter(|_| has_child)
                    .into_iter()
                    .for_each(|it| self.order(node, it));
            }
            _ => {}
        }
        for (ordinal, &child) in node.children.iter().enumerate() {
            if node.behaviour.is_concurrent() {
                let flags = sitter.bytes[node.flag_cell(ordinal)] & !RUNNING;
                self.note(child, Topic::FINISHED, Datum::Number(flags.into()));
            }
            if node.runs_child(sitter.bytes, ordinal) {
                self.run(child);
            }
        }
    }
}
