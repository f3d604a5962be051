//! `WaitEvent`: gives running until an event is raised after its run began.
//!
//! It counts the times that the event is raised. Stamps would not do: a frame has only one time, and
//! a queue's stamps start again.

use crate::code::Env;
use crate::linker::{NodeLinker, event_of};
use crate::model::{Status, Topic};
use crate::storage::{Cell, Place};
use crate::walk::{Agents, Memory, Node, Outcome, Rule, Walk};

pub(crate) struct WaitEvent {
    /// The event's position in the board's list.
    event: usize,
    /// As [`Memory::Heard`] has them.
    own: Cell<u64>,
    global: (usize, Cell<u64>),
    /// When its last run succeeded, until the next begins.
    succeeded: Cell<u64>,
    into: Option<Place>,
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> WaitEvent {
    let hash = event_of(it.data);
    let event = it.linker.board.event(hash).expect("the board has every event that is taken");
    let own = it.linker.room.cell();
    let global = (it.linker.globals.events.declare(hash), it.linker.room.cell());
    it.remember(Memory::Heard { event: hash, own, global });
    let inbox = &mut it.linker.board.events[event];
    inbox.tallies.push(own);
    inbox.is_consumed = true;
    let into = it.data.argument("into").map(|_| it.key("into"));
    WaitEvent { event, own, global, succeeded: it.remembered_number(Topic::HEARD_AT, 0), into }
}

impl WaitEvent {
    /// Starts counting, unless a run that has just succeeded hands its counts on.
    fn listen(&self, env: &mut Env<'_>, row: usize, count: u64) {
        let follows_on = env.age(self.succeeded, row).is_some_and(|age| age <= env.dt(row));
        if !follows_on || env.columns.cell(self.own, row) == 0 {
            env.columns.set_cell(self.own, row, 1);
            env.columns.set_cell(self.global.1, row, count);
        }
        env.columns.set_cell(self.succeeded, row, 0);
    }

    fn take(&self, env: &mut Env<'_>, row: usize, count: u64) -> bool {
        let (inbox, agent) = (&env.setting.board.events[self.event], env.row(row));
        let [own, seen] = [self.own, self.global.1].map(|cell| env.columns.cell(cell, row));
        let global = || inbox.global_among(count.wrapping_sub(seen), agent);
        let Some(found) = inbox.own_among(own - 1, agent).or_else(global) else { return false };
        self.into.into_iter().for_each(|into| env.receive(into, row, (inbox, found)));
        inbox.consume(found, env.recipient(row));
        env.stamp(self.succeeded, row);
        true
    }
}

impl Rule for WaitEvent {
    const WINDS_UP: bool = false;

    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, _: &Node, agents: M, fresh: M) -> Outcome<M> {
        let (origin, count) =
            (walk.origin, walk.env.setting.globals.events.get(self.global.0).count);
        // A reload may have given it another event.
        let deaf = walk.env.select_counts(self.own, origin, agents, |own| own == 0);
        walk.each(fresh | deaf, |walk, row| self.listen(&mut walk.env, row, count));
        let heard = walk.env.select_counts(self.own, origin, agents, |own| own > 1)
            | walk.env.select_counts(self.global.1, origin, agents, |seen| seen != count);
        Outcome::of(
            Status::Success,
            walk.keep(heard, |walk, row| self.take(&mut walk.env, row, count)),
        )
    }
}
