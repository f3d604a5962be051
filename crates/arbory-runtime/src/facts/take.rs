//! From a row to facts. Whatever a new agent has goes without saying.

use arrayvec::ArrayVec;

use super::list::{Notes, Subject};
use crate::code::{BoardKey, Claim, Operand};
use crate::layout::{Layout, Program};
use crate::limits::CHILDREN;
use crate::model::{Scope, Topic, Value};
use crate::storage::{Bit, Cell, Column, Row, with_width};
use crate::walk::{FinishBits, LEFT_OUT, Latched, Memory, Node, NodeIndex, ROOT, RunState, TOP};

/// Bits of the fact of a tree's status, beside the number of its last result.
pub(super) const SKIPPED: u8 = 0x40;
pub(super) const RUNS_ONCE: u8 = 0x80;

/// The bits of the fact of how a child has finished.
pub(super) fn finish_flags(bits: &FinishBits) -> [(Bit, u64); 3] {
    [(bits.finished, 2), (bits.failed, 4), (bits.succeeded, 16)]
}

fn note(notes: &mut impl Notes, subject: Subject, number: u64) {
    if number != 0 {
        notes.note_number(subject, number);
    }
}

fn note_key(
    notes: &mut impl Notes,
    (call, name): (NodeIndex, u64),
    (value, is_written): (Value, bool),
    initial: impl FnOnce() -> Value,
) {
    if is_written {
        notes.note_value((call, Topic::KEY, name), value);
    } else if !value.is_identical(&initial()) {
        notes.note_value((call, Topic::UNWRITTEN, name), value);
    }
}

/// Counted back from the crowd's total, which another crowd does not share.
fn unseen(agent: Row<'_>, events: &[usize], seen: Cell<u64>) -> u64 {
    agent.globals.events.total(events).wrapping_sub(agent.columns.cell(seen, agent.row))
}

pub(crate) fn take_keys(layout: &Layout, agent: Row<'_>, notes: &mut impl Notes) {
    let extras = agent.columns.extras(agent.row);
    for BoardKey { hash, key, place, .. } in
        layout.board.key_holders.held(extras).map(|position| &layout.board.keys[position])
    {
        // Only an override is the agent's own.
        if key.scope == Scope::Const && !agent.is_written(*place) {
            continue;
        }
        note_key(
            notes,
            (ROOT, *hash),
            (agent.exact_value(*place), agent.is_written(*place)),
            || place.holding(key.initial()),
        );
    }
    for kept in &extras.kept {
        note_key(notes, (ROOT, kept.hash), (kept.value.clone(), kept.is_written), || {
            with_width(kept.key.ty.zero(), kept.is_wide())
        });
    }
}

/// The events, and the shared cooldowns.
pub(crate) fn take_events(layout: &Layout, agent: Row<'_>, notes: &mut impl Notes) {
    let number = |cell: Option<Cell<u64>>| cell.map_or(0, |it| agent.columns.cell(it, agent.row));
    for inbox in &layout.board.events {
        let (about, raised_at) = (|topic| (ROOT, topic, inbox.hash), number(inbox.own));
        if raised_at != 0 {
            notes.note_number(about(Topic::RAISED_AT), raised_at);
            inbox
                .value
                .into_iter()
                .for_each(|it| notes.note_value(about(Topic::CARRIED), agent.exact_value(it)));
            inbox.older(agent).into_iter().for_each(|it| notes.note_queue(about(Topic::OLDER), it));
        }
        if let Some((index, seen)) = inbox.global {
            note(notes, about(Topic::UNSEEN), unseen(agent, &[index], seen));
        }
        note(notes, about(Topic::RESTARTED_AT), number(inbox.restarted));
    }
    for (&name, &stamp) in &layout.board.cooldowns {
        note(notes, (ROOT, Topic::COOLED_AT, name), number(Some(stamp)));
    }
}

pub(crate) fn take_locals(program: &Program, agent: Row<'_>, notes: &mut impl Notes) {
    for local in program
        .local_holders
        .held(agent.columns.extras(agent.row))
        .map(|position| &program.outline.locals[position])
    {
        let held = (agent.exact_value(local.place), agent.is_written(local.place));
        note_key(notes, (local.call, local.name), held, || {
            local.place.holding(program.outline.key_of(local).initial())
        });
    }
}

/// A tree's state, but for its keys.
pub(crate) fn take_tree(program: &Program, agent: Row<'_>, notes: &mut impl Notes) {
    let (root, mut taker) = (&program.root, Taker { program, agent, notes });
    let flags = (taker.bit(root.skipped) * u64::from(SKIPPED))
        | (taker.bit(root.runs_once) * u64::from(RUNS_ONCE));
    taker.note(ROOT, Topic::STATUS, program.last_result(agent).map_or(0, |it| it as u64) | flags);
    if let Some(wake) = root.wake.as_ref().filter(|_| root.has_rested(agent)) {
        taker.note(ROOT, Topic::WOKEN, taker.bit(wake.flag));
        taker.note(ROOT, Topic::UNSEEN, unseen(agent, &wake.events, wake.seen));
    }
    for (node, memory) in program
        .memory_holders
        .held(agent.columns.extras(agent.row))
        .map(|position| &program.memory[position])
    {
        taker.memory(program.node(*node), memory);
    }
    if program.is_running(agent) {
        program.visit_running(program.node(TOP), agent, &mut |node| taker.run(node));
    }
}

