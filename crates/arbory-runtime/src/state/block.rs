//! One agent's state: flat bytes, and beside them its strings and lists.

use core::mem::ManuallyDrop;

use glam::{Vec2, Vec3};

use super::{Globals, Nanos, Random, Referent, Word, widen};
use crate::model::{Record, TreeId, Type, Value};

// An agent stores the crowd's time at which its own clock read zero. So an idle tick writes
// nothing, and an agent that is not ticked loses no time.
const EPOCH: usize = 0;
const GENERATOR: usize = 8;
// The serial number's top bits hold the index of the agent's group, so groups cost no room.
const SERIAL: usize = 16;
const SERIAL_BITS: u32 = 40;

/// Serial numbers are below this, and start again from 0 when they reach it.
pub(crate) const SERIALS: u64 = 1 << SERIAL_BITS;
pub(crate) const MOST_GROUPS: usize = 1 << (u64::BITS - SERIAL_BITS);
/// The bytes that every block starts with.
pub(crate) const HEADER_SIZE: usize = 24;

/// Unaligned, little-endian access to a block's bytes. Linking keeps every offset in range.
pub(crate) trait Bytes: AsRef<[u8]> + AsMut<[u8]> {
    #[inline(always)]
    fn load<T: Record>(&self, at: usize) -> T {
        T::read(&self.as_ref()[at..at + T::SIZE])
    }

    #[inline(always)]
    fn store<T: Record>(&mut self, at: usize, record: T) {
        record.write(&mut self.as_mut()[at..at + T::SIZE]);
    }

    #[inline]
    fn now(&self, globals: &Globals) -> Nanos {
        self.time_at(globals.clock)
    }

    /// The agent's clock, given the crowd's.
    #[inline]
    fn time_at(&self, clock: Nanos) -> Nanos {
        clock.wrapping_sub(self.load(EPOCH))
    }

    #[inline]
    fn serial(&self) -> u64 {
        self.load::<u64>(SERIAL) % SERIALS
    }

    #[inline]
    fn group(&self) -> u32 {
        (self.load::<u64>(SERIAL) >> SERIAL_BITS) as u32
    }

    fn set_group(&mut self, group: u32) {
        self.store(SERIAL, self.serial() | u64::from(group) << SERIAL_BITS);
    }

    fn generator(&self) -> Random {
        Random(self.load(GENERATOR))
    }

    fn turn_clock_back(&mut self, by: Nanos, globals: &Globals) {
        self.store(EPOCH, self.load::<Nanos>(EPOCH).wrapping_add(by.min(self.now(globals))));
    }

    fn write_header(&mut self, epoch: Nanos, random: Random, serial: u64) {
        self.store(EPOCH, epoch);
        self.store(GENERATOR, random.0);
        self.store(SERIAL, serial);
    }

    #[inline]
    fn draw<T>(&mut self, draw: impl FnOnce(&mut Random) -> T) -> T {
        let mut random = self.generator();
        let drawn = draw(&mut random);
        self.store(GENERATOR, random.0);
        drawn
    }
}

impl Bytes for [u8] {}

/// Where a key is kept, and its type.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Place {
    pub ty: Type,
    pub home: Home,
    /// For an agent's own key, the offset of the byte that says that it has been written; else 0. If
    /// the value is among the bytes, it comes right after that.
    pub written: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Home {
    Bytes(usize),
    /// A float that a clock flows into, as 64 bits.
    Wide(usize),
    Heap(usize),
    Global(usize),
    Group(usize),
    /// Reads as zero, and drops what is written: an output that is not bound.
    Nowhere,
}

impl Place {
    /// A place that does not remember being written.
    pub const fn new(ty: Type, home: Home) -> Self {
        Self { ty, home, written: 0 }
    }

    /// The same place, to be given a value without counting as written.
    pub const fn unmarked(self) -> Self {
        Self::new(self.ty, self.home)
    }

    pub fn is_written(self, bytes: &[u8]) -> bool {
        self.written != 0 && bytes[self.written as usize] != 0
    }
    /// How many bytes a type takes; `None` if it is kept beside them.
    #[inline(always)]
    pub fn size_of(ty: Type) -> Option<usize> {
        match ty {
            Type::Bool => Some(bool::SIZE),
            Type::Int | Type::Entity | Type::Tree => Some(i64::SIZE),
            Type::Enum(_) => Some(u16::SIZE),
            Type::Float => Some(f32::SIZE),
            Type::Vec2 => Some(Vec2::SIZE),
            Type::Vec3 => Some(Vec3::SIZE),
            Type::String | Type::List(_) => None,
        }
    }

