//! `NoOp`: succeeds.

use crate::model::Status;
use crate::walk::{Agents, Node, Outcome, Rule, Walk};

pub(crate) struct NoOp;

impl Rule for NoOp {
    fn tick<M: Agents>(&self, _: &mut Walk<'_, M>, _: &Node, agents: M, _: M) -> Outcome<M> {
        Outcome::of(Status::Success, agents)
    }
}
