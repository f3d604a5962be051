//! Sets of a table's rows. The walk is written once, for any of them.

use core::hint::select_unpredictable;
use core::num::NonZeroU64;
use core::ops::{BitAnd, BitOr, BitOrAssign, Range, Sub, SubAssign};
use wide::u64x2;

use super::lanes::{bits_of, pack_lanes};
use super::listed::{WordRoom, list_dense};

/// Agents are stored and ticked in windows of this many consecutive indices.
pub(crate) const WINDOW: usize = 64 * WINDOW_WORDS;
pub(crate) const WINDOW_WORDS: usize = 32;

/// Some rows, counted from an `origin` that the mask does not hold.
pub(crate) trait Mask:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Sub<Output = Self> + BitOrAssign + SubAssign
{
    const NONE: Self;
    /// Whether it can hold only the row at its origin. Any other mask's origin is a multiple of 64.
    const IS_SINGLE: bool;
    const IS_OBSERVED: bool;

    type Words: AsRef<[u64]>;
    /// Enough to list its rows in.
    type Room: AsMut<[u16]>;
    const ROOM: Self::Room;
    /// Enough for a result for each.
    type Results: AsMut<[u8]>;
    const RESULTS: Self::Results;

    fn words(&self) -> &Self::Words;
    fn is_empty(&self) -> bool;

    /// The same mask, which is not empty. That tells the compiler all about a single one.
    #[inline(always)]
    fn not_empty(&self) -> &Self {
        self
    }

    /// Its rows that are set, or that are clear, in the column of bits that starts at a word.
    fn having<const IS_SET: bool>(&self, bits: &[u64], column: usize, origin: usize) -> Self;
    /// Clears some bits of such a column, and then sets some.
    fn update(bits: &mut [u64], column: usize, origin: usize, clear: Self, set: Self);

    fn rows(&self, origin: usize) -> impl Iterator<Item = usize>;
    fn list<'r>(&self, origin: usize, room: &'r mut Self::Room) -> &'r [u16];

    fn first(&self, origin: usize) -> Option<usize>;

    #[inline(always)]
    fn keep(&self, origin: usize, mut keep: impl FnMut(usize) -> bool) -> Self {
        let mut kept = Self::NONE;
        for row in self.rows(origin) {
            kept.insert_if(row - origin, keep(row));
        }
        kept
    }

    /// Whether the words that have any rows seem to have at least so many. Only speed may depend on it.
    fn is_dense(&self, least: u32) -> bool;

    /// Keeps what `keep` gives for each word that has rows, given the word's first row and the word. It is for
    /// a mask that is dense.
    fn keep_words(&self, origin: usize, keep: impl FnMut(usize, u64) -> u64) -> Self;

    /// Whether it has the row that is this far from its origin.
    fn has(&self, offset: usize) -> bool;
    fn insert_if(&mut self, offset: usize, condition: bool);

    fn set_word(&mut self, position: usize, word: u64);
}

#[derive(Clone, Copy)]
pub(crate) struct Words<const N: usize>(pub [u64; N]);

/// So many items for each of `N` words.
pub(crate) struct ByWord<T, const EACH: usize, const N: usize>([[T; EACH]; N]);

impl<T, const EACH: usize, const N: usize> AsMut<[T]> for ByWord<T, EACH, N> {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut [T] {
        self.0.as_flattened_mut()
    }
}

/// One agent or none.
#[derive(Clone, Copy)]
pub(crate) struct Single<const OBSERVED: bool>(pub bool);

pub(crate) type One = Single<false>;
pub(crate) type Observed = Single<true>;

#[inline(always)]
pub(crate) fn each_row(words: &[u64], origin: usize, mut visit: impl FnMut(usize)) {
    for (position, &word) in words.iter().enumerate() {
        for bit in bits_of(word) {
            visit(origin + 64 * position + bit);
        }
    }
}

impl<const N: usize> Words<N> {
    /// The rows from `start` up to `end`, counted from the origin.
    #[inline]
    pub fn between(start: usize, end: usize) -> Self {
        let below = |row: usize, word: usize| {
            u64::MAX.unbounded_shr((64 * (word + 1)).saturating_sub(row) as u32)
        };
        Self(core::array::from_fn(|word| below(end, word) & !below(start, word)))
    }

    /// Those of a range that pass a test.
    #[inline]
    pub fn such_that(range: Range<usize>, mut test: impl FnMut(usize) -> bool) -> Self {
        let mut words = [0; N];
        for (position, word) in
            words.iter_mut().enumerate().take(range.end.div_ceil(64)).skip(range.start / 64)
        {
            *word = (range.start.max(64 * position)..range.end.min(64 * (position + 1)))
                .fold(0, |word, it| word | u64::from(test(it)) << (it % 64));
        }
        Self(words)
    }

