//! Arithmetic on columns: a number for one row, or for many at once.
//!
//! The operators are those of `arithmetic`, so every row gets the bits that it would get alone.

use alloc::boxed::Box;
use core::array::from_fn;

use wide::f32x4;

use super::arithmetic;
use crate::blob::Op;
use crate::model::{Record, Type, Vec2, Vec3, wide_seconds};
use crate::storage::{Column, Home, LANES, Place, Row, Word, header, pack};

/// So many rows of a sparse mask are gathered and worked on together.
pub(crate) const PICKED: usize = 16;
/// Fewer than this are quicker one by one.
const FEWEST_PICKED: usize = 3;

/// The rows of one word, if `L` is [`LANES`]; otherwise `L` that are picked from anywhere.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<'a> {
    first: Row<'a>,
    /// Only these lanes of a word need get the right answer.
    wanted: u64,
    picked: &'a [u16],
}

impl<'a> Lanes<'a> {
    /// A word starts at `first`. Picked rows are of its table, and all are wanted.
    #[inline(always)]
    pub fn at(first: Row<'a>, wanted: u64, picked: &'a [u16]) -> Self {
        Self { first, wanted, picked }
    }

    /// Gives `act` some rows, one or [`PICKED`] at a time. The last may be repeated to fill up.
    #[inline(always)]
    pub fn pick(rows: &[u16], mut act: impl FnMut(&[u16])) {
        let (whole, rest) = rows.as_chunks::<PICKED>();
        whole.iter().for_each(|rows| act(rows));
        match rest.len() {
            ..FEWEST_PICKED => rest.chunks(1).for_each(act),
            count => act(&from_fn::<_, PICKED, _>(|lane| rest[lane.min(count - 1)])),
        }
    }

    #[inline(always)]
    fn row<const L: usize>(&self, lane: usize) -> Row<'a> {
        let row = if L == LANES { self.first.row + lane } else { self.picked[..L][lane].into() };
        Row { row, ..self.first }
    }

    #[inline(always)]
    fn column<T: Record, const L: usize>(&self, column: Column<T>) -> impl Fn(usize) -> T + Copy {
        let columns = self.first.columns;
        let (bytes, picked) = match L {
            LANES => (&columns.column_from(column, self.first.row)[..L * T::SIZE], self.picked),
            _ => (columns.column_from(column, 0), &self.picked[..L]),
        };
        move |lane| {
            let at = if L == LANES { lane } else { picked[lane].into() };
            T::read(&bytes[at * T::SIZE..(at + 1) * T::SIZE])
        }
    }

    #[inline(always)]
    pub fn read<T: Record + Copy + Default, const L: usize>(&self, column: Column<T>) -> [T; L] {
        let (mut lanes, read) = ([T::default(); L], self.column::<T, L>(column));
        lanes.iter_mut().enumerate().for_each(|(lane, slot)| *slot = read(lane));
        lanes
    }

    /// Reads a key that has no column.
    fn key<T: Copy + Default, const L: usize>(
        &self,
        place: Place,
        read: impl Fn(Row<'_>) -> T,
    ) -> [T; L] {
        if matches!(place.home, Home::Global(_)) {
            return [read(self.row::<L>(self.wanted.trailing_zeros() as usize)); L];
        }
        from_fn(
            |lane| {
                if self.wanted >> lane & 1 != 0 { read(self.row::<L>(lane)) } else { T::default() }
            },
        )
    }
}

/// An expression without effects, whose parts all have one type.
pub(crate) enum Number<T: Scalar> {
    Constant(T),
    Column(Column<T>),
    /// A key of any other home.
    Key(Place),
    Unary(Op, Box<Self>),
    Binary(Op, Box<[Self; 2]>),
    From(Box<T::Source>),
}

pub(crate) trait Scalar: Record + Copy + Default + PartialOrd {
    /// The ways to get one from other types.
    type Source;

