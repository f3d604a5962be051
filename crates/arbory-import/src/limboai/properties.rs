//! Reading and writing the properties of nodes.

use arbory_messages::{Message, message};
use arbory_runtime::Type;

use crate::draft::{Node, Origin};
use crate::expr::Expr;

/// The add-on's leaves that read and write a property of this type.
fn accessors(ty: Type) -> Result<[&'static str; 2], Message> {
    Ok(match ty {
        Type::Bool => ["GetBool", "SetBool"],
        Type::Int => ["GetInt", "SetInt"],
        Type::Float => ["GetFloat", "SetFloat"],
        Type::Vec2 => ["GetVec2", "SetVec2"],
        Type::Vec3 => ["GetVec3", "SetVec3"],
        Type::Entity => ["GetNode", "SetNode"],
        Type::String => ["GetString", "SetString"],
        _ => return Err(message!("import-limbo-no-accessor")),
    })
}

pub(super) fn get_property(path: &str, ty: Type) -> Result<Expr, Message> {
    Ok(Expr::Call(accessors(ty)?[0], ty, vec![Expr::Text(path.into())]))
}

pub(super) fn set_property(
    path: &str,
    ty: Type,
    value: Expr,
    origin: &Origin,
) -> Result<Node, Message> {
    let leaf = Node::leaf(accessors(ty)?[1], origin);
    Ok(leaf.with("property", Expr::Text(path.into())).with("value", value))
}
