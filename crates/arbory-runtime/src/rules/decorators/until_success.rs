//! `UntilSuccess`: runs its child until it succeeds.

use super::repeat::Repeat;
use crate::linker::NodeLinker;
use crate::walk::Finishes;

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> Repeat {
    Repeat::seeking(it, Finishes::Success)
}
