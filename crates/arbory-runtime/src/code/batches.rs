//! Evaluating an expression for many agents at once, an instruction at a time.
//!
//! Each agent has a *lane*: a short stack of its own. The lanes lie at the bottom of the scratch stack, a level at a
//! time, so that an instruction is a loop over neighbouring words.

use super::env::{Env, Game, Stacked};
use super::operand::{Instruction, Operand};
use super::{arithmetic, functions};
use crate::blob::Op;
use crate::model::Type;
use crate::storage::{Column, Home, Listed, Place, Row, Word, bits_of};

/// The most values that a lane holds.
const DEPTH: usize = 8;
const BATCH: usize = 64;
/// The room that the lanes take on the stack.
pub(super) const LANES_ROOM: usize = DEPTH * BATCH;

/// One value of each lane.
type Level = [Word; BATCH];

/// Whether some code, up to its `Return`, can be run in batches: it has no jumps, no effects and no deep stack.
pub(crate) fn fits_lanes(code: &[Instruction]) -> bool {
    let mut depth = 0;
    code.iter().all(|instruction| {
        let taken = match *instruction {
            Instruction::Return => return true,
            Instruction::Constant(_) | Instruction::Key(_) => 0,
            Instruction::ToFloat | Instruction::Unary(..) => 1,
            Instruction::Binary(..) | Instruction::Scale(_) => 2,
            Instruction::Function(op, _) => op.arity(),
            Instruction::Call(_, arguments) | Instruction::Condition(_, arguments) => arguments,
            _ => return false,
        };
        depth = depth + 1 - taken;
        depth <= DEPTH
    })
}

/// The right side of an operator.
#[derive(Clone, Copy)]
enum Second<'a> {
    Constant(Word),
    Each(&'a Level),
}

#[inline(always)]
fn combine(firsts: &mut [Word], second: Second<'_>, apply: impl Fn(Word, Word) -> Word) {
    match second {
        Second::Constant(b) => firsts.iter_mut().for_each(|a| *a = apply(*a, b)),
        Second::Each(level) => firsts.iter_mut().zip(level).for_each(|(a, &b)| *a = apply(*a, b)),
    }
}

fn binary(firsts: &mut [Word], second: Second<'_>, op: Op, ty: Type) {
    // The commonest get loops of their own.
    macro_rules! loops {
        ($($ty:ident: $($op:ident)+;)+) => {
            match (ty, op) {
                $($((Type::$ty, Op::$op) => {
                    combine(firsts, second, |a, b| arithmetic::binary(Op::$op, Type::$ty, a, b))
                })+)+
                _ => combine(firsts, second, |a, b| arithmetic::any_binary(op, ty, a, b)),
            }
        };
    }
    loops! {
        Float: Add Subtract Multiply Divide;
        Vec2: Add Subtract Distance;
        Vec3: Add Subtract Distance;
    }
}

/// A bit for each lane in which a comparison of floats holds; `None` for any other operator.
fn compare(firsts: &[Word], second: Second<'_>, op: Op) -> Option<u64> {
    macro_rules! loops {
        ($($op:ident)+) => {
            match op {
                $(Op::$op => {
                    let holds = |a, b| arithmetic::binary(Op::$op, Type::Float, a, b).bool();
                    Some(match second {
                        Second::Constant(b) => bits(firsts.iter().map(|&a| holds(a, b))),
                        Second::Each(level) => bits(firsts.iter().zip(level).map(|(&a, &b)| holds(a, b))),
                    })
                })+
                _ => None,
            }
        };
    }
    loops!(Less LessOrEqual Greater GreaterOrEqual)
}

#[inline(always)]
fn bits(lanes: impl DoubleEndedIterator<Item = bool>) -> u64 {
    lanes.rfold(0, |bits, holds| bits << 1 | u64::from(holds))
}

