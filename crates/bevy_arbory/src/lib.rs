//! Arbory's behaviour trees for Bevy.
//!
//! Add [`ArboryPlugin`], write leaves as functions and register them with [`ArboryApp`], and give
//! an entity an [`Agent`]. One system then ticks every agent on Bevy's task pool. Other systems
//! reach agents' keys and events through the [`Agents`] resource, and [`ArboryWorld`] saves and
//! restores them. `docs/bevy.md` is the guide.
//!
//! | Feature | Adds |
//! |---|---|
//! | `sources` | `TreeFile`, and loading and reloading tree files while the game runs |
//! | `builder` | Trees made in Rust, as `arbory::builder` |
//! | `debug` | `ArboryPlugin::debug`, which lets the editor watch, pause and record the game |
//!
//! All that these pages show follows semantic versioning, for Bevy 0.20. What they hide does not.
#![warn(clippy::missing_errors_doc, clippy::missing_panics_doc, clippy::return_self_not_must_use)]

mod agent;
mod agents;
mod app;
mod assets;
mod backlog;
mod bindings;
mod blackboard;
mod columns;
mod copies;
#[cfg(feature = "debug")]
mod debug;
mod delivery;
mod despawned;
mod despawns;
mod enrol;
mod events;
mod groups;
mod host;
mod leaves;
mod lender;
mod params;
mod plugin;
mod reports;
mod saves;
mod stages;
mod strays;
mod system_params;
mod table;
mod tick;
#[cfg(feature = "sources")]
mod tree_file;

pub use agent::{Agent, Tree};
pub use agents::{Agents, TreeFinished};
pub use app::ArboryApp;
pub use arbory;
#[cfg(feature = "debug")]
pub use debug::{DebugPause, Debugger};
pub use groups::{AgentGroup, GroupMembers, InGroup};
pub use host::{BevyHost, Context};
pub use leaves::{LeafFunction, LeafResult, Run, Running, TaskResult};
pub use params::{Args, Dt, LeafParam, Memory, Mind, Others, ReadOnlyLeafParam};
pub use plugin::{ArboryPlugin, ArborySystems};
pub use saves::{AgentsSnapshot, ArboryWorld, LoadError};
#[cfg(feature = "sources")]
pub use tree_file::TreeFile;

/// The names that most games need. None clashes with Bevy's prelude.
pub mod prelude {
    // The derives write `arbory::`, so that name must be in scope too.
    pub use arbory::{self, Change, Enum, Exit, GameNode, Input, Output, Record, Status};

    #[cfg(feature = "sources")]
    pub use crate::TreeFile;
    pub use crate::{
        Agent, AgentGroup, Agents, AgentsSnapshot, ArboryApp, ArboryPlugin, ArborySystems,
        ArboryWorld, Args, Dt, GroupMembers, InGroup, Memory, Mind, Others, Running, TreeFinished,
    };
    #[cfg(feature = "debug")]
    pub use crate::{DebugPause, Debugger};
}
