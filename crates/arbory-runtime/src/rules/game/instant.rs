//! One of the game's instants.

use crate::code::Site;
use crate::model::Status;
use crate::walk::{Agents, Node, Outcome, Rule, Walk};

pub(crate) struct GameInstant(pub Site);

impl Rule for GameInstant {
    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, _: &Node, agents: M, _: M) -> Outcome<M> {
        if self.0.shape.is_stand_in {
            return Outcome::of(Status::Failure, agents);
        }
        walk.call(&agents, |game, env, agents, results| game.run(env, &self.0, agents, results));
        Outcome::judged(agents, walk.succeeded(&agents))
    }
}
