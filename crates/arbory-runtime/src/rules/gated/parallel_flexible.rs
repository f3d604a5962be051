//! `ParallelFlexible`: runs whichever children are open.

use alloc::boxed::Box;

use crate::linker::NodeLinker;
use crate::model::Status;
use crate::storage::{Allocator, Bit};
use crate::walk::{Agents, Answers, Node, Outcome, Rule, Walk};

pub(crate) struct ParallelFlexible {
    open: Box<[Bit]>,
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> ParallelFlexible {
    ParallelFlexible { open: it.for_each_child(Allocator::run_bit) }
}

impl Rule for ParallelFlexible {
    const WINDS_UP: bool = false;

    #[inline]
    fn ask<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M) -> Answers<M> {
        let mut any_open = M::NONE;
        for (child, &bit) in walk.children(node).zip(&self.open) {
            let open = walk.ask(child, agents).open;
            walk.set_bit(bit, agents, open);
            any_open |= open;
        }
        Answers::open(any_open)
    }

    #[inline]
    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M, _: M) -> Outcome<M> {
        let mut running = M::NONE;
        for (child, &bit) in walk.children(node).zip(&self.open) {
            let open = walk.with_bit(bit, agents - walk.ended);
            running |= open - walk.tick(child, open).finished();
        }
        Outcome::of(Status::Success, agents - running)
    }
}
