use alloc::{string::String, vec::Vec};

use glam::{Vec2, Vec3};

use super::tags::{ENUM, HEADER_SIZE, LIST_BIT, WIDE_FLOAT};
use crate::model::{Entity, EnumDefinition, EnumId, ItemType, Record, TreeId, Type, Value};

/// Where reading stopped, and why.
pub(crate) struct Damage {
    pub offset: usize,
    pub problem: &'static str,
}

pub(crate) type Read<T> = Result<T, Damage>;

/// Reads what a [`Writer`](super::Writer) wrote. It checks form, not sense.
#[derive(Clone)]
pub(crate) struct Reader<'a> {
    rest: &'a [u8],
    length: usize,
}

impl<'a> Reader<'a> {
    pub fn new(body: &'a [u8]) -> Self {
        Self { rest: body, length: body.len() }
    }

    pub fn damaged(&self, problem: &'static str) -> Damage {
        Damage { offset: HEADER_SIZE + self.length - self.rest.len(), problem }
    }

    pub fn ensure(&self, holds: bool, problem: &'static str) -> Read<()> {
        if holds { Ok(()) } else { Err(self.damaged(problem)) }
    }

    pub fn finish(&self) -> Read<()> {
        self.ensure(self.rest.is_empty(), "bytes follow its end")
    }

    fn array<const N: usize>(&mut self) -> Read<[u8; N]> {
        let (array, rest) =
            self.rest.split_first_chunk().ok_or_else(|| self.damaged("it ends too soon"))?;
        self.rest = rest;
        Ok(*array)
    }

    pub fn byte(&mut self) -> Read<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn short(&mut self) -> Read<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn number(&mut self) -> Read<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn long(&mut self) -> Read<u64> {
        self.array().map(u64::from_le_bytes)
    }

    /// Takes only the NaN that is written, so that a blob's hash is that of the bytes it gives back.
    pub fn float(&mut self) -> Read<f32> {
        let (bytes, mut written) = (self.array()?, [0; f32::SIZE]);
        let float = f32::from_le_bytes(bytes);
        float.write(&mut written);
        self.ensure(bytes == written, "a NaN does not have the usual bits").map(|()| float)
    }

    pub fn choice<T>(&mut self, parse: impl Fn(u8) -> Option<T>, problem: &'static str) -> Read<T> {
        parse(self.byte()?).ok_or_else(|| self.damaged(problem))
    }

    pub fn flag(&mut self) -> Read<bool> {
        self.choice(|byte| (byte <= 1).then_some(byte == 1), "a flag is neither 0 nor 1")
    }

    pub fn tree_id(&mut self) -> Read<TreeId> {
        self.tree_or_none()?.ok_or_else(|| self.damaged("a tree id is out of range"))
    }

    fn tree_or_none(&mut self) -> Read<Option<TreeId>> {
        let number = self.long()?;
        let tree = TreeId::new(number);
        self.ensure(tree.is_some() || number == 0, "a tree id is out of range").map(|()| tree)
    }

    pub fn counted_bytes(&mut self) -> Read<&'a [u8]> {
        let length = self.number()? as usize;
        let (bytes, rest) =
            self.rest.split_at_checked(length).ok_or_else(|| self.damaged("it ends too soon"))?;
        self.rest = rest;
        Ok(bytes)
    }

    pub fn text(&mut self) -> Read<String> {
        let text = str::from_utf8(self.counted_bytes()?);
        text.map(String::from).map_err(|_| self.damaged("a text is not UTF-8"))
    }

    /// Grows as items arrive, so a false count cannot ask for memory.
    pub fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        let mut items = (0..self.number()?).map(|_| read(self)).collect::<Read<Vec<T>>>()?;
        items.shrink_to_fit();
        Ok(items)
    }

    pub fn optional<T>(&mut self, read: impl FnOnce(&mut Self) -> Read<T>) -> Read<Option<T>> {
        self.flag()?.then(|| read(self)).transpose()
    }

    pub fn enumeration(&mut self) -> Read<EnumDefinition> {
        Ok(EnumDefinition::new(self.text()?, self.list(Self::text)?))
    }

    pub fn texts(&mut self) -> Read<Vec<String>> {
        self.list(Self::text)
    }

    pub fn ty(&mut self) -> Read<Type> {
        let byte = self.byte()?;
        let item = match byte & !LIST_BIT {
            ENUM => ItemType::Enum(EnumId(self.number()?)),
            number => *ItemType::ALL
                .get(usize::from(number))
                .ok_or_else(|| self.damaged("unknown type"))?,
        };
        Ok(if byte & LIST_BIT == 0 { Type::of(item) } else { Type::List(item) })
    }

    pub fn value(&mut self) -> Read<Value> {
        let ty = self.ty()?;
        self.value_of(ty)
    }

    /// A value in a save, which may also be a wide float.
    pub fn saved_value(&mut self) -> Read<Value> {
        let Some(rest) = self.rest.strip_prefix(&[WIDE_FLOAT]) else { return self.value() };
        self.rest = rest;
        Ok(Value::WideFloat(f64::from_bits(self.long()?)))
    }

    fn value_of(&mut self, ty: Type) -> Read<Value> {
        Ok(match ty {
            Type::Bool => self.flag()?.into(),
            Type::Int => (self.long()? as i64).into(),
            Type::Float => self.float()?.into(),
            Type::Vec2 => Vec2::new(self.float()?, self.float()?).into(),
            Type::Vec3 => Vec3::new(self.float()?, self.float()?, self.float()?).into(),
            Type::Entity => Entity(self.long()?).into(),
            Type::String => self.text()?.into(),
            Type::Tree => self.tree_or_none()?.into(),
            Type::Enum(id) => Value::Enum(id, self.short()?),
            Type::List(item) => {
                let items = self.list(|input| match input.ty()? {
                    ty if ty == Type::of(item) => input.value_of(ty),
                    _ => Err(input.damaged("an item does not have its list's type")),
                })?;
                Value::List(item, items.into())
            }
        })
    }
}
