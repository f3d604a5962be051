//! Where an agent keeps an event, and how its copies queue.
//!
//! The newest of the agent's own is in its columns. Any older ones are in a queue beside them, so only
//! an agent on which several have waited at once takes more room. No stamp is later than the next.

use alloc::vec::Vec;

use crate::limits::QUEUED_EVENTS;
use crate::model::{Nanos, Stamp, Value};
use crate::shared::Globals;
use crate::storage::{
    Bit, Cell, Columns, Home, Place, Queue, Row, SpareQueues, queue_in, queue_in_mut,
};

/// How long past every check's reach an event is kept, for an agent that is ticked seldom.
const GRACE: Nanos = 10_000_000_000;

#[derive(Default)]
pub(crate) struct Inbox {
    pub hash: u64,
    /// The stamp of the agent's own newest.
    pub own: Option<Cell<u64>>,
    /// Is clear once that is known to be out of `reach`. This is only a cache: setting it is always right.
    pub is_recent: Option<Bit>,
    /// Its value, if some tree reads that.
    pub value: Option<Place>,
    /// The agent's own older ones, if they queue.
    pub older: Option<Home>,
    /// The global event's index, and the count that the agent has consumed.
    pub global: Option<(usize, Cell<u64>)>,
    /// If global ones queue, the stamp from which those that wait count.
    pub restarted: Option<Cell<u64>>,
    /// The flag of each tree that it wakes.
    pub wakes: Vec<Bit>,
    /// Each `WaitEvent`'s count of the agent's own, as [`Memory::Heard`](crate::walk::Memory::Heard) has it.
    pub tallies: Vec<Cell<u64>>,
    /// No check takes one that is older than this, unless it came since the agent's last tick.
    pub reach: Nanos,
    /// Whether some check may consume it.
    pub is_consumed: bool,
}

/// A fresh event was pushed out of a full queue.
pub(crate) struct Overflow;

/// One of the copies that wait on an agent.
#[derive(Clone, Copy)]
pub(crate) enum Waiting {
    Newest,
    /// Its position among the agent's own older ones.
    Older(usize),
    /// How many global ones came after it.
    Global(usize),
}

/// An agent whose events change, and where its queues come from.
pub(crate) struct Recipient<'a> {
    pub columns: &'a mut Columns,
    pub row: usize,
    pub globals: &'a Globals,
    pub spare: &'a mut SpareQueues,
}

impl Recipient<'_> {
    pub fn view(&self) -> Row<'_> {
        Row { columns: self.columns, row: self.row, globals: self.globals }
    }

    pub fn reborrow(&mut self) -> Recipient<'_> {
        Recipient { columns: self.columns, row: self.row, globals: self.globals, spare: self.spare }
    }

    fn set(&mut self, cell: Cell<u64>, number: u64) {
        self.columns.set_cell(cell, self.row, number);
    }

    fn drop_oldest(&mut self, queue: Home, count: usize) {
        if self.columns.whole(queue, self.row).and_then(queue_in).is_some() {
            self.spare.drop_oldest(self.columns.whole_mut(queue, self.row), count);
        }
    }
}

