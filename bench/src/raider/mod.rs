//! A tree as designers make them: five branches with conditions on keys, a cooldown, a dynamic utility selector,
//! a time limit and a parallel. Also a crowd of twenty such trees, and one tree that holds ten of them.

mod body;
mod by_hand;
mod crowd;
#[cfg(feature = "bevy")]
mod plugin;
mod scripted;
mod trees;

use self::body::Raider;
use self::by_hand::Machines;
use self::crowd::{Alone, Arbory, Bound, Written};
use self::trees::{Large, Mixed, One};
use crate::measure::{Contestant, Workload};
use crate::peers;

pub const DESIGNER: Workload = Workload {
    contestants: &[
        Contestant::new::<Machines<One>>("hand-written", false),
        Contestant::new::<Arbory<One, Written>>("arbory", false),
        Contestant::new::<Arbory<One, Bound>>("arbory-bound", false),
        Contestant::new::<Arbory<One, Alone>>("arbory-singly", false),
    ],
    agents: 100_000,
    own_bytes: size_of::<Raider>(),
    checksums: &[],
};

pub const MIXED: Workload = Workload {
    contestants: &[
        Contestant::new::<Machines<Mixed>>("hand-written", false),
        Contestant::new::<Arbory<Mixed, Written>>("arbory", false),
    ],
    ..DESIGNER
};

pub const LARGE: Workload = Workload {
    contestants: &[
        Contestant::new::<Machines<Large>>("hand-written", false),
        Contestant::new::<Arbory<Large, Written>>("arbory", false),
    ],
    ..DESIGNER
};

/// Each reads the bodies within the timing.
pub const PEERS: Workload = Workload {
    contestants: &[
        Contestant::new::<Machines<One>>("hand-written", false),
        Contestant::new::<Arbory<One, Bound>>("arbory", false),
        Contestant::new::<peers::Bonsai<scripted::Steered>>("bonsai", true),
        #[cfg(feature = "bevy")]
        Contestant::new::<plugin::InBevy<false>>("bevy-system", false),
        #[cfg(feature = "bevy")]
        Contestant::new::<plugin::InBevy<true>>("arbory-bevy", false),
        #[cfg(feature = "bevy")]
        Contestant::new::<peers::BevyBehave<scripted::Steered>>("bevy_behave", true),
        #[cfg(feature = "bevy")]
        Contestant::new::<peers::BeviorTree<scripted::Steered>>("bevior_tree", true),
    ],
    ..DESIGNER
};