    fn of_word(word: Word) -> Self;
    fn of_key(row: Row<'_>, place: Place) -> Self {
        Self::of_word(row.word(place))
    }

    fn unary(op: Op, a: Self) -> Self;
    fn binary(op: Op, a: Self, b: Self) -> Self;
    fn convert<const L: usize>(source: &Self::Source, lanes: &Lanes<'_>) -> [Self; L];
}

impl<T: Scalar> Number<T> {
    #[inline(always)]
    pub fn fill<const L: usize>(&self, lanes: &Lanes<'_>) -> [T; L] {
        match *self {
            Self::Column(column) => lanes.read(column),
            Self::Constant(constant) => [constant; L],
            _ => self.work_out(lanes),
        }
    }

    #[inline(never)]
    fn work_out<const L: usize>(&self, lanes: &Lanes<'_>) -> [T; L] {
        match self {
            &Self::Column(column) => lanes.read(column),
            &Self::Constant(constant) => [constant; L],
            &Self::Key(place) => lanes.key(place, |row| T::of_key(row, place)),
            Self::From(source) => T::convert(source, lanes),
            Self::Unary(Op::Negate, a) => a.fill::<L>(lanes).map(|a| T::unary(Op::Negate, a)),
            Self::Unary(_, a) => a.fill::<L>(lanes).map(|a| T::unary(Op::Abs, a)),
            Self::Binary(op, sides) => {
                let (a, b) = (sides[0].fill::<L>(lanes), sides[1].fill::<L>(lanes));
                // Each operator gets its own loop.
                macro_rules! loops {
                    ($($op:ident)+) => {
                        match op {
                            $(Op::$op => from_fn(|lane| T::binary(Op::$op, a[lane], b[lane])),)+
                            _ => from_fn(|lane| T::binary(*op, a[lane], b[lane])),
                        }
                    };
                }
                loops!(Add Subtract Multiply Divide Min Max)
            }
        }
    }

    /// A bit for each lane in which a comparison holds.
    #[inline]
    pub fn compare<const L: usize>(op: Op, sides: &[Self; 2], lanes: &Lanes<'_>) -> u64 {
        let (a, b) = (&sides[0].fill::<L>(lanes), &sides[1].fill::<L>(lanes));
        let (a, b) = if matches!(op, Op::Greater | Op::GreaterOrEqual) { (b, a) } else { (a, b) };
        match op {
            Op::Less | Op::Greater => pack::<L>(|lane| a[lane] < b[lane]),
            Op::LessOrEqual | Op::GreaterOrEqual => pack::<L>(|lane| a[lane] <= b[lane]),
            Op::Equal => pack::<L>(|lane| a[lane] == b[lane]),
            _ => pack::<L>(|lane| a[lane] != b[lane]),
        }
    }
}

pub(crate) enum Vector {
    Constant(Vec3),
    Flat(Column<Vec2>),
    Solid(Column<Vec3>),
    Key(Place),
}

impl Vector {
    /// By axis.
    #[inline]
    fn fill<const L: usize>(&self, lanes: &Lanes<'_>) -> [[f32; L]; 3] {
        match *self {
            Self::Constant(vector) => vector.to_array().map(|part| [part; L]),
            Self::Flat(column) => {
                let read = lanes.column::<_, L>(column);
                [from_fn(|lane| read(lane).x), from_fn(|lane| read(lane).y), [0.0; L]]
            }
            Self::Solid(column) => {
                let read = lanes.column::<_, L>(column);
                [
                    from_fn(|lane| read(lane).x),
                    from_fn(|lane| read(lane).y),
                    from_fn(|lane| read(lane).z),
                ]
            }
            Self::Key(place) => {
                let vectors: [Vec3; L] = lanes.key(place, |row| row.word(place).vector());
                from_fn(|axis| from_fn(|lane| vectors[lane][axis]))
            }
        }
    }
}

pub(crate) enum FloatSource {
    Int(Number<i64>),
    Wide(Number<f64>),
    Axis(Vector, usize),
    Distance(Vector, Vector),
}

impl Scalar for f32 {
    type Source = FloatSource;

