//! What each kind of node does: a file for each kind, in a folder for its family.
//!
//! A file's `link` reads the node's parameters and declares its state, and gives the [`Rule`] that ticks it.
//!
//! [`Rule`]: crate::walk::Rule

mod composites;
mod decorators;
mod game;
mod gated;
mod leaves;
mod link;
mod ordered;
mod root;
mod states;
mod together;
mod wrappers;

pub(crate) use link::link_rule;
pub(crate) use root::Root;
