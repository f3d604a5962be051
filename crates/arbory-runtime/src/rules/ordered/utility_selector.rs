//! `UtilitySelector`: a `Selector` that tries its children by weight, highest first.

use alloc::boxed::Box;

use wide::bytemuck::cast;
use wide::{f32x4, i32x4};

use super::ranked::{InRankedOrder, Order};
use super::ranks::Ranks;
use crate::code::{Env, Lanes, Number, Operand, PICKED};
use crate::linker::NodeLinker;
use crate::model::{Status, Type, widen};
use crate::storage::{Column, Columns, LANES, spread};
use crate::walk::{Agents, LEFT_OUT, Node, ParameterNumber, Walk};

pub(crate) struct ByWeight {
    ranks: Ranks,
    weights: Box<[Operand]>,
    inertia: Operand,
    numbers: Option<Numbers>,
}

/// The weights and the inertia as columns, if they all can be.
type Numbers = (Box<[Number<f32>]>, Number<f32>);

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> InRankedOrder<ByWeight> {
    InRankedOrder::link(it, Status::Success, |it| {
        let (inertia, weights) =
            (it.latched(ParameterNumber::Own, "inertia", Type::Float), it.weights());
        let numbers: Option<_> = weights.iter().map(|&weight| it.linker.number(weight)).collect();
        ByWeight {
            ranks: Ranks::link(it, true),
            weights,
            inertia,
            numbers: numbers.zip(it.linker.number(inertia)),
        }
    })
}

/// Ints that are in the same order as the scores. NaN is last, and the two zeroes are equal.
#[inline(always)]
fn ranks_of(scores: f32x4) -> i32x4 {
    let bits: i32x4 = cast(scores + f32x4::ZERO);
    let is_nan: i32x4 = cast(scores.is_nan());
    is_nan.select(i32x4::splat(LEFT_OUT + 1), bits ^ (bits >> 31 & i32x4::splat(i32::MAX)))
}

/// Four lanes from one on. A lone lane is repeated.
#[inline(always)]
fn four<T: Copy, const L: usize>(lanes: &[T; L], first: usize) -> [T; 4] {
    [lanes[first], lanes[(first + 1) % L], lanes[(first + 2) % L], lanes[(first + 3) % L]]
}

#[inline(always)]
fn set_four<const L: usize>(lanes: &mut [i32; L], first: usize, four: i32x4) {
    lanes[first..first + L.min(4)].copy_from_slice(&four.as_array()[..L.min(4)]);
}

impl ByWeight {
    fn score<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, row: usize) {
        let inertia = walk.env.read(walk.game, &self.inertia, row).float();
        for (child, weight) in walk.children(node).zip(&self.weights) {
            let weight = walk.read(child, ("weight", Type::Float), weight, row);
            let score = match (walk.env.columns.bit(child.running, row), weight.is_wide()) {
                (false, _) => weight.number(),
                (true, false) => (weight.float() + inertia).into(),
                (true, true) => weight.number() + widen(inertia),
            };
            walk.env.scratch.scores.push((score, child.ordinal));
        }
    }

    /// Ranks the children for the `wanted` rows of the word that starts at `first`, or else for those `picked`.
    #[inline(never)]
    fn rank<const L: usize>(
        &self,
        env: &mut Env<'_>,
        next: Column<u16>,
        (first, wanted): (usize, u64),
        picked: &[u16],
    ) {
        let Some((weights, inertia)) = &self.numbers else { return };
        let (picked, is_wanted) =
            if L == LANES { (picked, spread(wanted)) } else { (&picked[..L], [0; L]) };
        let lanes = Lanes::at(env.row(first), wanted, picked);
        let (inertia, running) = (inertia.fill::<L>(&lanes), lanes.read::<_, L>(next));
        let (mut ranks, mut best, mut leaders) = ([0; L], [LEFT_OUT; L], [0; L]);
        for (position, (weight, &column)) in (0..).zip(weights.iter().zip(&self.ranks.0)) {
            let (weight, position) = (
                weight.fill::<L>(&Lanes::at(env.row(first), wanted, picked)),
                i32x4::splat(position),
            );
            for lane in (0..L).step_by(4) {
                let runs = i32x4::from(four(&running, lane).map(i32::from)).simd_eq(position);
                let rank = ranks_of(
                    f32x4::from(four(&weight, lane))
                        + (f32x4::from(four(&inertia, lane)) & cast::<_, f32x4>(runs)),
                );
                let (so_far, leader) =
                    (i32x4::from(four(&best, lane)), i32x4::from(four(&leaders, lane)));
                let leads = rank.simd_gt(so_far);
                set_four(&mut ranks, lane, rank);
                set_four(&mut best, lane, leads.select(rank, so_far));
                set_four(&mut leaders, lane, leads.select(position, leader));
            }
            match L {
                LANES => env.columns.blend(column, first, &is_wanted, |lane| ranks[lane]),
                _ => env.columns.scatter(column, picked, |lane| ranks[lane]),
            }
        }
        match L {
            LANES => env.columns.blend(next, first, &is_wanted, |lane| leaders[lane] as u16),
            _ => env.columns.scatter(next, picked, |lane| leaders[lane] as u16),
        }
    }
}

impl Order for ByWeight {
    fn arrange<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        node: &Node,
        next: Column<u16>,
        agents: M,
    ) {
        if M::IS_OBSERVED || self.numbers.is_none() {
            return walk.each(agents, |walk, row| {
                self.score(walk, node, row);
                self.ranks.sort_and_take(&mut walk.env, next, row);
            });
        }

        if agents.is_dense(32) {
            for (first, &word) in (walk.origin..).step_by(LANES).zip(agents.words().as_ref()) {
                if word != 0 {
                    self.rank::<LANES>(&mut walk.env, next, (first, word), &[]);
                }
            }
        } else {
            Lanes::pick(walk.lists.rows(&agents, walk.origin), |rows| match rows.len() {
                1 => self.rank::<1>(&mut walk.env, next, (0, 1), rows),
                _ => self.rank::<PICKED>(&mut walk.env, next, (0, u64::MAX), rows),
            });
        }
    }

    fn after(&self, columns: &Columns, row: usize, child: u16) -> u16 {
        self.ranks.after(columns, row, child)
    }
}
