//! `FlipSelector`: a `Selector` that moves a child that succeeds to the end.

use alloc::boxed::Box;

use super::ranked::{InRankedOrder, Order};
use crate::linker::NodeLinker;
use crate::model::Status;
use crate::storage::{Allocator, Cell, Column, Columns};
use crate::walk::{Agents, Memory, NO_CHILD, Node, Walk};

/// As [`Memory::Order`] has it.
pub(crate) struct Remembered(Box<[Cell<u16>]>);

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> InRankedOrder<Remembered> {
    InRankedOrder::link(it, Status::Success, |it| {
        let cells = it.for_each_child(Allocator::cell);
        it.remember(Memory::Order(cells.clone()));
        Remembered(cells)
    })
}

impl Remembered {
    fn place_of(&self, columns: &Columns, row: usize, child: u16) -> u16 {
        columns.cell(self.0[usize::from(child)], row) ^ child
    }

    fn child_at(&self, columns: &Columns, row: usize, place: u16) -> u16 {
        (0..self.0.len() as u16)
            .find(|&child| self.place_of(columns, row, child) == place)
            .unwrap_or(NO_CHILD)
    }
}

impl Order for Remembered {
    fn arrange<M: Agents>(&self, walk: &mut Walk<'_, M>, _: &Node, next: Column<u16>, agents: M) {
        walk.each(agents, |Walk { env, .. }, row| {
            env.columns.set(next, row, self.child_at(env.columns, row, 0))
        });
    }

    fn after(&self, columns: &Columns, row: usize, child: u16) -> u16 {
        self.child_at(columns, row, self.place_of(columns, row, child) + 1)
    }

    fn stopped_by<M: Agents>(&self, walk: &mut Walk<'_, M>, winner: u16, agents: M) {
        walk.each(agents, |Walk { env, .. }, row| {
            let vacated = self.place_of(env.columns, row, winner);
            for (child, &cell) in (0..).zip(&self.0) {
                let place = self.place_of(env.columns, row, child);
                let place = if child == winner {
                    self.0.len() as u16 - 1
                } else {
                    place - u16::from(place > vacated)
                };
                env.columns.set_cell(cell, row, place ^ child);
            }
        });
    }
}
