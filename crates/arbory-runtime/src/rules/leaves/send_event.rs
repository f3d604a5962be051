//! `SendEvent`: raises an event.

use crate::code::{Env, Game, Operand};
use crate::linker::{NodeLinker, event_of};
use crate::messages::Delivery;
use crate::model::{Entity, Status, Type};
use crate::walk::{Agents, Node, Outcome, Rule, Walk};

pub(crate) struct SendEvent {
    event: u64,
    to: Addressee,
    value: Option<(Operand, Type)>,
}

enum Addressee {
    /// The event's position in the board's list; `None` if no tree on the agent heeds it.
    Own(Option<usize>),
    /// Its index among the global ones.
    Everyone(usize),
    Group,
    Entity(Operand),
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> SendEvent {
    let event = event_of(it.data);
    let to = match (it.given("to", Type::Entity), it.data.word("scope")) {
        (Some(entity), _) => Addressee::Entity(entity),
        (_, Some("global")) => Addressee::Everyone(it.linker.globals.events.declare(event)),
        (_, Some("group")) => Addressee::Group,
        _ => Addressee::Own(it.linker.board.event(event)),
    };
    let value = it.expr("value").zip(it.linker.event_types.get(&event).copied());
    SendEvent {
        event,
        to,
        value: value.map(|(value, ty)| (it.linker.exact_operand(it.bound, value, ty), ty)),
    }
}

impl SendEvent {
    fn send(&self, env: &mut Env<'_>, game: &mut dyn Game, row: usize) {
        let entity = match &self.to {
            Addressee::Entity(entity) => Entity(env.read(game, entity, row).int() as u64),
            _ => Entity::NONE,
        };
        let (event, value) = (
            self.event,
            self.value.as_ref().map(|(value, ty)| env.read_value(game, value, *ty, row)),
        );
        game.sent(env, row, event, &value);
        match self.to {
            Addressee::Own(Some(position)) => env.raise(row, position, value),
            Addressee::Own(None) => {}
            Addressee::Everyone(index) => env.broadcast(row, index, value),
            Addressee::Group => {
                env.post(row, Delivery::ToGroup { group: env.columns.group(row), event }, value)
            }
            Addressee::Entity(_) => env.post(row, Delivery::ToEntity { entity, event }, value),
        }
    }
}

impl Rule for SendEvent {
    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, _: &Node, agents: M, _: M) -> Outcome<M> {
        walk.each(agents, |walk, row| self.send(&mut walk.env, walk.game, row));
        Outcome::of(Status::Success, agents)
    }
}
