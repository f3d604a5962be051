//! The events that trees name, and the global ones. Each global event is stored once, and an agent
//! remembers the count up to which it has consumed them.

use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;

use super::enums::Enums;
use crate::codec::{Read, Reader, Sink, Writer};
use crate::limits::QUEUED_EVENTS;
use crate::model::{Name, Nanos, Type, Value};

/// A game that makes up names without end is told of no more than this many.
const MOST_REPORTED: usize = 1_000;

#[derive(Default)]
pub(crate) struct Broadcasts {
    events: Vec<Broadcast>,
    indices: BTreeMap<u64, usize>,
    /// The faults of events that are reported only once.
    reported: BTreeSet<u64>,
}

#[derive(Default)]
pub(crate) struct Broadcast {
    hash: u64,
    /// Empty if it is known only from a save.
    name: String,
    /// How many times the registered trees name it.
    mentions: usize,
    pub ty: Option<Type>,
    /// How many times it has been raised on everyone.
    pub count: u64,
    /// The latest of those, oldest first. Each has a value if and only if the event has a type. Such an
    /// event keeps one more than can wait, which tells a check that it has missed one.
    pub latest: VecDeque<(Nanos, Option<Value>)>,
}

/// One time that an event was raised on everyone.
#[derive(Clone)]
pub(crate) struct BroadcastRecord {
    pub name: u64,
    pub count: u64,
    pub raised_at: Nanos,
    pub value: Option<Value>,
}

impl Broadcast {
    fn push(&mut self, raised_at: Nanos, value: Option<Value>, enums: &Enums) {
        if self.latest.len() > self.ty.map_or(0, |_| QUEUED_EVENTS) {
            self.latest.pop_front();
        }
        self.latest.push_back((raised_at, self.ty.map(|ty| enums.received(value, ty))));
    }
}

impl Broadcasts {
    pub fn len(&self) -> usize {
        self.events.len()
    }

    pub fn declare(&mut self, hash: u64) -> usize {
        *self.indices.entry(hash).or_insert_with(|| {
            self.events.push(Broadcast {
                hash,
                latest: VecDeque::with_capacity(1),
                ..Broadcast::default()
            });
            self.events.len() - 1
        })
    }

    /// Counts a mention of an event, in a tree that has been registered or has left.
    pub fn mention(&mut self, name: &str, is_added: bool) {
        let index = self.declare(Name::new(name).hash);
        let event = &mut self.events[index];
        event.mentions = if is_added { event.mentions + 1 } else { event.mentions - 1 };
        event.name = name.into();
    }

    /// Gives an event its type.
    pub fn announce(&mut self, hash: u64, ty: Type, enums: &Enums) {
        let index = self.declare(hash);
        let Broadcast { ty: held, latest, .. } = &mut self.events[index];
        *held = Some(ty);
        latest.reserve_exact(QUEUED_EVENTS + 1 - latest.len());
        latest.iter_mut().for_each(|(_, value)| *value = Some(enums.received(value.take(), ty)));
    }

    pub fn find(&self, hash: u64) -> Option<usize> {
        self.indices.get(&hash).copied()
    }

    #[inline]
    pub fn get(&self, index: usize) -> &Broadcast {
        &self.events[index]
    }

    /// The type of the value that an event carries, for whomever it is raised.
    pub fn type_of(&self, hash: u64) -> Option<Type> {
        self.events[self.find(hash)?].ty
    }

    pub fn name_of(&self, hash: u64) -> &str {
        self.find(hash).map_or("", |index| &self.events[index].name)
    }

    /// The events that the registered trees name.
    pub fn named(&self) -> impl Iterator<Item = &str> {
        self.events.iter().filter(|it| it.mentions > 0).map(|it| &*it.name)
    }

    pub fn is_named(&self, hash: u64) -> bool {
        self.find(hash).is_some_and(|index| self.events[index].mentions > 0)
    }

    /// Whether no registered tree names an event, and that has yet to be reported.
    pub fn is_unknown(&self, hash: u64) -> bool {
        !self.is_named(hash)
            && self.reported.len() < MOST_REPORTED
            && !self.reported.contains(&hash)
    }

    /// Whether this is the first time that a fault is met.
    pub fn report_once(&mut self, fault: u64) -> bool {
        self.reported.insert(fault)
    }

    /// How often any of these has been raised.
    pub fn total(&self, indices: &[usize]) -> u64 {
        indices.iter().fold(0, |total, &index| total.wrapping_add(self.events[index].count))
    }

    pub fn raise(&mut self, index: usize, clock: Nanos, value: Option<Value>, enums: &Enums) {
        let event = &mut self.events[index];
        event.count = event.count.wrapping_add(1);
        event.push(clock, value, enums);
    }

    /// Each event's are oldest first.
    pub fn records(&self) -> impl Iterator<Item = BroadcastRecord> {
        self.events.iter().flat_map(|event| {
            let later = (0..event.latest.len() as u64).rev();
            event.latest.iter().zip(later).map(|((raised_at, value), later)| BroadcastRecord {
                name: event.hash,
                count: event.count.wrapping_sub(later),
                raised_at: *raised_at,
                value: value.clone(),
            })
        })
    }

    /// Makes every event never raised, but for those that are recorded.
    pub fn restore(&mut self, records: &[BroadcastRecord], enums: &Enums) {
        for event in &mut self.events {
            event.count = 0;
            event.latest.clear();
        }
        for record in records {
            let index = self.declare(record.name);
            let event = &mut self.events[index];
            (event.count, event.ty) =
                (record.count, event.ty.or(record.value.as_ref().map(Value::ty)));
            event.push(record.raised_at, record.value.clone(), enums);
        }
    }
}

impl BroadcastRecord {
    pub fn write(&self, out: &mut Writer<impl Sink>) {
        [self.name, self.count, self.raised_at].into_iter().for_each(|number| out.long(number));
        out.optional(self.value.as_ref(), Writer::value);
    }

    pub fn read(input: &mut Reader<'_>) -> Read<Self> {
        Ok(Self {
            name: input.long()?,
            count: input.long()?,
            raised_at: input.long()?,
            value: input.optional(Reader::saved_value)?,
        })
    }
}
