//! `Uninterruptible`: while its child runs, nothing above it aborts that. The nodes above do their part
//! through the walk's `shelter`.

use crate::linker::NodeLinker;
use crate::model::Topic;
use crate::walk::{Agents, Answers, Node, Outcome, Rule, Shield, Walk};

pub(crate) struct Uninterruptible;

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> Uninterruptible {
    it.declared.shield = Some(Shield {
        unless: it.condition("unless"),
        result: it.run_number(Topic::LAST_RESULT),
        protects: it.linker.room.run_bit(),
        has_put_off: it.linker.room.run_bit(),
    });
    Uninterruptible
}

fn shield_of(node: &Node) -> &Shield {
    node.shelter.as_ref().and_then(|it| it.shield.as_ref()).expect("it was linked with one")
}

impl Rule for Uninterruptible {
    fn ask<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M) -> Answers<M> {
        let done = walk.kept_results(shield_of(node).result, walk.running(node, agents)).finished();
        let answers = walk.ask(walk.child(node, 0), agents - done);
        Answers { open: answers.open | done, ..answers }
    }

    fn tick<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        node: &Node,
        agents: M,
        fresh: M,
    ) -> Outcome<M> {
        let shield = shield_of(node);
        walk.each(fresh, |walk, row| walk.env.columns.set(shield.result, row, 0));
        walk.raise((node, shield), fresh);
        let kept = walk.kept_results(shield.result, agents);
        let given = walk.tick(walk.child(node, 0), agents - kept.finished());
        // Its parent must not start anything else before the nodes above have had their turn.
        let waiting = walk.with_bit(shield.has_put_off, given.finished());
        walk.keep_results(shield.result, given.only(waiting));
        walk.set_bit(shield.protects, waiting, M::NONE);
        kept.and(given.without(waiting))
    }
}
