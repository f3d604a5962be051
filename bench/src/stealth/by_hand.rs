//! The guard as a state machine. It counts in frames, and keeps a squad's tokens in the squad.

use arbory::Vec2;

use super::body::{Guard, POSTS, Pose, SQUAD};
use super::fight::{self, Fight, Senses, Shared, Tuning};
use super::random::Random;
use crate::measure::{FRAME, Game};

const ROOKIE: Tuning =
    Tuning { sight: 7.0, view: 90.0, wariness: 0.6, nerve: 70.0, reach: 1.2, shoots: false };
const TUNINGS: [Tuning; SQUAD] = [
    ROOKIE,
    Tuning { view: 140.0, wariness: 1.6, nerve: 25.0, ..ROOKIE },
    Tuning { sight: 12.0, view: 50.0, wariness: 1.0, nerve: 40.0, reach: 9.0, shoots: true },
    ROOKIE,
];
const LOOK_FRAMES: u32 = 12;
const NOISE_FRAMES: u32 = 60;
const PAUSE_FRAMES: u32 = 30;

/// One leg of a patrol or a search.
#[derive(Clone, Copy)]
enum Leg {
    Choosing,
    Walking,
    Waiting { left: u32 },
}

enum State {
    Patrol(Leg),
    Wary,
    /// Until he has reached the spot, he has no leg.
    Search(Option<(Leg, usize)>),
    Alarm,
    Fight(Fight),
    Down,
}

struct Brain {
    state: State,
    senses: Senses,
    suspicion: f32,
    post: Vec2,
    random: Random,
    frames_to_look: u32,
    /// With the frame in which it was made.
    noise: Option<(Vec2, u32)>,
}

impl Brain {
    fn look(&mut self, guard: &Guard, tuning: &Tuning) {
        let here = guard.me.position;
        let is_seen = |position: Vec2| {
            let angle = || {
                let [[a, b], [x, y]] =
                    [guard.facing, position - here].map(|it| it.to_array().map(f64::from));
                (a * y - b * x).abs().atan2(a * x + b * y) as f32
            };
            here.distance(position) < tuning.sight
                && (self.suspicion >= 1.0
                    || angle() < f64::from(tuning.view / 2.0).to_radians() as f32)
                && guard.sees(position)
        };
        let seen = (0..2).filter(|&it| is_seen(guard.thieves[it].position));
        let target =
            seen.min_by(|&a, &b| guard.thieves[a].health.total_cmp(&guard.thieves[b].health));
        self.senses.target = target;
        self.suspicion = match target {
            Some(thief) => {
                self.senses.spot = guard.thieves[thief].position;
                let far = f64::from(here.distance(self.senses.spot)) / f64::from(tuning.sight);
                let (near, edge) = (f64::from(0.4_f32), f64::from(0.1_f32));
                (self.suspicion + tuning.wariness * (near + (edge - near) * far) as f32).min(2.0)
            }
            None => (self.suspicion - 0.05).max(0.0),
        };
    }

    fn react(&mut self, frame: u32) {
        let sees = self.senses.target.is_some();
        self.state = match self.state {
            State::Patrol(_) | State::Search(_) if sees => State::Wary,
            State::Patrol(_) | State::Search(_) => match self.noise.take() {
                Some((spot, made)) if frame - made < NOISE_FRAMES => {
                    self.senses.spot = spot;
                    State::Search(None)
                }
                _ => return,
            },
            State::Wary if !sees => State::Search(None),
            State::Wary if self.suspicion >= 1.0 => State::Alarm,
            _ => return,
        };
    }

    fn patrol(&mut self, guard: &mut Guard, place: usize, mut leg: Leg) -> Leg {
        if let Leg::Choosing = leg {
            let mut others = POSTS[place].into_iter().filter(|&it| it != self.post);
            let chosen = self.random.below(others.clone().count());
            (self.post, leg) = (others.nth(chosen).unwrap_or_default(), Leg::Walking);
        }
        match leg {
            Leg::Waiting { left: 1 } => Leg::Choosing,
            Leg::Waiting { left } => Leg::Waiting { left: left - 1 },
            _ if guard.move_to(self.post, 1.5, 0.0) => {
                let micros = (f64::from(self.random.between(0.5, 1.5)) * 1e6).round() as u64;
                Leg::Waiting { left: (micros * 1_000).div_ceil(FRAME.as_nanos() as u64) as u32 }
            }
            _ => leg,
        }
    }

