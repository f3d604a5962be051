//! `Timeout`: ticks its child, then fails if the child is still running and the time is up.

use crate::code::Timer;
use crate::linker::NodeLinker;
use crate::model::Status;
use crate::walk::{Agents, Answers, Detail, Node, Outcome, Rule, Walk};

pub(crate) struct Timeout(Timer);

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> Timeout {
    Timeout(it.timer("seconds"))
}

impl Rule for Timeout {
    #[inline]
    fn ask<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M) -> Answers<M> {
        walk.ask(walk.child(node, 0), agents)
    }

    #[inline]
    fn tick<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        node: &Node,
        agents: M,
        fresh: M,
    ) -> Outcome<M> {
        let time_up = walk.time_up(&self.0, agents, fresh);
        walk.spared(node, time_up);
        let outcome = walk.tick(walk.child(node, 0), agents);
        let late = time_up - outcome.finished() - walk.ended;
        let late = late - walk.held(node, late);
        walk.tell_of(late, node, Detail::Late);
        outcome.and(Outcome::of(Status::Failure, late))
    }
}
