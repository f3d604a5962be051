//! The one way to tick: a recursive walk of a tree, each step of which takes a mask of agents.
//!
//! This is what all kinds of node share. Each kind's own rule is in `rules`.

mod admission;
mod calls;
mod children;
mod claims;
mod conditions;
mod lists;
mod observer;
mod outcome;
mod outline;
mod shelter;
mod starts;
mod state;
mod steps;
mod telling;
mod timers;

pub(crate) use lists::Lists;
pub use observer::{Detail, Observer, Reason, Sighting};
pub(crate) use outcome::{Answers, Finishes, Outcome};
pub use outline::NodeRef;
pub(crate) use outline::{Local, Origin, Outline};
pub(crate) use starts::OnStart;
pub(crate) use state::{
    Admission, FinishBits, GameUse, LEFT_OUT, Latched, Memory, NO_CHILD, NodeIndex,
    ParameterNumber, ROOT, RunState, Shelter, Shield, TOP,
};
pub(crate) use steps::{Agents, AnyRule, Node, Rule, Walk};
