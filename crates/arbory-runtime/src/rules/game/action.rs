//! One of the game's actions.

use super::state::clear_state;
use crate::code::{Site, Ticked};
use crate::walk::{Agents, Answers, Node, Outcome, Rule, Walk};

pub(crate) struct GameAction(pub Site);

#[inline(always)]
fn note_exits<M: Agents>(walk: &mut Walk<'_, M>, agents: M) {
    if let Some(vitals) = &mut walk.env.scratch.vitals {
        agents
            .rows(walk.origin)
            .for_each(|row| vitals.exits[usize::from(walk.env.setting.indices[row])] = true);
    }
}

impl Rule for GameAction {
    /// The game's own loop exits it where it finishes.
    const WINDS_UP: bool = false;

    #[inline]
    fn ask<M: Agents>(&self, walk: &mut Walk<'_, M>, _: &Node, agents: M) -> Answers<M> {
        Answers::open(walk.env.checked(walk.game, &self.0, walk.origin, agents))
    }

    #[inline]
    fn tick<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        node: &Node,
        agents: M,
        fresh: M,
    ) -> Outcome<M> {
        walk.make_way_for(node, fresh);
        clear_state(walk, &self.0, fresh);
        let [agents, fresh, mut passes, mut fails] =
            [agents.to_words(), fresh.to_words(), M::NONE.to_words(), M::NONE.to_words()];
        let ticked = Ticked {
            agents: agents.as_ref(),
            fresh: fresh.as_ref(),
            passes: passes.as_mut(),
            fails: fails.as_mut(),
        };
        walk.game.tick(walk.env.reborrow(), &self.0, walk.origin, ticked);
        let outcome = Outcome { passes: M::from_words(passes), fails: M::from_words(fails) };
        note_exits(walk, outcome.finished());
        outcome
    }

    fn end<M: Agents>(&self, walk: &mut Walk<'_, M>, _: &Node, agents: M) {
        walk.game.abort(walk.env.reborrow(), &self.0, walk.origin, agents.to_words().as_ref());
        note_exits(walk, agents);
    }
}
