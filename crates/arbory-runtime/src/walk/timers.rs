//! Starting timers, and finding the agents whose time is up.

use super::state::RunState;
use super::steps::{Agents, Node, Walk};
use crate::code::Timer;
use crate::model::{Nanos, Topic};
use crate::storage::Column;
use crate::storage::LANES;

impl<M: Agents> Walk<'_, M> {
    /// Starts a timer for the `fresh` agents, and gives those of all whose time is up.
    #[inline]
    pub fn time_up(&mut self, timer: &Timer, agents: M, fresh: M) -> M {
        if !fresh.is_empty() {
            self.each(fresh, |walk, row| timer.start(&mut walk.env, walk.game, row));
        }
        self.past(timer, &agents)
    }

    /// Writes each agent's clock to a column.
    pub fn note_time(&mut self, column: Column<Nanos>, agents: M) {
        let clock = self.env.setting.globals.clock;
        if M::IS_SINGLE || !agents.is_dense(16) {
            return self
                .each(agents, |Walk { env, .. }, row| env.columns.set(column, row, env.now(row)));
        }
        for (position, &word) in agents.words().as_ref().iter().enumerate().filter(|it| *it.1 != 0)
        {
            self.env.columns.note_time(column, self.origin + LANES * position, word, clock);
        }
    }

    /// Makes a running branch's timers stand still for the time since a moment. Their alarms ring early,
    /// which does no harm.
    pub fn delay(&mut self, node: &Node, agents: M, since: Column<Nanos>) {
        for state in &node.state {
            if let RunState::Number(Topic::DEADLINE, moment) = *state {
                self.each(agents, |Walk { env, .. }, row| {
                    let span = env.now(row).saturating_sub(env.columns.get(since, row));
                    env.columns.set(moment, row, env.columns.get(moment, row).saturating_add(span));
                });
            }
        }
        self.each_running_child_that(
            node,
            agents,
            |it| it.has_deadlines,
            |walk, child, running| walk.delay(child, running, since),
        );
    }

    /// Those of the agents whose time is up.
    #[inline]
    pub fn past(&mut self, timer: &Timer, agents: &M) -> M {
        let ringing =
            if M::IS_SINGLE { *agents } else { timer.ringing(&self.env, self.origin, agents) };
        self.keep(ringing, |walk, row| timer.is_up(&mut walk.env, row))
    }
}
