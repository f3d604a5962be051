use glam::{Vec2, Vec3};

use crate::model::{Entity, FromValue, Record, TreeId, Type, Value};

/// A value whose type linking has settled, so it carries no tag and is free to copy.
///
/// A string or list is a `Referent` instead of a shared pointer: expressions change nothing,
/// so it stays put while one is evaluated, and threads do not fight over reference counts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Word {
    low: u64,
    high: u32,
}

const WIDE: u32 = 1;

/// Where a string or list is kept.
#[derive(Clone, Copy)]
pub(crate) enum Referent {
    Empty,
    Constant(usize),
    Values(usize),
    Sparse(u32),
    /// A global or group key.
    Shared(usize),
    /// A list or a string that an expression has made, or had from the game. It lasts until the next expression that makes any.
    Made(usize),
}

impl Word {
    /// What starts at a cell of any column. It has bytes of other cells too, so only [`typed`](Self::typed) may read it.
    #[inline(always)]
    pub(super) fn of_cell(bytes: &[u8; 12]) -> Self {
        Self { low: u64::read(&bytes[..8]), high: u32::read(&bytes[8..]) }
    }
    #[inline]
    pub(crate) fn bool(self) -> bool {
        self.low != 0
    }

    #[inline]
    pub(crate) fn int(self) -> i64 {
        self.low as i64
    }

    #[inline]
    pub(crate) fn float(self) -> f32 {
        f32::from_bits(self.low as u32)
    }

    /// Whether a float has 64 bits. Only an operand that was linked as a number can.
    #[inline]
    pub(crate) fn is_wide(self) -> bool {
        self.high == WIDE
    }

    /// A float of either width.
    #[inline]
    pub(crate) fn number(self) -> f64 {
        if self.is_wide() { f64::from_bits(self.low) } else { self.float().into() }
    }

    /// A vec2 has a `z` of 0.
    #[inline]
    pub(crate) fn vector(self) -> Vec3 {
        Vec3::from([self.low as u32, (self.low >> 32) as u32, self.high].map(f32::from_bits))
    }

    /// The same vector as a vec2.
    #[inline]
    pub(crate) fn flattened(self) -> Self {
        Self { high: 0, ..self }
    }

    /// Where it is kept, and which item of the list there it is, if it is one.
    #[inline]
    pub(crate) fn referent(self) -> (Referent, Option<usize>) {
        let index = (self.low >> 3) as usize;
        let referent = match self.low & 7 {
            0 => Referent::Empty,
            1 => Referent::Constant(index),
            2 => Referent::Values(index),
            3 => Referent::Sparse(index as u32),
            4 => Referent::Shared(index),
            _ => Referent::Made(index),
        };
        (referent, (self.high as usize).checked_sub(1))
    }

    /// The word for `value`, which is this item of the list that `self` refers to.
    #[inline]
    pub(crate) fn item(self, index: usize, value: &Value) -> Self {
        Self::inline(value).unwrap_or(Self { high: (index as u32).wrapping_add(1), ..self })
    }

    /// The word for a value that is kept at `referent`.
    #[inline]
    pub(crate) fn of(value: &Value, referent: Referent) -> Self {
        Self::inline(value).unwrap_or_else(|| referent.into())
    }

    /// `None` for a string or list.
    #[inline]
    pub fn inline(value: &Value) -> Option<Self> {
        Some(match *value {
            Value::Bool(value) => value.into(),
            Value::Int(value) => value.into(),
            Value::Float(value) => value.into(),
            Value::WideFloat(value) => (value as f32).into(),
            Value::Vec2(value) => value.into(),
            Value::Vec3(value) => value.into(),
            Value::Entity(entity) => (entity.0 as i64).into(),
            Value::Tree(tree) => (tree.map_or(0, TreeId::get) as i64).into(),
            Value::Enum(_, position) => i64::from(position).into(),
            Value::String(_) | Value::List(..) | Value::Queue(_) => return None,
        })
    }

    /// With the type known, no `Value` is really built. It is not for a string or list.
    #[inline(always)]
    pub fn typed<T: FromValue>(self) -> T {
        let word = if matches!(T::TYPE, Type::Float) { self.flattened() } else { self };
        word.to_inline_value(T::TYPE).and_then(T::from_value).unwrap_or_default()
    }

    /// `None` for a string or list.
    #[inline(always)]
    pub(crate) fn to_inline_value(self, ty: Type) -> Option<Value> {
        Some(match ty {
            Type::Bool => self.bool().into(),
            Type::Int => self.int().into(),
            Type::Float if self.is_wide() => Value::WideFloat(self.number()),
            Type::Float => self.float().into(),
            Type::Vec2 => self.vector().truncate().into(),
            Type::Vec3 => self.vector().into(),
            Type::Entity => Entity(self.low).into(),
            Type::Tree => TreeId::new(self.low).into(),
            Type::Enum(id) => Value::Enum(id, self.low as u16),
            Type::String | Type::List(_) => return None,
        })
    }
}

macro_rules! words_from {
    ($($value:ident: $ty:ty => $low:expr, $high:expr;)+) => {$(
        impl From<$ty> for Word {
            #[inline]
            fn from($value: $ty) -> Self {
                Self { low: $low, high: $high }
            }
        }
    )+};
}

words_from! {
    value: bool => value.into(), 0;
    value: i64 => value as u64, 0;
    value: f32 => value.to_bits().into(), 0;
    value: f64 => value.to_bits(), WIDE;
    value: Vec2 => u64::from(value.x.to_bits()) | u64::from(value.y.to_bits()) << 32, 0;
    value: Vec3 => Word::from(value.truncate()).low, value.z.to_bits();
    referent: Referent => match referent {
        Referent::Empty => 0,
        Referent::Constant(index) => (index as u64) << 3 | 1,
        Referent::Values(slot) => (slot as u64) << 3 | 2,
        Referent::Sparse(id) => u64::from(id) << 3 | 3,
        Referent::Shared(index) => (index as u64) << 3 | 4,
        Referent::Made(index) => (index as u64) << 3 | 5,
    }, 0;
}
