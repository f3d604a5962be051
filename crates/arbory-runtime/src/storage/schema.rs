//! Which columns a layout's agents have, and how the linker hands them out.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::Range;

use crate::model::{Record, Value};

/// A `T` for every agent. The offset is where it would lie in a row, if rows were stored whole.
#[derive(PartialEq)]
pub(crate) struct Column<T>(pub usize, PhantomData<fn() -> T>);

/// A bit for every agent, which the walk reads as a mask.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Bit(pub usize);

/// A number that starts as 0 and lasts from run to run.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cell<T> {
    Column(Column<T>),
    /// It takes room only in the agents that have written it.
    Sparse(u32),
}

impl<T> Cell<T> {
    pub fn sparse_id(&self) -> Option<u32> {
        if let Self::Sparse(id) = *self { Some(id) } else { None }
    }
}

impl<T> Column<T> {
    pub const fn at(offset: usize) -> Self {
        Self(offset, PhantomData)
    }
}

impl<T> Clone for Column<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Column<T> {}

/// Serial numbers are below this, and start again from 0 when they reach it.
pub(crate) const SERIALS: u64 = 1 << header::SERIAL_BITS;
pub(crate) const MOST_GROUPS: usize = 1 << (u64::BITS - header::SERIAL_BITS);

/// What every schema starts with.
pub(crate) mod header {
    use super::{Bit, Column};

    /// The crowd's time at which the agent's own clock read zero. So an idle tick writes nothing, and
    /// an agent that is not ticked loses no time.
    pub const EPOCH: Column<u64> = Column::at(0);
    pub const GENERATOR: Column<u64> = Column::at(8);
    /// The bits above the serial number hold the index of the agent's group.
    pub const SERIAL: Column<u64> = Column::at(16);
    pub const SERIAL_BITS: u32 = 40;
    pub const ALL: [Column<u64>; 3] = [EPOCH, GENERATOR, SERIAL];

    /// Whether the row has an agent.
    pub const LIVE: Bit = Bit(0);
    /// Is never set. It says whether a test is running.
    pub const NEVER: Bit = Bit(1);
}

/// Every column, with what a new agent has in it.
#[derive(Default)]
pub(crate) struct Schema {
    /// Each column's bytes in `initial`.
    pub columns: Vec<Range<usize>>,
    pub initial: Vec<u8>,
    pub bits: Vec<bool>,
    /// Strings, lists and queues.
    pub values: Vec<Value>,
    pub sparse: Vec<Value>,
    /// Those of the columns that are timers' alarms.
    pub alarms: Vec<Column<i16>>,
}

/// Positions in a schema's lists: all that one tree keeps.
#[derive(Clone, Default)]
pub(crate) struct Region {
    pub columns: Range<usize>,
    pub bits: Range<usize>,
    pub values: Range<usize>,
    pub sparse: Range<u32>,
}

impl Schema {
    pub fn whole(&self) -> Region {
        Region {
            columns: 0..self.columns.len(),
            bits: 0..self.bits.len(),
            values: 0..self.values.len(),
            sparse: 0..self.sparse.len() as u32,
        }
    }

    /// The bytes that an agent takes, without its sparse cells and the contents of strings and lists.
    pub fn row_size(&self) -> usize {
        self.initial.len() + self.bits.len().div_ceil(8) + size_of_val(&self.values[..])
    }
}

/// Columns that can stand in for each other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pool {
    Bytes(usize),
    Alarms,
    Values,
    /// Bits that are clear outside a run.
    ClearBits,
    Bits,
}

/// How many columns of each pool are in use.
pub(crate) type Usage = BTreeMap<PoolKey, usize>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PoolKey(Pool);

/// Builds a schema. Branches that cannot run together share the columns of their runs.
pub(crate) struct Allocator {
    pub schema: Schema,
    /// Whether what lasts from run to run goes into sparse cells.
    pub is_sparse: bool,
    pools: BTreeMap<Pool, Vec<usize>>,
    usage: Usage,
}