struct Taker<'a, N> {
    program: &'a Program,
    agent: Row<'a>,
    notes: &'a mut N,
}

impl<N: Notes> Taker<'_, N> {
    fn note(&mut self, node: NodeIndex, topic: Topic, number: u64) {
        note(self.notes, (node, topic, 0), number);
    }

    fn bit(&self, bit: Bit) -> u64 {
        self.agent.columns.bit(bit, self.agent.row).into()
    }

    fn memory(&mut self, node: &Node, memory: &Memory) {
        let Row { columns, row, .. } = self.agent;
        match memory {
            &Memory::Number(topic, name, cell) => {
                note(self.notes, (node.index, topic, name), columns.cell(cell, row))
            }
            &Memory::Heard { event, own, global: (index, seen) } if columns.cell(own, row) != 0 => {
                note(self.notes, (node.index, Topic::HEARD, event), columns.cell(own, row));
                note(
                    self.notes,
                    (node.index, Topic::HEARD, !event),
                    unseen(self.agent, &[index], seen),
                );
            }
            Memory::Heard { .. } => {}
            Memory::Claim(claim) => self.claim(claim),
            &Memory::Position(cell) => self.position(node, columns.cell(cell, row)),
            // The written order goes without saying, so that it follows an edit.
            Memory::Order(cells) if cells.iter().all(|&cell| columns.cell(cell, row) == 0) => {}
            Memory::Order(cells) => {
                for ((position, &cell), &child) in (0..).zip(cells).zip(&node.children) {
                    self.note(
                        child,
                        Topic::RANK,
                        u64::from(columns.cell(cell, row) ^ position) + 1,
                    );
                }
            }
        }
    }

    fn claim(&mut self, claim: &Claim) {
        let (agent @ Row { columns, row, .. }, part) =
            (self.agent, |part| (claim.node, Topic::CLAIM, part));
        let flags = claim.flags().into_iter().map(|(bit, flag)| self.bit(bit) * flag).sum();
        note(self.notes, part(0), flags);
        if columns.bit(claim.stands, row) {
            note(self.notes, part(1), columns.cell(claim.since, row));
            note(self.notes, part(2), claim.count.1.map_or(0, |cell| columns.cell(cell, row)));
        }
        if let Some(place) = claim.name.place().filter(|_| flags != 0) {
            self.notes.note_value(part(3), agent.value(place));
        }
    }

    /// The first child goes without saying, so that a child that is put before it is not skipped.
    fn position(&mut self, node: &Node, position: u16) {
        self.note(node.children[usize::from(position)], Topic::CURRENT, (position > 0).into());
    }

    fn run(&mut self, node: &Node) {
        self.note(node.index, Topic::RUNS, 1);
        node.state.iter().for_each(|state| self.run_state(node, state));
    }

    fn run_state(&mut self, node: &Node, state: &RunState) {
        let (agent @ Row { columns, row, .. }, index) = (self.agent, node.index);
        match *state {
            RunState::Number(topic, column) => self.note(index, topic, columns.get(column, row)),
            RunState::Flag(bit) | RunState::Token(bit, _) => {
                self.note(index, Topic::FLAG, self.bit(bit))
            }
            RunState::Parameter(Latched { number, operand, ty, unread }) => {
                let value = match operand {
                    Operand::Key(place) => Some(agent.exact_value(place)),
                    // Zero goes without saying, unless silence means something else.
                    _ => operand
                        .as_constant()
                        .filter(|word| word.bool() || unread.is_some())
                        .and_then(|word| word.to_inline_value(ty)),
                };
                value.into_iter().for_each(|it| {
                    self.notes.note_value((index, Topic::PARAMETER, number as u64), it)
                });
            }
            RunState::Bytes(offset, width) => self
                .notes
                .note_bytes((index, Topic::STATE, 0), columns.cell_bytes(offset, width, row)),
            RunState::Position(column) => self.position(node, columns.get(column, row)),
            RunState::Current(column) => {
                let current = node.children.get(usize::from(columns.get(column, row)));
                current.into_iter().for_each(|&child| self.note(child, Topic::CURRENT, 1));
            }
            RunState::Ranks(ref ranks, _)
                if self.program.running_children(node, agent).next().is_some() =>
            {
                self.ranks(node, ranks)
            }
            RunState::Ranks(..) | RunState::RunningChild(_) => {}
            RunState::Finishes(ref children) => {
                for (bits, &child) in children.iter().zip(&node.children) {
                    self.note(
                        child,
                        Topic::FINISHED,
                        finish_flags(bits)
                            .into_iter()
                            .map(|(bit, flag)| self.bit(bit) * flag)
                            .sum(),
                    );
                }
            }
        }
    }

    #[inline(never)]
    fn ranks(&mut self, node: &Node, ranks: &[Column<i32>]) {
        let ranks = ranks
            .iter()
            .map(|&column| self.agent.columns.get(column, self.agent.row))
            .zip(&node.children);
        let mut order: ArrayVec<_, CHILDREN> = ranks
            .filter(|&(rank, _)| rank != LEFT_OUT)
            .map(|(rank, &child)| (!rank, child))
            .collect();
        order.sort_unstable();
        (1..).zip(order).for_each(|(place, (_, child))| self.note(child, Topic::RANK, place));
    }
}
