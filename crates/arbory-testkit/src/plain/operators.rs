//! The operators that need nothing but their operands, which have been widened already.

use super::evaluate::exact;
use super::widths::apply_wide;
use arbory_runtime::Value::{self, Bool, Float, Int};
use arbory_runtime::blob::Op::{self, *};
use arbory_runtime::limits::LIST_ITEMS;
use arbory_runtime::{Vec2 as V2, Vec3 as V3};

pub(super) fn apply(op: Op, operands: &[Value]) -> Value {
    match (op, operands) {
        (Select, [test, yes, no]) => (if *test == Bool(true) { yes } else { no }).clone(),
        (And, [Bool(a), Bool(b)]) => Bool(*a && *b),
        (Or, [Bool(a), Bool(b)]) => Bool(*a || *b),
        (ToInt, [Int(a)]) => Int(*a),
        (ToInt, [a]) => Int(exact(a) as i64),
        (_, [first, ..]) if let Some(result) = of_numbers(op, operands) => match first {
            Value::WideFloat(_) => Value::WideFloat(result),
            _ => Float(result as f32),
        },
        (Angle | Dot | Cross | Rotate, [a, b]) => {
            let [a, b] = [a, b].map(|it| parts(it).into_iter().map(f64::from).collect::<Vec<_>>());
            join(of_vectors(op, &a, &b).into_iter().map(|it| it as f32))
        }
        (Contains, [list, item]) => Bool(list.items().iter().any(|it| equal(it, item))),
        (Push | Remove | RemoveAt, [Value::List(ty, items), operand]) => {
            let mut items = items.to_vec();
            let is_named = |&index: &usize| match op {
                Remove => equal(&items[index], operand),
                _ => op == RemoveAt && Int(index as i64) == *operand,
            };
            if let Some(index) = (0..items.len()).find(is_named) {
                items.remove(index);
            }
            if op == Push && items.len() < LIST_ITEMS {
                items.push(operand.clone());
            }
            Value::List(*ty, items.into())
        }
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
            item.cloned().unwrap_or_else(|| list.ty().single().zero())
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

/// `None` unless it is a function that takes floats and gives one, working with 64 bits.
fn of_numbers(op: Op, operands: &[Value]) -> Option<f64> {
    let at = |position: usize| exact(&operands[position]);
    let lerp = |a: f64, b: f64, t: f64| if t == 1.0 { b } else { a + (b - a) * t };
    let share = |x: f64, low: f64, high: f64| match (x - low) / (high - low) {
        _ if low == high && x >= low => 1.0,
        share if low == high || share < 0.0 => 0.0,
        share if share > 1.0 => 1.0,
        share => share,
    };
    Some(match op {
        Sqrt => at(0).sqrt(),
        Pow => libm::pow(at(0), at(1)),
        Exp => libm::exp(at(0)),
        Ln => libm::log(at(0)),
        Sign if at(0) == 0.0 || at(0).is_nan() => 0.0,
        Sign => at(0).signum(),
        Floor => at(0).floor(),
        Ceil => at(0).ceil(),
        Round => at(0).round(),
        ToFloat => at(0),
        Sin => libm::sin(at(0)),
        Cos => libm::cos(at(0)),
        Atan2 => libm::atan2(at(0), at(1)),
        Radians => at(0).to_radians(),
        Lerp => lerp(at(0), at(1), at(2)),
        Remap => lerp(at(3), at(4), share(at(0), at(1), at(2))),
        Smoothstep => {
            let t = share(at(2), at(0), at(1));
            t * t * (3.0 - 2.0 * t)
        }
        _ => return None,
    })
}

/// The parts of the result, from those of the operands.
fn of_vectors(op: Op, a: &[f64], b: &[f64]) -> Vec<f64> {
    let area = |i: usize, j: usize| a[i] * b[j] - a[j] * b[i];
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).fold(0.0, |sum, (a, b)| sum + a * b);
    match op {
        Dot => vec![dot(a, b)],
        Cross if a.len() == 2 => vec![area(0, 1)],
        Cross => vec![area(1, 2), area(2, 0), area(0, 1)],
        Angle => {
            let cross = of_vectors(Cross, a, b);
            vec![libm::atan2(dot(&cross, &cross).sqrt(), dot(a, b))]
        }
        _ => {
            let (sin, cos) = (libm::sin(b[0]), libm::cos(b[0]));
            vec![a[0] * cos - a[1] * sin, a[0] * sin + a[1] * cos]
        }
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
