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
        let mut words = agents.to_words();
        walk.game.run(walk.env.reborrow(), &self.0, walk.origin, words.as_mut());
        Outcome::judged(agents, M::from_words(words))
    }
}
