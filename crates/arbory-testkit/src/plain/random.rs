//! An agent's generator, written out again so that a change to the runtime's is noticed.

/// SplitMix64.
#[derive(Default)]
pub(super) struct Random(u64);

impl Random {
    pub fn for_agent(seed: u64, serial: u64) -> Self {
        let first = Self(seed).next();
        Self(Self(first ^ serial).next())
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        for (shift, factor) in [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb), (31, 1)] {
            bits = (bits ^ bits >> shift).wrapping_mul(factor);
        }
        bits
    }

    pub fn unit(&mut self) -> f32 {
        (self.next() >> 40) as f32 / 16_777_216.0
    }

    pub fn between(&mut self, from: f32, to: f32) -> f32 {
        let [start, end, unit] = [from, to, self.unit()].map(f64::from);
        Some((start + (end - start) * unit) as f32).filter(|&drawn| drawn != to).unwrap_or(from)
    }

    pub fn between_wide(&mut self, from: f64, to: f64) -> f64 {
        Some(from + (to - from) * f64::from(self.unit()))
            .filter(|&drawn| drawn != to)
            .unwrap_or(from)
    }

    /// One of so many ints, from `first` up.
    pub fn among(&mut self, first: i64, count: i128) -> i64 {
        let offset = (u128::from(self.next()) * count as u128) >> 64;
        (i128::from(first) + offset as i128) as i64
    }

    pub fn shuffle(&mut self, items: &mut [usize]) {
        for last in (1..items.len()).rev() {
            let other = (u128::from(self.next()) * (last as u128 + 1)) >> 64;
            items.swap(last, other as usize);
        }
    }
}
