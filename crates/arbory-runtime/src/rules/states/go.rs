//! `Go`: a test of whether a transition may be taken. Its `when` is any node's, and its machine does
//! the going.

use alloc::boxed::Box;

use crate::linker::NodeLinker;
use crate::rules::leaves::{check_event, no_op};
use crate::walk::AnyRule;

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> Box<dyn AnyRule> {
    match it.data.event() {
        Some(_) => Box::new(check_event::link(it)),
        None => Box::new(no_op::NoOp),
    }
}
