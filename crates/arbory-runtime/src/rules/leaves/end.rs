//! `End`: ends the tree or subtree that it is written in.

use crate::walk::{Agents, Node, Outcome, Rule, Walk};

pub(crate) struct End;

impl Rule for End {
    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, _: &Node, agents: M, _: M) -> Outcome<M> {
        walk.ended |= agents;
        Outcome::RUNNING
    }
}
