//! One of the game's conditions.

use crate::code::Site;
use crate::walk::{Agents, Node, Outcome, Rule, Walk};

pub(crate) struct GameCondition(pub Site);

impl Rule for GameCondition {
    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, _: &Node, agents: M, _: M) -> Outcome<M> {
        Outcome::judged(agents, walk.checked(&self.0, &agents).unwrap_or(agents))
    }
}
