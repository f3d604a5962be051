//! Turns the system parameters that leaves need into agents' contexts.

use std::cell::{Cell, RefCell};
use std::sync::{Mutex, PoisonError};

use bevy_ecs::prelude::*;
use bevy_ecs::system::DynSystemParam;
use bumpalo::Bump;
use bumpalo::collections::Vec as BumpVec;

use crate::columns::{Column, Place, Whose};
use crate::host::{BoundFunction, Context, Outbox, Seat};
use crate::leaves::Leaves;
use crate::system_params::Params;
use crate::table;
use crate::table::{Cells, Written};

/// Memory that is kept from one run of a system to the next, so that none allocates.
#[derive(Resource, Default)]
pub(crate) struct Storage {
    /// The lock only makes it `Sync`.
    scratch: Mutex<(Bump, Vec<RefCell<Outbox>>)>,
    /// All that the agents have sent, until it is delivered.
    pub outbox: Outbox,
}

/// All that leaves can reach of agents with consecutive indices. Threads get disjoint parts of it.
pub(crate) struct Loan<'a> {
    functions: &'a [&'a (dyn BoundFunction + 'a)],
    cells: &'a mut [RefCell<table::Cell<'a>>],
    written: &'a mut [Written],
    seats: &'a [Seat],
    first: usize,
    width: usize,
    /// One for each part that it can be split into.
    outboxes: &'a mut [RefCell<Outbox>],
}

/// Whom a loan is of.
pub(crate) struct Borrowers<'a> {
    pub whose: Whose,
    /// The first one's index.
    pub first: usize,
    pub seats: &'a [Seat],
    pub parts: usize,
}

impl Storage {
    /// `params` are those of [`Leaves::params`].
    pub fn lend(
        &mut self,
        leaves: &Leaves,
        params: DynSystemParam<'_, '_>,
        to: Borrowers<'_>,
        act: impl for<'a> FnOnce(Loan<'a>),
    ) {
        let (bump, outboxes) = self.scratch.get_mut().unwrap_or_else(PoisonError::into_inner);
        bump.reset();
        outboxes.resize_with(outboxes.len().max(to.parts), RefCell::default);
        let (bump, mut params, width) = (&*bump, Params(Some(params)), leaves.columns.len());
        let fetch = |(offset, (it, param)): (usize, (&Column, _))| {
            (it.fetch)(param, Place { whose: to.whose, offset, width }, bump)
        };
        let columns = BumpVec::from_iter_in(
            leaves.columns.iter().zip(&mut params).enumerate().filter_map(fetch),
            bump,
        )
        .into_bump_slice_mut();
        let functions = bump
            .alloc_slice_fill_iter(leaves.functions.iter().map(|it| it.bind(&mut params, bump)));

        let size = width * to.seats.len();
        let (mut cells, written) =
            (Cells::with_capacity_in(size, bump), bump.alloc_slice_fill_copy(size, Written::NO));
        columns.iter_mut().for_each(|column| column.lay_out(&mut cells));
        cells.extend((cells.len()..size).map(|_| RefCell::default()));
        let functions =
            bump.alloc_slice_fill_iter(functions.iter().map(|&it| it as &dyn BoundFunction));
        act(Loan {
            functions,
            cells: cells.into_bump_slice_mut(),
            written,
            seats: to.seats,
            first: to.first,
            width,
            outboxes: &mut outboxes[..to.parts],
        });
        columns.iter_mut().for_each(|column| column.mark(written));
        for Outbox { commands, finishes, problems } in outboxes.iter_mut().map(RefCell::get_mut) {
            self.outbox.commands.append(commands);
            self.outbox.finishes.append(finishes);
            self.outbox.problems.append(problems);
        }
    }
}

impl<'a> Loan<'a> {
    /// How many parts it can be split into.
    pub fn parts(&self) -> usize {
        self.outboxes.len()
    }

    /// Splits it after so many agents. Each side can be split into half as many parts.
    pub fn split_at(self, count: usize) -> [Self; 2] {
        let (cells, written) = (
            self.cells.split_at_mut(count * self.width),
            self.written.split_at_mut(count * self.width),
        );
        let (seats, outboxes) =
            (self.seats.split_at(count), self.outboxes.split_at_mut(self.outboxes.len() / 2));
        let Self { functions, first, width, .. } = self;
        [
            Self {
                functions,
                cells: cells.0,
                written: written.0,
                seats: seats.0,
                first,
                width,
                outboxes: outboxes.0,
            },
            Self {
                functions,
                cells: cells.1,
                written: written.1,
                seats: seats.1,
                first: first + count,
                width,
                outboxes: outboxes.1,
            },
        ]
    }

    /// The crowd points it at each agent in turn.
    pub fn into_context(self) -> Context<'a> {
        let Self { functions, cells, written, seats, first, width, outboxes } = self;
        Context {
            functions,
            outbox: &outboxes[0],
            cells,
            written: Cell::from_mut(written).as_slice_of_cells(),
            seats,
            first,
            width,
            row: 0,
        }
    }
}
