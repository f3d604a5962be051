//! The raider as the peers drive it.

use super::body::{DT, Raider};
use super::by_hand::{State, choose};
use super::trees::*;
use crate::bodies::Body;
use crate::peers::{Scripted, Step};

/// With what the choice of a branch must remember.
pub struct Steered {
    raider: Raider,
    state: State,
    frame: u32,
    reloads_from: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum Leaf {
    Signal(u32),
    /// The branch that it is in, its speed, and how long it lasts.
    Move(usize, f32, u8),
}

const STATES: [State; 7] = [
    State::Fleeing,
    State::Reloading,
    State::Lunging,
    State::Strafing,
    State::BackingOff,
    State::Chasing,
    State::Walking,
];

const fn moves(branch: usize, speed: f32, ticks: u8) -> Step<Leaf> {
    Step::Work(Leaf::Move(branch, speed, ticks), ticks)
}

impl Body for Steered {
    fn new(id: u32) -> Self {
        Self { raider: Raider::new(id), state: State::Idle, frame: 0, reloads_from: 0 }
    }

    fn sense(&mut self, frame: u32) {
        self.raider.sense(frame);
        self.frame = frame;
    }

    fn checksum(&self) -> u64 {
        self.raider.checksum()
    }
}

impl Scripted for Steered {
    type Leaf = Leaf;

    const BRANCHES: &'static [&'static [Step<Leaf>]] = &[
        &[Step::Once(Leaf::Signal(1)), moves(0, -4.0, FLEE_TICKS)],
        &[moves(1, 0.5, RELOAD_TICKS)],
        &[moves(2, 6.0, LUNGE_TICKS), Step::Once(Leaf::Signal(10))],
        &[moves(3, 1.5, STRAFE_TICKS)],
        &[moves(4, -1.0, STRAFE_TICKS)],
        &[moves(5, 3.0, CHASE_FRAMES), Step::Wait(1)],
        &[
            Step::Once(Leaf::Signal(100)),
            moves(6, TUNINGS[0].speed, TUNINGS[0].walk_ticks),
            Step::Wait(REST_FRAMES),
        ],
    ];

    #[inline]
    fn due(&self) -> usize {
        choose(&self.raider, &TUNINGS[0], self.state, self.frame >= self.reloads_from) as usize
            - State::Fleeing as usize
    }

    #[inline]
    fn call(&mut self, leaf: Leaf, ticks: u8) {
        let (state, speed, lasts) = match leaf {
            Leaf::Signal(code) => return self.raider.signal(code),
            Leaf::Move(branch, speed, lasts) => (STATES[branch], speed, lasts),
        };
        self.raider.step(speed * DT);
        match state {
            State::Reloading if ticks == 0 => self.reloads_from = self.frame + COOLDOWN_FRAMES,
            State::Chasing if ticks < SIDESTEP_TICKS => self.raider.step(0.25 * DT),
            _ => {}
        }
        self.state = if ticks + 1 == lasts { State::Idle } else { state };
    }
}
