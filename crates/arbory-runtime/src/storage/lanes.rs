//! Working on the 64 rows of a mask's word at once, in loops that the compiler vectorises.

use core::num::NonZeroU64;

use wide::bytemuck::cast;
use wide::{i8x16, i16x8, u8x16};

pub(crate) const LANES: usize = 64;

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

/// A bit for each lane that passes a test. `L` is below 16, or a multiple of it.
#[inline(always)]
pub(crate) fn pack<const L: usize>(test: impl Fn(usize) -> bool) -> u64 {
    if L < 16 {
        return (0..L).fold(0, |word, lane| word | u64::from(test(lane)) << lane);
    }
    let mut passed = [0_u8; L];
    for (lane, passed) in passed.iter_mut().enumerate() {
        *passed = u8::from(test(lane)).wrapping_neg();
    }
    let sixteens = passed.as_chunks().0.iter().rev();
    sixteens
        .fold(0, |word, &sixteen| word << 16 | u64::from(u8x16::from_array(sixteen).to_bitmask()))
}

/// A bit for each lane whose number is below 0. The compiler does not find these narrowings by itself.
#[inline(always)]
pub(crate) fn pack_lanes(mut number: impl FnMut(usize) -> i32) -> u64 {
    let mut word = 0;
    for first in (0..LANES).step_by(16) {
        let mut sixteen = [0; 16];
        for (lane, slot) in sixteen.iter_mut().enumerate() {
            *slot = number(first + lane);
        }
        let [low, high]: [_; 2] = cast(sixteen);
        let halves = [i16x8::from_i32x8_saturate(low), i16x8::from_i32x8_saturate(high)];
        word |= u64::from(i8x16::from_i16x16_saturate(cast(halves)).to_bitmask()) << first;
    }
    word
}

/// A bit for each lane whose number has its top bit set. SSE2 cannot compare 64-bit numbers, but it can subtract them.
#[inline(always)]
pub(crate) fn pack_signs(mut number: impl FnMut(usize) -> u64) -> u64 {
    pack_lanes(
        #[inline(always)]
        |lane| (number(lane) >> 32) as i32,
    )
}

/// As [`pack`], for any other test of 64-bit numbers.
#[inline]
pub(crate) fn pack_wide(test: impl Fn(usize) -> bool) -> u64 {
    (0..LANES)
        .rev()
        .fold(0, |word: u64, lane| word.wrapping_add(word).wrapping_add(test(lane).into()))
}

/// -1 for each lane whose bit is set, and 0 for the others.
#[inline]
pub(crate) fn spread<const L: usize>(word: u64) -> [i32; L] {
    // SSE2 cannot shift each lane by its own count.
    const BITS: [u32; 32] = {
        let (mut bits, mut bit) = ([0; 32], 0);
        while bit < 32 {
            bits[bit] = 1 << bit;
            bit += 1;
        }
        bits
    };
    let mut lanes = [0; L];
    for (lanes, half) in lanes.chunks_mut(32).zip([word as u32, (word >> 32) as u32]) {
        lanes.iter_mut().zip(BITS).for_each(|(lane, bit)| *lane = -i32::from(half & bit != 0));
    }
    lanes
}
