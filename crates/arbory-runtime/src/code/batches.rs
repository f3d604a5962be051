//! Evaluating an expression for many agents at once, an instruction at a time.
//!
//! Each agent has a *lane*: a short stack of its own. The lanes lie at the bottom of the scratch stack, so that one
//! of the game's functions finds its arguments in the same way as when it is called for one agent.

use super::env::{Env, Game};
use super::operand::{Instruction, Operand};
use super::{arithmetic, functions};
use crate::blob::Op;
use crate::model::Type;
use crate::storage::{Column, Home, Listed, Place, Row, Word, bits_of};

/// The most values that a lane holds.
pub(crate) const LANE: usize = 8;
const BATCH: usize = 64;
/// The room that the lanes take on the stack.
pub(super) const LANES_ROOM: usize = LANE * BATCH;

type Lane = [Word; LANE];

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
            Instruction::Call(_, arguments) => arguments,
            _ => return false,
        };
        depth = depth + 1 - taken;
        depth <= LANE
    })
}

/// Replaces the two values from `at` on by one. The second may be a constant that is not in the lanes.
#[inline(always)]
fn combine(
    lanes: &mut [Lane],
    (at, second): (usize, Option<Word>),
    apply: impl Fn(Word, Word) -> Word,
) {
    let (at, next) = (at % LANE, (at + 1) % LANE);
    match second {
        Some(second) => lanes.iter_mut().for_each(|lane| lane[at] = apply(lane[at], second)),
        None => lanes.iter_mut().for_each(|lane| lane[at] = apply(lane[at], lane[next])),
    }
}

fn binary(lanes: &mut [Lane], at: (usize, Option<Word>), op: Op, ty: Type) {
    // The commonest get loops of their own.
    macro_rules! loops {
        ($($ty:ident: $($op:ident)+;)+) => {
            match (ty, op) {
                $($((Type::$ty, Op::$op) => {
                    combine(lanes, at, |a, b| arithmetic::binary(Op::$op, Type::$ty, a, b))
                })+)+
                _ => combine(lanes, at, |a, b| arithmetic::any_binary(op, ty, a, b)),
            }
        };
    }
    loops! {
        Float: Add Subtract Multiply Divide Less LessOrEqual Greater GreaterOrEqual;
        Vec2: Add Subtract Distance;
        Vec3: Add Subtract Distance;
    }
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
            self.run_batch(game, start, Listed { rows, indices });
            for (lane, &row) in rows.iter().enumerate() {
                take(self, row.into(), self.scratch.stack[lane * LANE]);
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
            self.run_batch(game, start, Listed { rows, indices });
            let lanes = self.scratch.stack.as_chunks::<LANE>().0[..rows.len()].iter();
            let passed = lanes.rfold(0, |bits, lane| bits << 1 | u64::from(lane[0].bool()));
            bits_of(passed).for_each(|lane| pass(rows[lane].into()));
        }
    }

    /// Leaves each agent's result at the bottom of its lane.
    #[inline(never)]
    fn run_batch(&mut self, game: &mut dyn Game, start: usize, agents: Listed<'_>) {
        let (mut depth, mut code) = (0, self.setting.code.instructions[start..].iter());
        while let Some(instruction) = code.next() {
            let lanes = &mut self.scratch.stack.as_chunks_mut().0[..agents.rows.len()];
            let top = (depth + LANE - 1) % LANE;
            let taken = match *instruction {
                Instruction::Constant(word)
                    if let [Instruction::Binary(op, ty), ..] = *code.as_slice() =>
                {
                    code.next();
                    binary(lanes, (top, Some(word)), op, ty);
                    1
                }
                Instruction::Constant(word) => {
                    lanes.iter_mut().for_each(|lane: &mut Lane| lane[depth % LANE] = word);
                    0
                }
                Instruction::Key(place) => {
                    self.load(place, depth % LANE, agents.rows);
                    0
                }
                Instruction::ToFloat => {
                    lanes.iter_mut().for_each(|it| it[top] = (it[top].int() as f32).into());
                    1
                }
                Instruction::Unary(op, ty) => {
                    lanes.iter_mut().for_each(|it| it[top] = arithmetic::unary(op, ty, it[top]));
                    1
                }
                Instruction::Binary(op, ty) => {
                    binary(lanes, (depth - 2, None), op, ty);
                    2
                }
                Instruction::Scale(ty) => {
                    combine(lanes, (depth - 2, None), |by, vector| {
                        arithmetic::scale(ty, vector, by)
                    });
                    2
                }
                Instruction::Function(op, ty) => {
                    let first = depth - op.arity();
                    for lane in lanes {
                        lane[first] = functions::apply(op, ty, &lane[first..depth]);
                    }
                    op.arity()
                }
                Instruction::Call(ref site, arguments) => {
                    let first = depth - arguments;
                    if site.shape.is_stand_in
                        || !game.evaluate(self.reborrow(), site, agents, first)
                    {
                        let lanes = self.scratch.stack.as_chunks_mut().0.iter_mut();
                        lanes.for_each(|lane: &mut Lane| lane[first] = Word::default());
                    }
                    arguments
                }
                _ => return,
            };
            depth = depth + 1 - taken;
        }
    }

    fn load(&mut self, place: Place, at: usize, rows: &[u16]) {
        let Self { columns, scratch, setting } = self;
        let lanes = scratch.stack.as_chunks_mut::<LANE>().0;
        macro_rules! fill {
            (|$row:ident| $word:expr) => {
                for (lane, $row) in lanes.iter_mut().zip(rows.iter().map(|&it| usize::from(it))) {
                    lane[at % LANE] = $word;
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
