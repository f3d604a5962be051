//! A crowd's agents, groups and layouts, without the type of the game's host.

mod agent;
mod claims;
mod delivery;
mod directory;
mod entities;
mod groups;
mod ids;
mod key;
mod layouts;
mod losses;
mod members;
mod pace;
mod reports;
mod stage;
mod values;
mod variants;
mod window;

pub(crate) use agent::write_key;
pub use agent::{AgentMut, AgentRef};
pub(crate) use ids::Ids;
pub use ids::{AgentId, Audience, GroupId};
pub use key::Key;
pub use losses::losses_between;
pub(crate) use members::Population;
pub(crate) use pace::{Arrears, Pace, Pacing};
pub(crate) use stage::{Stage, Tracing};
pub(crate) use window::{Table, Window, window_and_index};
