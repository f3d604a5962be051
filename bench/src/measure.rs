//! Times contestants, and counts what they allocate.

use std::alloc::System;
use std::time::{Duration, Instant};

use serde::Serialize;
use stats_alloc::{INSTRUMENTED_SYSTEM, Stats, StatsAlloc};

use crate::guard::{self, Contestant, Guard};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const WARM_FRAMES: u32 = 120;
const TIMED_FRAMES: u32 = 600;

#[derive(Serialize)]
pub struct Row {
    pub contestant: &'static str,
    pub ns_per_tick: f64,
    pub bytes_per_agent: f64,
    pub allocs_per_tick: f64,
    pub checksum: u64,
}

/// Each contestant's median round. Rounds are interleaved, so that a busy spell hits all alike.
pub fn compare(contestants: &[&Contestant], agents: u32, rounds: u32) -> Vec<Row> {
    let mut rows: Vec<Vec<Row>> = contestants.iter().map(|_| Vec::new()).collect();
    for _ in 0..rounds {
        for (contestant, rows) in contestants.iter().zip(&mut rows) {
            rows.push(round(contestant, agents));
        }
    }
    let median = |mut rows: Vec<Row>| {
        rows.sort_by(|a, b| a.ns_per_tick.total_cmp(&b.ns_per_tick));
        rows.swap_remove(rows.len() / 2)
    };
    rows.into_iter().map(median).collect()
}

fn live_bytes(stats: Stats) -> f64 {
    stats.bytes_allocated as f64 - stats.bytes_deallocated as f64
}

fn round(contestant: &Contestant, agents: u32) -> Row {
    let mut crowd = (contestant.new)();
    let empty = ALLOCATOR.stats();
    crowd.populate(guard::shuffled(agents));

    let (mut time, mut allocations) = (Duration::ZERO, 0);
    for frame in 0..WARM_FRAMES + TIMED_FRAMES {
        crowd.sense(frame);
        let (before, start) = (ALLOCATOR.stats(), Instant::now());
        crowd.tick();
        let (elapsed, made) = (start.elapsed(), ALLOCATOR.stats() - before);
        if frame >= WARM_FRAMES {
            time += elapsed;
            allocations += made.allocations + made.reallocations;
        }
    }

    let (agents, ticks) = (f64::from(agents), f64::from(agents) * f64::from(TIMED_FRAMES));
    let grown = live_bytes(ALLOCATOR.stats()) - live_bytes(empty);
    Row {
        contestant: contestant.name,
        ns_per_tick: time.as_nanos() as f64 / ticks,
        bytes_per_agent: grown / agents - size_of::<Guard>() as f64,
        allocs_per_tick: allocations as f64 / ticks,
        checksum: crowd.checksum(),
    }
}
