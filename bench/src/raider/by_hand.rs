//! What a programmer would write by hand for this one behaviour, with a table for its numbers.

use super::body::{DT, Raider};
use super::trees::*;
use crate::bodies::Driver;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum State {
    #[default]
    Idle,
    Fleeing,
    Reloading,
    Lunging,
    Strafing,
    BackingOff,
    Chasing,
    Walking,
    Resting,
}

/// The state that a raider should be in. A patrol goes on as it was.
#[inline]
pub fn choose(raider: &Raider, tuning: &Tuning, state: State, may_reload: bool) -> State {
    if raider.hp < if state == State::Fleeing { 40.0 } else { tuning.flees_below } {
        State::Fleeing
    } else if raider.ammo == 0 && (state == State::Reloading || may_reload) {
        State::Reloading
    } else if raider.range < tuning.fights_within && raider.ammo > 0 {
        let score = |weight: f32, of: State| (if state == of { weight + 0.1 } else { weight }, of);
        let scores = [
            score(1.0 - raider.range * 0.1, State::Lunging),
            score(raider.stamina * 0.6, State::Strafing),
            score(0.3, State::BackingOff),
        ];
        scores
            .into_iter()
            .reduce(|best, next| if next.0 > best.0 { next } else { best })
            .map_or(state, |(_, best)| best)
    } else if raider.range < tuning.chases_within {
        State::Chasing
    } else if state == State::Resting {
        state
    } else {
        State::Walking
    }
}

#[derive(Default)]
pub struct Machine<S: Shape> {
    state: State,
    ticks: u8,
    job: u8,
    reloads_from: S::Cooldowns,
}

impl<S: Shape> Machine<S> {
    #[inline]
    pub fn tick(&mut self, raider: &mut Raider, frame: u32) {
        let job = if S::JOBS > 1 { raider.job as usize } else { 0 };
        if S::JOBS > 1 && usize::from(self.job) != job {
            (self.job, self.state) = (job as u8, State::Idle);
        }
        let (tuning, reloads_from) =
            (&TUNINGS[job + S::tree_of(raider)], &mut self.reloads_from.as_mut()[job]);
        let state = choose(raider, tuning, self.state, frame >= *reloads_from);
        if state != self.state {
            match state {
                State::Fleeing => raider.signal(1),
                State::Reloading => *reloads_from = frame + COOLDOWN_FRAMES,
                State::Walking => raider.signal(100),
                _ => {}
            }
            (self.state, self.ticks) = (state, 0);
        }
        self.ticks += 1;
        let (speed, lasts) = match state {
            State::Fleeing => (-4.0, FLEE_TICKS),
            State::Reloading => (0.5, RELOAD_TICKS),
            State::Lunging => (6.0, LUNGE_TICKS),
            State::Strafing => (1.5, STRAFE_TICKS),
            State::BackingOff => (-1.0, STRAFE_TICKS),
            State::Walking => (tuning.speed, tuning.walk_ticks),
            State::Chasing if self.ticks <= CHASE_FRAMES => {
                raider.step(3.0 * DT);
                if self.ticks <= SIDESTEP_TICKS {
                    raider.step(0.25 * DT);
                }
                return;
            }
            State::Resting if self.ticks < REST_FRAMES => return,
            State::Chasing | State::Resting | State::Idle => return self.state = State::Idle,
        };
        raider.step(speed * DT);
        if self.ticks == lasts {
            if state == State::Lunging {
                raider.signal(10);
            }
            (self.state, self.ticks) =
                (if state == State::Walking { State::Resting } else { State::Idle }, 0);
        }
    }
}

#[derive(Default)]
pub struct Machines<S: Shape> {
    raiders: Vec<(Raider, Machine<S>)>,
    frame: u32,
}

impl<S: Shape> Driver for Machines<S> {
    type Body = Raider;

    fn populate(&mut self, raiders: Vec<Raider>) {
        self.raiders = raiders.into_iter().map(|raider| (raider, Machine::default())).collect();
    }

    fn for_each(&mut self, visit: &mut dyn FnMut(&mut Raider)) {
        self.raiders.iter_mut().for_each(|(raider, _)| visit(raider));
    }

    fn tick(&mut self) {
        self.frame += 1;
        self.raiders.iter_mut().for_each(|(raider, machine)| machine.tick(raider, self.frame));
    }
}
