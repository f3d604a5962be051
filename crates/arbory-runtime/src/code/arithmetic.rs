//! The operators that only compute. None can panic, and each gives the same bits everywhere.
//!
//! Linking pairs an operator only with the types that `Op::overload` allows it.

use glam::Vec3;

use crate::blob::Op;
use crate::model::{Type, to_nanosecond};
use crate::storage::Word;

#[inline]
pub(crate) fn length(vector: Vec3) -> f32 {
    libm::sqrtf(squared_length(vector))
}

#[inline(always)]
pub(super) fn squared_length(vector: Vec3) -> f32 {
    vector.x * vector.x + vector.y * vector.y + vector.z * vector.z
}

/// A vec2's `z` must stay 0, which multiplying by infinity would undo.
#[inline]
fn vector(ty: Type, vector: Vec3) -> Word {
    let word = Word::from(vector);
    if ty == Type::Vec2 { word.flattened() } else { word }
}

#[inline]
pub(super) fn scale(ty: Type, scaled: Word, by: Word) -> Word {
    vector(ty, scaled.vector() * by.float())
}

#[inline(always)]
pub(super) fn unary(op: Op, ty: Type, a: Word) -> Word {
    match (op, ty) {
        (Op::Not, _) => (!a.bool()).into(),
        (Op::Negate, Type::Int) => a.int().wrapping_neg().into(),
        (Op::Negate, Type::Float) => (-a.float()).into(),
        (Op::Negate, _) => vector(ty, -a.vector()),
        (Op::Abs, Type::Int) => a.int().wrapping_abs().into(),
        (Op::Abs, _) => a.float().abs().into(),
        (Op::X, _) => a.vector().x.into(),
        (Op::Y, _) => a.vector().y.into(),
        (Op::Z, _) => a.vector().z.into(),
        (Op::Length, _) => length(a.vector()).into(),
        (Op::Normalize, _) => match length(a.vector()) {
            0.0 => a,
            length => vector(ty, a.vector() / length),
        },
        _ => Word::default(),
    }
}

/// For an operator and a type that are not known until it is called.
#[inline]
pub(super) fn any_binary(op: Op, ty: Type, a: Word, b: Word) -> Word {
    binary(op, ty, a, b)
}

#[inline(always)]
pub(super) fn binary(op: Op, ty: Type, a: Word, b: Word) -> Word {
    match ty {
        Type::Float => floats(op, a.float(), b.float()),
        Type::Vec2 | Type::Vec3 => vectors(op, ty, a, b),
        _ => ints(op, a.int(), b.int()),
    }
}

#[inline]
pub(super) fn ternary(op: Op, ty: Type, a: Word, b: Word, c: Word) -> Word {
    match op {
        Op::Clamp => any_binary(Op::Min, ty, any_binary(Op::Max, ty, a, b), c),
        _ => Vec3::new(a.float(), b.float(), c.float()).into(),
    }
}

/// An operator on wide floats. Those beyond its arity mean nothing.
#[inline(always)]
pub(super) fn wide(op: Op, a: Word, b: Word, c: Word) -> Word {
    let (x, y) = (a.number(), b.number());
    match op {
        Op::Add => to_nanosecond(x + y).into(),
        Op::Subtract => to_nanosecond(x - y).into(),
        Op::Multiply => (x * y).into(),
        Op::Divide => (x / y).into(),
        Op::Remainder => libm::fmod(x, y).into(),
        Op::Negate => (-x).into(),
        Op::Abs => x.abs().into(),
        Op::Clamp => ordered(Op::Min, ordered(Op::Max, x, y).number(), c.number()),
        _ => ordered(op, x, y),
    }
}

/// Bools and entities are compared as ints too.
#[inline(always)]
pub(super) fn ints(op: Op, a: i64, b: i64) -> Word {
    match op {
        Op::Add => a.wrapping_add(b).into(),
        Op::Subtract => a.wrapping_sub(b).into(),
        Op::Multiply => a.wrapping_mul(b).into(),
        Op::Divide | Op::Remainder if b == 0 => Word::default(),
        Op::Divide => a.wrapping_div(b).into(),
        Op::Remainder => a.wrapping_rem(b).into(),
        _ => ordered(op, a, b),
    }
}

#[inline(always)]
pub(super) fn floats(op: Op, a: f32, b: f32) -> Word {
    match op {
        Op::Add => (a + b).into(),
        Op::Subtract => (a - b).into(),
        Op::Multiply => (a * b).into(),
        Op::Divide => (a / b).into(),
        Op::Remainder => libm::fmodf(a, b).into(),
        Op::Vec2 => glam::Vec2::new(a, b).into(),
        _ => ordered(op, a, b),
    }
}

#[inline(always)]
fn ordered<T: PartialOrd + Into<Word>>(op: Op, a: T, b: T) -> Word {
    match op {
        Op::Less => (a < b).into(),
        Op::LessOrEqual => (a <= b).into(),
        Op::Greater => (a > b).into(),
        Op::GreaterOrEqual => (a >= b).into(),
        Op::Equal => (a == b).into(),
        Op::NotEqual => (a != b).into(),
        // Spelt out, since the standard `min` and `max` may give either of two zeroes.
        Op::Min if b < a => b.into(),
        Op::Max if b > a => b.into(),
        _ => a.into(),
    }
}

#[inline(always)]
fn vectors(op: Op, ty: Type, a: Word, b: Word) -> Word {
    match op {
        Op::Add => (a.vector() + b.vector()).into(),
        Op::Subtract => (a.vector() - b.vector()).into(),
        Op::Multiply => scale(ty, a, b),
        Op::Divide => vector(ty, a.vector() / b.float()),
        Op::Distance => length(a.vector() - b.vector()).into(),
        _ => ((a.vector() == b.vector()) == (op == Op::Equal)).into(),
    }
}
