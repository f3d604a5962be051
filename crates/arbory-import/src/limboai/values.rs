//! Godot's types and values as ours.

use arbory_runtime::{ItemType, Type, Value, Vec2, Vec3};

use super::variant::Variant;
use crate::expr::Expr;

/// In the order of Godot's `Variant.Type`, by which files number them.
const TYPES: &str = "Nil bool int float String Vector2 Vector2i Rect2 Rect2i Vector3 Vector3i \
    Transform2D Vector4 Vector4i Plane Quaternion AABB Basis Transform3D Projection Color StringName \
    NodePath RID Object Callable Signal Dictionary Array PackedByteArray PackedInt32Array \
    PackedInt64Array PackedFloat32Array PackedFloat64Array PackedStringArray PackedVector2Array \
    PackedVector3Array PackedColorArray PackedVector4Array";

/// The name of the type that a file gives by number.
pub(super) fn type_name(number: Option<&Variant>) -> &'static str {
    let number = number.and_then(Variant::number).unwrap_or(0.0);
    TYPES.split(' ').nth(number as usize).unwrap_or("Nil")
}

/// Our type for one of Godot's own. It is `None` for a class, and for an array of anything.
pub(super) fn type_named(name: &str) -> Option<Type> {
    Some(match name {
        "bool" => Type::Bool,
        "int" => Type::Int,
        "float" => Type::Float,
        "String" | "StringName" | "NodePath" => Type::String,
        "Vector2" | "Vector2i" => Type::Vec2,
        "Vector3" | "Vector3i" => Type::Vec3,
        "Object" => Type::Entity,
        "PackedByteArray" | "PackedInt32Array" | "PackedInt64Array" => Type::List(ItemType::Int),
        "PackedFloat32Array" | "PackedFloat64Array" => Type::List(ItemType::Float),
        "PackedStringArray" => Type::List(ItemType::String),
        "PackedVector2Array" => Type::List(ItemType::Vec2),
        "PackedVector3Array" => Type::List(ItemType::Vec3),
        _ => Type::List(type_named(item_name(name).filter(|it| !it.contains("Array"))?)?.item()),
    })
}

/// As [`type_named`], but a class is taken for a kind of node.
pub(super) fn type_or_node(name: &str) -> Option<Type> {
    let single = item_name(name).unwrap_or(name);
    let is_class = single.starts_with(char::is_uppercase)
        && !single.contains(['.', '['])
        && !TYPES.split(' ').chain(["Variant", "Resource", "PackedScene"]).any(|it| it == single);
    let node = if single == name { Type::Entity } else { Type::List(ItemType::Entity) };
    type_named(name).or(is_class.then_some(node))
}

fn item_name(array: &str) -> Option<&str> {
    array.strip_prefix("Array[")?.strip_suffix(']')
}

/// The type of a `BBParam` of this class, unless it can hold several.
pub(super) fn parameter_type(class: &str) -> Option<Type> {
    match class.strip_prefix("BB")? {
        "Node" => Some(Type::Entity),
        "IntArray" => Some(Type::List(ItemType::Int)),
        "FloatArray" => Some(Type::List(ItemType::Float)),
        name @ ("Bool" | "Int" | "Float") => type_named(&name.to_lowercase()),
        name => type_named(name).or_else(|| type_named(&format!("Packed{name}"))),
    }
}

/// `None` if no key could hold it.
pub(super) fn literal(value: &Variant) -> Option<Expr> {
    Some(match value {
        Variant::Null => Expr::Null,
        &Variant::Bool(value) => Expr::Bool(value),
        &Variant::Int(value) => Expr::Int(value),
        &Variant::Float(value) if value.is_finite() => Expr::Float(value),
        &Variant::Float(value) => Expr::Exact(Value::Float(value as f32)),
        Variant::Text(text) | Variant::Path(text) => Expr::Text(text.clone()),
        Variant::Word(word) => constant(word)?,
        Variant::Made(name, given) => match type_named(name) {
            Some(ty @ (Type::Vec2 | Type::Vec3)) => vector(ty, given)?,
            Some(ty @ Type::List(ItemType::Vec2 | ItemType::Vec3))
                if name.starts_with("Packed") =>
            {
                let size = if ty.single() == Type::Vec2 { 2 } else { 3 };
                let items = given.chunks(size).map(|it| vector(ty.single(), it));
                Expr::List(items.collect::<Option<_>>()?)
            }
            // Newer files hold these in Base64.
            _ if name == "PackedByteArray" && given.iter().any(|it| it.text().is_some()) => {
                return None;
            }
            _ => list(value.items()?)?,
        },
        _ => list(value.items()?)?,
    })
}

