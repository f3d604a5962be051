//! The composites that are neither gated nor ordered.

pub(super) mod binary_selector;
mod cases;
pub(super) mod parallel;
pub(super) mod slot;
pub(super) mod step_sequencer;
pub(super) mod switch;
mod thresholds;
pub(super) mod timeline;
