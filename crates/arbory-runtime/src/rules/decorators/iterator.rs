//! `Iterator`: runs its child once for each number or item.

use alloc::sync::Arc;

use super::repeat::count_pass;
use crate::code::{Env, Game, Operand};
use crate::linker::NodeLinker;
use crate::model::{Status, Topic, Type, Value};
use crate::storage::{Column, Place, Row};
use crate::walk::{Agents, Finishes, Node, Outcome, ParameterNumber, Rule, Walk};

pub(crate) struct Passes {
    count: Operand,
    /// In place of a count: the list's key, and where the run keeps the list as it began.
    list: Option<(Place, Place)>,
    index: Place,
    item: Place,
    until: Finishes,
    made: Column<u64>,
    length: Column<u64>,
    last_result: Column<u64>,
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> Passes {
    let key = it.key("list");
    let list = it.expr("count").is_none().then(|| {
        match it.latch(ParameterNumber::Own, Operand::Key(key), key.ty, Some(Operand::Key(key))) {
            Operand::Key(began) => (key, began),
            _ => unreachable!("a key is latched in a place"),
        }
    });
    let [made, length, last_result] =
        [Topic::PASSES, Topic::LENGTH, Topic::LAST_RESULT].map(|topic| it.run_number(topic));
    let count = it.given("count", Type::Int).unwrap_or(Operand::Key(key));
    Passes {
        count,
        list,
        index: it.key("index"),
        item: it.key("item"),
        until: it.finishes("until"),
        made,
        length,
        last_result,
    }
}

impl Passes {
    /// Gives whether there is any pass to make.
    fn start(&self, env: &mut Env<'_>, game: &mut dyn Game, row: usize) -> bool {
        let source = env.read(game, &self.count, row);
        let count = if self.list.is_some() { env.len_of(source, row) } else { source.int() };
        [(self.made, 0), (self.length, count as u64), (self.last_result, 0)]
            .into_iter()
            .for_each(|(column, number)| env.columns.set(column, row, number));
        count > 0
    }

    /// Gives running, or the result of a run that finds no item left.
    fn start_pass(&self, env: &mut Env<'_>, row: usize) -> Status {
        if let Some(list) = self.list {
            let Some((position, item)) = self.next_item(env.row(row), list) else {
                let last = Status::from_number(env.columns.get(self.last_result, row) as u8);
                return last.filter(|&it| it != Status::Running).unwrap_or(Status::Failure);
            };
            env.columns.set(self.made, row, position as u64);
            env.write(self.item, row, item);
        }
        env.write(self.index, row, Value::Int(env.columns.get(self.made, row) as i64));
        Status::Running
    }

    /// The next item of the list as it began that is still in the list, and its position then.
    fn next_item(&self, agent: Row<'_>, (key, began): (Place, Place)) -> Option<(usize, Value)> {
        let [Value::List(_, now), Value::List(_, began)] = [key, began].map(|it| agent.value(it))
        else {
            return None;
        };
        let is_left = |&(position, item): &(usize, &Value)| {
            // Most items are where they were, so a long list is seldom searched.
            Arc::ptr_eq(&now, &began)
                || now.get(position).into_iter().chain(&*now).any(|it| it.same_as(item))
        };
        let next = usize::try_from(agent.columns.get(self.made, agent.row) as i64).ok()?;
        began
            .iter()
            .enumerate()
            .skip(next)
            .find(is_left)
            .map(|(position, item)| (position, item.clone()))
    }

    /// Gives whether it was the last.
    fn end_pass(&self, env: &mut Env<'_>, row: usize, result: Status) -> bool {
        let made = count_pass(env.columns, self.made, row);
        env.columns.set(self.last_result, row, result as u64);
        match self.list {
            Some(list) => self.next_item(env.row(row), list).is_none(),
            None => made >= env.columns.get(self.length, row) as i64,
        }
    }
}

impl Rule for Passes {
    const WINDS_UP: bool = false;

    #[inline]
    fn tick<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        node: &Node,
        agents: M,
        fresh: M,
    ) -> Outcome<M> {
        let (child, origin) = (walk.child(node, 0), walk.origin);
        let mut outcome = Outcome::of(
            Status::Failure,
            walk.keep(fresh, |walk, row| !self.start(&mut walk.env, walk.game, row)),
        );
        let between = agents - outcome.fails - walk.running(child, agents);
        walk.each(between, |walk, row| {
            outcome.insert(row - origin, self.start_pass(&mut walk.env, row))
        });
        walk.tell_writes(node);
        let given = walk.visit(child, agents - outcome.finished());
        let last = walk.keep(given.finished(), |walk, row| {
            self.end_pass(&mut walk.env, row, given.status(row - origin))
        });
        outcome.and(given.only(last | given.among(self.until)))
    }
}
