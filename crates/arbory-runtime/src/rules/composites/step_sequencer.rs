//! `StepSequencer`: runs one child, and the next one the next time.

use crate::linker::NodeLinker;
use crate::storage::Cell;
use crate::walk::{Agents, Node, Outcome, Rule, Walk};

pub(crate) struct StepSequencer {
    position: Cell<u16>,
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> StepSequencer {
    StepSequencer { position: it.remembered_position() }
}

impl Rule for StepSequencer {
    const WINDS_UP: bool = false;

    #[inline]
    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M, _: M) -> Outcome<M> {
        let mut outcome = Outcome::RUNNING;
        walk.split(self.position, agents, |walk, position, group| {
            let (given, next) = (
                walk.visit(walk.child(node, position.into()), group),
                (position + 1) % node.children.len() as u16,
            );
            walk.each(given.finished(), |walk, row| {
                walk.env.columns.set_cell(self.position, row, next)
            });
            outcome = outcome.and(given);
        });
        outcome
    }
}
