//! What an agent's state is made of, and what agents share.

mod block;
mod globals;
mod lane;
mod name;
mod random;
mod record;
mod time;
mod word;

pub(crate) use block::{Block, Bytes, HEADER_SIZE, Home, Place};
pub(crate) use globals::Globals;
pub use lane::{Answer, Change};
pub(crate) use lane::{Lane, Scratch};
pub use name::Name;
pub(crate) use random::Random;
pub use record::Record;
pub(crate) use time::{Nanos, Stamp, nanos_from_duration, nanos_from_seconds, seconds_from_nanos};
pub(crate) use word::{Referent, Word};