impl Inbox {
    pub fn older<'a>(&self, agent: Row<'a>) -> Option<&'a Queue> {
        queue_in(agent.columns.whole(self.older?, agent.row)?)
    }

    /// Raises it as the agent's own. `unticked` is the time since the agent's last tick.
    pub fn raise(
        &self,
        mut to: Recipient<'_>,
        value: Option<Value>,
        unticked: Nanos,
    ) -> Result<(), Overflow> {
        let reach = self.reach.max(unticked).max(to.globals.dt);
        let room = self.make_room(&mut to, reach);
        self.stamp_newest(&mut to);
        if let Some(place) = self.value {
            to.columns.write(place, to.row, to.globals.enums.received(value, place.ty));
        }
        self.wakes.iter().for_each(|&flag| to.columns.set_bit(flag, to.row, true));
        for &tally in &self.tallies {
            if let heard @ 1.. = to.columns.cell(tally, to.row) {
                to.set(tally, heard.saturating_add(1));
            }
        }
        room
    }

    fn stamp_newest(&self, to: &mut Recipient<'_>) {
        self.own.into_iter().for_each(|stamp| to.set(stamp, Stamp::at(to.view().now()).0));
        self.is_recent.into_iter().for_each(|bit| to.columns.set_bit(bit, to.row, true));
    }

    /// Moves the newest to the older ones, if it is there and they queue.
    fn make_room(&self, to: &mut Recipient<'_>, reach: Nanos) -> Result<(), Overflow> {
        let (Some(stamp), Some(queue)) = (self.own, self.older) else { return Ok(()) };
        let (now, newest) = (to.view().now(), to.columns.cell(stamp, to.row));
        let is_within = |stamp, reach| Stamp(stamp).age(now).is_some_and(|age| age <= reach);
        // A wait takes one of any age.
        let kept_for =
            if self.tallies.is_empty() { reach.saturating_add(GRACE) } else { Nanos::MAX };
        let is_kept = |stamp| is_within(stamp, kept_for);

        let older = self.older(to.view()).into_iter().flatten().map(|(stamp, _)| *stamp);
        let pushed_out = older.clone().nth_back(QUEUED_EVENTS - 2);
        let expired = older.take_while(|&stamp| !is_kept(stamp)).count();
        to.drop_oldest(queue, expired.max(pushed_out.is_some().into()));
        if is_kept(newest) {
            let value = self.value.map_or(Value::Bool(false), |it| to.view().exact_value(it));
            to.spare.push(to.columns.whole_mut(queue, to.row), (newest, value));
        }
        if pushed_out.is_some_and(|stamp| is_within(stamp, reach)) { Err(Overflow) } else { Ok(()) }
    }

    /// The age of the agent's own newest, if one waits.
    pub fn own_age(&self, agent: Row<'_>) -> Option<Nanos> {
        Stamp(agent.columns.cell(self.own?, agent.row)).age(agent.now())
    }

    /// The oldest of the agent's own that is no older than `within`.
    pub fn find_own(&self, agent: Row<'_>, within: Nanos) -> Option<Waiting> {
        self.own_age(agent).filter(|&age| age <= within)?;
        let is_fresh = |(stamp, _): &(u64, Value)| {
            Stamp(*stamp).age(agent.now()).is_some_and(|age| age <= within)
        };
        let older = self.older(agent).and_then(|older| older.iter().position(is_fresh));
        Some(older.map_or(Waiting::Newest, Waiting::Older))
    }

    /// The age of the global one that this many came after, unless the agent has consumed it.
    pub fn global_age(&self, later: usize, agent: Row<'_>) -> Option<Nanos> {
        let ((index, consumed), Row { columns, row, globals }) = (self.global?, agent);
        let event = globals.events.get(index);
        if event.count.wrapping_sub(columns.cell(consumed, row)) <= later as u64 {
            return None;
        }
        let age = globals.clock.saturating_sub(event.latest.iter().nth_back(later)?.0);
        let restarted =
            self.restarted.and_then(|cell| Stamp(columns.cell(cell, row)).age(agent.now()));
        Some(restarted.map_or(age, |it| it.min(age)))
    }

    /// The oldest global one that is no older than `within`.
    pub fn find_global(&self, agent: Row<'_>, within: Nanos) -> Option<Waiting> {
        let is_fresh =
            |&later: &usize| self.global_age(later, agent).is_some_and(|age| age <= within);
        let most = self.restarted.map_or(1, |_| QUEUED_EVENTS);
        (0..most).take_while(is_fresh).last().map(Waiting::Global)
    }

    /// The oldest that waits of the agent's own latest `count`.
    pub fn own_among(&self, count: u64, agent: Row<'_>) -> Option<Waiting> {
        self.own_age(agent)?;
        let older = self.older(agent).map_or(0, Queue::len);
        Some(match count.checked_sub(1)?.min(older as u64) as usize {
            0 => Waiting::Newest,
            later => Waiting::Older(older - later),
        })
    }

    /// The oldest that waits of the latest `count` global ones.
    pub fn global_among(&self, count: u64, agent: Row<'_>) -> Option<Waiting> {
        let Waiting::Global(later) = self.find_global(agent, Nanos::MAX)? else { return None };
        Some(Waiting::Global(count.checked_sub(1)?.min(later as u64) as usize))
    }

    pub fn value_of(&self, copy: Waiting, agent: Row<'_>) -> Option<Value> {
        match copy {
            Waiting::Newest => Some(agent.exact_value(self.value?)),
            Waiting::Older(position) => Some(self.older(agent)?.get(position)?.1.clone()),
            Waiting::Global(later) => {
                agent.globals.events.get(self.global?.0).latest.iter().nth_back(later)?.1.clone()
            }
        }
    }

    /// Starts the ages of the fresh global ones again, since they waited behind one of the agent's own.
    pub fn restart_global(&self, mut to: Recipient<'_>, within: Nanos) {
        if let (Some((index, consumed)), Some(restarted)) = (self.global, self.restarted)
            && let Some(Waiting::Global(later)) = self.find_global(to.view(), within)
        {
            to.set(consumed, to.globals.events.get(index).count.wrapping_sub(later as u64 + 1));
            to.set(restarted, Stamp::at(to.view().now()).0);
        }
    }

    /// Drops a copy and those ahead of it. The ages of those behind it start again.
    pub fn consume(&self, copy: Waiting, mut to: Recipient<'_>) {
        let now = Stamp::at(to.view().now()).0;
        match (copy, self.own, self.global) {
            (Waiting::Newest, Some(stamp), _) => {
                self.older.into_iter().for_each(|queue| to.drop_oldest(queue, usize::MAX));
                to.set(stamp, 0);
                self.value
                    .into_iter()
                    .for_each(|place| to.columns.write(place, to.row, place.ty.zero()));
            }
            (Waiting::Older(position), ..) if let Some(queue) = self.older => {
                to.drop_oldest(queue, position + 1);
                queue_in_mut(to.columns.whole_mut(queue, to.row))
                    .into_iter()
                    .flatten()
                    .for_each(|(stamp, _)| *stamp = now);
                self.stamp_newest(&mut to);
            }
            (Waiting::Global(later), _, Some((index, consumed))) => {
                to.set(consumed, to.globals.events.get(index).count.wrapping_sub(later as u64));
                self.restarted
                    .into_iter()
                    .for_each(|cell| to.set(cell, if later > 0 { now } else { 0 }));
            }
            _ => {}
        }
    }
}
