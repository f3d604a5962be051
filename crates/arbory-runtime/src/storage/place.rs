//! Where a key is kept, and reading and writing it whatever its type.

use core::mem::ManuallyDrop;

use super::columns::Columns;
use super::mask::Mask;
use super::schema::{Allocator, Bit, Column};
use super::single_mask::{One, Single};
use super::word::{Referent, Word};
use crate::model::{FromValue, Nanos, Record, TreeId, Type, Value, Vec2, Vec3, widen};
use crate::shared::Globals;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Place {
    pub ty: Type,
    pub home: Home,
    pub mark: Mark,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Home {
    Bit(Bit),
    /// A column's offset.
    Column(usize),
    /// A float that a clock flows into.
    Wide(Column<f64>),
    /// A column of strings, lists or queues.
    Values(usize),
    Sparse {
        id: u32,
        is_wide: bool,
    },
    Global(usize),
    Group(usize),
    /// The agent's own entity, which trees only read.
    Entity,
    /// Reads as zero, and drops what is written: an output that is not bound.
    Nowhere,
}

/// Where a key remembers that it has been written. Until then it follows its default.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mark {
    None,
    Bit(Bit),
    InSparseCell,
}

impl Place {
    pub const fn new(ty: Type, home: Home) -> Self {
        Self { ty, home, mark: Mark::None }
    }

    /// The same place, to be given a value without counting as written.
    pub const fn unmarked(self) -> Self {
        Self::new(self.ty, self.home)
    }

    pub fn sparse_id(self) -> Option<u32> {
        if let Home::Sparse { id, .. } = self.home { Some(id) } else { None }
    }

    pub fn is_wide(self) -> bool {
        matches!(self.home, Home::Wide(_) | Home::Sparse { is_wide: true, .. })
    }

    /// A value of its type, as it would be read back from here.
    pub fn holding(self, value: Value) -> Value {
        with_width(value, self.is_wide())
    }
}

pub(crate) fn with_width(value: Value, is_wide: bool) -> Value {
    match value {
        Value::Float(float) if is_wide => Value::WideFloat(widen(float)),
        value if is_wide => value,
        value => value.narrowed(),
    }
}

/// The width of a type's column; `None` if it has no column of bytes.
#[inline(always)]
pub(crate) fn width_of(ty: Type) -> Option<usize> {
    match ty {
        Type::Int | Type::Entity | Type::Tree => Some(i64::SIZE),
        Type::Enum(_) => Some(u16::SIZE),
        Type::Float => Some(f32::SIZE),
        Type::Vec2 => Some(Vec2::SIZE),
        Type::Vec3 => Some(Vec3::SIZE),
        Type::Bool | Type::String | Type::List(_) => None,
    }
}

#[inline(always)]
fn encode(value: &Value, bytes: &mut [u8]) {
    match *value {
        Value::Int(value) => value.write(bytes),
        Value::Float(value) => value.write(bytes),
        Value::WideFloat(value) => (value as f32).write(bytes),
        Value::Vec2(value) => value.write(bytes),
        Value::Vec3(value) => value.write(bytes),
        Value::Entity(value) => value.write(bytes),
        Value::Tree(tree) => tree.map_or(0, TreeId::get).write(bytes),
        Value::Enum(_, position) => position.write(bytes),
        Value::Bool(_) | Value::String(_) | Value::List(..) | Value::Queue(_) => {}
    }
}

impl Allocator {
    /// A new place that starts with this value. Only a float can be wide.
    pub fn place(&mut self, initial: Value, is_wide: bool) -> Place {
        let (ty, is_wide) = (initial.ty(), is_wide && initial.ty() == Type::Float);
        let home = match (with_width(initial, is_wide), width_of(ty)) {
            (initial, _) if self.is_sparse => Home::Sparse { id: self.sparse(initial), is_wide },
            (Value::Bool(initial), _) => Home::Bit(self.bit(initial)),
            (Value::WideFloat(initial), _) => {
                let offset = self.bytes(f64::SIZE);
                initial.write(&mut self.schema.initial[offset..]);
                Home::Wide(Column::at(offset))
            }
            (initial, Some(width)) => {
                let offset = self.bytes(width);
                encode(&initial, &mut self.schema.initial[offset..]);
                Home::Column(offset)
            }
            (initial, None) => Home::Values(self.value(initial)),
        };
        Place::new(ty, home)
    }

    /// A new place for a key, which remembers whether it has been written.
    pub fn key(&mut self, default: Value, is_wide: bool) -> Place {
        let mark = if self.is_sparse { Mark::InSparseCell } else { Mark::Bit(self.bit(false)) };
        Place { mark, ..self.place(default, is_wide) }
    }

    /// A new place for a queue of events.
    pub fn queue(&mut self, empty: Value) -> Home {
        match self.is_sparse {
            true => Home::Sparse { id: self.sparse(empty), is_wide: false },
            false => Home::Values(self.value(empty)),
        }
    }

