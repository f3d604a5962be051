//! Bool expressions as steps from a mask to a mask.

use alloc::boxed::Box;

use super::env::{Env, Game};
use super::numbers::{Lanes, Number, Scalar};
use super::operand::{Operand, Site};
use crate::blob::Op;
use crate::model::Record;
use crate::storage::{Bit, Column, Columns, LANES, Mask, is_dense, pack, pack_wide};

pub(crate) struct Condition {
    pub form: Form,
    /// The same expression, for an observer who is told each key that it reads.
    pub operand: Operand,
}

#[repr(u8)]
pub(crate) enum Form {
    Below(Column<f32>, f32),
    Above(Column<f32>, f32),
    /// The float is from the first bound to the second, both included.
    FloatIn(Column<f32>, f32, f32),
    /// The int is at most the second number above the first.
    IntIn(Column<i64>, i64, u64),
    Member(Column<u16>, u16),
    Bit(Bit),
    Game(Box<Site>),
    Not(Box<Self>),
    And(Box<[Self; 2]>),
    Or(Box<[Self; 2]>),
    Floats(Op, Box<[Number<f32>; 2]>),
    Ints(Op, Box<[Number<i64>; 2]>),
    Wides(Op, Box<[Number<f64>; 2]>),
    /// It is the same for every agent: a literal, or a global key.
    Uniform(Operand),
    /// It draws a number, or works on strings, lists or vectors.
    Each(Operand),
}

impl Columns {
    /// Keeps the agents whose values in a column pass a test.
    #[inline]
    pub fn select<T: Record, M: Mask>(
        &self,
        column: Column<T>,
        origin: usize,
        agents: M,
        test: impl Fn(T) -> bool,
    ) -> M {
        let word = |first, word| {
            // Narrow lanes take fewer cycles than one branch that is mispredicted.
            (T::SIZE <= 4 || is_dense(word, 16)).then(|| {
                let read = self.lanes::<T, LANES>(column, first);
                let test = |lane| test(read(lane));
                if T::SIZE <= 4 { pack::<LANES>(test) } else { pack_wide(test) }
            })
        };
        agents.select(origin, word, |row| test(self.get(column, row)))
    }
}

impl Env<'_> {
    /// Keeps the agents for which one of the game's nodes says yes.
    #[inline(always)]
    pub fn checked<M: Mask>(
        &mut self,
        game: &mut dyn Game,
        site: &Site,
        origin: usize,
        agents: M,
    ) -> M {
        let mut words = agents.to_words();
        self.check(game, site, origin, words.as_mut());
        M::from_words(words)
    }

    /// Keeps the agents for which a condition holds.
    #[inline]
    pub fn test<M: Mask>(
        &mut self,
        game: &mut dyn Game,
        form: &Form,
        origin: usize,
        agents: M,
    ) -> M {
        if agents.is_empty() { agents } else { self.test_some(game, form, origin, agents) }
    }

    fn test_some<M: Mask>(
        &mut self,
        game: &mut dyn Game,
        form: &Form,
        origin: usize,
        agents: M,
    ) -> M {
        match form {
            &Form::Below(column, bound) => {
                self.columns.select(column, origin, agents, |it| it < bound)
            }
            &Form::Above(column, bound) => {
                self.columns.select(column, origin, agents, |it| it > bound)
            }
            &Form::FloatIn(column, low, high) => {
                self.columns.select(column, origin, agents, |it| (low <= it) & (it <= high))
            }
            &Form::IntIn(column, low, span) => self
                .columns
                .select(column, origin, agents, |it| it.wrapping_sub(low) as u64 <= span),
            &Form::Member(column, position) => {
                self.columns.select(column, origin, agents, |it| it == position)
            }
            &Form::Bit(bit) => agents & self.columns.mask(bit, origin),
            Form::Game(site) => self.checked(game, site, origin, agents),
            Form::Not(inner) => agents - self.test_some(game, inner, origin, agents),
            Form::And(sides) => {
                let passed = self.test_some(game, &sides[0], origin, agents);
                self.test(game, &sides[1], origin, passed)
            }
            Form::Or(sides) => {
                let passed = self.test_some(game, &sides[0], origin, agents);
                passed | self.test(game, &sides[1], origin, agents - passed)
            }
            Form::Floats(op, sides) => self.compare(*op, sides, origin, agents, 5),
            Form::Ints(op, sides) => self.compare(*op, sides, origin, agents, 16),
            Form::Wides(op, sides) => self.compare(*op, sides, origin, agents, 32),
            Form::Uniform(operand) => {
                if self.read(game, operand, origin).bool() {
                    agents
                } else {
                    M::NONE
                }
            }
            Form::Each(operand) => agents.keep(origin, |row| self.read(game, operand, row).bool()),
        }
    }

    #[inline(never)]
    fn compare<T: Scalar, M: Mask>(
        &self,
        op: Op,
        sides: &[Number<T>; 2],
        origin: usize,
        agents: M,
        dense: u32,
    ) -> M {
        let lanes = |row, wanted| Lanes { first: self.row(row), wanted };
        agents.select(
            origin,
            |first, word| {
                is_dense(word, dense)
                    .then(|| Number::compare::<LANES>(op, sides, &lanes(first, word)))
            },
            |row| Number::compare::<1>(op, sides, &lanes(row, 1)) != 0,
        )
    }
}
