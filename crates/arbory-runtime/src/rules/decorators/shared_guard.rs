//! `Guard` with a `scope`: holds a token of its group's or the crowd's while its child runs.

use crate::code::{Claim, ClaimedName, Operand};
use crate::linker::NodeLinker;
use crate::model::{Entity, Name, Type, Value};
use crate::shared::TokenSort;
use crate::storage::{Place, Word};
use crate::walk::{Agents, Answers, Detail, Node, Outcome, Rule, Walk};

pub(crate) struct SharedGuard {
    claim: Claim,
    /// These, unless they are literals.
    name: Option<(Operand, Place)>,
    count: Option<Operand>,
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> SharedGuard {
    let token = it.expr("token").expect("the loader checked its arguments");
    let ty = token.ty(it.bound.keys, it.bound.game_nodes).expect("the loader checked its types");
    let (claimed, name) = match it.data.literal_token() {
        Some(name) => (ClaimedName::Fixed(TokenSort::Named, Name::new(name).hash), None),
        None => {
            let place = it.linker.room.place(ty.zero(), false);
            (ClaimedName::Computed(place), Some((it.value("token", ty), place)))
        }
    };
    let count = it.given("count", Type::Int).unwrap_or(Operand::Constant(1_i64.into()));
    let (most, count) = match count.as_constant() {
        Some(literal) => ((holders(literal), None), None),
        None => ((0, Some(it.linker.room.cell())), Some(count)),
    };
    SharedGuard { claim: it.claim(claimed, most, true), name, count }
}

fn holders(count: Word) -> u64 {
    count.int().max(0).cast_unsigned()
}

impl SharedGuard {
    /// Reads what is claimed, and gives those for which that is something.
    fn aim<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, mut agents: M) -> M {
        if let Some((operand, place)) = &self.name {
            agents = walk.keep(agents, |walk, row| {
                let word = walk.read(node, ("token", place.ty), operand, row);
                let (name, env) = (walk.env.value_of(word, place.ty, row), &mut walk.env);
                let is_something = name != Value::Entity(Entity::NONE);
                if name != env.row(row).value(*place) {
                    self.claim.withdraw(env.columns, row);
                    env.columns.set_bit(self.claim.lost, row, false);
                    env.columns.write(*place, row, name);
                }
                is_something
            });
        }
        if let Some((operand, cell)) = self.count.as_ref().zip(self.claim.count.1) {
            walk.each(agents, |walk, row| {
                let count = walk.read(node, ("count", Type::Int), operand, row);
                walk.env.columns.set_cell(cell, row, holders(count));
            });
        }
        agents
    }
}

impl Rule for SharedGuard {
    fn ask<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M) -> Answers<M> {
        let (holding, evicted) = walk.holding(&self.claim, agents);
        walk.tell_of(evicted, node, Detail::Evicted);
        let wanting = self.aim(walk, node, agents - holding);
        Answers::open(walk.ask_claim(node, &self.claim, wanting) | (holding - evicted))
    }

    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M, _: M) -> Outcome<M> {
        let (_, holding) = walk.use_claim(node, &self.claim, agents);
        walk.visit(walk.child(node, 0), holding)
    }

    fn end<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M) {
        walk.abort(walk.child(node, 0), agents);
        walk.release(&self.claim, agents);
    }
}