    #[inline(always)]
    fn zip(
        self,
        other: Self,
        join: impl Fn(u64, u64) -> u64,
        wide: impl Fn(u64x2, u64x2) -> u64x2,
    ) -> Self {
        let mut words = [0; N];
        if N == 1 {
            words[0] = join(self.0[0], other.0[0]);
        }
        for (position, pair) in words.as_chunks_mut().0.iter_mut().enumerate() {
            *pair =
                wide(self.0.as_chunks().0[position].into(), other.0.as_chunks().0[position].into())
                    .to_array();
        }
        Self(words)
    }

    #[inline(always)]
    fn column(bits: &[u64], column: usize, origin: usize) -> &[u64; N] {
        bits[column + origin / 64..].first_chunk().expect("bits are padded")
    }

    /// A bit for each word that has rows.
    #[inline(always)]
    fn occupied(&self) -> u64 {
        if N < WINDOW_WORDS {
            return (0..N)
                .fold(0, |occupied, word| occupied | u64::from(self.0[word] != 0) << word);
        }
        // SSE2 compares only halves of words. The empty words' bits are then moved together.
        let halves: &[i32] = wide::bytemuck::cast_slice(&self.0);
        let empty = pack_lanes(|half| -i32::from(halves[half] == 0));
        let steps = [
            0x3333_3333_3333_3333,
            0x0f0f_0f0f_0f0f_0f0f,
            0x00ff_00ff_00ff_00ff,
            0x0000_ffff_0000_ffff,
            0xffff_ffff,
        ];
        (0..5).fold(!(empty & empty >> 1) & 0x5555_5555_5555_5555, |bits, step| {
            (bits | bits >> (1 << step)) & steps[step]
        })
    }

    /// Counts only the first such word and one half-way to the last, since x86-64 cannot count bits quickly.
    #[inline]
    fn seems_dense(&self, occupied: u64, least: u32) -> bool {
        let (first, past) = (occupied.trailing_zeros(), u64::BITS - occupied.leading_zeros());
        let count = |position: u32| self.0[position as usize % N].count_ones();
        if N <= 4 {
            count(first) >= least
        } else {
            count(first) + count((first + past) / 2) >= 2 * least
        }
    }

    /// Goes from word to word without a branch.
    #[inline(always)]
    fn rows_in(&self, mut occupied: u64, origin: usize) -> impl Iterator<Item = usize> {
        // The top bit spares the test for 0.
        let lowest = |word: u64| (word | 1 << 63).trailing_zeros() as usize;
        let mut left = self.0[lowest(occupied) % N];
        core::iter::from_fn(move || {
            if N == 1 {
                let bit = NonZeroU64::new(left)?.trailing_zeros() as usize;
                left &= left - 1;
                return Some(origin + bit);
            }
            let row =
                origin + 64 * NonZeroU64::new(occupied)?.trailing_zeros() as usize + lowest(left);
            let later = occupied & (occupied - 1);
            left &= left.wrapping_sub(1);
            occupied = select_unpredictable(left == 0, later, occupied);
            left = select_unpredictable(left == 0, self.0[lowest(later) % N], left);
            Some(row)
        })
    }
}

impl<const N: usize> Mask for Words<N> {
    const NONE: Self = Self([0; N]);
    const IS_SINGLE: bool = false;
    const IS_OBSERVED: bool = false;

    type Words = [u64; N];
    type Room = ByWord<u16, { size_of::<WordRoom>() / 2 }, N>;
    const ROOM: Self::Room = ByWord([[0; _]; N]);
    type Results = ByWord<u8, 64, N>;
    const RESULTS: Self::Results = ByWord([[0; _]; N]);

    #[inline]
    fn words(&self) -> &[u64; N] {
        &self.0
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        if N == 1 {
            return self.0[0] == 0;
        }
        let mut any = u64x2::ZERO;
        for &pair in self.0.as_chunks::<2>().0 {
            any |= u64x2::from(pair);
        }
        any.to_array() == [0; 2]
    }

    #[inline(always)]
    fn having<const IS_SET: bool>(&self, bits: &[u64], column: usize, origin: usize) -> Self {
        let bits = Self(*Self::column(bits, column, origin));
        if IS_SET { *self & bits } else { *self - bits }
    }

    #[inline(always)]
    fn update(bits: &mut [u64], column: usize, origin: usize, clear: Self, set: Self) {
        let words: &mut [u64; N] =
            bits[column + origin / 64..].first_chunk_mut().expect("bits are padded");
        *words = ((Self(*words) - clear) | set).0;
    }

    #[inline(always)]
    fn rows(&self, origin: usize) -> impl Iterator<Item = usize> {
        self.rows_in(self.occupied(), origin)
    }

