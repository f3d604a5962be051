//! Turns the system parameters that leaves need into agents' contexts.

use std::cell::RefCell;

use bevy_ecs::system::DynSystemParam;

use crate::columns::{Cell, Rows};
use crate::host::{Kit, Outbox};
use crate::leaves::{BoundFunction, Leaves};

/// The game's functions, with the resources and queries that they read in this run of a system.
pub(crate) struct Lender<'w> {
    functions: Vec<Box<dyn BoundFunction + 'w>>,
    pub columns: usize,
}

impl<'w> Lender<'w> {
    /// `params` are those of [`Leaves::params`]. Also fills `cells`, which must be empty.
    pub fn new(
        leaves: &'w Leaves,
        params: Vec<DynSystemParam<'w, 'w>>,
        rows: Rows,
        cells: &mut Vec<Cell<'w>>,
    ) -> Self {
        let (mut params, columns) = (params.into_iter(), leaves.columns.len());
        let count = if let Rows::All(count) = rows { count } else { 1 };
        cells.resize_with(count * columns, Cell::default);
        for (offset, (column, param)) in leaves.columns.iter().zip(&mut params).enumerate() {
            (column.gather)(param, rows, cells, (offset, columns));
        }
        Self {
            functions: leaves.functions.iter().map(|it| it.bind(&mut params)).collect(),
            columns,
        }
    }

    /// Lets `act` make contexts for the agents in these cells, and gives what they sent.
    pub fn lend<R>(
        &self,
        cells: &[Cell<'_>],
        act: impl for<'k> FnOnce(&'k Kit<'k>) -> R,
    ) -> (R, Outbox) {
        let outbox = RefCell::default();
        let kit = Kit { functions: &self.functions, cells: &cells, columns: self.columns, outbox };
        (act(&kit), kit.outbox.take())
    }
}
