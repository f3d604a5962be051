//! Where an agent keeps an event, and how its copies queue.
//!
//! The newest of the agent's own is in its bytes. Any older ones are in a slot beside them, so only
//! an agent on which several have waited at once takes more room. No stamp is later than the next.

use alloc::vec::Vec;

use crate::limits::QUEUED_EVENTS;
use crate::model::Value;
use crate::state::{
    Block, Bytes, Globals, Nanos, Place, Queue, SpareQueues, Stamp, queue_in, queue_in_mut,
};

/// How long past every check's reach an event is kept, for an agent that is ticked seldom.
const GRACE: Nanos = 10_000_000_000;

#[derive(Clone, Default)]
pub(crate) struct BoardEvent {
    pub hash: u64,
    /// Where the stamp of the agent's own newest is kept.
    pub own: Option<usize>,
    /// Where its value is kept, if some tree reads it.
    pub value: Option<Place>,
    /// The slot of the agent's own older ones, if they queue.
    pub older: Option<usize>,
    /// The global event's index, and where the agent keeps the count that it has consumed.
    pub global: Option<(usize, usize)>,
    /// If global ones queue, where the agent keeps the stamp from which those that wait count.
    pub restarted: Option<usize>,
    /// The flag of each tree that it wakes.
    pub wakes: Vec<usize>,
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

/// An agent, and where its queues come from.
type Holder<'a, 'b> = (&'a mut Block<'b>, &'a mut SpareQueues);

impl BoardEvent {
    pub fn older<'a>(&self, heap: &'a [Value]) -> Option<&'a Queue> {
        queue_in(&heap[self.older?])
    }

    /// Raises it as the agent's own. `unticked` is the time since the agent's last tick.
    pub fn raise(
        &self,
        (block, spare): Holder<'_, '_>,
        globals: &Globals,
        value: Option<Value>,
        unticked: Nanos,
    ) -> Result<(), Overflow> {
        let room =
            self.make_room((block, spare), globals, self.reach.max(unticked).max(globals.dt));
        if let Some(inbox) = self.own {
            block.bytes.store(inbox, Stamp::at(block.bytes.now(globals)));
        }
        if let Some(place) = self.value {
            block.write(place, globals.enums.received(value, place.ty));
        }
        self.wakes.iter().for_each(|&flag| block.bytes.store(flag, true));
        room
    }

    /// Moves the newest to the older ones, if it is there and they queue.
    fn make_room(
        &self,
        (block, spare): Holder<'_, '_>,
        globals: &Globals,
        reach: Nanos,
    ) -> Result<(), Overflow> {
        let (Some(inbox), Some(slot)) = (self.own, self.older) else { return Ok(()) };
        let (now, newest) = (block.bytes.now(globals), block.bytes.load::<u64>(inbox));
        let is_within = |stamp, reach| Stamp(stamp).age(now).is_some_and(|age| age <= reach);
        let is_kept = |stamp| is_within(stamp, reach.saturating_add(GRACE));

        let older = self.older(block.heap).into_iter().flatten().map(|(stamp, _)| *stamp);
        let pushed_out = older.clone().nth_back(QUEUED_EVENTS - 2);
        let expired = older.take_while(|&stamp| !is_kept(stamp)).count();
        spare.drop_oldest(&mut block.heap[slot], expired.max(pushed_out.is_some().into()));
        if is_kept(newest) {
            let value = self
                .value
                .map_or(Value::Bool(false), |it| it.exact_value(block.bytes, block.heap, globals));
            spare.push(&mut block.heap[slot], (newest, value));
        }
        if pushed_out.is_some_and(|stamp| is_within(stamp, reach)) { Err(Overflow) } else { Ok(()) }
    }

    /// The age of the agent's own newest, if one waits.
    #[inline]
    pub fn own_age(&self, bytes: &[u8], globals: &Globals) -> Option<Nanos> {
        bytes.load::<Stamp>(self.own?).age(bytes.now(globals))
    }

