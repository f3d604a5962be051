//! The hand-written guard's fight: taking turns, the two skills, and taking cover.

use arbory::Vec2;

use super::body::{CRATES, Guard, Pose, SQUAD};

const BREATHER_FRAMES: u32 = 18;
/// The index of the token for a turn. Those before it are the crates'.
const TURN: usize = CRATES.len();

pub struct Tuning {
    pub sight: f32,
    pub view: f32,
    pub wariness: f32,
    pub nerve: f32,
    pub reach: f32,
    pub shoots: bool,
}

#[derive(Default)]
pub struct Senses {
    pub target: Option<usize>,
    pub spot: Vec2,
    /// The first frame in which he may ask for another turn.
    pub rested: u32,
}

#[derive(Clone, Copy)]
struct Claim {
    token: usize,
    since: u32,
    renewed: u32,
    verdict: Option<bool>,
}

/// What a squad shares. Sets of tokens are bits.
#[derive(Default)]
pub struct Shared {
    pub alarm: Option<Vec2>,
    claims: [Option<Claim>; SQUAD],
    held: u8,
    /// What was held or granted as the frame began.
    full: u8,
}

impl Shared {
    pub fn settle(&mut self, frame: u32) {
        self.full = self.held;
        let mut order = [0, 1, 2, 3];
        self.claims.iter_mut().for_each(|it| *it = it.filter(|it| it.renewed == frame));
        if self.claims.iter().all(Option::is_none) {
            return;
        }
        order.sort_by_key(|&place| self.claims[place].map(|it| it.since));
        for place in order {
            if let Some(claim) = &mut self.claims[place] {
                claim.verdict = Some(self.full & 1 << claim.token == 0);
                self.full |= 1 << claim.token;
            }
        }
    }
}

#[derive(Clone, Copy)]
pub enum Fight {
    Choosing,
    /// With whether the other choice is still to try if this one fails.
    Attack(Attack, bool),
    Cover(Cover, bool),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Attack {
    Starting,
    Menacing,
    Waiting,
    Closing,
    Skill { frames: u32 },
    Finished,
}

#[derive(Clone, Copy)]
pub enum Cover {
    Picking { tried: u8 },
    Claiming { tried: u8, shelter: u8 },
    Running { shelter: u8 },
    Bandaging { shelter: u8, frames: u32 },
}

enum Step<T> {
    Running(T),
    Success,
    Failure,
}

pub struct Fighter<'a> {
    pub guard: &'a mut Guard,
    pub senses: &'a mut Senses,
    pub tuning: &'a Tuning,
    pub shared: &'a mut Shared,
    pub place: usize,
    pub frame: u32,
}

