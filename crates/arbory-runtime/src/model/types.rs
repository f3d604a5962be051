use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;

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
        /// The agents of one group. Writes land at the end of the frame.
        Group = 4 as "group",
        /// Like `Agent`, but no node can write it. A variant changes it, and the game can override it.
        Const = 5 as "const",
    }
}

impl Scope {
    /// Whether all of one agent's trees see one key, and no other agent does.
    #[doc(hidden)]
    pub const fn is_agents(self) -> bool {
        matches!(self, Self::Agent | Self::Const)
    }

    /// Whether several agents see one key, so that writes land at the end of the frame.
    #[doc(hidden)]
    pub const fn spans_agents(self) -> bool {
        matches!(self, Self::Global | Self::Group)
    }
}

/// The types that a list can hold: all but lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ItemType {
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
    /// One of the registry's trees, or none.
    Tree,
    /// A member of an enum.
    Enum(EnumId),
}

#[doc(hidden)]
impl ItemType {
    /// Every one but the enums. Blobs and saves know each by its position here.
    pub const ALL: &'static [Self] = &[
        Self::Bool,
        Self::Int,
        Self::Float,
        Self::Vec2,
        Self::Vec3,
        Self::Entity,
        Self::String,
        Self::Tree,
    ];

    /// The word that tree files use. They know an enum by its name instead.
    pub const fn word(self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::Int => "int",
            Self::Float => "float",
            Self::Vec2 => "vec2",
            Self::Vec3 => "vec3",
            Self::Entity => "entity",
            Self::String => "string",
            Self::Tree => "tree",
            Self::Enum(_) => "enum",
        }
    }

    /// The built-in type that tree files spell as `word`.
    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|it| it.word() == word)
    }

    /// Whether its values are written as names, which only a whole project can look up.
    pub const fn is_named(self) -> bool {
        matches!(self, Self::Tree | Self::Enum(_))
    }
}

impl fmt::Display for ItemType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

/// The type of a key, a parameter or an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
// A tag of its own is quicker to match than one that is packed into a list's item type.
#[repr(u8)]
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
    /// One of the registry's trees, or none.
    Tree,
    /// A member of an enum.
    Enum(EnumId),
}

impl Type {
    /// The type of one item of a list of `item`.
    #[doc(hidden)]
    pub const fn of(item: ItemType) -> Self {
        match item {
            ItemType::Bool => Self::Bool,
            ItemType::Int => Self::Int,
            ItemType::Float => Self::Float,
            ItemType::Vec2 => Self::Vec2,
            ItemType::Vec3 => Self::Vec3,
            ItemType::Entity => Self::Entity,
            ItemType::String => Self::String,
            ItemType::Tree => Self::Tree,
            ItemType::Enum(id) => Self::Enum(id),
        }
    }

    /// This type, or for a list the type of its items.
    #[doc(hidden)]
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
            Self::Tree => ItemType::Tree,
            Self::Enum(id) => ItemType::Enum(id),
        }
    }

    /// As [`item`](Self::item), as a type.
    #[doc(hidden)]
    #[must_use]
    pub const fn single(self) -> Self {
        Self::of(self.item())
    }

    /// As `Display` writes it, but with the name of its enum, or its items' enum, if that is given.
    #[doc(hidden)]
    pub fn spelt(self, enum_name: Option<&str>) -> String {
        match (self, enum_name) {
            (Self::List(_), Some(name)) => format!("list of {name}"),
            (_, Some(name)) => name.into(),
            (_, None) => self.to_string(),
        }
    }

    /// Whether a value of type `given` can stand where this type is wanted. An int widens to a float.
    #[doc(hidden)]
    pub fn accepts(self, given: Self) -> bool {
        self == given || (self, given) == (Self::Float, Self::Int)
    }
}

/// A type does not hold its enum's name; [`Registry::spell_type`](crate::Registry::spell_type) has it.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::List(item) => write!(f, "list of {item}"),
            _ => self.item().fmt(f),
        }
    }
}

/// Stands for an [`EnumDefinition`](crate::EnumDefinition) in a [`Type`] or a [`Value`](crate::Value): a hash of its name and its members.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
// Unaligned, so that a list's item type fits beside the tag of a `Value`.
#[repr(C, packed)]
pub struct EnumId(pub(crate) u32);

impl EnumId {
    /// `spelling` is the name and then the members, each followed by a zero byte.
    #[doc(hidden)]
    pub const fn from_spelling(spelling: &str) -> Self {
        Self(xxhash_rust::const_xxh3::xxh3_64(spelling.as_bytes()) as u32)
    }

    #[doc(hidden)]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    #[doc(hidden)]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }
}
