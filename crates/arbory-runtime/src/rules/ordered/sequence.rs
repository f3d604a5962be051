//! `Sequence`: runs its children in order until one fails.

use super::attempt::Terms;
use super::written::InWrittenOrder;
use crate::linker::NodeLinker;
use crate::model::Status;

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> InWrittenOrder {
    InWrittenOrder(Terms::link(it, Status::Failure))
}
