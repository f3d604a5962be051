//! A list of facts, and its bytes. `docs/saves.md` describes both.

use alloc::vec::Vec;

use crate::codec::{Read, Reader, Writer};
use crate::model::Value;
use crate::program::NodeIndex;

/// What a fact says. Saves store these numbers, so they are only ever added to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Topic(u8);

impl Topic {
    // With a name.
    pub const KEY: Self = Self(0);
    pub const RAISED_AT: Self = Self(1);
    pub const CARRIED: Self = Self(2);
    pub const PARAMETER: Self = Self(3);
    // With a name on the board, and without one in a tree.
    pub const UNSEEN: Self = Self(4);
    pub const COOLED_AT: Self = Self(5);
    // Of a `Root`.
    pub const STATUS: Self = Self(6);
    pub const WOKEN: Self = Self(7);
    // Of any node.
    pub const RESTED_AT: Self = Self(8);
    pub const FINISHES: Self = Self(9);
    pub const RUNS: Self = Self(10);
    pub const DEADLINE: Self = Self(11);
    pub const PASSES: Self = Self(12);
    pub const LENGTH: Self = Self(13);
    pub const FLAG: Self = Self(14);
    pub const STATE: Self = Self(15);
    // What a parent knows of a child is the child's fact, so that it follows the child.
    pub const FINISHED: Self = Self(16);
    pub const CURRENT: Self = Self(17);
    pub const RANK: Self = Self(18);
    // Of an event on the board.
    pub const OLDER: Self = Self(19);
    pub const RESTARTED_AT: Self = Self(20);
    // Of any node, with a number for a name.
    pub const INTERVAL: Self = Self(21);
    pub const DRAWN: Self = Self(22);
    pub const POLLED: Self = Self(23);
    pub const LAST_RESULT: Self = Self(24);
    /// A key's value, if it was never written but is not its default: an earlier tree gave it.
    pub const UNWRITTEN: Self = Self(25);
}

/// A node, a topic, and the hash of a name or 0.
pub(super) type Subject = (NodeIndex, Topic, u64);

pub(super) enum Datum {
    /// Never 0, which goes without saying.
    Number(u64),
    Value(Value),
    Bytes(Vec<u8>),
    /// Events, each with its stamp.
    Queue(Vec<(u64, Value)>),
}

#[derive(Default)]
pub(crate) struct Sheet(Vec<(Subject, Datum)>);

const NAMED: u8 = 0x80;

impl Sheet {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn note(&mut self, subject: Subject, datum: Datum) {
        if !matches!(datum, Datum::Number(0)) {
            self.0.push((subject, datum));
        }
    }

    /// Must come between the last note and the first look-up.
    pub(super) fn sort(&mut self) {
        self.0.sort_unstable_by_key(|(subject, _)| *subject);
    }

    /// Moves each fact to another node, or drops it. Of several that land on one, the least stays.
    pub(super) fn translate(&mut self, new_node: impl Fn(NodeIndex, Topic) -> Option<NodeIndex>) {
        self.0.retain_mut(|((node, topic, _), _)| {
            new_node(*node, *topic).map(|new| *node = new).is_some()
        });
        self.0.sort_unstable_by_key(|(subject, datum)| {
            (*subject, if let Datum::Number(it) = datum { *it } else { 0 })
        });
        self.0.dedup_by_key(|(subject, _)| *subject);
    }

    pub(super) fn get(&self, subject: Subject) -> Option<&Datum> {
        Some(&self.0[self.0.binary_search_by_key(&subject, |(subject, _)| *subject).ok()?].1)
    }

    pub(super) fn number(&self, subject: Subject) -> u64 {
        if let Some(Datum::Number(number)) = self.get(subject) { *number } else { 0 }
    }

    pub(super) fn value(&self, subject: Subject) -> Option<&Value> {
        if let Datum::Value(value) = self.get(subject)? { Some(value) } else { None }
    }

    pub(super) fn data_mut(&mut self) -> impl Iterator<Item = (NodeIndex, &mut Datum)> {
        self.0.iter_mut().map(|((node, ..), datum)| (*node, datum))
    }

    pub fn write(&self, out: &mut Writer) {
        out.list(&self.0, |out, ((node, topic, name), datum)| {
            let form = match datum {
                Datum::Number(1) => 0,
                Datum::Number(_) => 1,
                Datum::Value(_) => 2,
                Datum::Bytes(_) => 3,
                Datum::Queue(_) => 4,
            };
            out.short(*node);
            out.byte(topic.0);
            out.byte(if *name == 0 { form } else { form | NAMED });
            if *name != 0 {
                out.long(*name);
            }
            match datum {
                Datum::Number(1) => {}
                Datum::Number(number) => out.long(*number),
                Datum::Value(value) => out.value(value),
                Datum::Bytes(bytes) => out.counted_bytes(bytes),
                Datum::Queue(events) => out.queue(events.iter()),
            }
        });
    }

    /// Replaces its facts with those that are read.
    pub fn read(&mut self, input: &mut Reader<'_>) -> Read<()> {
        self.clear();
        for _ in 0..input.number()? {
            let (node, topic, form) = (input.short()?, Topic(input.byte()?), input.byte()?);
            let name = if form & NAMED == 0 { 0 } else { input.long()? };
            let datum = match form & !NAMED {
                0 => Datum::Number(1),
                1 => Datum::Number(input.long()?),
                2 => Datum::Value(input.saved_value()?),
                3 => Datum::Bytes(input.counted_bytes()?.into()),
                4 => Datum::Queue(input.list(|it| Ok((it.long()?, it.saved_value()?)))?),
                _ => return Err(input.damaged("unknown form of fact")),
            };
            self.note((node, topic, name), datum);
        }
        self.sort();
        Ok(())
    }
}
