//! SplitMix64, seeded and scaled as Arbory's agents do it, so that the twin draws the same numbers.

pub struct Random(u64);

impl Random {
    pub fn for_agent(index: usize) -> Self {
        Self(Self(Self(0).next() ^ index as u64).next())
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.next()) * count as u128) >> 64) as usize
    }

    pub fn between(&mut self, from: f32, to: f32) -> f32 {
        let unit = (self.next() >> 40) as f64 / f64::from(1 << 24);
        let drawn = (f64::from(from) + f64::from(to - from) * unit) as f32;
        if drawn == to { from } else { drawn }
    }
}
