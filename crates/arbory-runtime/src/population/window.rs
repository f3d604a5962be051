//! A run of consecutive indices with all that their agents change, so that a thread can have it to itself.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use super::pace::{Arrears, Pace, Pacing};
use super::stage::Stage;
use crate::code::Scratch;
use crate::error::Error;
use crate::facts::Facts;
use crate::layout::Layout;
use crate::messages::Recipient;
use crate::migration::Migration;
use crate::model::{Change, Nanos};
use crate::shared::Globals;
use crate::storage::{Columns, Extras, KeptKey, Row, Rows, WINDOW};

/// A table that has gone leaves its memory for the next, if it had no more rows than this.
const SMALL: usize = 64;
/// So many are kept. A crowd that is rolled back keeps those of any size, and all that a restore frees.
const MOST_SPARE: usize = 16;

/// One window's agents of one layout.
pub(crate) struct Table {
    pub layout: Arc<Layout>,
    pub rows: Rows,
}

#[derive(Clone, Copy, PartialEq)]
struct Address {
    table: u16,
    row: u16,
}

const VACANT: Address = Address { table: u16::MAX, row: 0 };

#[derive(Default)]
pub(crate) struct Window {
    /// The index that it starts at. Other indices here count from that.
    pub first: usize,
    pub tables: Vec<Table>,
    /// The tables' positions in the order of their layouts' fingerprints, which is the same after a load.
    pub order: Vec<u16>,
    /// By index.
    addresses: Vec<Address>,
    /// By index, or none while every agent is ticked in every frame.
    pub paces: Vec<Pace>,
    /// With the paces: the time that each agent's tick covers.
    pub spans: Vec<Nanos>,
    pub scratch: Scratch,
    /// Changes that nodes asked for. They need new layouts, so they wait until no thread is ticking.
    pub moves: Vec<(u16, Result<Change, Error>)>,
    /// The memory of tables that have gone, each with the number of its layout.
    spare: Vec<(u64, Rows)>,
    is_rolled_back: bool,
    facts: Facts,
}

#[inline]
pub(crate) fn window_and_index(index: u32) -> (usize, u16) {
    (index as usize / WINDOW, (index as usize % WINDOW) as u16)
}

impl Window {
    pub fn keep_vitals(&mut self, stage: &Stage) {
        self.scratch.vitals = stage.tracing.keeps_vitals.then(Box::default);
    }

    /// How many indices it covers.
    #[inline]
    pub fn width(&self) -> usize {
        self.addresses.len()
    }

    /// Adds vacant indices, up to this many, and gives whether there were fewer.
    pub fn widen(&mut self, width: usize, pacing: &Pacing) -> bool {
        let is_wider = width > self.width();
        self.addresses.resize(self.width().max(width), VACANT);
        if !self.paces.is_empty() {
            self.keep_paces(pacing);
        }
        is_wider
    }

    pub fn keep_paces(&mut self, pacing: &Pacing) {
        self.paces.resize(self.width(), pacing.pace(Arrears::default()));
        self.spans.resize(self.width(), 0);
    }

    pub fn arrears(&self, index: u16, pacing: &Pacing) -> Arrears {
        self.paces
            .get(usize::from(index))
            .map_or_else(Arrears::default, |pace| pace.arrears(pacing))
    }

    pub fn set_arrears(&mut self, index: u16, arrears: Arrears, pacing: &Pacing) {
        if arrears != Arrears::default() {
            self.keep_paces(pacing);
        }
        if let Some(pace) = self.paces.get_mut(usize::from(index)) {
            *pace = pacing.pace(arrears);
        }
    }

    #[inline]
    pub fn is_taken(&self, index: usize) -> bool {
        self.addresses.get(index).is_some_and(|it| *it != VACANT)
    }

    /// An agent's table and row.
    #[inline]
    pub fn locate(&self, index: u16) -> (usize, usize) {
        let Address { table, row } = self.addresses[usize::from(index)];
        (table.into(), row.into())
    }

    pub fn layout(&self, index: u16) -> &Arc<Layout> {
        &self.tables[self.locate(index).0].layout
    }

