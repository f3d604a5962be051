//! The text of tree files: its syntax, what it says, and its one layout. Nothing here uses the disk.

mod errors;
mod format;
pub(crate) mod numbering;
mod read;
pub(crate) mod syntax;

pub(crate) use format::{Draft, NodeIds, Output, Refusal, Trees, well_formed};
pub use read::{FORMAT_VERSION, MAX_TEST_TICKS, read_value};
pub(crate) use read::{excuse_definitions, frame_length, read_file, section};

#[cfg(test)]
pub(crate) mod samples;
