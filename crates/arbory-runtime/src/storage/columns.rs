//! The state of one table's agents.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use super::extras::Extras;
use super::lanes::LANES;
use super::lanes::bits_of;
use super::mask::{Mask, WINDOW_WORDS};
use super::queues::NO_QUEUE;
use super::schema::{Bit, Cell, Column, Region, SERIALS, Schema, header};
use super::single_mask::{One, Single};
use crate::model::{Entity, Nanos, Random, Record, Value, Vec3};

/// Each list holds its columns one after another, each with room for `capacity` rows.
///
/// `bytes` and `bits` end in padding, so that a whole word of rows can always be read. What that reads
/// past a column's end is masked out.
#[derive(Default)]
pub(crate) struct Columns {
    pub bytes: Vec<u8>,
    pub bits: Vec<u64>,
    pub values: Vec<Value>,
    /// By row, as far as the last that has had any.
    pub extras: Vec<Extras>,
    /// By row, as far as there was room when one was last given. Many games give their agents none.
    pub entities: Vec<Entity>,
    pub capacity: usize,
    /// The length of a column of bits.
    pub words: usize,
    pub schema: Arc<Schema>,
}

impl Columns {
    /// The casts lose nothing. They show the compiler that no sum overflows, which saves it a check.
    #[inline(always)]
    pub fn start(&self, offset: usize, width: usize, row: usize) -> usize {
        offset as u32 as usize * usize::from(self.capacity as u16) + usize::from(row as u16) * width
    }

    #[inline(always)]
    pub fn cell_bytes(&self, offset: usize, width: usize, row: usize) -> &[u8] {
        let start = self.start(offset, width, row);
        &self.bytes[start..start + width]
    }

    #[inline(always)]
    pub fn cell_bytes_mut(&mut self, offset: usize, width: usize, row: usize) -> &mut [u8] {
        let start = self.start(offset, width, row);
        &mut self.bytes[start..start + width]
    }

    #[inline(always)]
    pub fn get<T: Record>(&self, column: Column<T>, row: usize) -> T {
        T::read(self.cell_bytes(column.0, T::SIZE, row))
    }

    #[inline(always)]
    pub fn set<T: Record>(&mut self, column: Column<T>, row: usize, value: T) {
        value.write(self.cell_bytes_mut(column.0, T::SIZE, row));
    }

    /// A column's bytes from a row on, and all that follow them.
    #[inline(always)]
    pub fn column_from<T: Record>(&self, column: Column<T>, row: usize) -> &[u8] {
        &self.bytes[self.start(column.0, T::SIZE, row)..]
    }

    /// Writes some rows, by lane.
    #[inline(always)]
    pub fn scatter<T: Record>(
        &mut self,
        column: Column<T>,
        rows: &[u16],
        value: impl Fn(usize) -> T,
    ) {
        let start = self.start(column.0, T::SIZE, 0);
        let bytes = &mut self.bytes[start..];
        for (lane, row) in rows.iter().map(|&row| usize::from(row)).enumerate() {
            value(lane).write(&mut bytes[row * T::SIZE..(row + 1) * T::SIZE]);
        }
    }

    /// Reads `L` rows from `first` on, by lane.
    #[inline(always)]
    pub fn lanes<T: Record, const L: usize>(
        &self,
        column: Column<T>,
        first: usize,
    ) -> impl Fn(usize) -> T + Copy {
        let start = self.start(column.0, T::SIZE, first);
        let bytes = &self.bytes[start..start + L * T::SIZE];
        move |lane| T::read(&bytes[lane * T::SIZE..(lane + 1) * T::SIZE])
    }

    /// Writes those of `L` rows from `first` on whose lanes are not 0.
    #[inline(always)]
    pub fn blend<T: Record, const L: usize>(
        &mut self,
        column: Column<T>,
        first: usize,
        chosen: &[i32; L],
        value: impl Fn(usize) -> T,
    ) {
        let start = self.start(column.0, T::SIZE, first);
        let bytes = &mut self.bytes[start..start + L * T::SIZE];
        for (lane, &chosen) in chosen.iter().enumerate() {
            let cell = &mut bytes[lane * T::SIZE..(lane + 1) * T::SIZE];
            core::hint::select_unpredictable(chosen != 0, value(lane), T::read(cell)).write(cell);
        }
    }

