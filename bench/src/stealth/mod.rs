//! The guards of `examples/stealth`, in squads of four. Each squad has a yard and two thieves of its own.

mod body;
mod by_hand;
mod crowd;
mod fight;
mod random;

use crate::measure::{Contestant, Workload};

pub const WORKLOAD: Workload = Workload {
    contestants: &[
        Contestant::new::<by_hand::Squads>("hand-written", false),
        Contestant::new::<crowd::Arbory>("arbory", false),
    ],
    agents: 10_000,
    own_bytes: size_of::<body::Guard>(),
    checksums: &[],
};
