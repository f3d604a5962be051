//! Which agent has each row of a table.
//!
//! Rows are always in the order of their agents' indices, so the order of calls never depends on how
//! agents came and went. An agent that leaves makes a hole, which keeps its index and can be filled again.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use super::columns::Columns;
use super::mask::{WINDOW, WINDOW_WORDS};
use super::prefetch::prefetch;
use super::queues::SpareQueues;
use super::schema::{Bit, Schema, header};
use super::wide_mask::Words;
use crate::model::Entity;

/// A little over a window, or every column would start in the same set of the cache.
const MOST_CAPACITY: usize = WINDOW + 8;
/// Holes are closed once they outnumber the agents by this many.
const SLACK: usize = 8;
/// So many bytes of each row are fetched ahead.
const FETCHED: usize = 96;
const CACHE_LINE: usize = 64;

#[derive(Default)]
pub(crate) struct Rows {
    pub columns: Columns,
    /// By row: the agent's index in its window.
    pub indices: Vec<u16>,
    pub agents: usize,
}

impl Rows {
    /// Removes every row, and keeps the memory.
    pub fn start_over(&mut self, schema: &Arc<Schema>, spare: &mut SpareQueues) {
        let columns = &mut self.columns;
        spare.collect(&mut columns.values);
        columns.values.clear();
        columns.bits.clear();
        columns.entities.clear();
        columns.extras.iter_mut().for_each(|it| it.clear(spare));
        (columns.capacity, columns.words, columns.schema) = (0, 0, schema.clone());
        self.indices.clear();
        self.agents = 0;
    }

    /// Starts to fetch the bits and the first columns, which are the keys. It is for a table whose columns are too
    /// short for the processor to fetch ahead by itself.
    pub fn prefetch(&self) {
        let Columns { bytes, bits, capacity, schema, .. } = &self.columns;
        let first = header::ALL.len() * size_of::<u64>();
        let columns =
            &bytes[first * capacity..schema.initial.len().min(first + FETCHED) * capacity];
        bits.iter().step_by(CACHE_LINE / 8).for_each(|it| prefetch(it));
        columns.iter().step_by(CACHE_LINE).for_each(|it| prefetch(it));
    }

    pub fn is_live(&self, row: usize) -> bool {
        self.columns.bit(header::LIVE, row)
    }

    pub fn live(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.indices.len()).filter(|&row| self.is_live(row))
    }

    pub fn live_mask(&self) -> Words<WINDOW_WORDS> {
        self.mask_of(header::LIVE)
    }

    /// The live rows that have a bit.
    pub fn having(&self, bit: Bit) -> Words<WINDOW_WORDS> {
        self.mask_of(bit) & self.live_mask()
    }

    fn mask_of(&self, bit: Bit) -> Words<WINDOW_WORDS> {
        let (mut mask, words) = (Words([0; _]), self.indices.len().div_ceil(64));
        mask.0[..words].copy_from_slice(&self.columns.bits[bit.0 * self.columns.words..][..words]);
        mask
    }

    /// The first row whose index is at least this.
    pub fn first_from(&self, index: usize) -> usize {
        self.indices.partition_point(|&it| usize::from(it) < index)
    }

    /// Adds a new agent. It has the first of the rows that this gives, and the others have moved.
    pub fn add(&mut self, index: u16) -> Range<usize> {
        let count = self.indices.len();
        let mut row = if self.indices.last().is_none_or(|&last| last < index) {
            count
        } else {
            self.first_from(index.into())
        };
        if self.indices.get(row) != Some(&index) && row > 0 && !self.is_live(row - 1) {
            row -= 1;
        }
        let hole = (row..count).find(|&it| !self.is_live(it)).unwrap_or(count);
        if hole == count {
            if count == self.columns.capacity {
                self.columns.grow((count + count / 2 + 1).next_multiple_of(4).min(MOST_CAPACITY));
                self.indices.reserve_exact(self.columns.capacity - count);
            }
            self.indices.push(index);
        }
        self.shift(row..hole, row + 1);
        self.indices[row] = index;
        self.columns.reset(row, &self.columns.schema.whole());
        self.columns.set_entity(row, Entity::NONE);
        self.agents += 1;
        row..hole + 1
    }

    /// Removes an agent, and gives the rows whose agents have moved.
    pub fn remove(&mut self, row: usize, spare: &mut SpareQueues) -> Range<usize> {
        let columns = &mut self.columns;
        columns.set_bit(header::LIVE, row, false);
        for value in columns.values.iter_mut().skip(row).step_by(columns.capacity) {
            spare.release(value);
        }
        columns.extras.get_mut(row).into_iter().for_each(|it| it.clear(spare));
        self.agents -= 1;
        while self.indices.len().checked_sub(1).is_some_and(|last| !self.is_live(last)) {
            self.indices.pop();
        }
        if self.indices.len() > 2 * self.agents + SLACK { self.close_holes() } else { 0..0 }
    }

    fn close_holes(&mut self) -> Range<usize> {
        let (count, mut next, mut filled) = (self.indices.len(), 0, 0);
        while let Some(start) = (next..count).find(|&row| self.is_live(row)) {
            next = (start..count).find(|&row| !self.is_live(row)).unwrap_or(count);
            self.shift(start..next, filled);
            filled += next - start;
        }
        (filled..count).for_each(|row| self.columns.set_bit(header::LIVE, row, false));
        self.indices.truncate(filled);
        0..filled
    }

    fn shift(&mut self, rows: Range<usize>, to: usize) {
        if !rows.is_empty() && rows.start != to {
            self.indices.copy_within(rows.clone(), to);
            self.columns.move_rows(rows, to);
        }
    }
}
