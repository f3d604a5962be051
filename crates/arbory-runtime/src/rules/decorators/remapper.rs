//! `Remapper`: gives other results in place of its child's.

use crate::linker::NodeLinker;
use crate::model::Status;
use crate::walk::{Agents, Node, Outcome, Rule, Walk};

pub(crate) struct Remapper {
    pub(super) success: Status,
    pub(super) failure: Status,
    pub(super) optional: Status,
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> Remapper {
    let [success, failure] =
        ["success", "failure"].map(|name| it.status(name).expect("it has a default"));
    Remapper { success, failure, optional: Status::Optional }
}

impl Rule for Remapper {
    const WINDS_UP: bool = false;

    #[inline]
    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M, _: M) -> Outcome<M> {
        let given = walk.visit(walk.child(node, 0), agents);
        let decided = Outcome::of(self.success, given.successes())
            .and(Outcome::of(self.failure, given.failures()));
        decided.and(Outcome::of(self.optional, given.optionals()))
    }
}
