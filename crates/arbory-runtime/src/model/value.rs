use alloc::{string::String, sync::Arc};
use core::fmt;

use glam::{Vec2, Vec3};

use super::word_enum;

word_enum! {
    /// Who sees a blackboard key.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Scope {
        /// Every tree and subtree on the agent that declares the name.
        #[default]
        Agent = 0 as "agent",
        /// One call site of one tree.
        Local = 1 as "local",
        /// Like `Local`, but the caller may bind it.
        Param = 2 as "param",
        /// Every agent. Writes land at the end of the frame.
        Global = 3 as "global",
    }
}

word_enum! {
    /// The types that a list can hold: all but lists.
    #[non_exhaustive]
    pub enum ItemType {
        /// True or false.
        Bool = 0 as "bool",
        /// A 64-bit integer.
        Int = 1 as "int",
        /// A 32-bit float.
        Float = 2 as "float",
        /// Two floats.
        Vec2 = 3 as "vec2",
        /// Three floats.
        Vec3 = 4 as "vec3",
        /// One of the host's handles, or none.
        Entity = 5 as "entity",
        /// Text.
        String = 6 as "string",
    }
}

/// The type of a key, a parameter or an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Type {
    /// True or false.
    Bool,
    /// A 64-bit integer.
    Int,
    /// A 32-bit float.
    Float,
    /// Two floats.
    Vec2,
    /// Three floats.
    Vec3,
    /// One of the host's handles, or none.
    Entity,
    /// Text.
    String,
    /// Any number of values of one type.
    List(ItemType),
}

impl Type {
    /// The type of one item of a list of `item`.
    pub const fn of(item: ItemType) -> Self {
        match item {
            ItemType::Bool => Self::Bool,
            ItemType::Int => Self::Int,
            ItemType::Float => Self::Float,
            ItemType::Vec2 => Self::Vec2,
            ItemType::Vec3 => Self::Vec3,
            ItemType::Entity => Self::Entity,
            ItemType::String => Self::String,
        }
    }

    /// This type, or for a list the type of its items.
    pub const fn item(self) -> ItemType {
        match self {
            Self::Bool => ItemType::Bool,
            Self::Int => ItemType::Int,
            Self::Float => ItemType::Float,
            Self::Vec2 => ItemType::Vec2,
            Self::Vec3 => ItemType::Vec3,
            Self::Entity => ItemType::Entity,
            Self::String => ItemType::String,
            Self::List(item) => item,
        }
    }

    /// Whether a value of type `given` can stand where this type is wanted. An int widens to a float.
    pub fn accepts(self, given: Self) -> bool {
        self == given || (self, given) == (Self::Float, Self::Int)
    }

    /// What a default that is left out means: false, zero, none or empty.
    pub fn zero(self) -> Value {
        match self {
            Self::Bool => Value::Bool(false),
            Self::Int => Value::Int(0),
            Self::Float => Value::Float(0.0),
            Self::Vec2 => Value::Vec2(Vec2::ZERO),
            Self::Vec3 => Value::Vec3(Vec3::ZERO),
            Self::Entity => Value::Entity(Entity::NONE),
            Self::String => Value::String(Arc::default()),
            Self::List(item) => Value::List(item, Arc::default()),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::List(item) => write!(f, "list of {item}"),
            _ => self.item().fmt(f),
        }
    }
}

/// The host's handle for something in its world, or none. Trees only pass it on and compare it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity(pub(crate) u64);

impl Entity {
    /// No entity.
    pub const NONE: Self = Self(0);

    /// Wraps a handle. Every number but `u64::MAX`, which gives [`Entity::NONE`], is allowed.
    pub const fn new(handle: u64) -> Self {
        // Shifted by one, so that zeroed state means none while hosts can still count from 0.
        Self(handle.wrapping_add(1))
    }

    /// The handle, unless this is [`Entity::NONE`].
    pub const fn handle(self) -> Option<u64> {
        self.0.checked_sub(1)
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.handle() {
            Some(handle) => write!(f, "entity {handle}"),
            None => f.write_str("none"),
        }
    }
}

