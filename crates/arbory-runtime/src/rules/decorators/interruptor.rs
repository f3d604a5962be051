//! `Interruptor`: runs the body, but fails on any tick on which the test holds.

use crate::model::Status;
use crate::walk::{Agents, Node, Outcome, Rule, Walk};

pub(crate) struct Interruptor;

impl Rule for Interruptor {
    #[inline]
    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M, _: M) -> Outcome<M> {
        let exposed = agents - walk.spared(node, agents);
        let interrupted = walk.holds(walk.child(node, 0), exposed);
        walk.visit(walk.child(node, 1), agents - interrupted)
            .and(Outcome::of(Status::Failure, interrupted))
    }
}
