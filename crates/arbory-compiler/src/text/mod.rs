//! The text of tree files: its syntax, what it says, and its one layout. Nothing here uses the disk.

mod errors;
mod format;
mod read;
mod syntax;

pub(crate) use format::{Draft, Refusal, Trees};
pub use read::{FORMAT_VERSION, MAX_TEST_TICKS, read_value};
pub(crate) use read::{excuse_definitions, read_file};

#[cfg(test)]
mod samples;
