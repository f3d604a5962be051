//! Bool expressions as steps from a mask to a mask.

use alloc::boxed::Box;

use super::numbers::Number;
use super::operand::{Operand, Site};
use crate::blob::Op;
use crate::model::Record;
use crate::storage::{Bit, Column, Columns, LANES, Mask, pack, pack_lanes, pack_signs};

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
    /// The int is at most the second number above the first. That is less than 2⁶³.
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
    /// Keeps the agents whose values in a narrow column pass a test.
    #[inline(always)]
    pub fn select<T: Record, M: Mask>(
        &self,
        column: Column<T>,
        origin: usize,
        agents: &M,
        test: impl Fn(T) -> bool,
    ) -> M {
        match M::IS_SINGLE {
            true => agents.keep(origin, |row| test(self.get(column, row))),
            false => agents.keep_words(origin, |first, _| {
                let read = self.lanes::<T, LANES>(column, first);
                match T::SIZE {
                    4 => pack_lanes(|lane| -i32::from(test(read(lane)))),
                    _ => pack::<LANES>(|lane| test(read(lane))),
                }
            }),
        }
    }

    /// Keeps the agents whose ints are at most `span` above `low`. That is less than 2⁶³.
    #[inline]
    pub fn select_ints<M: Mask>(
        &self,
        column: Column<i64>,
        origin: usize,
        agents: &M,
        (low, span): (i64, u64),
    ) -> M {
        let above = |int: i64| int.wrapping_sub(low) as u64;
        if M::IS_SINGLE {
            return agents.keep(origin, |row| above(self.get(column, row)) <= span);
        }
        agents.keep_words(origin, |first, _| {
            let read = self.lanes::<i64, LANES>(column, first);
            !pack_signs(|lane| above(read(lane)) | span.wrapping_sub(above(read(lane))))
        })
    }
}
