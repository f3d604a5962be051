//! Turning names into columns, and expressions into what evaluates them. The loader and the registry have
//! checked everything that this relies on, but for whether an agent's trees agree on their keys.

mod board;
mod context;
mod events;
mod expression;
mod forms;
mod lists;
mod node;
mod updates;
mod widths;

pub(crate) use board::shared_keys;
pub(crate) use context::{Bound, Linker};
pub(crate) use events::{event_of, longest, waking_events};
pub(crate) use forms::compare_floats;
pub(crate) use node::{Declared, NodeLinker};
pub(crate) use widths::{Widths, is_wide_shared, wide_in, wide_shared};
