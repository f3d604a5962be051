//! The composites that ask their children before anything beneath them is ticked. Each keeps in a bit
//! which children answered open, from its own answer until its tick.

pub(super) mod gated_parallel;
pub(super) mod paced_sequence;
pub(super) mod parallel_flexible;
pub(super) mod priority_selector;