    fn list<'r>(&self, origin: usize, room: &'r mut Self::Room) -> &'r [u16] {
        let (occupied, room) = (self.occupied(), room.as_mut());
        let mut count = 0;
        if N > 1 && self.seems_dense(occupied, 5) {
            count = list_dense(&self.0, occupied, origin, room);
        } else {
            for row in self.rows_in(occupied, origin) {
                room[count] = row as u16;
                count += 1;
            }
        }
        &room[..count]
    }

    #[inline]
    fn first(&self, origin: usize) -> Option<usize> {
        let position = self.0.iter().position(|&word| word != 0)?;
        Some(origin + 64 * position + self.0[position].trailing_zeros() as usize)
    }

    #[inline]
    fn is_dense(&self, least: u32) -> bool {
        self.seems_dense(self.occupied(), least)
    }

    #[inline(always)]
    fn keep_words(&self, origin: usize, mut keep: impl FnMut(usize, u64) -> u64) -> Self {
        let mut kept = Self::NONE;
        for position in bits_of(self.occupied()) {
            let word = self.0[position % N];
            kept.0[position % N] = word & keep(origin + 64 * position, word);
        }
        kept
    }

    #[inline]
    fn has(&self, offset: usize) -> bool {
        self.0[offset / 64 % N] >> (offset % 64) & 1 != 0
    }

    #[inline]
    fn insert_if(&mut self, offset: usize, condition: bool) {
        self.0[offset / 64 % N] |= u64::from(condition) << (offset % 64);
    }

    #[inline]
    fn set_word(&mut self, position: usize, word: u64) {
        self.0[position] = word;
    }
}

impl<const OBSERVED: bool> Single<OBSERVED> {
    #[inline]
    fn zip(
        self,
        other: Self,
        join: impl Fn(bool, bool) -> bool,
        _: impl Fn(bool, bool) -> bool,
    ) -> Self {
        Self(join(self.0, other.0))
    }
}

impl<const OBSERVED: bool> Mask for Single<OBSERVED> {
    const NONE: Self = Self(false);
    const IS_SINGLE: bool = true;
    const IS_OBSERVED: bool = OBSERVED;

    type Words = [u64; 1];
    type Room = [u16; 1];
    const ROOM: Self::Room = [0];
    type Results = [u8; 1];
    const RESULTS: Self::Results = [0];

    #[inline]
    fn words(&self) -> &[u64; 1] {
        if self.0 { &[1] } else { &[0] }
    }

    #[inline]
    fn is_empty(&self) -> bool {
        !self.0
    }

    #[inline(always)]
    fn not_empty(&self) -> &Self {
        &Self(true)
    }

    #[inline(always)]
    fn having<const IS_SET: bool>(&self, bits: &[u64], column: usize, row: usize) -> Self {
        Self(self.0 && (bits[column + row / 64] >> (row % 64) & 1 != 0) == IS_SET)
    }

    #[inline(always)]
    fn update(bits: &mut [u64], column: usize, row: usize, clear: Self, set: Self) {
        let word = &mut bits[column + row / 64];
        *word = *word & !(u64::from(clear.0) << (row % 64)) | u64::from(set.0) << (row % 64);
    }

    #[inline(always)]
    fn rows(&self, row: usize) -> impl Iterator<Item = usize> {
        self.first(row).into_iter()
    }

    #[inline(always)]
    fn list<'r>(&self, row: usize, room: &'r mut Self::Room) -> &'r [u16] {
        *room = [row as u16];
        &room[..self.0.into()]
    }

    #[inline(always)]
    fn first(&self, row: usize) -> Option<usize> {
        self.0.then_some(row)
    }

    #[inline(always)]
    fn is_dense(&self, _: u32) -> bool {
        false
    }

    fn keep_words(&self, _: usize, _: impl FnMut(usize, u64) -> u64) -> Self {
        unreachable!("one row is not dense")
    }

    #[inline]
    fn has(&self, _: usize) -> bool {
        self.0
    }

    #[inline]
    fn insert_if(&mut self, _: usize, condition: bool) {
        self.0 |= condition;
    }

    #[inline]
    fn set_word(&mut self, _: usize, word: u64) {
        self.0 = word != 0;
    }
}

macro_rules! set_operators {
    ($mask:ident<$parameter:ident: $ty:ty>) => {
        set_operators!($mask<$parameter: $ty>, BitAnd bitand |a, b| a & b);
        set_operators!($mask<$parameter: $ty>, BitOr bitor |a, b| a | b);
        set_operators!($mask<$parameter: $ty>, Sub sub |a, b| a & !b);

        impl<const $parameter: $ty> BitOrAssign for $mask<$parameter> {
            #[inline(always)]
            fn bitor_assign(&mut self, other: Self) {
                *self = *self | other;
            }
        }

        impl<const $parameter: $ty> SubAssign for $mask<$parameter> {
            #[inline(always)]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    };
    ($mask:ident<$parameter:ident: $ty:ty>, $operator:ident $method:ident $join:expr) => {
        impl<const $parameter: $ty> $operator for $mask<$parameter> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, $join, $join)
            }
        }
    };
}

set_operators!(Words<N: usize>);
set_operators!(Single<OBSERVED: bool>);
