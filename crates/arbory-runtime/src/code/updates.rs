//! Making and working out the writes that read their own shared key.

use super::arithmetic;
use alloc::boxed::Box;
use alloc::vec::Vec;

use super::env::{Env, Game};
use super::operand::Operand;
use crate::blob::Op;
use crate::messages::Delivery;
use crate::model::{Type, Value, widen};
use crate::shared::{Update, UpdateStep};
use crate::storage::{Home, Place, Word};

/// A write that reads the global or group key that it writes.
pub(crate) struct SharedUpdate {
    pub place: Place,
    /// Its index among the crowd's.
    pub update: u32,
    pub operands: Box<[(Operand, Type)]>,
}

impl Env<'_> {
    pub fn post_update(&mut self, game: &mut dyn Game, it: &SharedUpdate, row: usize) {
        let (group, index) = match it.place.home {
            Home::Group(index) => (self.columns.group(row), index),
            Home::Global(index) => (0, index),
            _ => unreachable!("only a shared key has updates"),
        };
        let mut operands = core::mem::take(&mut self.scratch.values);
        operands.extend(
            it.operands.iter().map(|(operand, ty)| self.read_value(game, operand, *ty, row)),
        );
        if let Some(writes) = &mut self.scratch.traced_writes {
            let globals = self.setting.globals;
            let (update, held) =
                (globals.updates.get(it.update), globals.keys.value_in(group, index));
            writes.push((it.place, apply_update(update, held, &operands, &mut Vec::new())));
        }
        let serial = self.columns.serial(row);
        self.scratch.outbox.post_update(
            Delivery::Key { group, index },
            serial,
            it.update,
            &mut operands,
        );
        self.scratch.values = operands;
    }
}

/// The key's new value. `stack` is empty, and is left so.
pub(crate) fn apply_update(
    update: &Update,
    so_far: &Value,
    operands: &[Value],
    stack: &mut Vec<Value>,
) -> Value {
    let mut operands = operands.iter();
    for step in &update.steps {
        let value = match *step {
            UpdateStep::SoFar => as_type(so_far, so_far.ty(), update.is_wide),
            UpdateStep::Operand => operands.next().expect("the writer read every operand").clone(),
            UpdateStep::Apply { op, operands: types, result, is_wide } => {
                let first = stack.len() - op.arity();
                for (value, ty) in stack[first..].iter_mut().zip(types) {
                    *value = as_type(value, ty, is_wide);
                }
                let value = apply(op, &stack[first..], result, is_wide);
                stack.truncate(first);
                value
            }
        };
        stack.push(value);
    }
    Value::or_zero(stack.pop(), so_far.ty())
}

fn as_type(value: &Value, ty: Type, is_wide: bool) -> Value {
    match *value {
        Value::Int(int) if ty == Type::Float && is_wide => Value::WideFloat(int as f64),
        Value::Int(int) if ty == Type::Float => Value::Float(int as f32),
        Value::Float(float) if is_wide => Value::WideFloat(widen(float)),
        Value::WideFloat(float) if !is_wide => Value::Float(float as f32),
        _ => value.clone(),
    }
}

fn apply(op: Op, operands: &[Value], result: Type, is_wide: bool) -> Value {
    let word = |position: usize| match operands.get(position) {
        Some(&Value::WideFloat(float)) => float.into(),
        value => value.and_then(Word::inline).unwrap_or_default(),
    };
    let (a, b, c) = (word(0), word(1), word(2));
    let word = match (op, operands) {
        (Op::Select, [_, yes, no]) => return if a.bool() { yes } else { no }.clone(),
        (Op::Index, [list, _]) => {
            let item = usize::try_from(b.int()).ok().and_then(|index| list.items().get(index));
            return Value::or_zero(item.cloned(), result);
        }
        (Op::And, _) => (a.bool() && b.bool()).into(),
        (Op::Or, _) => (a.bool() || b.bool()).into(),
        (Op::Len, [Value::String(text)]) => (text.chars().count() as i64).into(),
        (Op::Len, [list]) => (list.items().len() as i64).into(),
        (_, [a @ (Value::String(_) | Value::List(..)), b]) => {
            ((a == b) == (op == Op::Equal)).into()
        }
        _ if is_wide => arithmetic::wide(op, a, b, c),
        (Op::Multiply, [Value::Float(_), Value::Vec2(_) | Value::Vec3(_)]) => {
            arithmetic::scale(result, b, a)
        }
        (_, [it]) => arithmetic::unary(op, it.ty(), a),
        (_, [it, _]) => arithmetic::binary(op, it.ty(), a, b),
        _ => arithmetic::ternary(op, operands[0].ty(), a, b, c),
    };
    Value::or_zero(word.to_inline_value(result), result)
}
