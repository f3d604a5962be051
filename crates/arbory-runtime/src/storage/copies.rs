//! Copies of many tables' rows. Each list holds the tables' own end to end, so that only totals make it grow.

use alloc::vec::Vec;

use super::columns::Columns;
use super::extras::{Extras, KeptKey, SparseCell};
use super::queues::{NO_QUEUE, SpareQueues, queue_in};
use super::rows::Rows;
use crate::model::{Entity, Value};

#[derive(Default)]
pub(crate) struct RowsCopies {
    tables: Vec<Lengths>,
    indices: Vec<u16>,
    bytes: Vec<u8>,
    bits: Vec<u64>,
    entities: Vec<Entity>,
    values: Vec<Value>,
    /// By row: how many sparse cells and kept keys it has.
    extras: Vec<(usize, usize)>,
    cells: Vec<SparseCell>,
    kept: Vec<KeptKey>,
    /// The events in queues, each with the count of values and cells before its own. A queue is never shared,
    /// or its agent's next event would have to copy it.
    queued: Vec<(usize, (u64, Value))>,
}

struct Lengths {
    agents: usize,
    capacity: usize,
    indices: usize,
    bytes: usize,
    bits: usize,
    entities: usize,
    values: usize,
    extras: usize,
}

impl RowsCopies {
    pub fn clear(&mut self) {
        let Self { tables, indices, bytes, bits, entities, values, extras, cells, kept, queued } =
            self;
        _ = (
            tables.clear(),
            indices.clear(),
            bytes.clear(),
            bits.clear(),
            entities.clear(),
            values.clear(),
            extras.clear(),
            cells.clear(),
            kept.clear(),
            queued.clear(),
        );
    }

    pub fn push(&mut self, Rows { columns, indices, agents }: &Rows) {
        let Columns { bytes, bits, entities, values, extras, capacity, .. } = columns;
        // The empty ones at the end are left over from earlier agents, so a copy's size would depend on those.
        let last = extras.iter().take(indices.len()).rposition(|it| it.size() > 0);
        let extras = &extras[..last.map_or(0, |it| it + 1)];
        self.tables.push(Lengths {
            agents: *agents,
            capacity: *capacity,
            indices: indices.len(),
            bytes: bytes.len(),
            bits: bits.len(),
            entities: entities.len(),
            values: values.len(),
            extras: extras.len(),
        });
        self.indices.extend_from_slice(indices);
        self.bytes.extend_from_slice(bytes);
        self.bits.extend_from_slice(bits);
        self.entities.extend_from_slice(entities);
        for value in values {
            let value = self.copy_of(value);
            self.values.push(value);
        }
        for Extras { cells, kept } in extras {
            self.extras.push((cells.len(), kept.len()));
            self.kept.extend_from_slice(kept);
            for cell in cells {
                let value = self.copy_of(&cell.value);
                self.cells.push(SparseCell { value, ..*cell });
            }
        }
    }

    fn copy_of(&mut self, value: &Value) -> Value {
        let Some(queue) = queue_in(value) else { return value.clone() };
        let position = self.values.len() + self.cells.len();
        self.queued.extend(queue.iter().map(|event| (position, event.clone())));
        NO_QUEUE
    }

    pub fn reader(&self) -> CopyReader<'_> {
        let Self { tables, indices, bytes, bits, entities, values, extras, cells, kept, queued } =
            self;
        CopyReader {
            tables,
            indices,
            bytes,
            bits,
            entities,
            values,
            extras,
            cells,
            kept,
            queued,
            position: 0,
        }
    }
}

/// What is left of the copies, as the tables are filled in the order in which they were copied.
pub(crate) struct CopyReader<'a> {
    tables: &'a [Lengths],
    indices: &'a [u16],
    bytes: &'a [u8],
    bits: &'a [u64],
    entities: &'a [Entity],
    values: &'a [Value],
    extras: &'a [(usize, usize)],
    cells: &'a [SparseCell],
    kept: &'a [KeptKey],
    queued: &'a [(usize, (u64, Value))],
    position: usize,
}

fn take<'a, T>(list: &mut &'a [T], count: usize) -> &'a [T] {
    list.split_off(..count).expect("a copy's lengths add up")
}

impl CopyReader<'_> {
    /// Fills the next table, which has just been started over.
    pub fn fill(&mut self, rows: &mut Rows, spare: &mut SpareQueues) {
        let (lengths, columns) = (&take(&mut self.tables, 1)[0], &mut rows.columns);
        (rows.agents, columns.capacity, columns.words) =
            (lengths.agents, lengths.capacity, lengths.capacity.div_ceil(64));
        rows.indices.extend_from_slice(take(&mut self.indices, lengths.indices));
        columns.bytes.clear();
        columns.bytes.extend_from_slice(take(&mut self.bytes, lengths.bytes));
        columns.bits.extend_from_slice(take(&mut self.bits, lengths.bits));
        columns.entities.extend_from_slice(take(&mut self.entities, lengths.entities));
        columns.values.extend_from_slice(take(&mut self.values, lengths.values));
        columns.values.iter_mut().for_each(|value| self.refill_queue(value, spare));
        for (row, &(cells, kept)) in take(&mut self.extras, lengths.extras).iter().enumerate() {
            let extras = columns.extras_mut(row);
            extras.kept.extend_from_slice(take(&mut self.kept, kept));
            extras.cells.extend_from_slice(take(&mut self.cells, cells));
            extras.cells.iter_mut().for_each(|cell| self.refill_queue(&mut cell.value, spare));
        }
    }

    fn refill_queue(&mut self, slot: &mut Value, spare: &mut SpareQueues) {
        let count =
            self.queued.iter().take_while(|(position, _)| *position == self.position).count();
        take(&mut self.queued, count).iter().for_each(|(_, event)| spare.push(slot, event.clone()));
        self.position += 1;
    }
}