    #[inline(always)]
    pub fn word(self, bytes: &[u8], globals: &Globals) -> Word {
        match self.home {
            Home::Bytes(at) => Word::load(self.ty, bytes, at),
            Home::Wide(at) => (bytes.load::<f64>(at) as f32).into(),
            Home::Heap(slot) => Referent::Heap(slot).into(),
            Home::Global(index) => Word::of(globals.keys.value(index), Referent::Shared(index)),
            Home::Group(index) => {
                Word::of(globals.keys.value_in(bytes.group(), index), Referent::Shared(index))
            }
            Home::Nowhere => Word::default(),
        }
    }

    /// A value of its type, as it would be read back from here.
    pub fn holding(self, value: Value) -> Value {
        match (self.home, value) {
            (Home::Wide(_), Value::Float(float)) => Value::WideFloat(widen(float)),
            (Home::Wide(_), value) => value,
            (_, value) => value.narrowed(),
        }
    }

    /// A float key as a wide float.
    #[inline]
    pub fn wide(self, bytes: &[u8], globals: &Globals) -> f64 {
        match self.exact_value(bytes, &[], globals) {
            Value::WideFloat(float) => float,
            Value::Float(float) => widen(float),
            _ => 0.0,
        }
    }

    /// The value as a game sees it.
    #[inline]
    pub fn value(self, bytes: &[u8], heap: &[Value], globals: &Globals) -> Value {
        self.exact_value(bytes, heap, globals).narrowed()
    }

    /// The value with all its bits.
    #[inline]
    pub fn exact_value(self, bytes: &[u8], heap: &[Value], globals: &Globals) -> Value {
        match self.home {
            Home::Wide(at) => Value::WideFloat(bytes.load(at)),
            Home::Heap(slot) => heap[slot].clone(),
            Home::Global(index) | Home::Group(index) => {
                globals.keys.value_in(bytes.group(), index).clone()
            }
            Home::Bytes(_) | Home::Nowhere => {
                self.word(bytes, globals).to_inline_value(self.ty).unwrap_or_else(|| self.ty.zero())
            }
        }
    }
}

/// An agent's state, borrowed from wherever it is kept.
pub(crate) struct Block<'a> {
    pub bytes: &'a mut [u8],
    pub heap: &'a mut [Value],
}

impl Block<'_> {
    /// Writes a value of the place's own type. A global or group key's is not in the block.
    #[inline(always)]
    pub fn write(&mut self, place: Place, value: Value) {
        if place.written != 0 {
            self.bytes[place.written as usize] = 1;
        }
        match place.home {
            Home::Bytes(at) => self.write_inline(at, value),
            Home::Wide(at) => match value {
                Value::WideFloat(float) => self.bytes.store(at, float),
                Value::Float(float) => self.bytes.store(at, widen(float)),
                _ => {}
            },
            Home::Heap(slot) => self.heap[slot] = value,
            _ => {}
        }
    }

    /// Writes a key whose value is among the bytes, and is not wide.
    #[inline(always)]
    pub fn write_key(&mut self, at: usize, value: Value) {
        self.write_inline(at, value);
        self.bytes[at - 1] = 1;
    }

    #[inline(always)]
    fn write_inline(&mut self, at: usize, value: Value) {
        // It owns nothing, and dropping it would keep it in memory across a call.
        match *ManuallyDrop::new(value) {
            Value::Bool(value) => self.bytes.store(at, value),
            Value::Int(value) => self.bytes.store(at, value),
            Value::Float(value) => self.bytes.store(at, value),
            Value::WideFloat(value) => self.bytes.store(at, value as f32),
            Value::Vec2(value) => self.bytes.store(at, value),
            Value::Vec3(value) => self.bytes.store(at, value),
            Value::Entity(value) => self.bytes.store(at, value),
            Value::Tree(tree) => self.bytes.store(at, tree.map_or(0, TreeId::get)),
            Value::Enum(_, position) => self.bytes.store(at, position),
            Value::String(_) | Value::List(..) | Value::Queue(_) => {}
        }
    }
}
