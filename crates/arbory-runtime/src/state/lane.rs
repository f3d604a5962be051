//! What one thread needs to tick agents: working space, and an outbox for the end of the frame.

use alloc::{boxed::Box, string::String, sync::Arc, vec::Vec};

use super::{Delivery, Globals, Letters, Place, SpareQueues, Vitals, Word};
use crate::model::{Answer, Change, TreeId, Value};

/// The working space that a program needs.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Scratch {
    pub stack: usize,
    pub answers: usize,
    pub ranks: usize,
}

impl Scratch {
    pub fn max(self, other: Self) -> Self {
        Self {
            stack: self.stack.max(other.stack),
            answers: self.answers.max(other.answers),
            ranks: self.ranks.max(other.ranks),
        }
    }
}

/// Something that a tick found wrong, until the crowd can report it. Events go by their hashes.
#[derive(PartialEq)]
pub(crate) enum Fault {
    /// A slot was asked to run a tree that does not fit it.
    Misfit(Arc<str>, TreeId),
    Overflow(u64),
    UnknownEvent(String),
    NoEntities(u64),
}

/// All that lasts no longer than a frame, so that none of it is in an agent's block.
#[derive(Default)]
pub(crate) struct Lane {
    pub stack: Vec<Word>,
    /// By node: what a gated composite's child answered in this tick.
    pub answers: Vec<Answer>,
    /// Children and their scores, while they are sorted.
    pub ranks: Vec<(f64, u16)>,
    /// What the agents being ticked have asked for, each with the asker's serial number.
    pub requests: Vec<(u64, Change)>,
    /// An update's operands, or its stack.
    pub values: Vec<Value>,
    /// By global key: the write of the latest-made agent so far, with its serial number and the count
    /// of letters before it. No earlier write will show, so these take a fixed room.
    writes: Vec<Option<((u64, usize), Value)>>,
    raised: Vec<bool>,
    pub letters: Letters,
    pub faults: Vec<Fault>,
    pub spare_queues: SpareQueues,
    /// There are these only for a debugger.
    pub vitals: Option<Box<Vitals>>,
    pub traced_writes: Option<Vec<(Place, Value)>>,
    has_mail: bool,
    /// Whether it gathers the other lanes' mail, and so turns every write into a letter.
    is_outbox: bool,
    room: Scratch,
}

impl Lane {
    pub fn outbox() -> Self {
        Self { is_outbox: true, ..Self::default() }
    }
    /// Makes room ahead of time, so that ticks do not allocate.
    #[inline]
    pub fn fit(&mut self, scratch: Scratch, globals: &Globals) {
        let wanted = (scratch, globals.keys.len(), globals.events.len());
        if (self.room, self.writes.len(), self.raised.len()) != wanted {
            self.grow(scratch, globals);
        }
    }

    fn grow(&mut self, scratch: Scratch, globals: &Globals) {
        self.room = scratch;
        self.stack.reserve(scratch.stack);
        self.ranks.reserve(scratch.ranks);
        self.answers.resize(scratch.answers, Answer::Closed);
        self.writes.resize(globals.keys.len(), None);
        self.values.reserve(scratch.stack);
        self.letters.reserve(if self.is_outbox { globals.keys.len() } else { 0 });
        self.raised.resize(globals.events.len(), false);
    }

    /// Says whose turn it is.
    #[inline(always)]
    pub fn attend(&mut self, seat: impl FnOnce() -> u8) {
        if let Some(vitals) = &mut self.vitals {
            vitals.seat = seat();
        }
    }

    pub fn write_global(&mut self, index: usize, serial: u64, value: Value) {
        self.keep_write(index, (serial, self.letters.len()), value);
    }

    fn keep_write(&mut self, index: usize, rank: (u64, usize), value: Value) {
        let pending = &mut self.writes[index];
        if pending.as_ref().is_none_or(|(held, _)| *held <= rank) {
            *pending = Some((rank, value));
        }
        self.has_mail = true;
    }

    pub fn broadcast(
        &mut self,
        index: usize,
        serial: u64,
        value: Option<Value>,
        globals: &Globals,
    ) {
        match globals.events.get(index).ty {
            Some(_) => self.post(Delivery::Broadcast { index }, serial, value),
            None => self.raise_global(index),
        }
    }

    fn raise_global(&mut self, index: usize) {
        self.raised[index] = true;
        self.has_mail = true;
    }

    pub fn post(&mut self, delivery: Delivery, serial: u64, value: Option<Value>) {
        self.letters.push(delivery, serial, value);
        self.has_mail = true;
    }

    pub fn post_update(
        &mut self,
        key: Delivery,
        serial: u64,
        update: u32,
        operands: &mut Vec<Value>,
    ) {
        self.letters.push_update(key, serial, update).append(operands);
        self.has_mail = true;
    }

    #[cold]
    pub fn report(&mut self, fault: Fault) {
        if !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
        self.has_mail = true;
    }

    #[inline]
    pub fn has_mail(&self) -> bool {
        self.has_mail
    }

    /// Empties another lane's outbox into this one, which is at least as large.
    pub fn collect(&mut self, other: &mut Self) {
        if !core::mem::take(&mut other.has_mail) {
            return;
        }
        for (index, ((serial, place), value)) in take_writes(&mut other.writes) {
            self.keep_write(index, (serial, self.letters.len() + place), value);
        }
        take_raised(&mut other.raised).for_each(|index| self.raise_global(index));
        self.letters.append(&mut other.letters);
    }

    /// Raises the global events without values, and gives whether there were any. All the rest is then
    /// in the letters.
    pub fn deliver(&mut self, globals: &mut Globals) -> bool {
        if !core::mem::take(&mut self.has_mail) {
            return false;
        }
        for (index, (rank, value)) in take_writes(&mut self.writes) {
            self.letters.insert(Delivery::Key { group: 0, index }, rank, value);
        }
        let raise = |index| globals.events.raise(index, globals.clock, None, &globals.enums);
        take_raised(&mut self.raised).map(raise).count() > 0
    }
}

fn take_writes<T>(writes: &mut [Option<T>]) -> impl Iterator<Item = (usize, T)> {
    writes.iter_mut().enumerate().filter_map(|(index, write)| Some((index, write.take()?)))
}

fn take_raised(raised: &mut [bool]) -> impl Iterator<Item = usize> {
    raised.iter_mut().enumerate().filter_map(|(index, it)| core::mem::take(it).then_some(index))
}
