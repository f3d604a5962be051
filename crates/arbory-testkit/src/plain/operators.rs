//! The operators that need nothing but their operands, which have been widened already.

use super::evaluate::exact;
use super::widths::apply_wide;
use arbory_runtime::Value::{self, Bool, Float, Int};
use arbory_runtime::blob::Op::{self, *};
use arbory_runtime::{Type, Vec2 as V2, Vec3 as V3};

pub(super) fn apply(op: Op, operands: &[Value]) -> Value {
    match (op, operands) {
        (Select, [test, yes, no]) => (if *test == Bool(true) { yes } else { no }).clone(),
        (And, [Bool(a), Bool(b)]) => Bool(*a && *b),
        (Or, [Bool(a), Bool(b)]) => Bool(*a || *b),
        (_, [Value::WideFloat(_), ..]) => {
            apply_wide(op, &operands.iter().map(exact).collect::<Vec<_>>())
        }
        (Equal, [a, b]) => Bool(equal(a, b)),
        (NotEqual, [a, b]) => Bool(!equal(a, b)),
        (Not, [Bool(a)]) => Bool(!a),
        (Less, [a, b]) => Bool(less(a, b)),
        (Greater, [a, b]) => Bool(less(b, a)),
        (LessOrEqual, [a, b]) => Bool(less(a, b) || a == b),
        (GreaterOrEqual, [a, b]) => Bool(less(b, a) || a == b),
        (Min, [a, b]) => (if less(b, a) { b } else { a }).clone(),
        (Max, [a, b]) => (if less(a, b) { b } else { a }).clone(),
        (Clamp, [x, low, high]) => {
            apply(Min, &[apply(Max, &[x.clone(), low.clone()]), high.clone()])
        }
        (Len, [Value::String(text)]) => Int(text.chars().count() as i64),
        (Len, [list]) => Int(list.items().len() as i64),
        (Index, [list, Int(index)]) => {
            let item = usize::try_from(*index).ok().and_then(|index| list.items().get(index));
            item.cloned()
                .unwrap_or_else(|| Type::of(list.ty().item().expect("a list has items")).zero())
        }
        (Negate, [Int(a)]) => Int(a.wrapping_neg()),
        (Abs, [Int(a)]) => Int(a.wrapping_abs()),
        (_, &[Int(a), Int(b)]) => Int(match op {
            Add => a.wrapping_add(b),
            Subtract => a.wrapping_sub(b),
            Multiply => a.wrapping_mul(b),
            _ if b == 0 => 0,
            Divide => a.wrapping_div(b),
            _ => a.wrapping_rem(b),
        }),
        (Vec2 | Vec3, _) => join(operands.iter().flat_map(parts)),
        (X, [v]) => Float(parts(v)[0]),
        (Y, [v]) => Float(parts(v)[1]),
        (Z, [v]) => Float(parts(v)[2]),
        (Length, [v]) => Float(parts(v).iter().map(|it| it * it).sum::<f32>().sqrt()),
        (Distance, _) => apply(Length, &[apply(Subtract, operands)]),
        (Normalize, [v]) => match apply(Length, operands) {
            Float(0.0) => v.clone(),
            length => apply(Divide, &[v.clone(), length]),
        },
        (Negate, [a]) => join(parts(a).into_iter().map(|it| -it)),
        (Abs, [Float(a)]) => Float(a.abs()),
        (_, [a, b]) => {
            // Repeating a number's one part scales a vector.
            let (a, b) = (parts(a), parts(b));
            let pairs = a.iter().cycle().zip(b.iter().cycle()).take(a.len().max(b.len()));
            join(pairs.map(|(a, b)| match op {
                Add => a + b,
                Subtract => a - b,
                Multiply => a * b,
                Divide => a / b,
                _ => a % b,
            }))
        }
        _ => panic!("`{op}` does not apply to {operands:?}"),
    }
}

/// Lists are compared item by item, since one that holds NaN does not equal itself.
fn equal(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::List(_, a), Value::List(_, b)) => a.iter().eq(b.iter()),
        _ => a == b,
    }
}

fn less(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Int(a), Int(b)) => a < b,
        _ => parts(a)[0] < parts(b)[0],
    }
}

fn parts(value: &Value) -> Vec<f32> {
    match value {
        Float(float) => vec![*float],
        Value::Vec2(vector) => vector.to_array().into(),
        Value::Vec3(vector) => vector.to_array().into(),
        _ => panic!("{value} is not made of floats"),
    }
}

fn join(parts: impl Iterator<Item = f32>) -> Value {
    match parts.collect::<Vec<_>>()[..] {
        [x, y, z] => V3::new(x, y, z).into(),
        [x, y] => V2::new(x, y).into(),
        ref one => Float(one[0]),
    }
}