    /// A place that is written as a run starts.
    pub fn run_place(&mut self, ty: Type) -> Place {
        let home = match width_of(ty) {
            Some(width) => Home::Column(self.run_bytes(width)),
            None if ty == Type::Bool => Home::Bit(self.run_bit()),
            None => Home::Values(self.run_value()),
        };
        Place::new(ty, home)
    }
}

impl Columns {
    /// The value in a column that has this type.
    #[inline(always)]
    pub fn column_word(&self, ty: Type, offset: usize, row: usize) -> Word {
        match ty {
            Type::Float => self.get::<f32>(Column::at(offset), row).into(),
            Type::Vec2 => self.get::<Vec2>(Column::at(offset), row).into(),
            Type::Vec3 => self.get::<Vec3>(Column::at(offset), row).into(),
            Type::Enum(_) => i64::from(self.get::<u16>(Column::at(offset), row)).into(),
            _ => self.get::<i64>(Column::at(offset), row).into(),
        }
    }

    #[inline(always)]
    pub fn set_column_word(&mut self, ty: Type, offset: usize, row: usize, word: Word) {
        match ty {
            Type::Float if word.is_wide() => {
                self.set(Column::at(offset), row, word.number() as f32)
            }
            Type::Float => self.set(Column::at(offset), row, word.float()),
            Type::Vec3 => self.set(Column::at(offset), row, word.vector()),
            Type::Vec2 => self.set(Column::at(offset), row, word.vector().truncate()),
            Type::Enum(_) => self.set(Column::at(offset), row, word.int() as u16),
            _ => self.set(Column::at(offset), row, word.int()),
        }
    }

    /// A cell of any width, for [`Word::typed`] alone.
    #[inline(always)]
    pub fn untyped_word(&self, offset: usize, width: u8, row: usize) -> Option<Word> {
        let start = self.start(offset, width.into(), row);
        Some(Word::of_cell(self.bytes.get(start..start + 12)?.first_chunk()?))
    }

    /// Writes a value to a column of its type.
    #[inline(always)]
    pub fn set_column_value(&mut self, offset: usize, row: usize, value: Value) {
        // It owns nothing, and dropping it would keep it in memory across a call.
        let value = ManuallyDrop::new(value);
        if let Some(width) = width_of(value.ty()) {
            encode(&value, self.cell_bytes_mut(offset, width, row));
        }
    }

    /// Reads a value of a type that has a column or a bit, given the offset of the one or the other.
    #[inline(always)]
    pub fn plain_word(&self, ty: Type, offset: usize, row: usize) -> Word {
        if matches!(ty, Type::Bool) {
            self.bit(Bit(offset), row).into()
        } else {
            self.column_word(ty, offset, row)
        }
    }

    #[inline(always)]
    pub fn plain<T: FromValue>(&self, offset: usize, row: usize) -> T {
        self.plain_word(T::TYPE, offset, row).typed()
    }

    /// Writes a value of a type that has a column or a bit, given the offset of the one or the other.
    #[inline(always)]
    pub fn set_plain(&mut self, offset: usize, row: usize, value: Value) {
        match value {
            Value::Bool(value) => self.set_bit(Bit(offset), row, value),
            value => self.set_column_value(offset, row, value),
        }
    }

    /// A key that has a column or a bit, given the offset of the one or the other, and its mark.
    #[inline(always)]
    pub fn plain_key(&mut self, ty: Type, (offset, written): (usize, Bit)) -> PlainKey<'_> {
        let Self { bytes, bits, capacity, words, .. } = self;
        let bytes = if ty == Type::Bool { &mut [] } else { &mut bytes[offset * *capacity..] };
        PlainKey { bytes, bits, value: offset * *words, written: written.0 * *words }
    }

    /// What a home holds, if it holds whole values.
    pub fn whole(&self, home: Home, row: usize) -> Option<&Value> {
        match home {
            Home::Values(slot) => Some(&self.values[slot * self.capacity + row]),
            Home::Sparse { id, .. } => Some(self.sparse(id, row)),
            _ => None,
        }
    }

    pub fn whole_mut(&mut self, home: Home, row: usize) -> &mut Value {
        match home {
            Home::Values(slot) => &mut self.values[slot * self.capacity + row],
            Home::Sparse { id, .. } => self.sparse_mut(id, row),
            _ => unreachable!("a queue is kept whole"),
        }
    }

    /// Makes a key count as never written.
    pub fn unmark(&mut self, place: Place, row: usize) {
        match (place.mark, place.sparse_id()) {
            (Mark::Bit(bit), _) => self.set_bit(bit, row, false),
            (_, Some(id)) => self.extras_mut(row).cells.retain(|cell| cell.id != id),
            _ => {}
        }
    }

    /// Writes a value of the place's own type. A global or group key is not here.
    pub fn write(&mut self, place: Place, row: usize, value: Value) {
        if let Mark::Bit(bit) = place.mark {
            self.set_bit(bit, row, true);
        }
        match (place.home, place.holding(value)) {
            (Home::Bit(bit), Value::Bool(value)) => self.set_bit(bit, row, value),
            (Home::Column(offset), value) => self.set_column_value(offset, row, value),
            (Home::Wide(column), Value::WideFloat(float)) => self.set(column, row, float),
            (Home::Values(slot), value) => self.values[slot * self.capacity + row] = value,
            (Home::Sparse { id, .. }, value) => {
                self.set_sparse(id, row, value, place.mark != Mark::None)
            }
            _ => {}
        }
    }
}

