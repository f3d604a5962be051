//! Calling the game's nodes for a mask of agents.

use super::outcome::Outcome;
use super::steps::{Agents, Walk};
use crate::code::{Env, Game, Operand};
use crate::storage::{Listed, Results, Word};

impl<M: Agents> Walk<'_, M> {
    /// Calls the game for some agents, of which there must be one.
    #[inline(always)]
    pub fn call<R>(
        &mut self,
        agents: &M,
        call: impl FnOnce(&mut dyn Game, Env<'_>, Listed<'_>, Results<'_>) -> R,
    ) -> R {
        let (listed, results) =
            self.lists.of(agents.assume_rows(), self.origin, self.env.setting.indices);
        call(self.game, self.env.reborrow(), listed, results)
    }

    /// Reads an operand for each agent, and gives `take` the row and the value. It tells no observer.
    #[inline(always)]
    pub fn read_each(
        &mut self,
        operand: &Operand,
        agents: &M,
        mut take: impl FnMut(&mut Env<'_>, usize, Word),
    ) {
        match self.env.batch_code(operand) {
            Some(start) if !M::IS_SINGLE && !agents.is_empty() => {
                self.call(agents, |game, mut env, rows, _| env.read_each(game, start, rows, take))
            }
            _ => self.each(*agents, |walk, row| {
                let word = walk.env.read(walk.game, operand, row);
                take(&mut walk.env, row, word)
            }),
        }
    }

    /// What the agents of the last call gave.
    #[inline(always)]
    pub fn outcome(&mut self, agents: &M) -> Outcome<M> {
        let [passes, fails] =
            self.lists.given(agents, self.origin, [Results::PASSES, Results::FAILS]);
        Outcome { passes, fails }
    }

    /// Those of them that succeeded, after a check or an instant.
    #[inline(always)]
    pub fn succeeded(&mut self, agents: &M) -> M {
        let [passes] = self.lists.given(agents, self.origin, [Results::PASSES]);
        passes
    }
}
