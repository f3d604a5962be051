use alloc::{string::String, vec::Vec};

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64_with_seed};

use super::tags::{ENUM, LIST_BIT, WIDE_FLOAT};
use crate::model::{EnumDefinition, ItemType, Record, TreeId, Type, Value};

/// Where a [`Writer`]'s bytes go: into memory, or into a hash.
pub(crate) trait Sink: Default {
    fn take(&mut self, bytes: &[u8]);
}

impl Sink for Vec<u8> {
    #[inline]
    fn take(&mut self, bytes: &[u8]) {
        self.extend_from_slice(bytes);
    }
}

impl Sink for Xxh3Default {
    #[inline]
    fn take(&mut self, bytes: &[u8]) {
        self.update(bytes);
    }
}

/// A hash that each write seeds for the next. For many short writes it is quicker than a stream.
#[derive(Default)]
pub(crate) struct Chain(pub u64);

impl Sink for Chain {
    #[inline(always)]
    fn take(&mut self, bytes: &[u8]) {
        self.0 = xxh3_64_with_seed(bytes, self.0);
    }
}

#[derive(Default)]
pub(crate) struct Writer<S = Vec<u8>>(pub S);

impl Writer<Xxh3Default> {
    /// A hash of what `write` writes.
    pub fn hash(write: impl FnOnce(&mut Self)) -> u64 {
        let mut out = Self::default();
        write(&mut out);
        out.0.digest()
    }
}

impl<S: Sink> Writer<S> {
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.0.take(bytes);
    }

    pub fn byte(&mut self, byte: u8) {
        self.bytes(&[byte]);
    }

    pub fn short(&mut self, number: u16) {
        self.bytes(&number.to_le_bytes());
    }

    pub fn number(&mut self, number: u32) {
        self.bytes(&number.to_le_bytes());
    }

    pub fn long(&mut self, number: u64) {
        self.bytes(&number.to_le_bytes());
    }

    pub fn counted_bytes(&mut self, bytes: &[u8]) {
        self.number(bytes.len() as u32);
        self.bytes(bytes);
    }

    pub fn text(&mut self, text: &str) {
        self.counted_bytes(text.as_bytes());
    }

    /// The items are gone through twice, first to count them.
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: Clone>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        let items = items.into_iter();
        self.number(items.clone().count() as u32);
        items.for_each(|item| write(self, item));
    }

    pub fn optional<T>(&mut self, item: Option<T>, write: impl FnOnce(&mut Self, T)) {
        self.byte(item.is_some().into());
        if let Some(item) = item {
            write(self, item);
        }
    }

    pub fn enumeration(&mut self, it: &EnumDefinition) {
        self.text(&it.name);
        self.texts(&it.members);
    }

    pub fn texts(&mut self, texts: &[String]) {
        self.list(texts, |out, text| out.text(text));
    }

    pub fn longs(&mut self, numbers: &[u64]) {
        self.list(numbers, |out, &number| out.long(number));
    }

    pub fn floats(&mut self, floats: &[f32]) {
        for float in floats {
            // As a record, so that there is only one NaN.
            let mut bytes = [0; f32::SIZE];
            float.write(&mut bytes);
            self.bytes(&bytes);
        }
    }

    pub fn ty(&mut self, ty: Type) {
        let item = ty.item();
        let number = ItemType::ALL.iter().position(|&it| it == item).map_or(ENUM, |it| it as u8);
        self.byte(if matches!(ty, Type::List(_)) { number | LIST_BIT } else { number });
        if let ItemType::Enum(id) = item {
            self.number(id.0);
        }
    }

    pub fn queue<'a>(&mut self, events: impl Iterator<Item = &'a (u64, Value)> + Clone) {
        self.list(events, |out, (stamp, value)| {
            out.long(*stamp);
            out.value(value);
        });
    }

    pub fn value(&mut self, value: &Value) {
        match value {
            Value::WideFloat(_) => self.byte(WIDE_FLOAT),
            _ => self.ty(value.ty()),
        }
        match value {
            Value::WideFloat(float) => {
                let mut bytes = [0; f64::SIZE];
                float.write(&mut bytes);
                self.bytes(&bytes);
            }
            Value::Queue(events) => self.queue(events.iter()),
            Value::Bool(value) => self.byte(u8::from(*value)),
            Value::Int(value) => self.long(*value as u64),
            Value::Float(value) => self.floats(&[*value]),
            Value::Vec2(value) => self.floats(&value.to_array()),
            Value::Vec3(value) => self.floats(&value.to_array()),
            Value::Entity(entity) => self.long(entity.0),
            Value::String(text) => self.text(text),
            Value::List(_, items) => self.list(items.iter(), Self::value),
            Value::Tree(tree) => self.long(tree.map_or(0, TreeId::get)),
            Value::Enum(_, position) => self.short(*position),
        }
    }
}
