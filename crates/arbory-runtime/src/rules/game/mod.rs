//! The game's own nodes.

pub(super) mod action;
pub(super) mod composite;
pub(super) mod condition;
pub(super) mod instant;
