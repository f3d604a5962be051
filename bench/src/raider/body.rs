//! A raider, whose senses change on every frame.

use arbory::Vec2;

use crate::bodies::Body;

/// The seconds in a frame, as a node is told them.
pub const DT: f32 = 0.016_666_667;

#[derive(Clone, Default)]
pub struct Raider {
    pub id: u32,
    pub hp: f32,
    pub range: f32,
    pub stamina: f32,
    pub ammo: i32,
    /// Which of a large tree's ten parts is due.
    pub job: u32,
    position: Vec2,
    heading: Vec2,
    signals: u32,
}

impl Raider {
    #[inline]
    pub fn step(&mut self, distance: f32) {
        self.position += self.heading * distance;
    }

    #[inline]
    pub fn signal(&mut self, code: u32) {
        self.signals += code;
    }
}

impl Body for Raider {
    fn new(id: u32) -> Self {
        Self { id, heading: Vec2::new(1.0, (id % 7) as f32), ..Self::default() }
    }

    fn sense(&mut self, frame: u32) {
        // Each goes from 1 down to 0 and back, out of step with the others.
        let wave = |stride: u32, period: u32| {
            ((frame + self.id * stride) % period).abs_diff(period / 2) as f32 / (period / 2) as f32
        };
        (self.hp, self.range, self.stamina) =
            (15.0 + 85.0 * wave(7, 600), 2.0 + 38.0 * wave(13, 240), wave(3, 110));
        (self.ammo, self.job) = (
            ((frame + self.id * 17) / 25 % 8) as i32,
            ((frame + self.id * 11) / 200 + self.id) % 10,
        );
    }

    fn checksum(&self) -> u64 {
        [self.position.x.to_bits(), self.position.y.to_bits(), self.signals]
            .into_iter()
            .map(u64::from)
            .sum()
    }
}
