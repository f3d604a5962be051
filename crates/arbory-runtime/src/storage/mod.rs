//! Agents' state, stored by column so that one step of a tree can work on many agents.

pub(crate) use prefetch::prefetch;
mod columns;
mod copies;
mod extras;
mod holders;
mod lanes;
mod listed;
mod mask;
mod place;
mod prefetch;
mod queues;
mod rows;
mod schema;
mod word;

pub(crate) use columns::Columns;
pub(crate) use copies::RowsCopies;
pub(crate) use extras::{Extras, KeptKey};
pub(crate) use holders::Holders;
pub(crate) use lanes::{LANES, bits_of, pack, pack_lanes, pack_signs, pack_wide, spread};
pub use listed::{Listed, Results};
pub(crate) use mask::{Mask, Observed, One, Single, WINDOW, WINDOW_WORDS, Words, each_row};
pub(crate) use place::{Home, Mark, Place, PlainKey, Row, width_of, with_width};
pub use prefetch::prefetch_ahead;
pub(crate) use queues::{NO_QUEUE, Queue, SpareQueues, queue_in, queue_in_mut};
pub(crate) use rows::Rows;
pub(crate) use schema::{
    Allocator, Bit, Cell, Column, MOST_GROUPS, Region, SERIALS, Schema, Usage, header,
};
pub(crate) use word::Referent;
pub use word::Word;
