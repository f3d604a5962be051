//! What an agent's state is made of, and what agents share.

mod block;
mod broadcasts;
mod enums;
mod globals;
mod lane;
mod letter;
mod name;
mod queues;
mod random;
mod shared_keys;
mod time;
mod tree_event;
mod updates;
mod vitals;
mod word;

pub(crate) use block::{Block, Bytes, HEADER_SIZE, Home, MOST_GROUPS, Place, SERIALS};
pub(crate) use broadcasts::{BroadcastRecord, Broadcasts};
pub(crate) use enums::Enums;
pub(crate) use globals::{Globals, GlobalsRecord};
pub(crate) use lane::{Fault, Lane, Scratch};
pub(crate) use letter::{Delivery, HOST, Letter, Letters};
pub use name::Name;
pub(crate) use queues::{NO_QUEUE, Queue, SpareQueues, queue_in, queue_in_mut};
pub(crate) use random::Random;
pub(crate) use shared_keys::{KeyRecord, SharedKeys};
pub(crate) use time::{
    LAST_MOMENT, Nanos, Stamp, nanos_from_duration, nanos_from_seconds, seconds_from_nanos,
    to_nanosecond, wide_seconds, widen,
};
pub use tree_event::TreeEvent;
pub(crate) use updates::{Update, UpdateStep, Updates};
pub(crate) use vitals::Vitals;
pub(crate) use word::{Referent, Word};
