//! An order that lasts for a run, as a rank for each child. The highest is first, and of equal ones the
//! first written.

use alloc::boxed::Box;
use core::cmp::Reverse;

use crate::code::Env;
use crate::linker::NodeLinker;
use crate::storage::{Allocator, Column, Columns};
use crate::walk::{LEFT_OUT, NO_CHILD, RunState};

pub(in crate::rules) struct Ranks(pub Box<[Column<i32>]>);

impl Ranks {
    /// `takes_new` says whether a child that a reload adds to a run is tried.
    pub fn link(it: &mut NodeLinker<'_, '_>, takes_new: bool) -> Self {
        let ranks = Self::for_one_tick(it);
        it.keep(RunState::Ranks(ranks.0.clone(), takes_new));
        ranks
    }

    pub fn for_one_tick(it: &mut NodeLinker<'_, '_>) -> Self {
        it.linker.needs.scores = it.linker.needs.scores.max(it.children.len());
        Self(it.for_each_child(Allocator::run_column))
    }

    pub fn after(&self, columns: &Columns, row: usize, child: u16) -> u16 {
        let place_of =
            |position: u16| (columns.get(self.0[usize::from(position)], row), Reverse(position));
        let current = place_of(child);
        let later = (0..self.0.len() as u16)
            .map(place_of)
            .filter(|&place| place < current && place.0 != LEFT_OUT);
        later.max().map_or(NO_CHILD, |(_, Reverse(position))| position)
    }

    /// Takes the children that have scores in the scratch space: highest first, NaN last, ties as written.
    pub fn sort_and_take(&self, env: &mut Env<'_>, next: Column<u16>, row: usize) {
        env.scratch.scores.sort_unstable_by(|(a, first), (b, second)| {
            b.partial_cmp(a).unwrap_or(a.is_nan().cmp(&b.is_nan())).then(first.cmp(second))
        });
        self.take(env, next, row);
    }

    /// Takes them in the order in which they are there.
    pub fn take(&self, env: &mut Env<'_>, next: Column<u16>, row: usize) {
        let scores = &mut env.scratch.scores;
        if scores.len() < self.0.len() {
            self.0.iter().for_each(|&column| env.columns.set(column, row, LEFT_OUT));
        }
        env.columns.set(next, row, scores.first().map_or(NO_CHILD, |&(_, position)| position));
        for (place, (_, position)) in (0..).zip(scores.drain(..)) {
            env.columns.set(self.0[usize::from(position)], row, -place);
        }
    }
}
