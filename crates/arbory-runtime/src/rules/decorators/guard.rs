//! `Guard`: holds one of the agent's tokens while its child runs.

use crate::code::{Board, Operand};
use crate::linker::NodeLinker;
use crate::model::{Status, Type, Value};
use crate::storage::{Bit, Cell, Columns, Place};
use crate::walk::{Agents, Detail, Node, Outcome, ParameterNumber, Rule, RunState, Walk};

pub(crate) struct Guard {
    name: TokenName,
    waits: bool,
    /// Whether this run has the token.
    holds: Bit,
    /// Where the other guards see that.
    held: Cell<u8>,
}

enum TokenName {
    /// Its position in the board's list.
    Literal(usize),
    Computed(Place),
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> Guard {
    let tokens = &it.linker.board.tokens;
    let (name, held) = match it
        .data
        .literal_token()
        .and_then(|name| tokens.iter().position(|(token, _)| token == name))
    {
        Some(position) => (TokenName::Literal(position), tokens[position].1),
        None => {
            let Operand::Key(name) = it.latched(ParameterNumber::Own, "token", Type::String) else {
                unreachable!("a string is latched in a place")
            };
            let held = it.linker.room.cell();
            it.linker.board.computed_tokens.push((held, name));
            (TokenName::Computed(name), held)
        }
    };
    let holds = it.linker.room.run_bit();
    it.keep(RunState::Token(holds, held));
    Guard { name, waits: it.is("busy", "wait"), holds, held }
}

impl Guard {
    fn is_taken(&self, board: &Board, columns: &Columns, row: usize) -> bool {
        let name_in = |place: Place| match columns.whole(place.home, row) {
            Some(Value::String(name)) => &**name,
            _ => "",
        };
        let (name, literal) = match self.name {
            TokenName::Literal(position) => (&*board.tokens[position].0, Some(self.held)),
            TokenName::Computed(place) => (name_in(place), board.token(name_in(place))),
        };
        let is_held = |cell| columns.cell(cell, row) != 0;
        literal.is_some_and(is_held)
            || board
                .computed_tokens
                .iter()
                .any(|&(held, place)| is_held(held) && name_in(place) == name)
    }
}

impl Rule for Guard {
    #[inline]
    fn tick<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        node: &Node,
        agents: M,
        fresh: M,
    ) -> Outcome<M> {
        let wanting = agents - walk.with_bit(self.holds, agents - fresh);
        let blocked = walk.keep(wanting, |Walk { env, .. }, row| {
            self.is_taken(env.setting.board, env.columns, row)
        });
        walk.tell_of(blocked, node, Detail::TokenTaken);
        walk.each(wanting - blocked, |walk, row| walk.env.columns.set_cell(self.held, row, 1));
        walk.set_bit(self.holds, wanting, wanting - blocked);
        let outcome = walk.visit(walk.child(node, 0), agents - blocked);
        if self.waits { outcome } else { outcome.and(Outcome::of(Status::Failure, blocked)) }
    }

    fn end<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M) {
        walk.abort(walk.child(node, 0), agents);
        walk.each(walk.with_bit(self.holds, agents), |walk, row| {
            walk.env.columns.set_cell(self.held, row, 0)
        });
    }
}
