//! Working on the 64 rows of a mask's word at once, in loops that the compiler vectorises.

use wide::u8x16;

pub(crate) const LANES: usize = 64;

/// Whether working out every lane of a word beats going through its rows, which it does from `least` rows.
#[inline]
pub(crate) fn is_dense(word: u64, least: u32) -> bool {
    word.count_ones() >= least
}

/// A bit for each lane that passes a test. `L` is 1 or [`LANES`].
#[inline]
pub(crate) fn pack<const L: usize>(test: impl Fn(usize) -> bool) -> u64 {
    if L == 1 {
        return test(0).into();
    }
    let mut passed = [0_u8; L];
    for (lane, passed) in passed.iter_mut().enumerate() {
        *passed = u8::from(test(lane)).wrapping_neg();
    }
    let sixteens = passed.as_chunks().0.iter().rev();
    sixteens
        .fold(0, |word, &sixteen| word << 16 | u64::from(u8x16::from_array(sixteen).to_bitmask()))
}

/// As [`pack`], for a test of 64-bit numbers, which SSE2 cannot compare.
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
