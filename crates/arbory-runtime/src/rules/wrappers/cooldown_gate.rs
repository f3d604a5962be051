//! `CooldownGate`: closed for a while after each run.

use crate::code::Cooldown;
use crate::linker::NodeLinker;
use crate::walk::{Agents, Answers, Node, Outcome, Rule, Walk};

pub(crate) struct CooldownGate {
    cooldown: Cooldown,
    since_end: bool,
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> CooldownGate {
    CooldownGate { cooldown: it.cooldown("seconds"), since_end: it.is("since", "end") }
}

impl CooldownGate {
    #[inline]
    fn stamp<M: Agents>(&self, walk: &mut Walk<'_, M>, agents: M) {
        walk.each(agents, |walk, row| walk.env.stamp(self.cooldown.stamp, row));
    }
}

impl Rule for CooldownGate {
    #[inline]
    fn ask<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M) -> Answers<M> {
        let cooling = walk.cooling(node, &self.cooldown, agents - walk.running(node, agents));
        walk.ask(walk.child(node, 0), agents - cooling)
    }

    #[inline]
    fn tick<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        node: &Node,
        agents: M,
        fresh: M,
    ) -> Outcome<M> {
        if !self.since_end {
            self.stamp(walk, fresh);
        }
        walk.tick(walk.child(node, 0), agents)
    }

    fn end<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M) {
        walk.abort(walk.child(node, 0), agents);
        if self.since_end {
            self.stamp(walk, agents);
        }
    }
}
