use alloc::{string::String, sync::Arc};

use glam::{Vec2, Vec3};

use super::{Entity, EnumDefinition, TreeId, Type, Value};

/// A Rust type that stands for one [`Type`] of key or parameter.
pub trait FromValue: Into<Value> + Default {
    /// The type as trees know it.
    const TYPE: Type;

    /// Takes the value out, if it has this type.
    fn from_value(value: Value) -> Option<Self>;

    /// The enum that it stands for, or that it is a list of. `#[derive(Enum)]` writes all of this trait.
    fn definition() -> Option<EnumDefinition> {
        None
    }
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
    Arc<str> => String, Option<TreeId> => Tree
);

impl From<TreeId> for Value {
    fn from(tree: TreeId) -> Self {
        Self::Tree(Some(tree))
    }
}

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
