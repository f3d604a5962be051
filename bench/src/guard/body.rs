//! A guard, and the numbers of its behaviour.

use crate::bodies::Body;
use crate::peers::{Scripted, Step};

pub const COVER_TICKS: u8 = 8;
pub const APPROACH_TICKS: u8 = 4;
pub const WALK_TICKS: u8 = 30;
pub const ATTACK_REST: f32 = 0.1;
pub const PATROL_REST: f32 = 1.0;
pub const ATTACK_REST_FRAMES: u8 = 6;
pub const PATROL_REST_FRAMES: u8 = 60;

#[derive(Clone, Default)]
pub struct Guard {
    id: u32,
    pub hp_low: bool,
    pub enemy_near: bool,
    calls: [u32; 6],
    _position: [f32; 2],
}

const _: () = assert!(size_of::<Guard>() == 40);

#[derive(Clone, Copy, Debug)]
pub enum Leaf {
    PickCover,
    RunToCover,
    Approach,
    Attack,
    PickWaypoint,
    Walk,
}

impl Guard {
    #[inline]
    pub fn count(&mut self, leaf: Leaf) {
        self.calls[leaf as usize] += 1;
    }

    /// One tick of an action that lasts `lasts` ticks. Says whether it was the last.
    #[inline]
    pub fn work(&mut self, leaf: Leaf, ticks: &mut u8, lasts: u8) -> bool {
        self.count(leaf);
        *ticks += 1;
        *ticks == lasts
    }
}

impl Body for Guard {
    fn new(id: u32) -> Self {
        Self { id, ..Self::default() }
    }

    fn sense(&mut self, frame: u32) {
        let (frame, id) = (u64::from(frame), u64::from(self.id));
        self.hp_low = (frame + id * 7) % 600 < 40;
        self.enemy_near = (frame + id * 13) % 240 < 60;
    }

    fn checksum(&self) -> u64 {
        (1..).zip(self.calls).map(|(weight, calls)| weight * u64::from(calls)).sum()
    }
}

impl Scripted for Guard {
    type Leaf = Leaf;

    const BRANCHES: &'static [&'static [Step<Leaf>]] = &[
        &[Step::Once(Leaf::PickCover), Step::Work(Leaf::RunToCover, COVER_TICKS)],
        &[
            Step::Work(Leaf::Approach, APPROACH_TICKS),
            Step::Once(Leaf::Attack),
            Step::Wait(ATTACK_REST_FRAMES),
        ],
        &[
            Step::Once(Leaf::PickWaypoint),
            Step::Work(Leaf::Walk, WALK_TICKS),
            Step::Wait(PATROL_REST_FRAMES),
        ],
    ];

    #[inline]
    fn due(&self) -> usize {
        if self.hp_low { 0 } else { 2 - usize::from(self.enemy_near) }
    }

    #[inline]
    fn call(&mut self, leaf: Leaf, _: u8) {
        self.count(leaf);
    }
}
