//! `UtilitySelector`: a `Selector` that tries its children by weight, highest first.

use alloc::boxed::Box;
use core::array::from_fn;

use super::ranked::{InRankedOrder, Order};
use super::ranks::Ranks;
use crate::code::{Env, Lanes, Number, Operand};
use crate::linker::NodeLinker;
use crate::model::{Status, Type, widen};
use crate::storage::{Column, Columns, LANES, each_row, is_dense, spread};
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

/// An int that is in the same order as the score. NaN is last, and the two zeroes are equal.
#[inline(always)]
fn rank_of(score: f32) -> i32 {
    let bits = (score + 0.0).to_bits() as i32;
    if score.is_nan() { LEFT_OUT + 1 } else { bits ^ (bits >> 31 & i32::MAX) }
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

    /// Ranks the children for the `wanted` ones of `L` rows.
    #[inline]
    fn rank<const L: usize>(
        &self,
        env: &mut Env<'_>,
        (nodes, node, next): (&[Node], &Node, Column<u16>),
        first: usize,
        wanted: u64,
    ) {
        let Some((weights, inertia)) = &self.numbers else { return };
        let inertia = inertia.fill::<L>(&Lanes { first: env.row(first), wanted });
        let (mut best, mut leaders, is_wanted) = ([LEFT_OUT; L], [0_i32; L], spread::<L>(wanted));
        for (position, ((&child, weight), &column)) in
            (0..).zip(node.children.iter().zip(weights).zip(&self.ranks.0))
        {
            let weight = weight.fill::<L>(&Lanes { first: env.row(first), wanted });
            let runs = spread::<L>(env.columns.word_from(nodes[usize::from(child)].running, first));
            let ranks: [i32; L] = from_fn(|lane| {
                rank_of(weight[lane] + f32::from_bits(inertia[lane].to_bits() & runs[lane] as u32))
            });
            env.columns.blend(column, first, &is_wanted, |lane| ranks[lane]);
            for lane in 0..L {
                leaders[lane] = if ranks[lane] > best[lane] { position } else { leaders[lane] };
                best[lane] = best[lane].max(ranks[lane]);
            }
        }
        env.columns.blend(next, first, &is_wanted, |lane| leaders[lane] as u16);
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
        let subject = (walk.nodes, node, next);
        for (first, &word) in (walk.origin..).step_by(LANES).zip(agents.to_words().as_ref()) {
            match !M::IS_SINGLE && is_dense(word, 8) {
                true => self.rank::<LANES>(&mut walk.env, subject, first, word),
                false => {
                    each_row(&[word], first, |row| self.rank::<1>(&mut walk.env, subject, row, 1))
                }
            }
        }
    }

    fn after(&self, columns: &Columns, row: usize, child: u16) -> u16 {
        self.ranks.after(columns, row, child)
    }
}