impl Default for Allocator {
    fn default() -> Self {
        let schema = Schema { bits: vec![true, false], ..Schema::default() };
        let mut allocator =
            Self { schema, is_sparse: false, pools: BTreeMap::new(), usage: Usage::new() };
        header::ALL.iter().for_each(|_| _ = allocator.bytes(u64::SIZE));
        allocator
    }
}

impl Allocator {
    /// The offset of a new column of this width, which starts as zeroes.
    pub fn bytes(&mut self, width: usize) -> usize {
        let offset = self.schema.initial.len();
        self.schema.initial.resize(offset + width, 0);
        self.schema.columns.extend((width > 0).then_some(offset..offset + width));
        offset
    }

    pub fn bit(&mut self, initial: bool) -> Bit {
        self.schema.bits.push(initial);
        Bit(self.schema.bits.len() - 1)
    }

    pub fn value(&mut self, initial: Value) -> usize {
        self.schema.values.push(initial);
        self.schema.values.len() - 1
    }

    pub fn sparse(&mut self, initial: Value) -> u32 {
        self.schema.sparse.push(initial);
        self.schema.sparse.len() as u32 - 1
    }

    pub fn cell<T: Record>(&mut self) -> Cell<T> {
        match self.is_sparse {
            true => Cell::Sparse(self.sparse(Value::Int(0))),
            false => Cell::Column(Column::at(self.bytes(T::SIZE))),
        }
    }

    fn take(&mut self, pool: Pool, make: impl FnOnce(&mut Self) -> usize) -> usize {
        let used = self.usage.entry(PoolKey(pool)).or_default();
        let position = core::mem::replace(used, *used + 1);
        self.pools.get(&pool).and_then(|made| made.get(position).copied()).unwrap_or_else(|| {
            let new = make(self);
            self.pools.entry(pool).or_default().push(new);
            new
        })
    }

    /// A column for a run. Like all that follow but `clear_bit`, it holds anything as the run starts.
    pub fn run_bytes(&mut self, width: usize) -> usize {
        self.take(Pool::Bytes(width), |it| it.bytes(width))
    }

    pub fn run_column<T: Record>(&mut self) -> Column<T> {
        Column::at(self.run_bytes(T::SIZE))
    }

    pub fn alarm(&mut self) -> Column<i16> {
        Column::at(self.take(Pool::Alarms, |it| {
            let offset = it.bytes(i16::SIZE);
            it.schema.alarms.push(Column::at(offset));
            offset
        }))
    }

    pub fn run_value(&mut self) -> usize {
        self.take(Pool::Values, |it| it.value(Value::Bool(false)))
    }

    pub fn run_bit(&mut self) -> Bit {
        Bit(self.take(Pool::Bits, |it| it.bit(false).0))
    }

    /// A bit that its node leaves clear outside a run, and can rely on finding so.
    pub fn clear_bit(&mut self) -> Bit {
        Bit(self.take(Pool::ClearBits, |it| it.bit(false).0))
    }

    pub fn usage(&self) -> Usage {
        self.usage.clone()
    }

    /// Lets the next branch use the columns that were taken since `start`, and adds them to `most`.
    pub fn share_again(&mut self, start: &Usage, most: &mut Usage, shares_bits: bool) {
        for (&pool, used) in &mut self.usage {
            most.entry(pool).and_modify(|most| *most = *used.max(most)).or_insert(*used);
            if shares_bits || matches!(pool.0, Pool::Bytes(_) | Pool::Alarms | Pool::Values) {
                *used = start.get(&pool).copied().unwrap_or(0);
            }
        }
    }

    /// Counts the columns of all the branches as taken.
    pub fn end_sharing(&mut self, most: Usage) {
        self.usage.extend(most);
    }

    /// Gives what was handed out since the schema was `before`. No later tree shares any of it.
    pub fn end_region(&mut self, before: &Region) -> Region {
        self.pools.clear();
        self.usage.clear();
        let now = self.schema.whole();
        Region {
            columns: before.columns.end..now.columns.end,
            bits: before.bits.end..now.bits.end,
            values: before.values.end..now.values.end,
            sparse: before.sparse.end..now.sparse.end,
        }
    }
}
