//! `PacedSequence`: runs its children in order, one a tick.

use crate::linker::NodeLinker;
use crate::storage::{Bit, Cell, Column};
use crate::walk::{Agents, Answers, Node, Outcome, Rule, RunState, Walk};

pub(crate) struct PacedSequence {
    position: Column<u16>,
    open: Bit,
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> PacedSequence {
    let position = it.linker.room.run_column();
    it.keep(RunState::Position(position));
    PacedSequence { position, open: it.linker.room.run_bit() }
}

impl Rule for PacedSequence {
    const WINDS_UP: bool = false;

    #[inline]
    fn ask<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M) -> Answers<M> {
        let running = walk.running(node, agents);
        let Answers { mut open, mut disabled } = walk.ask(walk.child(node, 0), agents - running);
        walk.split(Cell::Column(self.position), running, |walk, position, group| {
            let answers = walk.ask(walk.child(node, position.into()), group);
            (open, disabled) = (open | answers.open, disabled | answers.disabled);
        });
        walk.set_bit(self.open, agents, open);
        Answers::open(open | disabled)
    }

    #[inline]
    fn tick<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        node: &Node,
        agents: M,
        fresh: M,
    ) -> Outcome<M> {
        walk.each(fresh, |walk, row| walk.env.columns.set(self.position, row, 0));
        let mut outcome = Outcome::RUNNING;
        walk.split(Cell::Column(self.position), agents, |walk, position, group| {
            let open = walk.with_bit(self.open, group);
            let given = walk.tick(walk.child(node, position.into()), open);
            let passed = given.passes | (group - open);
            outcome.fails |= given.failures();
            match usize::from(position) + 1 == node.children.len() {
                true => outcome.passes |= passed,
                false => walk.each(passed, |walk, row| {
                    walk.env.columns.set(self.position, row, position + 1)
                }),
            }
        });
        outcome
    }
}