    #[inline(always)]
    fn of_word(word: Word) -> Self {
        word.float()
    }

    #[inline(always)]
    fn unary(op: Op, a: Self) -> Self {
        arithmetic::unary(op, Type::Float, a.into()).float()
    }

    #[inline(always)]
    fn binary(op: Op, a: Self, b: Self) -> Self {
        arithmetic::floats(op, a, b).float()
    }

    fn convert<const L: usize>(source: &FloatSource, lanes: &Lanes<'_>) -> [Self; L] {
        match source {
            FloatSource::Int(ints) => ints.fill::<L>(lanes).map(|int| int as f32),
            FloatSource::Wide(wides) => wides.fill::<L>(lanes).map(|wide| wide as f32),
            FloatSource::Axis(vector, axis) => vector.fill(lanes)[*axis],
            FloatSource::Distance(from, to) => {
                let (from, to) = (from.fill::<L>(lanes), to.fill::<L>(lanes));
                let part = |axis: usize, lane: usize| from[axis][lane] - to[axis][lane];
                let mut distances = from_fn(|lane| {
                    arithmetic::squared_length(Vec3::from(from_fn(|axis| part(axis, lane))))
                });
                let (fours, rest) = distances.as_chunks_mut();
                fours
                    .iter_mut()
                    .for_each(|four| *four = f32x4::from_array(*four).sqrt().to_array());
                rest.iter_mut().for_each(|one| *one = libm::sqrtf(*one));
                distances
            }
        }
    }
}

pub(crate) enum IntSource {
    Member(Column<u16>),
    /// Of a list key.
    Length(Place),
}

impl Scalar for i64 {
    type Source = IntSource;

    #[inline(always)]
    fn of_word(word: Word) -> Self {
        word.int()
    }

    #[inline(always)]
    fn unary(op: Op, a: Self) -> Self {
        arithmetic::unary(op, Type::Int, a.into()).int()
    }

    #[inline(always)]
    fn binary(op: Op, a: Self, b: Self) -> Self {
        arithmetic::ints(op, a, b).int()
    }

    fn convert<const L: usize>(source: &IntSource, lanes: &Lanes<'_>) -> [Self; L] {
        match *source {
            IntSource::Member(column) => {
                let read = lanes.column::<_, L>(column);
                from_fn(|lane| read(lane).into())
            }
            IntSource::Length(list) => lanes.key(list, |row| row.items(list).len() as i64),
        }
    }
}

pub(crate) enum WideSource {
    Now,
    WorldTime,
    Int(Number<i64>),
}

impl Scalar for f64 {
    type Source = WideSource;

    #[inline(always)]
    fn of_word(word: Word) -> Self {
        word.number()
    }

    fn of_key(row: Row<'_>, place: Place) -> Self {
        row.wide(place)
    }

    #[inline(always)]
    fn unary(op: Op, a: Self) -> Self {
        Self::binary(op, a, a)
    }

    #[inline(always)]
    fn binary(op: Op, a: Self, b: Self) -> Self {
        arithmetic::wide(op, a.into(), b.into(), b.into()).number()
    }

    fn convert<const L: usize>(source: &WideSource, lanes: &Lanes<'_>) -> [Self; L] {
        let (clock, epoch) = (lanes.first.globals.clock, lanes.column::<_, L>(header::EPOCH));
        match source {
            WideSource::Now => from_fn(|lane| wide_seconds(clock.wrapping_sub(epoch(lane)))),
            WideSource::WorldTime => [wide_seconds(clock); L],
            WideSource::Int(ints) => ints.fill::<L>(lanes).map(|int| int as f64),
        }
    }
}
