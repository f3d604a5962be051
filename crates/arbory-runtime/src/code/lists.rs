//! The functions that make a new list from another.

use crate::blob::Op;
use crate::limits::LIST_ITEMS;
use crate::model::Value;

/// A `push` found its list at the limit.
pub(super) struct Full;

/// The list after a `push`, a `remove` or a `remove_at`; `None` if that changes nothing.
pub(super) fn edit(op: Op, list: &Value, operand: &Value) -> Result<Option<Value>, Full> {
    let Value::List(ty, items) = list else { return Ok(None) };
    let joined = |a: &[Value], b: &[Value]| Value::List(*ty, a.iter().chain(b).cloned().collect());
    let position = match (op, operand) {
        (Op::Push, _) if items.len() >= LIST_ITEMS => return Err(Full),
        (Op::Push, item) => return Ok(Some(joined(items, core::slice::from_ref(item)))),
        (Op::RemoveAt, &Value::Int(index)) => {
            usize::try_from(index).ok().filter(|&it| it < items.len())
        }
        _ => items.iter().position(|item| item == operand),
    };
    Ok(position.map(|it| joined(&items[..it], &items[it + 1..])))
}
