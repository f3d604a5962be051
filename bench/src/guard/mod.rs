//! The guard workload, which reads no key. `docs/performance.md` shows its tree.

mod body;
mod crowd;
pub mod debugged;
#[cfg(feature = "bevy")]
mod plugin;
mod singly;
mod state_machine;
mod tree;

use self::body::Guard;
pub use self::crowd::Arbory;
use crate::measure::{Contestant, Workload};
use crate::peers;

pub const WORKLOAD: Workload = Workload {
    contestants: &[
        Contestant::new::<state_machine::Machines>("state-machine", false),
        Contestant::new::<crowd::Arbory>("arbory", false),
        Contestant::new::<peers::Bonsai<Guard>>("bonsai", true),
        #[cfg(feature = "bevy")]
        Contestant::new::<plugin::ArboryBevy>("arbory-bevy", false),
        #[cfg(feature = "bevy")]
        Contestant::new::<peers::BevyBehave<Guard>>("bevy_behave", true),
        #[cfg(feature = "bevy")]
        Contestant::new::<peers::BeviorTree<Guard>>("bevior_tree", true),
    ],
    agents: 100_000,
    own_bytes: size_of::<Guard>(),
    checksums: &[(1_000, 1_599_548), (100_000, 159_969_473)],
};

pub const THREADS: Workload = Workload {
    contestants: &[
        Contestant::new::<state_machine::Machines>("state-machine", false),
        Contestant::new::<state_machine::Machines<true>>("state-machine-2", false),
        Contestant::new::<crowd::Arbory>("arbory", false),
        Contestant::new::<crowd::Arbory<true>>("arbory-2", false),
    ],
    agents: 1_000_000,
    ..WORKLOAD
};

pub const SINGLY: Workload =
    Workload { contestants: &[Contestant::new::<singly::Singly>("arbory", false)], ..WORKLOAD };
