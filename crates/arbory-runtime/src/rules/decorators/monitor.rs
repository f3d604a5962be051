//! `Monitor`: runs a reaction to its end when the watched child gives a certain result.

use crate::linker::NodeLinker;
use crate::storage::Bit;
use crate::walk::{Agents, Finishes, Node, Outcome, Rule, RunState, Walk};

pub(crate) struct Monitor {
    on: Finishes,
    gives_reaction: bool,
    /// Whether the watched child succeeded.
    succeeded: Bit,
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> Monitor {
    let succeeded = it.linker.room.run_bit();
    it.keep(RunState::Flag(succeeded));
    Monitor { on: it.finishes("on"), gives_reaction: it.is("result", "reaction"), succeeded }
}

impl Rule for Monitor {
    const WINDS_UP: bool = false;

    #[inline]
    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M, _: M) -> Outcome<M> {
        let reaction = walk.child(node, 1);
        let reacting = walk.running(reaction, agents);
        let watched = walk.visit(walk.child(node, 0), agents - reacting);
        let set_off = watched.among(self.on);
        walk.set_bit(self.succeeded, agents - reacting, set_off & watched.passes);
        let mut reacted = walk.visit(reaction, reacting | set_off);
        if !self.gives_reaction {
            reacted = Outcome::judged(
                reacted.finished(),
                walk.with_bit(self.succeeded, reacted.finished()),
            );
        }
        watched.without(set_off).and(reacted)
    }
}
