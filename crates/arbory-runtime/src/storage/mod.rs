//! Agents' state, stored by column so that one step of a tree can work on many agents.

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
mod single_mask;
mod wide_mask;
mod word;

pub(crate) use columns::Columns;
pub(crate) use copies::RowsCopies;
pub(crate) use extras::{Extras, KeptKey};
pub(crate) use holders::Holders;
pub(crate) use lanes::{LANES, bits_of, each_row, pack, pack_lanes, pack_signs, pack_wide, spread};
pub use listed::{Listed, Results};
pub(crate) use mask::{Mask, WINDOW, WINDOW_WORDS};
pub(crate) use place::{Home, Mark, Place, PlainKey, Row, width_of, with_width};
pub(crate) use prefetch::prefetch;
pub use prefetch::prefetch_ahead;
pub(crate) use queues::{NO_QUEUE, Queue, SpareQueues, queue_in, queue_in_mut};
pub(crate) use rows::Rows;
pub(crate) use schema::{
    Allocator, Bit, Cell, Column, MOST_GROUPS, Region, SERIALS, Schema, Usage, header,
};
pub(crate) use single_mask::{Observed, One, Single};
pub(crate) use wide_mask::Words;
pub(crate) use word::Referent;
pub use word::Word;
