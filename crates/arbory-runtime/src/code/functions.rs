//! The functions of numbers, angles, vectors and curves.
//!
//! Each is worked out with 64 bits and rounded once, so one definition serves floats of both widths.

use glam::{Vec2, Vec3};

use crate::blob::Op;
use crate::model::Type;
use crate::storage::Word;

/// Whether [`apply`] works out this operator.
pub(crate) fn is_function(op: Op) -> bool {
    (Op::Sqrt..=Op::Smoothstep).contains(&op)
}

/// `ty` is that of the first operand. Floats are all of one width, which a float result has too.
#[inline(never)]
pub(super) fn apply(op: Op, ty: Type, operands: &[Word]) -> Word {
    let first = operands[0];
    match (op, ty) {
        (Op::ToInt, Type::Int) => first,
        // The cast saturates, and gives 0 for NaN.
        (Op::ToInt, _) => (first.number() as i64).into(),
        (Op::Rotate, _) => rotate(parts(first), operands[1].number()).into(),
        (_, Type::Vec2 | Type::Vec3) => of_vectors(op, ty, parts(first), parts(operands[1])),
        _ if first.is_wide() => of_numbers(op, operands).into(),
        _ => (of_numbers(op, operands) as f32).into(),
    }
}

fn of_numbers(op: Op, operands: &[Word]) -> f64 {
    let at = |position: usize| operands[position].number();
    let x = at(0);
    match op {
        Op::Sqrt => libm::sqrt(x),
        Op::Pow => libm::pow(x, at(1)),
        Op::Exp => libm::exp(x),
        Op::Ln => libm::log(x),
        Op::Sign => f64::from(i8::from(x > 0.0) - i8::from(x < 0.0)),
        Op::Floor => libm::floor(x),
        Op::Ceil => libm::ceil(x),
        Op::Round => libm::round(x),
        Op::Sin => libm::sin(x),
        Op::Cos => libm::cos(x),
        Op::Atan2 => libm::atan2(x, at(1)),
        Op::Radians => x * (core::f64::consts::PI / 180.0),
        Op::Lerp => lerp(x, at(1), at(2)),
        Op::Remap => lerp(at(3), at(4), progress(x, at(1), at(2))),
        Op::Smoothstep => {
            let t = progress(at(2), x, at(1));
            t * t * (3.0 - 2.0 * t)
        }
        _ => x,
    }
}

/// The sum alone can miss `to` by a rounding.
fn lerp(from: f64, to: f64, t: f64) -> f64 {
    if t == 1.0 { to } else { from + (to - from) * t }
}

/// How far `x` has come from one end to the other, from 0 to 1. Equal ends make a step.
fn progress(x: f64, from: f64, to: f64) -> f64 {
    if from == to { f64::from(x >= to) } else { ((x - from) / (to - from)).clamp(0.0, 1.0) }
}

fn parts(vector: Word) -> [f64; 3] {
    vector.vector().to_array().map(f64::from)
}

fn rotate([x, y, _]: [f64; 3], angle: f64) -> Vec2 {
    let (sin, cos) = (libm::sin(angle), libm::cos(angle));
    Vec2::new((x * cos - y * sin) as f32, (x * sin + y * cos) as f32)
}

fn of_vectors(op: Op, ty: Type, a: [f64; 3], b: [f64; 3]) -> Word {
    // Starting from 0 rules out -0, at which a zero vector would make an angle of a half turn.
    let dot = |a: [f64; 3], b: [f64; 3]| 0.0 + a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let area = |i: usize, j: usize| a[i] * b[j] - a[j] * b[i];
    let cross = match ty {
        Type::Vec2 => [0.0, 0.0, area(0, 1)],
        _ => [area(1, 2), area(2, 0), area(0, 1)],
    };
    match op {
        Op::Dot => (dot(a, b) as f32).into(),
        Op::Angle => (libm::atan2(libm::sqrt(dot(cross, cross)), dot(a, b)) as f32).into(),
        _ if ty == Type::Vec2 => (cross[2] as f32).into(),
        _ => Vec3::from(cross.map(|it| it as f32)).into(),
    }
}
