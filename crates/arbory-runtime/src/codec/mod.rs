//! The encoding that blobs and saves share. `docs/format.md` describes it.

mod envelope;
mod reader;
mod shape;
mod tags;
mod writer;

pub(crate) use envelope::{Envelope, Opened, Unopened};
pub(crate) use reader::{Damage, Read, Reader};
pub(crate) use shape::{Conversion, SavedShape};
pub(crate) use writer::{Chain, Sink, Writer};
