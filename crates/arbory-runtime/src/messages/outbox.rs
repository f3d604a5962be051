//! What agents send in a frame, until the frame ends.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::list::{Delivery, Messages};
use crate::model::{TreeId, Type, Value};
use crate::shared::Globals;

/// Something that a tick found wrong, until the crowd can report it. Events go by their hashes.
#[derive(PartialEq)]
pub(crate) enum Fault {
    /// A slot was asked to run a tree that does not fit it.
    Misfit(Arc<str>, TreeId),
    Overflow(u64),
    /// A `push` found no room in a list from this key.
    ListFull(Arc<str>),
    UnknownEvent(String),
    NoEntities(u64),
    /// A key is bound to a value that does not fit it: its name, its type, and the value's.
    WrongBinding(String, Type, Type),
}

/// At most one item for each index. Emptying it costs only what it holds.
struct Pending<T> {
    items: Vec<Option<T>>,
    filled: Vec<usize>,
}

impl<T> Default for Pending<T> {
    fn default() -> Self {
        Self { items: Vec::new(), filled: Vec::new() }
    }
}

impl<T> Pending<T> {
    fn resize(&mut self, count: usize) {
        self.items.resize_with(count, || None);
        self.filled.reserve(count - self.filled.len());
    }

    fn put(&mut self, index: usize, item: T) {
        self.filled.extend(self.items[index].replace(item).is_none().then_some(index));
    }

    fn drain(&mut self) -> impl Iterator<Item = (usize, T)> {
        self.filled.drain(..).filter_map(|index| Some((index, self.items[index].take()?)))
    }
}

#[derive(Default)]
pub(crate) struct Outbox {
    /// By global key: the write of the latest-made agent so far, with its serial number and the count
    /// of messages before it. No earlier write will show, so these take a fixed room.
    writes: Pending<((u64, usize), Value)>,
    /// The global events without values.
    raised: Pending<()>,
    pub messages: Messages,
    pub faults: Vec<Fault>,
    is_used: bool,
    /// Whether it gathers the others. Its writes join its messages as they are delivered.
    is_last: bool,
}

impl Outbox {
    pub fn last() -> Self {
        Self { is_last: true, ..Self::default() }
    }

    /// Makes room ahead of time, so that ticks do not allocate.
    pub fn fit(&mut self, globals: &Globals) {
        self.writes.resize(globals.keys.len());
        self.raised.resize(globals.events.len());
        self.messages.reserve(if self.is_last { globals.keys.len() } else { 0 });
    }

    pub fn write_global(&mut self, index: usize, serial: u64, value: Value) {
        self.keep_write(index, (serial, self.messages.len()), value);
    }

    fn keep_write(&mut self, index: usize, rank: (u64, usize), value: Value) {
        if self.writes.items[index].as_ref().is_none_or(|(held, _)| *held <= rank) {
            self.writes.put(index, (rank, value));
        }
        self.is_used = true;
    }

    pub fn broadcast(
        &mut self,
        index: usize,
        serial: u64,
        value: Option<Value>,
        globals: &Globals,
    ) {
        match globals.events.get(index).ty {
            Some(_) => self.messages.push(Delivery::Broadcast { index }, serial, value),
            None => self.raised.put(index, ()),
        }
        self.is_used = true;
    }

    pub fn post(&mut self, delivery: Delivery, serial: u64, value: Option<Value>) {
        self.messages.push(delivery, serial, value);
        self.is_used = true;
    }

    pub fn post_update(
        &mut self,
        key: Delivery,
        serial: u64,
        update: u32,
        operands: &mut Vec<Value>,
    ) {
        self.messages.push_update(key, serial, update).append(operands);
        self.is_used = true;
    }

    #[cold]
    pub fn report(&mut self, fault: Fault) {
        if !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
        self.is_used = true;
    }

    #[inline]
    pub fn is_used(&self) -> bool {
        self.is_used
    }

    /// Empties another outbox into this one, which is at least as large.
    pub fn collect(&mut self, other: &mut Self) {
        self.is_used |= core::mem::take(&mut other.is_used);
        for (index, ((serial, place), value)) in other.writes.drain() {
            self.keep_write(index, (serial, self.messages.len() + place), value);
        }
        other.raised.drain().for_each(|(index, ())| self.raised.put(index, ()));
        self.messages.append(&mut other.messages);
    }

    /// Raises the global events without values. All the rest is then among the messages.
    pub fn deliver(&mut self, globals: &mut Globals) {
        self.is_used = false;
        for (index, (rank, value)) in self.writes.drain() {
            self.messages.insert(Delivery::Key { group: 0, index }, rank, value);
        }
        for (index, ()) in self.raised.drain() {
            globals.events.raise(index, globals.clock, None, &globals.enums);
        }
    }
}
