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
    }
}

impl Scope {
    /// Whether several agents see one key, so that writes land at the end of the frame.
    #[doc(hidden)]
    pub const fn spans_agents(self) -> bool {
        matches!(self, Self::Global | Self::Group)
    }
}

word_enum! {
    /// The types that a list can hold: all but lists, enums and trees.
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
        }
    }

    /// This type, or for a list the type of its items; `None` if no list can hold it.
    #[doc(hidden)]
    pub const fn item(self) -> Option<ItemType> {
        Some(match self {
            Self::Bool => ItemType::Bool,
            Self::Int => ItemType::Int,
            Self::Float => ItemType::Float,
            Self::Vec2 => ItemType::Vec2,
            Self::Vec3 => ItemType::Vec3,
            Self::Entity => ItemType::Entity,
            Self::String => ItemType::String,
            Self::List(item) => item,
            Self::Tree | Self::Enum(_) => return None,
        })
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
        match (self, self.item()) {
            (Self::List(item), _) => write!(f, "list of {item}"),
            (_, Some(item)) => item.fmt(f),
            (Self::Tree, _) => f.pad("tree"),
            _ => f.pad("enum"),
        }
    }
}

/// Stands for an [`EnumDefinition`](crate::EnumDefinition) in a [`Type`] or a [`Value`](crate::Value): a hash of its name and its members.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EnumId(pub(crate) u32);

impl EnumId {
    /// `spelling` is the name and then the members, each followed by a zero byte.
    #[doc(hidden)]
    pub const fn from_spelling(spelling: &str) -> Self {
        Self(xxhash_rust::const_xxh3::xxh3_64(spelling.as_bytes()) as u32)
    }
}
