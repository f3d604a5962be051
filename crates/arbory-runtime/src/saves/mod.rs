//! A crowd's state as portable bytes, as a copy for rollback, and as a hash.

mod agent;
mod format;
mod hash;
mod snapshot;
mod stand_ins;
mod trees;

pub use snapshot::{Snapshot, Unpacked};