/// A value of any [`Type`]. Cloning one never allocates.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// An integer.
    Int(i64),
    /// A float.
    Float(f32),
    /// Two floats.
    Vec2(Vec2),
    /// Three floats.
    Vec3(Vec3),
    /// One of the host's handles, or none.
    Entity(Entity),
    /// Text.
    String(Arc<str>),
    /// The type of the items, and the items.
    List(ItemType, Arc<[Value]>),
}

impl Value {
    /// The value's type.
    #[inline(always)]
    pub fn ty(&self) -> Type {
        match self {
            Self::Bool(_) => Type::Bool,
            Self::Int(_) => Type::Int,
            Self::Float(_) => Type::Float,
            Self::Vec2(_) => Type::Vec2,
            Self::Vec3(_) => Type::Vec3,
            Self::Entity(_) => Type::Entity,
            Self::String(_) => Type::String,
            Self::List(item, _) => Type::List(*item),
        }
    }

    /// Whether this is a value of exactly that type, down to each item of a list.
    #[inline(always)]
    pub fn is(&self, ty: Type) -> bool {
        self.ty() == ty && self.items().iter().all(|item| item.ty() == Type::of(ty.item()))
    }

    /// This value as `ty`, widening an int to a float; `None` if it does not fit.
    #[inline(always)]
    pub fn coerce(self, ty: Type) -> Option<Self> {
        match self {
            Self::Int(int) if ty == Type::Float => Some(Self::Float(int as f32)),
            value => value.is(ty).then_some(value),
        }
    }

    /// A list's items; none for any other value.
    #[inline(always)]
    pub fn items(&self) -> &[Value] {
        match self {
            Self::List(_, items) => items,
            _ => &[],
        }
    }

    /// Equality under which NaN equals itself, as two statements of one default must.
    pub fn same_as(&self, other: &Self) -> bool {
        let same = |a: f32, b: f32| a == b || (a.is_nan() && b.is_nan());
        match (self, other) {
            (Self::Float(a), Self::Float(b)) => same(*a, *b),
            (Self::Vec2(a), Self::Vec2(b)) => same(a.x, b.x) && same(a.y, b.y),
            (Self::Vec3(a), Self::Vec3(b)) => same(a.x, b.x) && same(a.y, b.y) && same(a.z, b.z),
            (Self::List(of_a, a), Self::List(of_b, b)) => {
                of_a == of_b
                    && a.len() == b.len()
                    && a.iter().zip(b.iter()).all(|(a, b)| a.same_as(b))
            }
            _ => self == other,
        }
    }
}

/// Writes the value much as an expression would.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => write!(f, "{value}"),
            Self::Int(value) => write!(f, "{value}"),
            Self::Float(value) => write!(f, "{value:?}"),
            Self::Vec2(v) => write!(f, "vec2({}, {})", v.x, v.y),
            Self::Vec3(v) => write!(f, "vec3({}, {}, {})", v.x, v.y, v.z),
            Self::Entity(entity) => write!(f, "{entity:?}"),
            Self::String(text) => write!(f, "'{}'", text.escape_debug()),
            Self::List(_, items) => {
                f.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", if index == 0 { "" } else { ", " })?;
                }
                f.write_str("]")
            }
        }
    }
}

/// A Rust type that stands for one [`Type`] of key or parameter.
pub trait FromValue: Into<Value> + Default {
    /// The type as trees know it.
    const TYPE: Type;

    /// Takes the value out, if it has this type.
    fn from_value(value: Value) -> Option<Self>;
}

macro_rules! value_types {
    ($($rust:ty => $variant:ident),+) => {$(
        impl From<$rust> for Value {
            #[inline]
            fn from(value: $rust) -> Self {
                Self::$variant(value)
            }
        }

        impl FromValue for $rust {
            const TYPE: Type = Type::$variant;

            #[inline]
            fn from_value(value: Value) -> Option<Self> {
                match value {
                    Value::$variant(inner) => Some(inner),
                    _ => None,
                }
            }
        }
    )+};
}

value_types!(
    bool => Bool, i64 => Int, f32 => Float, Vec2 => Vec2, Vec3 => Vec3, Entity => Entity,
    Arc<str> => String
);

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::String(text.into())
    }
}

/// Reading a `String` allocates; `Arc<str>` does not.
impl FromValue for String {
    const TYPE: Type = Type::String;

    fn from_value(value: Value) -> Option<Self> {
        Arc::<str>::from_value(value).map(|text| Self::from(&*text))
    }
}
