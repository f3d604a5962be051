use alloc::string::{String, ToString};
use alloc::{collections::VecDeque, format, sync::Arc, vec::Vec};
use core::fmt;

use glam::{Vec2, Vec3};

use super::{Entity, EnumId, ItemType, TreeId, Type};

/// A value of any [`Type`]. Cloning one never allocates.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
// As for `Type`.
#[repr(u8)]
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
    /// A tree, or none.
    Tree(Option<TreeId>),
    /// An enum, and the position of one of its members.
    Enum(EnumId, u16),
    /// A float that a clock has flowed into. A game is only ever given it rounded, as a `Float`.
    #[doc(hidden)]
    WideFloat(f64),
    /// No key's value: the events that wait on an agent, each with its stamp.
    #[doc(hidden)]
    Queue(Arc<VecDeque<(u64, Value)>>),
}

const _: () = assert!(size_of::<Value>() <= 24);

impl Type {
    /// What a default that is left out means: false, zero, none, empty or the first member.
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
            Self::Tree => Value::Tree(None),
            Self::Enum(id) => Value::Enum(id, 0),
        }
    }
}

impl Value {
    /// The value's type.
    #[inline(always)]
    pub fn ty(&self) -> Type {
        match self {
            Self::Bool(_) => Type::Bool,
            Self::Int(_) => Type::Int,
            Self::Float(_) | Self::WideFloat(_) => Type::Float,
            Self::Queue(_) => Type::List(ItemType::Int),
            Self::Vec2(_) => Type::Vec2,
            Self::Vec3(_) => Type::Vec3,
            Self::Entity(_) => Type::Entity,
            Self::String(_) => Type::String,
            Self::List(item, _) => Type::List(*item),
            Self::Tree(_) => Type::Tree,
            Self::Enum(id, _) => Type::Enum(*id),
        }
    }

    /// Whether this is a value of exactly that type, down to each item of a list.
    #[inline(always)]
    #[doc(hidden)]
    pub fn is(&self, ty: Type) -> bool {
        match self {
            Self::List(of, items) => {
                ty == Type::List(*of) && items.iter().all(|item| item.ty() == Type::of(*of))
            }
            _ => self.ty() == ty,
        }
    }

    /// This value as `ty`, widening an int to a float; `None` if it does not fit.
    #[inline(always)]
    #[doc(hidden)]
    pub fn coerce(self, ty: Type) -> Option<Self> {
        match self {
            Self::Int(int) if ty == Type::Float => Some(Self::Float(int as f32)),
            value => value.is(ty).then_some(value),
        }
    }

    /// The value as a game sees it.
    #[inline]
    #[must_use]
    #[doc(hidden)]
    pub fn narrowed(self) -> Self {
        if let Self::WideFloat(float) = self { Self::Float(float as f32) } else { self }
    }

    /// A value as `ty`, or the zero if there is none that fits.
    pub(crate) fn or_zero(value: Option<Self>, ty: Type) -> Self {
        value.and_then(|value| value.coerce(ty)).unwrap_or_else(|| ty.zero())
    }

    #[doc(hidden)]
    pub fn remap_entities(&mut self, remap: &mut impl FnMut(Entity) -> Entity) {
        match self {
            Self::Entity(entity) => *entity = entity.remapped(remap),
            Self::List(ItemType::Entity, items) => {
                Arc::make_mut(items).iter_mut().for_each(|item| item.remap_entities(remap))
            }
            _ => {}
        }
    }

    /// A list's items; none for any other value.
    #[inline(always)]
    #[doc(hidden)]
    pub fn items(&self) -> &[Value] {
        match self {
            Self::List(_, items) => items,
            _ => &[],
        }
    }

    /// A list's items, or else just this value.
    #[doc(hidden)]
    pub fn singles(&self) -> &[Value] {
        if let Self::List(_, items) = self { items } else { core::slice::from_ref(self) }
    }

    /// The trees that it is or holds.
    #[doc(hidden)]
    pub fn trees(&self) -> impl Iterator<Item = TreeId> {
        self.singles().iter().filter_map(|it| if let Self::Tree(tree) = it { *tree } else { None })
    }

    /// Gives each tree that it is or holds the id that `new_id` has for it, if that has one.
    pub(crate) fn follow_trees(&mut self, new_id: &impl Fn(TreeId) -> Option<TreeId>) {
        let is_moved =
            |items: &[Self]| items.iter().flat_map(Self::trees).any(|it| new_id(it).is_some());
        match self {
            Self::Tree(Some(tree)) => *tree = new_id(*tree).unwrap_or(*tree),
            Self::List(ItemType::Tree, items) if is_moved(items) => {
                Arc::make_mut(items).iter_mut().for_each(|item| item.follow_trees(new_id))
            }
            _ => {}
        }
    }

    /// As `Display` writes it, but each member or tree by the name that `name_of` has for it.
    #[doc(hidden)]
    pub fn spelt<'a>(&self, name_of: impl Fn(&Self) -> Option<&'a str>) -> String {
        let spell = |it: &Self| name_of(it).map_or_else(|| it.to_string(), String::from);
        match self {
            Self::List(_, items) => {
                format!("[{}]", Vec::from_iter(items.iter().map(spell)).join(", "))
            }
            single => spell(single),
        }
    }

    /// As [`same_as`](Self::same_as), but the two zeroes differ.
    pub(crate) fn is_identical(&self, other: &Self) -> bool {
        let same = |a: &[f32], b: &[f32]| {
            a.iter().zip(b).all(|(a, b)| a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan()))
        };
        match (self, other) {
            (Self::Float(a), Self::Float(b)) => same(&[*a], &[*b]),
            (Self::WideFloat(a), Self::WideFloat(b)) => a.to_bits() == b.to_bits(),
            (Self::Vec2(a), Self::Vec2(b)) => same(&a.to_array(), &b.to_array()),
            (Self::Vec3(a), Self::Vec3(b)) => same(&a.to_array(), &b.to_array()),
            (Self::List(_, a), Self::List(_, b)) => {
                self.ty() == other.ty()
                    && a.len() == b.len()
                    && a.iter().zip(b.iter()).all(|(a, b)| a.is_identical(b))
            }
            _ => self == other,
        }
    }

    /// Equality under which NaN equals itself, as two statements of one default must.
    #[doc(hidden)]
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

/// Writes the value much as an expression would, but a tree or a member by its number.
/// [`Registry::spell`](crate::Registry::spell) has their names.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => write!(f, "{value}"),
            Self::Int(value) => write!(f, "{value}"),
            Self::Float(value) => write!(f, "{value:?}"),
            Self::WideFloat(value) => write!(f, "{value:?}"),
            Self::Queue(events) => write!(f, "{events:?}"),
            Self::Vec2(v) => write!(f, "vec2({}, {})", v.x, v.y),
            Self::Vec3(v) => write!(f, "vec3({}, {}, {})", v.x, v.y, v.z),
            Self::Entity(entity) => write!(f, "{entity:?}"),
            Self::String(text) => write!(f, "'{}'", text.escape_debug()),
            Self::Tree(Some(id)) => write!(f, "tree {id}"),
            Self::Tree(None) => f.write_str("none"),
            Self::Enum(_, position) => write!(f, "member {position}"),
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
