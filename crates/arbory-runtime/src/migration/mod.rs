//! The one way in which an agent moves from one layout to another: to start, stop or swap a tree, or to
//! follow a reload. It is worked out once for a pair of layouts, and then serves every agent.

mod bindings;
mod keys;
mod losses;
mod matching;
mod transfer;

pub(crate) use losses::{Losses, losses_of_kept};
pub(crate) use matching::Matching;
pub(crate) use transfer::Migration;
