//! `CheckBlackboard`: succeeds if an expression is true.

use crate::code::Condition;
use crate::linker::NodeLinker;
use crate::walk::{Agents, Node, Outcome, Rule, Walk};

pub(crate) struct CheckBlackboard(Condition);

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> CheckBlackboard {
    CheckBlackboard(
        it.linker
            .condition(it.bound, it.expr("expression").expect("the loader checked its arguments")),
    )
}

impl Rule for CheckBlackboard {
    #[inline]
    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M, _: M) -> Outcome<M> {
        Outcome::judged(agents, walk.test(node, "expression", &self.0, agents))
    }
}
