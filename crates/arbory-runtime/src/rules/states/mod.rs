//! A state machine and its parts. A `Go` is a leaf that only says whether it may be taken.

pub(super) mod go;
pub(super) mod state;
pub(super) mod state_machine;
