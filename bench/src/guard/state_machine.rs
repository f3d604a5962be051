//! The floor: what a programmer would write by hand for this one behaviour.

use rayon::prelude::*;

use super::body::{APPROACH_TICKS, COVER_TICKS, Guard, Leaf, WALK_TICKS};
use super::body::{ATTACK_REST_FRAMES, PATROL_REST_FRAMES};
use crate::bodies::Driver;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Idle,
    RunningToCover,
    Approaching,
    RestingFromAttack,
    Walking,
    RestingFromWalk,
}

struct Machine {
    guard: Guard,
    state: State,
    ticks: u8,
}

impl Machine {
    #[inline]
    fn enter(&mut self, state: State) {
        (self.state, self.ticks) = (state, 0);
    }

    #[inline]
    fn rest(&mut self, frames: u8) {
        self.ticks += 1;
        if self.ticks == frames {
            self.enter(State::Idle);
        }
    }

    #[inline]
    fn tick(&mut self) {
        if self.guard.hp_low {
            if self.state != State::RunningToCover {
                self.guard.count(Leaf::PickCover);
                self.enter(State::RunningToCover);
            }
            if self.guard.work(Leaf::RunToCover, &mut self.ticks, COVER_TICKS) {
                self.enter(State::Idle);
            }
        } else if self.guard.enemy_near {
            if self.state == State::RestingFromAttack {
                return self.rest(ATTACK_REST_FRAMES);
            }
            if self.state != State::Approaching {
                self.enter(State::Approaching);
            }
            if self.guard.work(Leaf::Approach, &mut self.ticks, APPROACH_TICKS) {
                self.guard.count(Leaf::Attack);
                self.enter(State::RestingFromAttack);
            }
        } else {
            if self.state == State::RestingFromWalk {
                return self.rest(PATROL_REST_FRAMES);
            }
            if self.state != State::Walking {
                self.guard.count(Leaf::PickWaypoint);
                self.enter(State::Walking);
            }
            if self.guard.work(Leaf::Walk, &mut self.ticks, WALK_TICKS) {
                self.enter(State::RestingFromWalk);
            }
        }
    }
}

#[derive(Default)]
pub struct Machines<const THREADED: bool = false>(Vec<Machine>);

impl<const THREADED: bool> Driver for Machines<THREADED> {
    type Body = Guard;

    fn populate(&mut self, guards: Vec<Guard>) {
        self.0 = guards
            .into_iter()
            .map(|guard| Machine { guard, state: State::Idle, ticks: 0 })
            .collect();
    }

    fn for_each(&mut self, visit: &mut dyn FnMut(&mut Guard)) {
        self.0.iter_mut().for_each(|machine| visit(&mut machine.guard));
    }

    fn tick(&mut self) {
        let tick = |machines: &mut [Machine]| machines.iter_mut().for_each(Machine::tick);
        if THREADED { self.0.par_chunks_mut(4096).for_each(tick) } else { tick(&mut self.0) }
    }
}
