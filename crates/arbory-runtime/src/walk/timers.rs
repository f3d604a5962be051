//! Starting timers, and finding the agents whose time is up.

use super::steps::{Agents, Walk};
use crate::code::Timer;

impl<M: Agents> Walk<'_, M> {
    /// Starts a timer for the `fresh` agents, and gives those of all whose time is up.
    #[inline]
    pub fn time_up(&mut self, timer: &Timer, agents: M, fresh: M) -> M {
        if !fresh.is_empty() {
            self.each(fresh, |walk, row| timer.start(&mut walk.env, walk.game, row));
        }
        self.past(timer, &agents)
    }

    /// Those of the agents whose time is up.
    #[inline]
    pub fn past(&mut self, timer: &Timer, agents: &M) -> M {
        let ringing =
            if M::IS_SINGLE { *agents } else { timer.ringing(&self.env, self.origin, agents) };
        self.keep(ringing, |walk, row| timer.is_up(&mut walk.env, row))
    }
}
