//! The encoding that blobs and saves share. `docs/format.md` describes it.

mod envelope;
mod reader;
mod writer;

pub(crate) use envelope::{Envelope, Opened, Unopened};
pub(crate) use reader::{Damage, Read, Reader};
pub(crate) use writer::{Sink, Writer};

/// Set in a type's byte when it is a list of the type in the other bits.
const LIST_BIT: u8 = 0x80;
const TREE: u8 = 7;
const ENUM: u8 = 8;
const WIDE_FLOAT: u8 = 9;
