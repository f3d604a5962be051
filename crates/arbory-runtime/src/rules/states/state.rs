//! `State`: runs its body. Its machine tries its `Go`s.

use crate::kinds::Kind;
use crate::linker::NodeLinker;
use crate::walk::{Agents, Node, Outcome, Rule, Walk};

/// The body's position. A state without one runs until it is left.
pub(crate) struct State(Option<usize>);

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> State {
    State(it.children.iter().position(|child| child.kind != Kind::Go))
}

impl Rule for State {
    const WINDS_UP: bool = false;

    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M, _: M) -> Outcome<M> {
        self.0.map_or(Outcome::RUNNING, |body| walk.visit(walk.child(node, body), agents))
    }
}
