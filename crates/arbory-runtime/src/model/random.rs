/// An agent's generator: SplitMix64, whose whole state is 8 bytes.
///
/// Replays depend on these exact sequences, so tests pin them.
#[derive(Clone, Copy)]
pub(crate) struct Random(pub u64);

impl Random {
    /// The generator of the agent with this serial number, in a crowd with this seed.
    pub fn for_agent(seed: u64, serial: u64) -> Self {
        // Mixed twice, so that neighbouring seeds and serial numbers share no stretch of numbers.
        Self(Self(Self(seed).next() ^ serial).next())
    }

    #[inline]
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// From 0 up to, but never, 1.
    #[inline]
    pub fn unit(&mut self) -> f32 {
        (self.next() >> 40) as f32 / (1 << 24) as f32
    }

    /// From 0 up to, but never, `count`.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.next()) * count as u128) >> 64) as usize
    }

    /// Either end, or any int between them. The ends may come in either order.
    pub fn int_between(&mut self, a: i64, b: i64) -> i64 {
        let count = u128::from(a.abs_diff(b)) + 1;
        a.min(b).wrapping_add(((u128::from(self.next()) * count) >> 64) as i64)
    }

    /// From `from` up to, but never, `to`, unless the two are equal.
    #[inline]
    pub fn between(&mut self, from: f32, to: f32) -> f32 {
        let span = f64::from(to) - f64::from(from);
        let drawn = (f64::from(from) + span * f64::from(self.unit())) as f32;
        if drawn == to { from } else { drawn }
    }

    /// The same, for wide floats.
    pub fn between_wide(&mut self, from: f64, to: f64) -> f64 {
        let drawn = from + (to - from) * f64::from(self.unit());
        if drawn == to { from } else { drawn }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sequence_is_splitmix64() {
        let mut random = Random(0);
        assert_eq!([random.next(), random.next()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    }

    #[test]
    fn a_range_never_gives_its_end() {
        let (mut random, end) = (Random(1), 1.0_f32.next_up());
        assert!((0..100).all(|_| random.between(1.0, end) == 1.0));
    }
}
