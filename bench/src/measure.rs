//! Times contestants, and counts what they allocate.

use std::alloc::System;
use std::time::{Duration, Instant};

use serde::Serialize;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

pub const FRAME: Duration = Duration::from_nanos(16_666_667);
const WARM_FRAMES: u32 = 120;
const TIMED_FRAMES: u32 = 600;

/// Some agents, and whatever drives them.
pub trait Game {
    fn populate(&mut self, agents: u32);

    /// Changes the world before a frame.
    fn sense(&mut self, _frame: u32) {}

    /// Runs one frame. Only this is timed.
    fn tick(&mut self);

    fn checksum(&mut self) -> u64;
}

pub struct Contestant {
    pub name: &'static str,
    /// A peer's wrong checksum is reported; any other's fails the run.
    pub is_peer: bool,
    /// Makes it with its trees loaded, but no agents.
    new: fn() -> Box<dyn Game>,
}

impl Contestant {
    pub const fn new<T: Game + Default + 'static>(name: &'static str, is_peer: bool) -> Self {
        Self { name, is_peer, new: || Box::new(T::default()) }
    }
}

pub struct Workload {
    pub contestants: &'static [Contestant],
    /// How many there are by default.
    pub agents: u32,
    /// The size of the game's own data for an agent, which is not counted.
    pub own_bytes: usize,
    /// By the number of agents, where it is known beforehand.
    pub checksums: &'static [(u32, u64)],
}

#[derive(Serialize)]
pub struct Row {
    pub contestant: &'static str,
    pub ns_per_tick: f64,
    pub bytes_per_agent: f64,
    pub allocs_per_tick: f64,
    pub checksum: u64,
}

pub fn median<T>(mut items: Vec<T>, key: impl Fn(&T) -> f64) -> Option<T> {
    items.sort_by(|a, b| key(a).total_cmp(&key(b)));
    (!items.is_empty()).then(|| items.swap_remove(items.len() / 2))
}

/// The bytes that are allocated now.
pub fn live_bytes() -> f64 {
    let stats = ALLOCATOR.stats();
    stats.bytes_allocated as f64 - stats.bytes_deallocated as f64
}

impl Workload {
    /// Each contestant's median round. Rounds are interleaved, so that a busy spell hits all alike.
    pub fn compare(&self, agents: u32, rounds: impl Fn(&Contestant) -> u32) -> Vec<Row> {
        let mut rows: Vec<Vec<Row>> = self.contestants.iter().map(|_| Vec::new()).collect();
        for round in 0..self.contestants.iter().map(&rounds).max().unwrap_or(0) {
            for (contestant, rows) in self.contestants.iter().zip(&mut rows) {
                rows.extend((round < rounds(contestant)).then(|| self.round(contestant, agents)));
            }
        }
        rows.into_iter().filter_map(|rows| median(rows, |row| row.ns_per_tick)).collect()
    }

    /// Holds the rows to the known checksum, or else to the first row's.
    pub fn check(&self, agents: u32, rows: &[Row]) -> Result<(), String> {
        let known = self.checksums.iter().find(|(count, _)| *count == agents);
        let expected = known.map_or(rows[0].checksum, |(_, checksum)| *checksum);
        for row in rows.iter().filter(|row| row.checksum != expected) {
            let message =
                format!("{} gave the checksum {}, not {expected}", row.contestant, row.checksum);
            match self.contestants.iter().any(|it| it.name == row.contestant && it.is_peer) {
                true => eprintln!("{message}"),
                false => return Err(message),
            }
        }
        Ok(())
    }

    fn round(&self, contestant: &Contestant, agents: u32) -> Row {
        let mut game = (contestant.new)();
        let empty = live_bytes();
        game.populate(agents);
        let (mut time, mut allocations) = (Duration::ZERO, 0);
        // It would flatter the slower of two contestants with few agents.
        let clock =
            median((0..101).map(|_| Instant::now().elapsed()).collect(), Duration::as_secs_f64)
                .unwrap_or_default();
        for frame in 0..WARM_FRAMES + TIMED_FRAMES {
            game.sense(frame);
            let (before, start) = (ALLOCATOR.stats(), Instant::now());
            game.tick();
            let (elapsed, made) = (start.elapsed(), ALLOCATOR.stats() - before);
            if frame >= WARM_FRAMES {
                time += elapsed.saturating_sub(clock);
                allocations += made.allocations + made.reallocations;
            }
        }
        let (agents, ticks) = (f64::from(agents), f64::from(agents) * f64::from(TIMED_FRAMES));
        let grown = live_bytes() - empty;
        Row {
            contestant: contestant.name,
            ns_per_tick: time.as_nanos() as f64 / ticks,
            bytes_per_agent: grown / agents - self.own_bytes as f64,
            allocs_per_tick: allocations as f64 / ticks,
            checksum: game.checksum(),
        }
    }
}