    #[inline]
    pub fn agent<'a>(&'a self, index: u16, globals: &'a Globals) -> (&'a Layout, Row<'a>) {
        let (table, row) = self.locate(index);
        let Table { layout, rows } = &self.tables[table];
        (layout, Row { columns: &rows.columns, row, globals })
    }

    #[inline]
    pub fn agent_mut(&mut self, index: u16) -> (&Layout, &mut Columns, usize) {
        let (table, row) = self.locate(index);
        let Table { layout, rows } = &mut self.tables[table];
        (layout, &mut rows.columns, row)
    }

    /// The table of the agent at one of the crowd's indices, and what gives the row of any other that is in it.
    #[inline]
    pub fn table_of(
        &mut self,
        index: usize,
    ) -> (&Layout, &mut Columns, impl Fn(usize) -> Option<usize>) {
        let (first, addresses) = (self.first, &self.addresses[..]);
        let table = addresses[index - first].table;
        let Table { layout, rows } = &mut self.tables[usize::from(table)];
        (layout, &mut rows.columns, move |index| {
            addresses
                .get(index.wrapping_sub(first))
                .filter(|it| it.table == table)
                .map(|it| it.row.into())
        })
    }

    pub fn recipient<'a>(
        &'a mut self,
        index: u16,
        globals: &'a Globals,
    ) -> (&'a Layout, Recipient<'a>) {
        let (table, row) = self.locate(index);
        let Table { layout, rows } = &mut self.tables[table];
        (
            layout,
            Recipient {
                columns: &mut rows.columns,
                row,
                globals,
                spare: &mut self.scratch.spare_queues,
            },
        )
    }

    /// The keys that an agent has from its earlier trees.
    pub fn kept(&self, index: u16) -> &[KeptKey] {
        let (table, row) = self.locate(index);
        &self.tables[table].rows.columns.extras(row).kept
    }

    /// Gives a new agent a row in a layout's initial state.
    pub fn admit(
        &mut self,
        index: u16,
        layout: &Arc<Layout>,
        arrears: Arrears,
        stage: &Stage,
    ) -> (&mut Columns, usize) {
        self.occupy(index, layout);
        self.set_arrears(index, arrears, &stage.pacing);
        stage.fit(&mut self.scratch);
        let (_, columns, row) = self.agent_mut(index);
        (columns, row)
    }

    /// Any row that the agent had stays behind.
    fn occupy(&mut self, index: u16, layout: &Arc<Layout>) {
        let known = self.tables.iter().position(|table| Arc::ptr_eq(&table.layout, layout));
        let table = known.unwrap_or_else(|| self.add_table(layout));
        let moved = self.tables[table].rows.add(index);
        self.readdress(table, moved);
    }

    pub fn readdress(&mut self, table: usize, moved: Range<usize>) {
        let rows = &self.tables[table].rows;
        for row in moved.filter(|&row| rows.is_live(row)) {
            self.addresses[usize::from(rows.indices[row])] =
                Address { table: table as u16, row: row as u16 };
        }
    }

    pub fn add_table(&mut self, layout: &Arc<Layout>) -> usize {
        let own = self.spare.iter().position(|(number, _)| *number == layout.number);
        // A crowd that is rolled back will soon want each for its own layout again.
        let any =
            (self.spare.len() > if self.is_rolled_back { MOST_SPARE } else { 0 }).then_some(0);
        let mut rows =
            own.or(any).map(|position| self.spare.remove(position).1).unwrap_or_default();
        rows.start_over(&layout.schema, &mut self.scratch.spare_queues);
        let place = self.order.partition_point(|&it| {
            self.tables[usize::from(it)].layout.fingerprint <= layout.fingerprint
        });
        self.order.insert(place, self.tables.len() as u16);
        self.tables.push(Table { layout: layout.clone(), rows });
        self.tables.len() - 1
    }

    /// Removes every agent and index, and keeps the memory.
    pub fn empty(&mut self) {
        self.is_rolled_back = true;
        self.addresses.clear();
        self.order.clear();
        self.paces.clear();
        self.spans.clear();
        for Table { layout, mut rows } in self.tables.drain(..) {
            rows.start_over(&layout.schema, &mut self.scratch.spare_queues);
            self.spare.push((layout.number, rows));
        }
    }

    pub fn vacate(&mut self, index: u16) {
        let address = self.locate(index);
        self.addresses[usize::from(index)] = VACANT;
        self.remove_row(address);
    }

    fn remove_row(&mut self, (table, row): (usize, usize)) {
        let moved = self.tables[table].rows.remove(row, &mut self.scratch.spare_queues);
        self.readdress(table, moved);
        // An empty table would keep an old program alive.
        if self.tables[table].rows.agents == 0 {
            let (Table { layout, rows }, last) =
                (self.tables.swap_remove(table), self.tables.len());
            if self.is_rolled_back
                || (rows.columns.capacity <= SMALL && self.spare.len() < MOST_SPARE)
            {
                self.spare.push((layout.number, rows));
            }
            self.order.retain(|&it| usize::from(it) != table);
            if table < last {
                self.order
                    .iter_mut()
                    .filter(|it| usize::from(**it) == last)
                    .for_each(|it| *it = table as u16);
                self.readdress(table, 0..self.tables[table].rows.indices.len());
            }
        }
    }

    /// Moves an agent to another layout, once the runs that it leaves behind have been aborted.
    pub fn relocate(&mut self, stage: &Stage, index: u16, migration: &Migration) {
        self.change_row(&stage.globals, index, migration);
        let (layout, columns, row) = self.agent_mut(index);
        for &variant in &migration.variants {
            // It may have been started as a variant of that one.
            let program = layout.program(stage.trees.base_of(variant));
            if program.is_some_and(|it| it.variant(columns, row).is_none()) {
                stage.start_as(&[variant], layout, columns, row);
            }
        }
        stage.start_as(migration.started.as_slice(), layout, columns, row);
    }

    fn change_row(&mut self, globals: &Globals, index: u16, migration: &Migration) {
        let old @ (old_table, old_row) = self.locate(index);
        if Arc::ptr_eq(&self.tables[old_table].layout, &migration.to) {
            return;
        }
        self.occupy(index, &migration.to);
        let (new_table, row) = self.locate(index);
        let [was, is] =
            self.tables.get_disjoint_mut([old_table, new_table]).expect("the layouts differ");
        // A restore will want the old row's memory again.
        let take = |it: &mut Extras| {
            if self.is_rolled_back { it.kept.clone() } else { core::mem::take(&mut it.kept) }
        };
        let kept = was.rows.columns.extras.get_mut(old_row).map(take).unwrap_or_default();
        let from = Row { columns: &was.rows.columns, row: old_row, globals };
        let to = Recipient {
            columns: &mut is.rows.columns,
            row,
            globals,
            spare: &mut self.scratch.spare_queues,
        };
        migration.transfer((&was.layout, from), kept, to, &mut self.facts);
        self.remove_row(old);
    }
}
