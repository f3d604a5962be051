//! Rollback: copying a crowd's columns out and back.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use crate::error::Error;
use crate::layout::Layout;
use crate::model::{Name, Value};
use crate::nodes::Host;
use crate::nodes::{Check, value_named};
use crate::population::AgentId;
use crate::population::{Ids, Pace, Pacing, Population, Window};
use crate::shared::GlobalsRecord;
use crate::storage::RowsCopies;
use crate::storage::{Row, Rows, SpareQueues, WINDOW};

/// A copy of a crowd's state between two frames, for that crowd to go back to.
///
/// Make some with `default`, and use them again and again: once they have grown to the crowd's size,
/// neither [`Crowd::snapshot`](crate::Crowd::snapshot) nor [`Crowd::restore`](crate::Crowd::restore) allocates.
pub struct Snapshot<H: Host>(pub(crate) CrowdCopy, PhantomData<fn() -> H>);

/// A snapshot's tables, each with the first index of its window. A node can read them while the crowd is being ticked.
#[doc(hidden)]
pub struct Unpacked(Vec<(usize, Arc<Layout>, Rows)>);

impl fmt::Debug for Unpacked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Unpacked").finish_non_exhaustive()
    }
}

impl Unpacked {
    pub fn of<H: Host>(Snapshot(copy, _): &Snapshot<H>) -> Self {
        let firsts = copy
            .windows
            .iter()
            .enumerate()
            .flat_map(|(window, &(tables, _))| core::iter::repeat_n(window * WINDOW, tables));
        let (mut copies, mut spare) = (copy.rows.reader(), SpareQueues::default());
        let tables = firsts.zip(&copy.layouts).map(|(first, layout)| {
            let mut rows = Rows::default();
            rows.start_over(&layout.schema, &mut spare);
            copies.fill(&mut rows, &mut spare);
            (first, layout.clone(), rows)
        });
        Self(tables.collect())
    }

    /// As [`Check::key`], for any agent of the snapshot.
    pub fn key<H: Host>(&self, agent: AgentId, key: Name, cx: &Check<'_, '_, H>) -> Option<Value> {
        self.0.iter().find_map(|(first, layout, rows)| {
            let index = u16::try_from(agent.index().checked_sub(*first)?).ok()?;
            let row = rows.indices.binary_search(&index).ok().filter(|&row| rows.is_live(row))?;
            value_named(
                &layout.board,
                Row { columns: &rows.columns, row, globals: cx.globals() },
                key,
            )
        })
    }
}

impl<H: Host> Default for Snapshot<H> {
    fn default() -> Self {
        Self(CrowdCopy::default(), PhantomData)
    }
}

impl<H: Host> fmt::Debug for Snapshot<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").field("agents", &self.0.agent_ids.len()).finish_non_exhaustive()
    }
}

#[derive(Default)]
pub(crate) struct CrowdCopy {
    crowd: Option<Arc<()>>,
    /// The fingerprint of the registry's trees.
    trees: u64,
    seed: u64,
    next_serial: u64,
    pacing: Pacing,
    globals: GlobalsRecord,
    agent_ids: Ids,
    group_ids: Ids,
    group_roll: Vec<(u32, u32)>,
    /// By window: how many tables and paces it has.
    windows: Vec<(usize, usize)>,
    paces: Vec<Pace>,
    layouts: Vec<Arc<Layout>>,
    rows: RowsCopies,
}

impl Population {
    pub fn snapshot(&self, into: &mut CrowdCopy) -> Result<(), Error> {
        self.between_frames()?;
        (into.crowd, into.trees) = (Some(self.identity.clone()), self.stage.trees.fingerprint());
        (into.seed, into.next_serial, into.pacing) =
            (self.stage.seed, self.stage.next_serial, self.stage.pacing);
        self.stage.globals.record(&mut into.globals);
        into.agent_ids.copy_from(&self.ids);
        into.group_ids.copy_from(&self.groups.ids);
        let CrowdCopy { group_roll, windows, paces, layouts, rows, .. } = into;
        group_roll.clear();
        group_roll.extend(self.groups.roll());
        windows.clear();
        paces.clear();
        layouts.clear();
        rows.clear();
        for window in &self.windows {
            windows.push((window.tables.len(), window.paces.len()));
            paces.extend_from_slice(&window.paces);
            layouts.extend(window.tables.iter().map(|table| table.layout.clone()));
            window.tables.iter().for_each(|table| rows.push(&table.rows));
        }
        Ok(())
    }

    pub fn restore(&mut self, from: &CrowdCopy) -> Result<(), Error> {
        self.between_frames()?;
        if !from.crowd.as_ref().is_some_and(|it| Arc::ptr_eq(it, &self.identity)) {
            return Err(Error::ForeignSnapshot);
        }
        (self.stage.seed, self.stage.next_serial, self.stage.pacing) =
            (from.seed, from.next_serial, from.pacing);
        self.stage.globals.restore(&from.globals);
        self.ids.copy_from(&from.agent_ids);
        self.groups.ids.copy_from(&from.group_ids);
        self.groups.strike_all();
        from.group_roll.iter().for_each(|&(group, agent)| self.groups.enrol(group, agent));
        self.directory.forget();
        self.windows.iter_mut().for_each(Window::empty);
        self.cover_ids();
        let (mut layouts, mut paces, mut copies) =
            (from.layouts.iter(), from.paces.iter(), from.rows.reader());
        for (window, &(tables, paced)) in self.windows.iter_mut().zip(&from.windows) {
            window.paces.extend(paces.by_ref().take(paced));
            window.spans.resize(paced, 0);
            for layout in layouts.by_ref().take(tables) {
                let table = window.add_table(layout);
                copies.fill(&mut window.tables[table].rows, &mut window.scratch.spare_queues);
                window.readdress(table, 0..window.tables[table].rows.indices.len());
            }
        }
        if from.trees != self.stage.trees.fingerprint() {
            self.follow_variants(None);
        }
        if self.stage.layouts.any_retired() {
            self.prepare_moves();
        }
        Ok(())
    }
}
