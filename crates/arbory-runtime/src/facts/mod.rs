//! An agent's state as facts about names and nodes, free of columns.
//!
//! Facts are taken from a row of one layout and put into a row of another. That is how an agent follows a
//! reload, and is saved and loaded. So the linker may arrange columns as it likes from one release to the next.

mod agent;
mod list;
mod put;
mod take;

pub(crate) use agent::{AgentFacts, hash_agent};
pub(crate) use list::Facts;
pub(crate) use put::Filler;
pub(crate) use take::{take_events, take_tree};
