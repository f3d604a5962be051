//! One of the game's actions.

use core::sync::atomic::{AtomicBool, Ordering};

use crate::code::Site;
use crate::walk::{Agents, Answers, Node, Outcome, Rule, Walk};

pub(crate) struct GameAction {
    site: Site,
    /// Is cleared once the game has said that it always can run. No result depends on it.
    has_check: AtomicBool,
}

pub(crate) fn link(site: Site) -> GameAction {
    GameAction { site, has_check: true.into() }
}

impl Rule for GameAction {
    /// The game's own loop exits it where it finishes.
    const WINDS_UP: bool = false;

    #[inline]
    fn ask<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M) -> Answers<M> {
        if self.has_check.load(Ordering::Relaxed) {
            if let Some(open) = walk.checked(&self.site, &agents) {
                return Answers::open(open);
            }
            self.has_check.store(false, Ordering::Relaxed);
            node.may_refuse.store(node.admission.is_some(), Ordering::Relaxed);
        }
        Answers::open(agents)
    }

    #[inline(always)]
    fn tick<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        node: &Node,
        agents: M,
        fresh: M,
    ) -> Outcome<M> {
        if !fresh.is_empty() {
            walk.make_way_for(node, fresh);
            walk.call(&fresh, |game, env, fresh, _| game.enter(env, &self.site, fresh));
        }
        walk.call(&agents, |game, env, agents, results| {
            game.execute(env, &self.site, agents, results)
        });
        walk.outcome(&agents)
    }

    fn end<M: Agents>(&self, walk: &mut Walk<'_, M>, _: &Node, agents: M) {
        walk.call(&agents, |game, env, agents, _| game.abort(env, &self.site, agents));
    }
}
