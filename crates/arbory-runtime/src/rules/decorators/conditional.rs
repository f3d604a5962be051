//! `Conditional`: runs the body if the test holds.

use crate::code::Flag;
use crate::linker::NodeLinker;
use crate::model::Status;
use crate::walk::{Agents, Node, Outcome, Rule, Walk};

pub(crate) struct Conditional {
    dynamic: Flag,
    otherwise: Status,
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> Conditional {
    Conditional {
        dynamic: it.dynamic(),
        otherwise: it.status("otherwise").expect("it has a default"),
    }
}

impl Rule for Conditional {
    #[inline]
    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M, _: M) -> Outcome<M> {
        let body = walk.child(node, 1);
        let kept = walk.running(body, agents) - walk.choosing_again(node, self.dynamic, agents);
        let allowed = kept | walk.holds(walk.child(node, 0), agents - kept);
        walk.visit(body, allowed).and(Outcome::of(self.otherwise, agents - allowed))
    }
}