/// One key of a table, to write in many rows.
pub(crate) struct PlainKey<'a> {
    bytes: &'a mut [u8],
    bits: &'a mut [u64],
    /// Where a bool's bits start, and where the marks do.
    value: usize,
    written: usize,
}

impl PlainKey<'_> {
    /// Writes a value of its type, and leaves its mark alone.
    #[inline(always)]
    pub fn set(&mut self, row: usize, value: Value) {
        let value = ManuallyDrop::new(value);
        if let Value::Bool(value) = *value {
            One::update(self.bits, self.value, row, Single(true), Single(value));
        } else if let Some(width) = width_of(value.ty()) {
            encode(&value, &mut self.bytes[row * width..(row + 1) * width]);
        }
    }

    /// Marks it as written. It mostly has been, and a write would wait for the last row's.
    #[inline(always)]
    pub fn mark(&mut self, row: usize) {
        let word = &mut self.bits[self.written + row / 64];
        if *word >> (row % 64) & 1 == 0 {
            *word |= 1 << (row % 64);
        }
    }

    /// Marks the rows of a mask that is given as words.
    #[inline]
    pub fn mark_all(&mut self, (words, origin): (&[u64], usize)) {
        let marks = &mut self.bits[self.written + origin / 64..];
        marks.iter_mut().zip(words).for_each(|(marks, word)| *marks |= word << (origin % 64));
    }
}

/// One agent's state, to read.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub columns: &'a Columns,
    pub row: usize,
    pub globals: &'a Globals,
}

impl<'a> Row<'a> {
    #[inline]
    pub fn now(self) -> Nanos {
        self.columns.now(self.row, self.globals.clock)
    }

    pub fn is_written(self, place: Place) -> bool {
        match (place.mark, place.home) {
            (Mark::Bit(bit), _) => self.columns.bit(bit, self.row),
            (Mark::InSparseCell, Home::Sparse { id, .. }) => {
                self.columns.extras(self.row).cell(id).is_some_and(|it| it.is_written)
            }
            _ => false,
        }
    }

    #[inline]
    pub fn word(self, place: Place) -> Word {
        let Self { columns, row, globals } = self;
        match place.home {
            Home::Bit(bit) => columns.bit(bit, row).into(),
            Home::Column(offset) => columns.column_word(place.ty, offset, row),
            Home::Wide(column) => (columns.get(column, row) as f32).into(),
            Home::Values(slot) => Referent::Values(slot).into(),
            Home::Sparse { id, .. } => Word::of(columns.sparse(id, row), Referent::Sparse(id)),
            Home::Global(index) => Word::of(globals.keys.value(index), Referent::Shared(index)),
            Home::Group(index) => Word::of(self.shared(index), Referent::Shared(index)),
            Home::Entity => (columns.entity(row).0 as i64).into(),
            Home::Nowhere => Word::default(),
        }
    }

    /// A global or group key's value.
    pub fn shared(self, index: usize) -> &'a Value {
        self.globals.keys.value_in(self.columns.group(self.row), index)
    }

    /// A list key's items.
    #[inline(always)]
    pub fn items(self, place: Place) -> &'a [Value] {
        match place.home {
            Home::Values(slot) => {
                self.columns.values[slot * self.columns.capacity + self.row].items()
            }
            Home::Global(index) | Home::Group(index) => self.shared(index).items(),
            home => self.columns.whole(home, self.row).map_or(&[], Value::items),
        }
    }

    /// A float key as a wide float.
    pub fn wide(self, place: Place) -> f64 {
        match self.exact_value(place) {
            Value::WideFloat(float) => float,
            Value::Float(float) => widen(float),
            _ => 0.0,
        }
    }

    /// The value as a game sees it.
    pub fn value(self, place: Place) -> Value {
        self.exact_value(place).narrowed()
    }

    /// The value with all its bits.
    pub fn exact_value(self, place: Place) -> Value {
        match place.home {
            Home::Wide(column) => Value::WideFloat(self.columns.get(column, self.row)),
            Home::Global(index) | Home::Group(index) => self.shared(index).clone(),
            home => (self.columns.whole(home, self.row).cloned())
                .or_else(|| self.word(place).to_inline_value(place.ty))
                .unwrap_or_else(|| place.ty.zero()),
        }
    }
}
