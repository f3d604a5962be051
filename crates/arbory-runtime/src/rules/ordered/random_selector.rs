//! `RandomSelector`: a `Selector` whose order is shuffled once a run.

use super::ranked::InRankedOrder;
use super::shuffle::Shuffle;
use crate::linker::NodeLinker;
use crate::model::Status;

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> InRankedOrder<Shuffle> {
    InRankedOrder::link(it, Status::Success, Shuffle::link)
}
