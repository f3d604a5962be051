//! `PrioritySelector`: runs the first child that is open.

use alloc::boxed::Box;

use crate::linker::NodeLinker;
use crate::storage::{Allocator, Bit};
use crate::walk::{Agents, Answers, Node, Outcome, Rule, Walk};

pub(crate) struct PrioritySelector {
    open: Box<[Bit]>,
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> PrioritySelector {
    PrioritySelector { open: it.for_each_child(Allocator::run_bit) }
}

impl PrioritySelector {
    /// Gives those that stay with their running child because it is held.
    #[inline(never)]
    fn keep_held<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M) -> M {
        let (held, mut staying) = (walk.held(node, agents), M::NONE);
        for (child, &bit) in walk.children(node).zip(&self.open) {
            let open = walk.ask(child, walk.running(child, held)).open;
            walk.set_bit(bit, held, open);
            staying |= open;
        }
        let mut left = staying;
        for child in walk.children(node) {
            left -= walk.running(child, left);
            let outranked = walk.ask(child, left).open;
            walk.spared(node, outranked);
            left -= outranked;
        }
        staying
    }
}

impl Rule for PrioritySelector {
    const WINDS_UP: bool = false;

    #[inline]
    fn ask<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M) -> Answers<M> {
        // Those whose running child is yet to be asked.
        let mut holding = walk.running(node, agents);
        let (mut left, mut displaced, mut by) = (agents, M::NONE, node);
        if node.shelter.is_some() {
            left -= self.keep_held(walk, node, agents);
        }
        for (child, &bit) in walk.children(node).zip(&self.open) {
            holding -= walk.running(child, left);
            let open = walk.ask(child, left).open;
            walk.set_bit(bit, left, open);
            by = if displaced.is_empty() { child } else { by };
            (left, displaced) = (left - open, displaced | (open & holding));
            if left.is_empty() {
                break;
            }
        }
        walk.displace(node, displaced, by);
        Answers::open(agents - left)
    }

    #[inline]
    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M, _: M) -> Outcome<M> {
        let (mut left, mut outcome) = (agents, Outcome::RUNNING);
        for (child, &bit) in walk.children(node).zip(&self.open) {
            let open = walk.with_bit(bit, left);
            if !open.is_empty() {
                outcome = outcome.and(walk.tick(child, open));
                left -= open;
                if left.is_empty() {
                    break;
                }
            }
        }
        outcome
    }
}
