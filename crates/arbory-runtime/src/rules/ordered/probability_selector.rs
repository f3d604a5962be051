//! `ProbabilitySelector`: a `Selector` whose order is drawn once a run, by weight.

use alloc::boxed::Box;

use super::ranked::{InRankedOrder, Order};
use super::ranks::Ranks;
use crate::code::Operand;
use crate::linker::NodeLinker;
use crate::model::{Random, Status, Type};
use crate::storage::{Column, Columns};
use crate::walk::{Agents, Node, Walk};

pub(crate) struct ByLot {
    ranks: Ranks,
    weights: Box<[Operand]>,
    fail_chance: Operand,
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> InRankedOrder<ByLot> {
    InRankedOrder::link(it, Status::Success, |it| ByLot {
        ranks: Ranks::link(it, false),
        weights: it.weights(),
        fail_chance: it.value("fail_chance", Type::Float),
    })
}

impl ByLot {
    /// Sorting by `ln(u) / weight` draws without replacement (Efraimidis and Spirakis).
    fn score<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, row: usize) {
        let fail_chance = walk.env.read(walk.game, &self.fail_chance, row).float();
        if fail_chance > 0.0 && walk.env.columns.draw(row, Random::unit) < fail_chance {
            return;
        }
        for (child, weight) in walk.children(node).zip(&self.weights) {
            let weight = walk.read(child, ("weight", Type::Float), weight, row).number();
            if weight > 0.0 {
                let score =
                    libm::log(1.0 - f64::from(walk.env.columns.draw(row, Random::unit))) / weight;
                walk.env.scratch.scores.push((score, child.ordinal));
            }
        }
    }
}

impl Order for ByLot {
    fn arrange<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        node: &Node,
        next: Column<u16>,
        agents: M,
    ) {
        walk.each(agents, |walk, row| {
            self.score(walk, node, row);
            self.ranks.sort_and_take(&mut walk.env, next, row);
        });
    }

    fn after(&self, columns: &Columns, row: usize, child: u16) -> u16 {
        self.ranks.after(columns, row, child)
    }
}
