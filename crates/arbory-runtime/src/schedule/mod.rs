//! Who is ticked when, and together with whom.

mod batch;
mod changes;
mod frames;
mod pacing;
mod tables;
mod tracer;
mod turn;

pub use batch::Batch;
pub(crate) use tables::Frame;
pub use tracer::{TracedTurn, Tracer};