impl Env<'_> {
    /// Where an operand's code starts, if it can be run in batches.
    #[inline(always)]
    pub fn batch_code(&self, operand: &Operand) -> Option<usize> {
        let &Operand::Code { start, fits_lanes: true, .. } = operand else { return None };
        (self.scratch.stack.len() >= LANES_ROOM).then_some(start)
    }

    /// Runs such code for each of some agents, and gives `take` the row and the value.
    #[inline(always)]
    pub fn read_each(
        &mut self,
        game: &mut dyn Game,
        start: usize,
        agents: Listed<'_>,
        mut take: impl FnMut(&mut Self, usize, Word),
    ) {
        for (rows, indices) in agents.rows.chunks(BATCH).zip(agents.indices.chunks(BATCH)) {
            self.run_batch(game, start, Listed { rows, indices }, false);
            for (lane, &row) in rows.iter().enumerate() {
                take(self, row.into(), self.scratch.stack[lane]);
            }
        }
    }

    /// Gives `pass` the row of each agent for which a condition that fits the lanes holds.
    #[inline(always)]
    pub fn test_each(
        &mut self,
        game: &mut dyn Game,
        start: usize,
        agents: Listed<'_>,
        mut pass: impl FnMut(usize),
    ) {
        for (rows, indices) in agents.rows.chunks(BATCH).zip(agents.indices.chunks(BATCH)) {
            let passed = self.run_batch(game, start, Listed { rows, indices }, true);
            bits_of(passed).for_each(|lane| pass(rows[lane].into()));
        }
    }

    /// Leaves each agent's result at the bottom of its lane. A test gives a bit for each lane instead.
    #[inline(never)]
    fn run_batch(
        &mut self,
        game: &mut dyn Game,
        start: usize,
        agents: Listed<'_>,
        is_test: bool,
    ) -> u64 {
        let (count, mut depth) = (agents.rows.len(), 0);
        let mut code = self.setting.code.instructions[start..].iter();
        loop {
            let levels: &mut [Level] = self.scratch.stack.as_chunks_mut().0;
            let (mut instruction, mut constant) = (code.next().expect("code returns"), None);
            if let (&Instruction::Constant(word), [next @ Instruction::Binary(..), ..]) =
                (instruction, code.as_slice())
            {
                (instruction, constant, depth) = (next, Some(word), depth + 1);
                code.next();
            }
            let taken = match *instruction {
                Instruction::Constant(word) => {
                    levels[depth][..count].fill(word);
                    0
                }
                Instruction::Key(place) => {
                    self.load(place, depth, agents.rows);
                    0
                }
                Instruction::ToFloat => {
                    levels[depth - 1][..count]
                        .iter_mut()
                        .for_each(|it| *it = (it.int() as f32).into());
                    1
                }
                Instruction::Unary(op, ty) => {
                    levels[depth - 1][..count]
                        .iter_mut()
                        .for_each(|it| *it = arithmetic::unary(op, ty, *it));
                    1
                }
                Instruction::Binary(op, ty) => {
                    let (below, above) = levels.split_at_mut(depth - 1);
                    let firsts = &mut below[depth - 2][..count];
                    let second = constant.map_or(Second::Each(&above[0]), Second::Constant);
                    // Most tests end in a comparison, whose results need not be stored.
                    if let (true, Type::Float, [Instruction::Return, ..]) =
                        (is_test, ty, code.as_slice())
                        && let Some(passed) = compare(firsts, second, op)
                    {
                        return passed;
                    }
                    binary(firsts, second, op, ty);
                    2
                }
                Instruction::Scale(ty) => {
                    let (below, above) = levels.split_at_mut(depth - 1);
                    combine(
                        &mut below[depth - 2][..count],
                        Second::Each(&above[0]),
                        |by, vector| arithmetic::scale(ty, vector, by),
                    );
                    2
                }
                Instruction::Function(op, ty) => {
                    let (levels, mut operands) =
                        (&mut levels[depth - op.arity()..depth], [Word::default(); DEPTH]);
                    for lane in 0..count.min(BATCH) {
                        operands.iter_mut().zip(&*levels).for_each(|(it, level)| *it = level[lane]);
                        levels[0][lane] = functions::apply(op, ty, &operands[..levels.len()]);
                    }
                    op.arity()
                }
                Instruction::Call(ref site, arguments) => {
                    let first = (depth - arguments) * BATCH;
                    if site.shape.is_stand_in
                        || !game.evaluate(
                            self.reborrow(),
                            site,
                            agents,
                            Stacked { first, step: BATCH },
                        )
                    {
                        self.scratch.stack[first..][..count].fill(Word::default());
                    }
                    arguments
                }
                Instruction::Condition(ref site, arguments) => {
                    for (first, row) in ((depth - arguments) * BATCH..).zip(agents.rows()) {
                        self.scratch.arguments = Stacked { first, step: BATCH };
                        self.scratch.stack[first] = self.check(game, site, row).into();
                    }
                    arguments
                }
                _ if is_test => return bits(levels[0][..count].iter().map(|it| it.bool())),
                _ => return 0,
            };
            depth = depth + 1 - taken;
        }
    }

    fn load(&mut self, place: Place, depth: usize, rows: &[u16]) {
        let Self { columns, scratch, setting } = self;
        let level: &mut Level = &mut scratch.stack.as_chunks_mut().0[depth];
        macro_rules! fill {
            (|$row:ident| $word:expr) => {
                for (word, $row) in level.iter_mut().zip(rows.iter().map(|&it| usize::from(it))) {
                    *word = $word;
                }
            };
        }
        match (place.home, place.ty) {
            (Home::Entity, _) => {
                let entities = &columns.entities[..];
                fill!(|row| entities.get(row).map_or(0, |it| it.0 as i64).into())
            }
            (Home::Column(offset), Type::Float) => {
                let cells = columns.column_from(Column::<f32>::at(offset), 0).as_chunks().0;
                fill!(|row| f32::from_le_bytes(cells[row]).into())
            }
            // A word holds each of these as its eight bytes are.
            (Home::Column(offset), Type::Int | Type::Entity | Type::Vec2) => {
                let cells = columns.column_from(Column::<i64>::at(offset), 0).as_chunks().0;
                fill!(|row| i64::from_le_bytes(cells[row]).into())
            }
            _ => fill!(|row| Row { columns, row, globals: setting.globals }.word(place)),
        }
    }
}
