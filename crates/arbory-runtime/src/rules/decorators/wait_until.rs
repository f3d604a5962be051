//! `WaitUntil`: gives running until the test holds once, and then runs the body if it has one.

use crate::model::Status;
use crate::walk::{Agents, Node, Outcome, Rule, Walk};

pub(crate) struct WaitUntil;

impl Rule for WaitUntil {
    const WINDS_UP: bool = false;

    #[inline]
    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M, _: M) -> Outcome<M> {
        let (test, body) = (walk.child(node, 0), walk.children(node).nth(1));
        let begun = body.map_or(M::NONE, |body| walk.running(body, agents));
        let allowed = begun | walk.holds(test, agents - begun);
        body.map_or(Outcome::of(Status::Success, allowed), |body| walk.visit(body, allowed))
    }
}
