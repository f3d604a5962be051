//! Calling the game's nodes for a mask of agents.

use super::outcome::Outcome;
use super::steps::{Agents, Walk};
use crate::code::{Env, Game, Operand};
use crate::storage::{Home, Listed, Mark, Place, Results, Word};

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

    /// Writes a key for each agent.
    #[inline(always)]
    pub fn assign(&mut self, operand: &Operand, mut place: Place, agents: &M) {
        // Row by row, each mark would wait for the last.
        if let (Home::Column(offset), Mark::Bit(written), false) =
            (place.home, place.mark, M::IS_SINGLE)
        {
            self.set_bit(written, M::NONE, *agents);
            place = place.unmarked();
            if let Operand::Constant(word) = *operand {
                let columns = &mut *self.env.columns;
                return agents
                    .rows(self.origin)
                    .for_each(|row| columns.set_column_word(place.ty, offset, row, word));
            }
        }
        self.read_each(
            operand,
            agents,
            #[inline(always)]
            |env, row, word| env.write_word(place, row, word),
        );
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
