//! `SetBlackboard`: writes a key.

use crate::blob::Argument;
use crate::code::{Operand, SharedUpdate};
use crate::linker::NodeLinker;
use crate::model::Status;
use crate::storage::Place;
use crate::walk::{Agents, Node, Outcome, Rule, Walk};

pub(crate) enum SetBlackboard {
    Write(Operand, Place),
    /// It reads the global or group key that it writes.
    Update(SharedUpdate),
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> SetBlackboard {
    let (Some(&Argument::Key(key)), Some(value)) = (it.data.argument("key"), it.expr("value"))
    else {
        unreachable!("the loader checked its arguments")
    };
    let place = it.key("key");
    match it.linker.update(it.bound, key as usize, value) {
        Some(update) => SetBlackboard::Update(update),
        None => SetBlackboard::Write(it.linker.exact_operand(it.bound, value, place.ty), place),
    }
}

impl Rule for SetBlackboard {
    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, _: &Node, agents: M, _: M) -> Outcome<M> {
        match self {
            Self::Write(value, place) => walk.assign(value, *place, &agents),
            Self::Update(update) => {
                walk.each(agents, |walk, row| walk.env.post_update(walk.game, update, row))
            }
        }
        Outcome::of(Status::Success, agents)
    }
}
