//! An order that is shuffled once a run.

use super::ranked::Order;
use super::ranks::Ranks;
use crate::linker::NodeLinker;
use crate::storage::{Column, Columns};
use crate::walk::{Agents, Node, Walk};

pub(crate) struct Shuffle(Ranks);

impl Shuffle {
    pub(super) fn link(it: &mut NodeLinker<'_, '_>) -> Self {
        Self(Ranks::link(it, true))
    }
}

impl Order for Shuffle {
    fn arrange<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        node: &Node,
        next: Column<u16>,
        agents: M,
    ) {
        walk.each(agents, |Walk { env, .. }, row| {
            env.scratch
                .scores
                .extend((0..node.children.len() as u16).map(|position| (0.0, position)));
            for last in (1..node.children.len()).rev() {
                env.scratch
                    .scores
                    .swap(last, env.columns.draw(row, |random| random.below(last + 1)));
            }
            self.0.take(env, next, row);
        });
    }

    fn after(&self, columns: &Columns, row: usize, child: u16) -> u16 {
        self.0.after(columns, row, child)
    }
}
