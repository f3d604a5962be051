//! `Finally`: ticks the cleanup once whenever the body's run ends.

use crate::walk::{Agents, Answers, Node, Outcome, Rule, Walk};

pub(crate) struct Finally;

impl Rule for Finally {
    #[inline]
    fn ask<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M) -> Answers<M> {
        walk.ask(walk.child(node, 0), agents)
    }

    #[inline]
    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M, _: M) -> Outcome<M> {
        walk.tick(walk.child(node, 0), agents)
    }

    fn end<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M) {
        walk.abort(walk.child(node, 0), agents);
        walk.visit(walk.child(node, 1), agents);
    }
}
