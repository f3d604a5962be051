//! `BinarySelector`: runs one of two children, as a test decides.

use crate::code::Flag;
use crate::linker::NodeLinker;
use crate::walk::{Agents, Node, Outcome, Rule, Walk};

pub(crate) struct BinarySelector {
    dynamic: Flag,
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> BinarySelector {
    BinarySelector { dynamic: it.dynamic() }
}

impl Rule for BinarySelector {
    const WINDS_UP: bool = false;

    #[inline]
    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M, _: M) -> Outcome<M> {
        let [test, yes, no] = [0, 1, 2].map(|ordinal| walk.child(node, ordinal));
        let (was_yes, was_no) = (walk.running(yes, agents), walk.running(no, agents));
        let testing = (agents - was_yes - was_no) | walk.choosing_again(node, self.dynamic, agents);
        let is_yes = walk.holds(test, testing) | (was_yes - testing);
        walk.displace(node, is_yes & was_no, yes);
        walk.displace(node, was_yes - is_yes, no);
        walk.visit(yes, is_yes).and(walk.visit(no, agents - is_yes))
    }
}
