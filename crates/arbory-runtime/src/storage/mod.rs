//! Agents' state, stored by column so that one step of a tree can work on many agents.

mod columns;
mod copies;
mod extras;
mod holders;
mod lanes;
mod mask;
mod place;
mod queues;
mod rows;
mod schema;
mod word;

pub(crate) use columns::Columns;
pub(crate) use copies::RowsCopies;
pub(crate) use extras::{Extras, KeptKey};
pub(crate) use holders::Holders;
pub(crate) use lanes::{LANES, is_dense, pack, pack_wide, spread};
pub(crate) use mask::{
    Mask, Observed, One, Single, WINDOW, WINDOW_WORDS, Words, bits_of, each_row, keep_rows,
};
pub(crate) use place::{Home, Mark, Place, Row, with_width};
pub(crate) use queues::{NO_QUEUE, Queue, SpareQueues, queue_in, queue_in_mut};
pub(crate) use rows::Rows;
pub(crate) use schema::{
    Allocator, Bit, Cell, Column, MOST_GROUPS, Region, SERIALS, Schema, Usage, header,
};
pub(crate) use word::{Referent, Word};
