//! How many times a clock is added into a value.

use arbory_runtime::Value;
use arbory_runtime::blob::{Expr, Op, Term, TreeData};

use crate::compile::unit::operands_of;

/// Bounds on how many readings of a clock a value adds up, less those that it takes away.
///
/// `now + 5` counts 1, and `now - now` counts 0. A key may or may not hold a reading, so
/// `now + delay` counts 1 or 2, and `now - began` counts 0 or 1.
#[derive(Clone, Copy)]
pub(super) struct Count {
    least: i32,
    most: i32,
    /// Whether it is a literal below zero, by which a product takes away what it seems to add.
    is_below_zero: bool,
    /// Whether it is a length, or a sum with one. That is no time until it is divided by a speed.
    is_length: bool,
}

impl Count {
    const NONE: Self = Self::between(0, 0);
    pub const MOMENT: Self = Self::between(1, 1);
    pub const UNKNOWN: Self = Self::between(0, 1);
    /// That of a value like `world_time - now`, which may cancel a moment that it is added to.
    pub const OFFSET: Self = Self::between(-1, 1);

    const LENGTH: Self = Self { is_length: true, ..Self::UNKNOWN };

    const fn between(least: i32, most: i32) -> Self {
        Self { least, most, is_below_zero: false, is_length: false }
    }

    pub fn is_moment(self) -> bool {
        self.least > 0
    }

    pub fn may_be_offset(self) -> bool {
        self.least < 0
    }

    /// The count of one of a tree's expressions. `key` gives that of each key.
    pub fn of(expr: &Expr, tree: &TreeData, key: impl Fn(u32) -> Self) -> Self {
        let mut stack = Vec::new();
        for term in &expr.terms {
            let first = stack.len() - operands_of(term, tree);
            let count = match *term {
                Term::Constant(Value::Int(it)) => Self { is_below_zero: it < 0, ..Self::NONE },
                Term::Constant(Value::Float(it)) => Self { is_below_zero: it < 0.0, ..Self::NONE },
                Term::Constant(_) | Term::Call(_) => Self::NONE,
                Term::Key(position) => key(position),
                Term::Op(op) => Self::apply(op, &stack[first..]),
            };
            stack.truncate(first);
            stack.push(count);
        }
        stack.pop().unwrap_or(Self::NONE)
    }

    fn apply(op: Op, operands: &[Self]) -> Self {
        match (op, operands) {
            (Op::Now, _) => Self::MOMENT,
            (Op::WorldTime, _) => Self::UNKNOWN,
            (Op::Distance | Op::Length, _) => Self::LENGTH,
            (Op::Add, [a, b]) if a.is_length || b.is_length => Self::LENGTH,
            (Op::Add, [a, b]) => Self::between(a.least + b.least, a.most + b.most),
            (Op::Subtract, [a, b]) => Self::between(a.least - b.most, a.most - b.least),
            (Op::Negate, [a]) => Self::between(-a.most, -a.least),
            // The value is one of the two, or holds both, so it is wrong at times if either is a moment.
            (Op::Max | Op::Select | Op::Push, [.., a, b]) => {
                Self::between(a.least.max(b.least), a.most.max(b.most))
            }
            // With a literal for its cap, as in `min(now, 10)`, it is a ramp and not a moment.
            (Op::Min, [a, b]) if a.most > 0 && b.most > 0 => Self::apply(Op::Max, operands),
            (Op::Clamp, &[x, low, high]) => {
                Self::apply(Op::Min, &[Self::apply(Op::Max, &[x, low]), high])
            }
            (Op::Random | Op::RandomInt | Op::Remap, [.., a, b]) | (Op::Lerp, [a, b, _]) => {
                Self::between(a.least.min(b.least), a.most.max(b.most))
            }
            (Op::Floor | Op::Ceil | Op::Round | Op::ToInt | Op::ToFloat, &[a]) => a,
            (Op::Remainder, [_, divisor]) => Self::mixed(&[*divisor]),
            _ => Self::mixed(operands),
        }
    }

    /// The count of any other function of these, which is never surely a moment.
    fn mixed(operands: &[Self]) -> Self {
        if operands.iter().all(|it| (it.least, it.most) == (0, 0)) {
            Self::NONE
        } else if operands.iter().any(|it| it.may_be_offset() || it.is_below_zero) {
            Self::OFFSET
        } else {
            Self::UNKNOWN
        }
    }
}