    /// The oldest of the agent's own that is no older than `within`.
    #[inline]
    pub fn find_own(&self, block: &Block<'_>, globals: &Globals, within: Nanos) -> Option<Waiting> {
        self.own_age(block.bytes, globals).filter(|&age| age <= within)?;
        let now = block.bytes.now(globals);
        let is_fresh =
            |(stamp, _): &(u64, Value)| Stamp(*stamp).age(now).is_some_and(|age| age <= within);
        let older = self.older(block.heap).and_then(|older| older.iter().position(is_fresh));
        Some(older.map_or(Waiting::Newest, Waiting::Older))
    }

    /// The age of the global one that this many came after, unless the agent has consumed it.
    #[inline]
    pub fn global_age(&self, later: usize, bytes: &[u8], globals: &Globals) -> Option<Nanos> {
        let (index, consumed) = self.global?;
        let event = globals.events.get(index);
        if event.count.wrapping_sub(bytes.load(consumed)) <= later as u64 {
            return None;
        }
        let age = globals.clock.saturating_sub(event.latest.iter().nth_back(later)?.0);
        let restarted =
            self.restarted.and_then(|at| bytes.load::<Stamp>(at).age(bytes.now(globals)));
        Some(restarted.map_or(age, |it| it.min(age)))
    }

    /// The oldest global one that is no older than `within`.
    #[inline]
    pub fn find_global(&self, bytes: &[u8], globals: &Globals, within: Nanos) -> Option<Waiting> {
        let is_fresh = |&later: &usize| {
            self.global_age(later, bytes, globals).is_some_and(|age| age <= within)
        };
        let most = self.restarted.map_or(1, |_| QUEUED_EVENTS);
        (0..most).take_while(is_fresh).last().map(Waiting::Global)
    }

    pub fn value_of(&self, copy: Waiting, block: &Block<'_>, globals: &Globals) -> Option<Value> {
        match copy {
            Waiting::Newest => Some(self.value?.exact_value(block.bytes, block.heap, globals)),
            Waiting::Older(position) => Some(self.older(block.heap)?.get(position)?.1.clone()),
            Waiting::Global(later) => {
                globals.events.get(self.global?.0).latest.iter().nth_back(later)?.1.clone()
            }
        }
    }

    /// Starts the ages of the fresh global ones again, since they waited behind one of the agent's own.
    pub fn restart_global(&self, bytes: &mut [u8], globals: &Globals, within: Nanos) {
        if let (Some((index, consumed)), Some(restarted)) = (self.global, self.restarted)
            && let Some(Waiting::Global(later)) = self.find_global(bytes, globals, within)
        {
            bytes.store(consumed, globals.events.get(index).count.wrapping_sub(later as u64 + 1));
            bytes.store(restarted, Stamp::at(bytes.now(globals)));
        }
    }

    /// Drops a copy and those ahead of it. The ages of those behind it start again.
    pub fn consume(&self, copy: Waiting, (block, spare): Holder<'_, '_>, globals: &Globals) {
        let now = Stamp::at(block.bytes.now(globals));
        match (copy, self.own, self.global) {
            (Waiting::Newest, Some(inbox), _) => {
                self.older
                    .into_iter()
                    .for_each(|slot| spare.drop_oldest(&mut block.heap[slot], usize::MAX));
                block.bytes.store(inbox, 0_u64);
                self.value.into_iter().for_each(|place| block.write(place, place.ty.zero()));
            }
            (Waiting::Older(position), Some(inbox), _) if let Some(slot) = self.older => {
                spare.drop_oldest(&mut block.heap[slot], position + 1);
                queue_in_mut(&mut block.heap[slot])
                    .into_iter()
                    .flatten()
                    .for_each(|(stamp, _)| *stamp = now.0);
                block.bytes.store(inbox, now);
            }
            (Waiting::Global(later), _, Some((index, consumed))) => {
                block
                    .bytes
                    .store(consumed, globals.events.get(index).count.wrapping_sub(later as u64));
                let restarted = if later > 0 { now.0 } else { 0 };
                self.restarted.into_iter().for_each(|at| block.bytes.store(at, restarted));
            }
            _ => {}
        }
    }
}
