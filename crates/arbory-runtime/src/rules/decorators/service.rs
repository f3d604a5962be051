//! `Service`: runs the body, and before it ticks the service at the start and then at an interval.

use crate::code::{Poll, Timer};
use crate::linker::NodeLinker;
use crate::model::Topic;
use crate::storage::Cell;
use crate::walk::{Agents, Memory, Node, Outcome, Rule, Walk};

pub(crate) struct Service {
    timer: Timer,
    /// With the stamp of its last poll.
    poll: Option<(Poll, Cell<u64>)>,
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> Service {
    let poll = it.poll.take().map(|poll| {
        it.remember(Memory::Number(Topic::POLLED, 2, poll.gap));
        (poll, it.remembered_number(Topic::POLLED, 1))
    });
    Service { timer: it.timer("every"), poll }
}

impl Rule for Service {
    const WINDS_UP: bool = false;

    #[inline]
    fn tick<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        node: &Node,
        agents: M,
        fresh: M,
    ) -> Outcome<M> {
        let deadline = &self.timer.deadline;
        let due = fresh | walk.past(&self.timer, &(agents - fresh));
        walk.each(due, |Walk { env, game, origin, .. }, row| {
            let (now, was_due) = (env.now(row), env.columns.get(*deadline, row));
            self.timer.start(env, *game, row);
            if let Some((poll, last)) = &self.poll {
                let since_last = env.age(*last, row).filter(|_| !fresh.has(row - *origin));
                let span = match since_last {
                    Some(age) => age.saturating_sub(now - was_due),
                    None => env.columns.get(*deadline, row) - now,
                };
                env.note_poll(poll, row, since_last, span);
                env.stamp(*last, row);
            }
        });
        walk.visit(walk.child(node, 0), due);
        walk.visit(walk.child(node, 1), agents)
    }
}
