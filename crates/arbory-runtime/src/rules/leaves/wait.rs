//! `Wait`: gives running for a while, then success.

use crate::code::Timer;
use crate::linker::NodeLinker;
use crate::model::Status;
use crate::walk::{Agents, Node, Outcome, Rule, Walk};

pub(crate) struct Wait(Timer);

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> Wait {
    Wait(it.timer("seconds"))
}

impl Rule for Wait {
    const WINDS_UP: bool = false;

    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, _: &Node, agents: M, fresh: M) -> Outcome<M> {
        Outcome::of(Status::Success, walk.time_up(&self.0, agents, fresh))
    }
}
