//! Sets of a table's rows. The walk is written once, for any of them.

use core::num::NonZeroU64;
use core::ops::{BitAnd, BitOr, BitOrAssign, Range, Sub, SubAssign};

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

    type Words: AsRef<[u64]> + AsMut<[u64]>;

    fn to_words(self) -> Self::Words;
    fn from_words(words: Self::Words) -> Self;
    fn is_empty(self) -> bool;

    /// Reads a column of bits. The result may have rows past the column's end.
    fn load(bits: &[u64], origin: usize) -> Self;
    /// Clears some bits of a column, and then sets some.
    fn update(bits: &mut [u64], origin: usize, clear: Self, set: Self);

    fn rows(self, origin: usize) -> impl Iterator<Item = usize>;

    #[inline(always)]
    fn first(self, origin: usize) -> Option<usize> {
        self.rows(origin).next()
    }

    fn keep(self, origin: usize, keep: impl FnMut(usize) -> bool) -> Self;

    /// As `keep`. `word` may answer for 64 rows at once, given the first and those that are wanted.
    fn select(
        self,
        origin: usize,
        word: impl FnMut(usize, u64) -> Option<u64>,
        row: impl FnMut(usize) -> bool,
    ) -> Self;

    /// Whether it has the row that is this far from its origin.
    fn has(&self, offset: usize) -> bool;
    fn insert_if(&mut self, offset: usize, condition: bool);
}

#[derive(Clone, Copy)]
pub(crate) struct Words<const N: usize>(pub [u64; N]);

/// One agent or none.
#[derive(Clone, Copy)]
pub(crate) struct Single<const OBSERVED: bool>(pub bool);

pub(crate) type One = Single<false>;
pub(crate) type Observed = Single<true>;

/// The positions of a word's set bits. The count lets the compiler see that a loop over them ends, and so
/// remove one that does nothing.
#[inline(always)]
pub(crate) fn bits_of(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    (0..64).map_while(move |_: u32| {
        let bit = NonZeroU64::new(word)?.trailing_zeros();
        word &= word - 1;
        Some(bit as usize)
    })
}

#[inline(always)]
pub(crate) fn each_row(words: &[u64], origin: usize, mut visit: impl FnMut(usize)) {
    for (position, &word) in words.iter().enumerate() {
        for bit in bits_of(word) {
            visit(origin + 64 * position + bit);
        }
    }
}

#[inline(always)]
pub(crate) fn keep_rows(words: &mut [u64], origin: usize, mut keep: impl FnMut(usize) -> bool) {
    for (position, word) in words.iter_mut().enumerate() {
        *word = keep_in_word(*word, origin + 64 * position, &mut keep);
    }
}

#[inline(always)]
fn keep_in_word(word: u64, first: usize, keep: &mut impl FnMut(usize) -> bool) -> u64 {
    let mut dropped = 0;
    for bit in bits_of(word) {
        dropped |= u64::from(!keep(first + bit)) << bit;
    }
    word ^ dropped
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
    fn zip(mut self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..N {
            self.0[word] = join(self.0[word], other.0[word]);
        }
        self
    }
}

impl<const N: usize> Mask for Words<N> {
    const NONE: Self = Self([0; N]);
    const IS_SINGLE: bool = false;
    const IS_OBSERVED: bool = false;

    type Words = [u64; N];

    #[inline]
    fn to_words(self) -> [u64; N] {
        self.0
    }

    #[inline]
    fn from_words(words: [u64; N]) -> Self {
        Self(words)
    }

