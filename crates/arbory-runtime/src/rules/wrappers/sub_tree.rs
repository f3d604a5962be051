//! `SubTree`: runs another tree, with state of its own for this call.

use crate::walk::{Agents, Answers, Node, Outcome, Rule, Walk};

/// Its bindings are its node's, where a reload can find them too.
pub(crate) struct SubTree;

impl Rule for SubTree {
    const WINDS_UP: bool = false;

    #[inline]
    fn ask<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M) -> Answers<M> {
        let top = walk.child(node, 0);
        if !node.bindings.is_empty() {
            walk.each(agents - walk.running(node, agents), |walk, row| {
                node.bindings
                    .iter()
                    .for_each(|(operand, place)| walk.env.assign(walk.game, operand, *place, row));
            });
            walk.tell_writes(top);
        }
        walk.ask(top, agents)
    }

    #[inline]
    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M, _: M) -> Outcome<M> {
        let top = walk.child(node, 0);
        let outcome = walk.tick(top, agents);
        outcome.and(walk.catch_ends(top, agents))
    }
}
