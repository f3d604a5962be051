//! The composites that try their children in some order until one stops them.

mod all_optional;
mod attempt;
pub(super) mod flip_selector;
pub(super) mod probability_selector;
pub(super) mod random_selector;
pub(super) mod random_sequence;
mod ranked;
pub(super) mod ranks;
pub(super) mod resuming_sequence;
pub(super) mod selector;
pub(super) mod sequence;
mod shuffle;
pub(super) mod utility_selector;
mod written;