    #[inline(always)]
    pub fn with_bit<M: Mask>(&self, bit: Bit, origin: usize, agents: &M) -> M {
        agents.having::<true>(&self.bits, bit.0 * self.words, origin)
    }

    #[inline(always)]
    pub fn without_bit<M: Mask>(&self, bit: Bit, origin: usize, agents: &M) -> M {
        agents.having::<false>(&self.bits, bit.0 * self.words, origin)
    }

    #[inline(always)]
    pub fn update_mask<M: Mask>(&mut self, bit: Bit, origin: usize, clear: M, set: M) {
        M::update(&mut self.bits, bit.0 * self.words, origin, clear, set);
    }

    #[inline(always)]
    pub fn bit(&self, bit: Bit, row: usize) -> bool {
        self.bits[bit.0 * self.words + row / 64] >> (row % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn set_bit(&mut self, bit: Bit, row: usize, value: bool) {
        self.update_mask::<One>(bit, row, Single(true), Single(value));
    }

    #[inline]
    pub fn cell<T: Record + TryFrom<u64> + Default>(&self, cell: Cell<T>, row: usize) -> T {
        match cell {
            Cell::Column(column) => self.get(column, row),
            Cell::Sparse(id) => match self.sparse(id, row) {
                &Value::Int(number) => T::try_from(number as u64).unwrap_or_default(),
                _ => T::default(),
            },
        }
    }

    #[inline]
    pub fn set_cell<T: Record + Into<u64>>(&mut self, cell: Cell<T>, row: usize, value: T) {
        match cell {
            Cell::Column(column) => self.set(column, row, value),
            Cell::Sparse(id) => self.set_sparse(id, row, Value::Int(value.into() as i64), false),
        }
    }

    pub fn extras(&self, row: usize) -> &Extras {
        self.extras.get(row).unwrap_or(Extras::NONE)
    }

    pub fn extras_mut(&mut self, row: usize) -> &mut Extras {
        self.extras.resize_with(self.extras.len().max(row + 1), Extras::default);
        &mut self.extras[row]
    }

    pub fn sparse(&self, id: u32, row: usize) -> &Value {
        self.extras(row).cell(id).map_or(&self.schema.sparse[id as usize], |it| &it.value)
    }

    pub fn sparse_mut(&mut self, id: u32, row: usize) -> &mut Value {
        self.extras_mut(row);
        &mut self.extras[row].cell_mut(id, &self.schema.sparse[id as usize]).value
    }

    pub fn set_sparse(&mut self, id: u32, row: usize, value: Value, is_write: bool) {
        if is_write || !self.sparse(id, row).is_identical(&value) {
            self.extras_mut(row);
            let cell = self.extras[row].cell_mut(id, &value);
            (cell.value, cell.is_written) = (value, cell.is_written || is_write);
        }
    }

    #[inline]
    pub fn now(&self, row: usize, clock: Nanos) -> Nanos {
        clock.wrapping_sub(self.get(header::EPOCH, row))
    }

    /// Writes [`now`](Self::now) to a column, in the rows of one word of a mask.
    pub fn note_time(&mut self, column: Column<Nanos>, first: usize, word: u64, clock: Nanos) {
        let (epochs, start) = (
            self.start(header::EPOCH.0, Nanos::SIZE, first),
            self.start(column.0, Nanos::SIZE, first),
        );
        // The header's columns come before any other.
        let (before, cells) = self.bytes.split_at_mut(start);
        let (epochs, cells) = (before[epochs..].as_chunks().0, cells.as_chunks_mut().0);
        let now = |epoch| clock.wrapping_sub(Nanos::from_le_bytes(epoch)).to_le_bytes();
        if word == u64::MAX {
            cells[..LANES]
                .iter_mut()
                .zip(&epochs[..LANES])
                .for_each(|(it, &epoch)| *it = now(epoch));
        } else {
            bits_of(word).for_each(|lane| cells[lane] = now(epochs[lane]));
        }
    }

    #[inline]
    pub fn serial(&self, row: usize) -> u64 {
        self.get(header::SERIAL, row) % SERIALS
    }

    #[inline]
    pub fn group(&self, row: usize) -> u32 {
        (self.get(header::SERIAL, row) >> header::SERIAL_BITS) as u32
    }

    #[inline]
    pub fn entity(&self, row: usize) -> Entity {
        self.entities.get(row).copied().unwrap_or(Entity::NONE)
    }

    pub fn set_entity(&mut self, row: usize, entity: Entity) {
        if entity != self.entity(row) {
            resize_exactly(&mut self.entities, self.capacity, Entity::NONE);
            self.entities[row] = entity;
        }
    }

    pub fn set_identity(&mut self, row: usize, serial: u64, group: u32) {
        self.set(header::SERIAL, row, serial | u64::from(group) << header::SERIAL_BITS);
    }

    #[inline]
    pub fn draw<T>(&mut self, row: usize, draw: impl FnOnce(&mut Random) -> T) -> T {
        let mut random = Random(self.get(header::GENERATOR, row));
        let drawn = draw(&mut random);
        self.set(header::GENERATOR, row, random.0);
        drawn
    }

    /// Has every timer look at its deadline when it is next ticked.
    pub fn ring_alarms(&mut self) {
        for alarm in &self.schema.alarms {
            self.bytes[alarm.0 * self.capacity..][..i16::SIZE * self.capacity].fill(0);
        }
    }

    /// Puts part of a row back as a new agent has it.
    pub fn reset(&mut self, row: usize, region: &Region) {
        let Self { bytes, bits, values, extras, capacity, words, schema, .. } = self;
        for column in &schema.columns[region.columns.clone()] {
            let start = column.start * *capacity + row * column.len();
            bytes[start..start + column.len()].copy_from_slice(&schema.initial[column.clone()]);
        }
        for bit in region.bits.clone() {
            One::update(bits, bit * *words, row, Single(true), Single(schema.bits[bit]));
        }
        region
            .values
            .clone()
            .for_each(|slot| values[slot * *capacity + row] = schema.values[slot].clone());
        if let Some(extras) = extras.get_mut(row) {
            extras.cells.retain(|it| !region.sparse.contains(&it.id));
        }
    }

    /// Copies one tree's state from a row of another table, where it is arranged in the same way.
    pub fn copy_region(
        &mut self,
        row: usize,
        region: &Region,
        (from, old_row, old): (&Self, usize, &Region),
    ) {
        for (column, was) in region.columns.clone().zip(&from.schema.columns[old.columns.clone()]) {
            let offset = self.schema.columns[column].start;
            self.cell_bytes_mut(offset, was.len(), row).copy_from_slice(from.cell_bytes(
                was.start,
                was.len(),
                old_row,
            ));
        }
        for (bit, was) in region.bits.clone().zip(old.bits.clone()) {
            self.set_bit(Bit(bit), row, from.bit(Bit(was), old_row));
        }
        for (slot, was) in region.values.clone().zip(old.values.clone()) {
            self.values[slot * self.capacity + row] =
                from.values[was * from.capacity + old_row].clone();
        }
        for cell in from.extras(old_row).cells.iter().filter(|it| old.sparse.contains(&it.id)) {
            self.set_sparse(
                cell.id - old.sparse.start + region.sparse.start,
                row,
                cell.value.clone(),
                cell.is_written,
            );
        }
    }

    /// Makes room for more rows. It allocates only if the lists have never been as long.
    pub fn grow(&mut self, capacity: usize) {
        let Self { bytes, bits, values, schema, .. } = self;
        let (old, words) = (self.capacity, capacity.div_ceil(64));
        resize_exactly(bytes, schema.initial.len() * capacity + LANES * Vec3::SIZE, 0);
        for column in schema.columns.iter().rev() {
            bytes.copy_within(column.start * old..column.end * old, column.start * capacity);
        }
        resize_exactly(
            bits,
            schema.bits.len() * words + if words > 1 { WINDOW_WORDS } else { 0 },
            0,
        );
        for bit in (0..schema.bits.len()).rev() {
            bits.copy_within(bit * self.words..(bit + 1) * self.words, bit * words);
            bits[bit * words + self.words..(bit + 1) * words].fill(0);
        }
        resize_exactly(values, schema.values.len() * capacity, NO_QUEUE);
        for slot in (1..schema.values.len()).rev() {
            move_items(values, slot * old..(slot + 1) * old, slot * capacity);
        }
        (self.capacity, self.words) = (capacity, words);
    }

    /// Moves rows over others that have no agents. Those that it leaves hold anything.
    pub fn move_rows(&mut self, rows: Range<usize>, to: usize) {
        let Self { bytes, bits, values, extras, entities, capacity, words, schema } = self;
        if !entities.is_empty() {
            resize_exactly(entities, *capacity, Entity::NONE);
            entities.copy_within(rows.clone(), to);
        }
        for column in &schema.columns {
            let at = |row: usize| column.start * *capacity + row * column.len();
            bytes.copy_within(at(rows.start)..at(rows.end), at(to));
        }
        for column in bits.chunks_exact_mut(*words).take(schema.bits.len()) {
            move_bits(column, rows.clone(), to);
        }
        values.chunks_exact_mut(*capacity).for_each(|column| move_items(column, rows.clone(), to));
        if extras.len() > rows.start.min(to) {
            extras.resize_with(extras.len().max(rows.end).max(to + rows.len()), Extras::default);
            move_items(extras, rows, to);
        }
    }
}

fn resize_exactly<T: Clone>(items: &mut Vec<T>, length: usize, filler: T) {
    items.reserve_exact(length.saturating_sub(items.len()));
    items.resize(length, filler);
}

/// As `copy_within`, but by swapping.
fn move_items<T>(items: &mut [T], from: Range<usize>, to: usize) {
    let pairs = from.clone().zip(to..to + from.len());
    match to < from.start {
        true => pairs.for_each(|(from, to)| items.swap(from, to)),
        false => pairs.rev().for_each(|(from, to)| items.swap(from, to)),
    }
}

fn move_bits(words: &mut [u64], from: Range<usize>, to: usize) {
    let (end, word_at) = (to + from.len(), |words: &[u64], at: usize| {
        u128::from(words.get(at).copied().unwrap_or(0))
    });
    let fill = |target: usize| {
        let (first, past) = (to.max(64 * target), end.min(64 * (target + 1)));
        let source = from.start + first - to;
        let moved =
            (word_at(words, source / 64 + 1) << 64 | word_at(words, source / 64)) >> (source % 64);
        let mask = u64::MAX.unbounded_shr((64 - (past - first)) as u32) << (first % 64);
        words[target] = words[target] & !mask | (moved as u64) << (first % 64) & mask;
    };
    let targets = to / 64..end.div_ceil(64);
    if to < from.start { targets.for_each(fill) } else { targets.rev().for_each(fill) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bits_move_as_items_do() {
        let mut random = Random(7);
        for _ in 0..2_000 {
            let mut words = [(); 4].map(|()| random.next());
            let unpacked = |words: [u64; 4]| {
                core::array::from_fn::<_, 256, _>(|at| words[at / 64] >> (at % 64) & 1)
            };
            let (mut items, count) = (unpacked(words), random.below(257));
            let [from, to] = [(); 2].map(|()| random.below(257 - count));
            items.copy_within(from..from + count, to);
            move_bits(&mut words, from..from + count, to);
            assert_eq!(unpacked(words), items);
        }
    }
}
