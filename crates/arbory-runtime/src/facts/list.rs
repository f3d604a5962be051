//! A list of facts, and its bytes. `docs/saves.md` describes both.

use alloc::vec::Vec;

use crate::codec::{Read, Reader, Sink, Writer};
use crate::model::{Topic, Value};
use crate::storage::Queue;
use crate::walk::NodeIndex;

/// A node, a topic, and the hash of a name or 0.
pub(crate) type Subject = (NodeIndex, Topic, u64);

pub(crate) enum Datum {
    /// Never 0, which goes without saying.
    Number(u64),
    Value(Value),
    Bytes(Vec<u8>),
    /// Events, each with its stamp.
    Queue(Vec<(u64, Value)>),
}

#[derive(Default)]
pub(crate) struct Facts(Vec<(Subject, Datum)>);

/// What facts are taken into.
pub(crate) trait Notes {
    /// It is never 0.
    fn note_number(&mut self, subject: Subject, number: u64);
    fn note_value(&mut self, subject: Subject, value: Value);
    fn note_bytes(&mut self, subject: Subject, bytes: &[u8]);
    fn note_queue(&mut self, subject: Subject, queue: &Queue);
}

impl Notes for Vec<(Subject, Datum)> {
    fn note_number(&mut self, subject: Subject, number: u64) {
        self.push((subject, Datum::Number(number)));
    }

    fn note_value(&mut self, subject: Subject, value: Value) {
        self.push((subject, Datum::Value(value)));
    }

    fn note_bytes(&mut self, subject: Subject, bytes: &[u8]) {
        self.push((subject, Datum::Bytes(bytes.into())));
    }

    fn note_queue(&mut self, subject: Subject, queue: &Queue) {
        self.push((subject, Datum::Queue(queue.iter().cloned().collect())));
    }
}

/// For a hash, which needs no order but that it is always the same.
impl<S: Sink> Notes for Writer<S> {
    fn note_number(&mut self, (node, topic, name): Subject, number: u64) {
        self.bytes(
            [u64::from(node) << 8 | u64::from(topic.0), name, number]
                .map(u64::to_le_bytes)
                .as_flattened(),
        );
    }

    fn note_value(&mut self, subject: Subject, value: Value) {
        self.note_number(subject, 0);
        self.value(&value);
    }

    fn note_bytes(&mut self, subject: Subject, bytes: &[u8]) {
        self.note_number(subject, 0);
        self.bytes(bytes);
    }

    fn note_queue(&mut self, subject: Subject, queue: &Queue) {
        self.note_number(subject, 0);
        self.queue(queue.iter());
    }
}

const NAMED: u8 = 0x80;

impl Facts {
    /// Replaces its facts with those that `take` notes.
    pub fn refill<R>(&mut self, take: impl FnOnce(&mut Vec<(Subject, Datum)>) -> R) -> R {
        self.0.clear();
        let result = take(&mut self.0);
        self.0.sort_unstable_by_key(|(subject, _)| *subject);
        result
    }

    /// Those of a node and of all the later ones, in order.
    pub fn from(&self, node: NodeIndex) -> impl Iterator<Item = &(Subject, Datum)> {
        self.0[self.0.partition_point(|((it, ..), _)| *it < node)..].iter()
    }

    /// In order.
    pub fn iter(&self) -> impl Iterator<Item = &(Subject, Datum)> {
        self.0.iter()
    }

    /// Moves each fact to another node, or drops it. Of several that land on one, the least stays.
    pub(crate) fn translate(&mut self, new_node: impl Fn(NodeIndex, Topic) -> Option<NodeIndex>) {
        self.0.retain_mut(|((node, topic, _), _)| {
            new_node(*node, *topic).map(|new| *node = new).is_some()
        });
        self.0.sort_unstable_by_key(|(subject, datum)| {
            (*subject, if let Datum::Number(it) = datum { *it } else { 0 })
        });
        self.0.dedup_by_key(|(subject, _)| *subject);
    }

    pub(crate) fn get(&self, subject: Subject) -> Option<&Datum> {
        Some(&self.0[self.0.binary_search_by_key(&subject, |(subject, _)| *subject).ok()?].1)
    }

    pub(crate) fn number(&self, subject: Subject) -> u64 {
        if let Some(Datum::Number(number)) = self.get(subject) { *number } else { 0 }
    }

    pub(crate) fn value(&self, subject: Subject) -> Option<&Value> {
        if let Datum::Value(value) = self.get(subject)? { Some(value) } else { None }
    }

    pub(crate) fn data_mut(&mut self) -> impl Iterator<Item = (NodeIndex, &mut Datum)> {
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
        self.refill(|notes| {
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
                notes.extend(
                    (!matches!(datum, Datum::Number(0))).then_some(((node, topic, name), datum)),
                );
            }
            Ok(())
        })
    }
}