    fn search(&mut self, guard: &mut Guard, legs: Option<(Leg, usize)>) -> State {
        let (mut leg, passes) = match legs {
            Some(legs) => legs,
            None if guard.move_to(self.senses.spot, 2.5, 1.0) => {
                (Leg::Choosing, 1 + self.random.below(2))
            }
            None => return State::Search(None),
        };
        if let Leg::Choosing = leg {
            let angle = f64::from(self.random.between(0.0, 360.0)).to_radians() as f32;
            let (sin, cos) = f64::from(angle).sin_cos();
            self.senses.spot += Vec2::new((1.5 * cos) as f32, (1.5 * sin) as f32);
            leg = Leg::Walking;
        }
        State::Search(Some(match leg {
            Leg::Waiting { left: 1 } if passes == 1 => return State::Patrol(Leg::Choosing),
            Leg::Waiting { left: 1 } => (Leg::Choosing, passes - 1),
            Leg::Waiting { left } => (Leg::Waiting { left: left - 1 }, passes),
            _ if guard.move_to(self.senses.spot, 1.5, 0.0) => {
                (Leg::Waiting { left: PAUSE_FRAMES }, passes)
            }
            _ => (leg, passes),
        }))
    }

    fn tick(&mut self, guard: &mut Guard, place: usize, shared: &mut Shared, frame: u32) {
        if guard.is_dazed {
            return guard.play(Pose::Reeling);
        }
        let tuning = &TUNINGS[place];
        if self.frames_to_look == 0 {
            self.look(guard, tuning);
            self.frames_to_look = LOOK_FRAMES;
        }
        self.frames_to_look -= 1;
        if guard.me.health <= 0.0 {
            self.state = State::Down;
        }
        self.react(frame);
        if let State::Alarm = self.state {
            (shared.alarm, self.state) = (Some(self.senses.spot), State::Fight(Fight::Choosing));
        }
        self.state = match self.state {
            State::Patrol(leg) => State::Patrol(self.patrol(guard, place, leg)),
            State::Search(legs) => self.search(guard, legs),
            State::Fight(step) => {
                let senses = &mut self.senses;
                let mut fighter = fight::Fighter { guard, senses, tuning, shared, place, frame };
                fighter.tick(step).map_or(State::Search(None), State::Fight)
            }
            State::Down => return guard.play(Pose::Lying),
            State::Wary | State::Alarm => return guard.watch(self.senses.spot),
        };
    }
}

#[derive(Default)]
pub struct Squads {
    guards: Vec<(Guard, Brain)>,
    shared: Vec<Shared>,
    frame: u32,
}

impl Game for Squads {
    fn populate(&mut self, agents: u32) {
        let brain = |index| Brain {
            state: State::Patrol(Leg::Choosing),
            senses: Senses::default(),
            suspicion: 0.0,
            post: Vec2::ZERO,
            random: Random::for_agent(index),
            frames_to_look: 0,
            noise: None,
        };
        self.guards = (0..agents as usize).map(|index| (Guard::new(index), brain(index))).collect();
        self.shared = self.guards.chunks(SQUAD).map(|_| Shared::default()).collect();
    }

    fn sense(&mut self, frame: u32) {
        self.guards.iter_mut().for_each(|(guard, _)| guard.sense(frame));
    }

    fn tick(&mut self) {
        self.frame += 1;
        for (squad, shared) in self.guards.chunks_mut(SQUAD).zip(&mut self.shared) {
            for (place, (guard, brain)) in squad.iter_mut().enumerate() {
                brain.tick(guard, place, shared, self.frame);
            }
            shared.settle(self.frame);
            if let Some(spot) = shared.alarm.take() {
                squad.iter_mut().for_each(|(_, brain)| brain.noise = Some((spot, self.frame)));
            }
        }
    }

    fn checksum(&mut self) -> u64 {
        self.guards.iter().map(|(guard, _)| guard.checksum()).sum()
    }
}