/// The type that a value shows, which an empty array may not.
pub(super) fn type_of(value: &Variant) -> Option<Type> {
    match value {
        Variant::Null => None,
        Variant::Made(name, _)
            if let Some(ty) = type_or_node(name).filter(|it| *it != Type::Entity) =>
        {
            Some(ty)
        }
        _ if value.items().is_some_and(<[_]>::is_empty) => None,
        _ => literal(value)?.natural_type(),
    }
}

fn list(items: &[Variant]) -> Option<Expr> {
    let list = Expr::List(items.iter().map(literal).collect::<Option<_>>()?);
    list.natural_type().map(|_| list)
}

fn vector(ty: Type, parts: &[Variant]) -> Option<Expr> {
    let parts = parts.iter().map(|it| Some(it.number()? as f32)).collect::<Option<Vec<_>>>()?;
    Some(Expr::Exact(match (ty, &parts[..]) {
        (_, []) => ty.zero(),
        (Type::Vec2, &[x, y]) => Value::Vec2(Vec2::new(x, y)),
        (Type::Vec3, &[x, y, z]) => Value::Vec3(Vec3::new(x, y, z)),
        _ => return None,
    }))
}

/// Such as `Vector2.UP`.
fn constant(word: &str) -> Option<Expr> {
    let (class, name) = word.split_once('.')?;
    let direction = match name {
        "ZERO" => Vec3::ZERO,
        "ONE" => Vec3::ONE,
        "INF" => Vec3::INFINITY,
        "LEFT" => Vec3::NEG_X,
        "RIGHT" => Vec3::X,
        // Y points down in 2D, and up in 3D.
        "UP" | "DOWN" if (name == "UP") == class.contains('3') => Vec3::Y,
        "UP" | "DOWN" => Vec3::NEG_Y,
        "FORWARD" => Vec3::NEG_Z,
        "BACK" => Vec3::Z,
        _ => return None,
    };
    match type_named(class)? {
        Type::Vec2 => Some(Expr::Exact(Value::Vec2(direction.truncate()))),
        Type::Vec3 => Some(Expr::Exact(Value::Vec3(direction))),
        _ => None,
    }
}

/// As Godot's `Expression` spells it. `None` for a resource, which that cannot name.
pub(super) fn spelt(value: &Variant) -> Option<String> {
    let each = |values: &[Variant]| values.iter().map(spelt).collect::<Option<Vec<_>>>();
    let quoted = |text: &str| {
        format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n"))
    };
    Some(match value {
        Variant::Null => "null".into(),
        Variant::Bool(value) => value.to_string(),
        Variant::Int(value) => value.to_string(),
        Variant::Float(value) if value.is_finite() => format!("{value:?}"),
        Variant::Float(value) => value.to_string().to_uppercase(),
        Variant::Text(text) => quoted(text),
        Variant::Path(path) => format!("NodePath({})", quoted(path)),
        Variant::Word(word) => word.clone(),
        Variant::Array(items) => format!("[{}]", each(items)?.join(", ")),
        Variant::Dictionary(parts) => {
            let pairs: Vec<_> = each(parts)?.chunks(2).map(|pair| pair.join(": ")).collect();
            format!("{{{}}}", pairs.join(", "))
        }
        Variant::Made(name, given) if name.contains('[') => spelt(given.first()?)?,
        Variant::Made(name, given) => {
            let given = each(given)?;
            let Some(item) = name.strip_prefix("Packed").and_then(|it| it.strip_suffix("Array"))
            else {
                return Some(format!("{name}({})", given.join(", ")));
            };
            // A file lists the numbers of all the items in a row.
            let made =
                |size| given.chunks(size).map(|it| format!("{item}({})", it.join(", "))).collect();
            let items: Vec<String> = match item {
                "Vector2" => made(2),
                "Vector3" => made(3),
                "Vector4" | "Color" => made(4),
                _ => given,
            };
            format!("{name}([{}])", items.join(", "))
        }
        Variant::Internal(_) | Variant::External(_) => return None,
    })
}
