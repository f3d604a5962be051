//! `TimeLimit`: fails when its time is up, without ticking its child again.

use crate::code::Timer;
use crate::linker::NodeLinker;
use crate::model::Status;
use crate::walk::{Agents, Answers, Detail, Node, Outcome, Rule, Walk};

pub(crate) struct TimeLimit(Timer);

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> TimeLimit {
    TimeLimit(it.timer("seconds"))
}

impl Rule for TimeLimit {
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
        let late = walk.time_up(&self.0, agents, fresh);
        let late = late - walk.spared(node, late);
        walk.tell_of(late, node, Detail::Late);
        walk.tick(walk.child(node, 0), agents - late).and(Outcome::of(Status::Failure, late))
    }
}
