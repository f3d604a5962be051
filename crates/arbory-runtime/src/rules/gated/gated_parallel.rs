//! `GatedParallel`: runs its children together, and is closed if any is.

use alloc::boxed::Box;

use crate::linker::NodeLinker;
use crate::model::Status;
use crate::storage::{Allocator, Bit};
use crate::walk::{Agents, Answers, FinishBits, Finishes, Node, Outcome, Rule, Walk};

pub(crate) struct GatedParallel {
    until_any: bool,
    open: Box<[Bit]>,
    finishes: Box<[FinishBits]>,
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> GatedParallel {
    GatedParallel {
        until_any: it.is("until", "any"),
        open: it.for_each_child(Allocator::run_bit),
        finishes: it.finish_bits(),
    }
}

impl Rule for GatedParallel {
    const OUTRUNS: bool = true;
    #[inline]
    fn ask<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M) -> Answers<M> {
        let mut left = agents;
        for (child, &bit) in walk.children(node).zip(&self.open) {
            let answers = walk.ask(child, left);
            walk.set_bit(bit, left, answers.open);
            let closed = left - answers.open - answers.disabled;
            left -= closed - walk.spared(node, closed);
        }
        Answers::open(left)
    }

    #[inline]
    fn tick<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        node: &Node,
        agents: M,
        fresh: M,
    ) -> Outcome<M> {
        walk.forget_finishes(&self.finishes, fresh);
        let (mut left, mut decided, mut unfinished, mut failed) =
            (agents, Outcome::RUNNING, M::NONE, M::NONE);
        for ((child, &bit), bits) in walk.children(node).zip(&self.open).zip(&self.finishes) {
            let due = left - walk.with_bit(bits.finished, left);
            let open = walk.with_bit(bit, due);
            let given = walk.tick(child, open).and(Outcome::of(Status::Optional, due - open));
            walk.set_bit(bits.finished, M::NONE, given.finished());
            walk.set_bit(bits.failed, M::NONE, given.failures());
            unfinished |= due - given.finished();
            failed |= walk.with_bit(bits.failed, left);
            if self.until_any {
                decided = decided.and(given.only(given.among(Finishes::Either)));
            }
            left -= walk.ended | decided.finished();
        }
        decided.and(Outcome::judged(left - unfinished, left - unfinished - failed))
    }
}