impl Fighter<'_> {
    /// `None` once the fight is over.
    pub fn tick(&mut self, mut fight: Fight) -> Option<Fight> {
        const ATTACK: Attack = Attack::Starting;
        const COVER: Cover = Cover::Picking { tried: 0 };
        let is_hurt = self.guard.me.health < 100.0;
        loop {
            fight = match fight {
                Fight::Choosing if self.guard.me.health < self.tuning.nerve => {
                    Fight::Cover(COVER, true)
                }
                Fight::Choosing => Fight::Attack(ATTACK, true),
                Fight::Attack(attack, is_first) => match self.attack(attack) {
                    Step::Running(attack) => return Some(Fight::Attack(attack, is_first)),
                    Step::Success => return Some(Fight::Choosing),
                    Step::Failure if is_first && is_hurt => Fight::Cover(COVER, false),
                    Step::Failure => return None,
                },
                Fight::Cover(cover, is_first) => match self.take_cover(cover) {
                    Step::Running(cover) => return Some(Fight::Cover(cover, is_first)),
                    Step::Success => return Some(Fight::Choosing),
                    Step::Failure if is_first => Fight::Attack(ATTACK, false),
                    Step::Failure => return None,
                },
            };
        }
    }

    fn verdict(&self, token: usize) -> Option<bool> {
        self.shared.claims[self.place].filter(|it| it.token == token)?.verdict
    }

    /// Takes a token that has been granted, or else claims it.
    fn take(&mut self, token: usize) -> bool {
        let (is_granted, frame) = (self.verdict(token) == Some(true), self.frame);
        let claim = &mut self.shared.claims[self.place];
        let since = claim.filter(|it| it.token == token).map_or(frame, |it| it.since);
        *claim = (!is_granted).then_some(Claim { token, since, renewed: frame, verdict: None });
        self.shared.held |= u8::from(is_granted) << token;
        is_granted
    }

    fn end_turn(&mut self, attack: Attack) {
        if !matches!(attack, Attack::Starting | Attack::Menacing) {
            self.senses.rested = self.frame + BREATHER_FRAMES;
            self.shared.held &= !(u8::from(attack != Attack::Waiting) << TURN);
        }
    }

    fn attack(&mut self, mut attack: Attack) -> Step<Attack> {
        let (Senses { target, spot, rested }, reach) = (&*self.senses, self.tuning.reach);
        let (victim, spot) = (target.map(|it| self.guard.thieves[it]), *spot);
        let is_slashing = matches!(attack, Attack::Skill { .. }) && !self.tuning.shoots;
        if victim.is_none() && !is_slashing {
            self.end_turn(attack);
            return Step::Failure;
        }
        let there = victim.unwrap_or_default().position;
        let is_ready = self.frame >= *rested && self.guard.me.position.distance(spot) < reach + 2.0;
        attack = match attack {
            Attack::Starting | Attack::Menacing if !is_ready => Attack::Menacing,
            Attack::Starting | Attack::Menacing | Attack::Waiting if self.take(TURN) => {
                Attack::Closing
            }
            Attack::Starting => Attack::Waiting,
            other => other,
        };
        if attack == Attack::Closing && self.guard.move_to(there, 3.0, reach) {
            attack = Attack::Skill { frames: 0 };
        }
        match (attack, self.tuning.shoots) {
            (Attack::Menacing, _) => {
                self.guard.move_to(spot, 3.0, reach + 1.5);
                self.guard.watch(spot);
            }
            (Attack::Finished, _) | (Attack::Skill { frames: 96 }, true) => {
                self.end_turn(attack);
                return Step::Success;
            }
            (Attack::Skill { frames: ..72 }, true) => {
                self.guard.play(Pose::Aiming);
                self.guard.watch(there);
            }
            (Attack::Skill { frames: 72 }, true) => self.guard.hurt(victim, 15.0, 12.0),
            (Attack::Skill { frames: ..30 }, false) => self.guard.play(Pose::WindingUp),
            (Attack::Skill { frames: 30 }, false) => self.guard.hurt(victim, 6.0, 1.8),
            (Attack::Skill { frames: frames @ 42.. }, false) => {
                self.guard.hurt(victim.filter(|_| frames == 42), 4.0, 1.8);
                self.guard.play(Pose::Recovering);
                if frames == 72 {
                    attack = Attack::Finished;
                }
            }
            _ => {}
        }
        if let Attack::Skill { frames } = &mut attack {
            *frames += 1;
        }
        Step::Running(attack)
    }

    fn take_cover(&mut self, mut cover: Cover) -> Step<Cover> {
        if let Cover::Picking { tried } = cover {
            let gap = |it: &u8| self.guard.me.position.distance(CRATES[usize::from(*it)]);
            let untried = (0..CRATES.len() as u8).filter(|it| tried & 1 << it == 0);
            let shelter = untried.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or_default();
            cover = Cover::Claiming { tried: tried | 1 << shelter, shelter };
        }
        if let Cover::Claiming { tried, shelter } = cover {
            let is_free = self.shared.full & 1 << shelter == 0;
            if !self.verdict(shelter.into()).unwrap_or(is_free) {
                let is_last = tried.count_ones() as usize == CRATES.len();
                return if is_last {
                    Step::Failure
                } else {
                    Step::Running(Cover::Picking { tried })
                };
            }
            if self.take(shelter.into()) {
                cover = Cover::Running { shelter };
            }
        }
        if let Cover::Running { shelter } = cover {
            let at = CRATES[usize::from(shelter)];
            let away = at - self.senses.spot;
            if self.guard.move_to(at + away / away.length() * 1.4, 3.5, 0.0) {
                cover = Cover::Bandaging { shelter, frames: 0 };
            }
        }
        match cover {
            Cover::Bandaging { shelter, frames: 120 } => {
                self.guard.hurt(Some(self.guard.me), -100.0, 0.0);
                self.shared.held &= !(1 << shelter);
                Step::Success
            }
            Cover::Bandaging { shelter, frames } => {
                self.guard.play(Pose::Bandaging);
                Step::Running(Cover::Bandaging { shelter, frames: frames + 1 })
            }
            _ => Step::Running(cover),
        }
    }
}