    #[inline]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    fn load(bits: &[u64], origin: usize) -> Self {
        Self(*bits[origin / 64..].first_chunk().expect("bits are padded"))
    }

    #[inline]
    fn update(bits: &mut [u64], origin: usize, clear: Self, set: Self) {
        let words: &mut [u64; N] = bits[origin / 64..].first_chunk_mut().expect("bits are padded");
        *words = ((Self(*words) - clear) | set).0;
    }

    #[inline]
    fn rows(self, origin: usize) -> impl Iterator<Item = usize> {
        let (mut position, mut left) = (0, self.0[0]);
        core::iter::from_fn(move || {
            while left == 0 {
                position += 1;
                left = *self.0.get(position)?;
            }
            let bit = left.trailing_zeros() as usize;
            left &= left - 1;
            Some(origin + 64 * position + bit)
        })
    }

    #[inline]
    fn keep(mut self, origin: usize, keep: impl FnMut(usize) -> bool) -> Self {
        keep_rows(&mut self.0, origin, keep);
        self
    }

    #[inline]
    fn select(
        mut self,
        origin: usize,
        mut whole: impl FnMut(usize, u64) -> Option<u64>,
        mut row: impl FnMut(usize) -> bool,
    ) -> Self {
        for (position, word) in self.0.iter_mut().enumerate().filter(|(_, word)| **word != 0) {
            let first = origin + 64 * position;
            *word &= whole(first, *word).unwrap_or_else(|| keep_in_word(*word, first, &mut row));
        }
        self
    }

    #[inline]
    fn has(&self, offset: usize) -> bool {
        self.0[offset / 64] >> (offset % 64) & 1 != 0
    }

    #[inline]
    fn insert_if(&mut self, offset: usize, condition: bool) {
        self.0[offset / 64] |= u64::from(condition) << (offset % 64);
    }
}

impl<const OBSERVED: bool> Single<OBSERVED> {
    #[inline]
    fn zip(self, other: Self, join: impl Fn(bool, bool) -> bool) -> Self {
        Self(join(self.0, other.0))
    }
}

impl<const OBSERVED: bool> Mask for Single<OBSERVED> {
    const NONE: Self = Self(false);
    const IS_SINGLE: bool = true;
    const IS_OBSERVED: bool = OBSERVED;

    type Words = [u64; 1];

    #[inline]
    fn to_words(self) -> [u64; 1] {
        [self.0.into()]
    }

    #[inline]
    fn from_words([word]: [u64; 1]) -> Self {
        Self(word != 0)
    }

    #[inline]
    fn is_empty(self) -> bool {
        !self.0
    }

    #[inline]
    fn load(bits: &[u64], row: usize) -> Self {
        Self(bits[row / 64] >> (row % 64) & 1 != 0)
    }

    #[inline]
    fn update(bits: &mut [u64], row: usize, clear: Self, set: Self) {
        let word = &mut bits[row / 64];
        *word = *word & !(u64::from(clear.0) << (row % 64)) | u64::from(set.0) << (row % 64);
    }

    #[inline]
    fn rows(self, row: usize) -> impl Iterator<Item = usize> {
        self.0.then_some(row).into_iter()
    }

    #[inline]
    fn keep(self, row: usize, mut keep: impl FnMut(usize) -> bool) -> Self {
        Self(self.0 && keep(row))
    }

    #[inline]
    fn select(
        self,
        row: usize,
        _: impl FnMut(usize, u64) -> Option<u64>,
        keep: impl FnMut(usize) -> bool,
    ) -> Self {
        self.keep(row, keep)
    }

    #[inline]
    fn has(&self, _: usize) -> bool {
        self.0
    }

    #[inline]
    fn insert_if(&mut self, _: usize, condition: bool) {
        self.0 |= condition;
    }
}

macro_rules! set_operators {
    ($mask:ident<$parameter:ident: $ty:ty>) => {
        set_operators!($mask<$parameter: $ty>, BitAnd bitand |a, b| a & b);
        set_operators!($mask<$parameter: $ty>, BitOr bitor |a, b| a | b);
        set_operators!($mask<$parameter: $ty>, Sub sub |a, b| a & !b);

        impl<const $parameter: $ty> BitOrAssign for $mask<$parameter> {
            #[inline]
            fn bitor_assign(&mut self, other: Self) {
                *self = *self | other;
            }
        }

        impl<const $parameter: $ty> SubAssign for $mask<$parameter> {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    };
    ($mask:ident<$parameter:ident: $ty:ty>, $operator:ident $method:ident $join:expr) => {
        impl<const $parameter: $ty> $operator for $mask<$parameter> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                self.zip(other, $join)
            }
        }
    };
}

set_operators!(Words<N: usize>);
set_operators!(Single<OBSERVED: bool>);
