//! Rollback: copying a crowd's state out and back, and hashing it.

use alloc::{sync::Arc, vec::Vec};
use core::fmt;

use super::Crowd;
use super::arena::Rows;
use super::ids::{Ids, page_and_seat};
use super::pacing::{Pace, Pacing};
use super::page::{Address, Page};
use crate::codec::Writer;
use crate::error::Error;
use crate::model::{Entity, Value};
use crate::nodes::Host;
use crate::program::Layout;
use crate::state::{GlobalsRecord, NO_QUEUE, queue_in};

/// A copy of a crowd's state between two frames, for that crowd to go back to.
///
/// Make some with `default`, and use them again and again: once they have grown to the crowd's size,
/// neither [`Crowd::snapshot`] nor [`Crowd::restore`] allocates.
pub struct Snapshot<H: Host> {
    crowd: Option<Arc<()>>,
    seed: u64,
    next_serial: u64,
    globals: GlobalsRecord,
    agent_ids: Ids,
    group_ids: Ids,
    group_roll: Vec<(u32, u32)>,
    // Each of these holds the pages' own lists end to end, so that only totals ever make it grow.
    pages: Vec<Lengths>,
    arenas: Vec<(Arc<Layout<H>>, usize)>,
    rows: Rows,
    /// The events in the rows' queues, each with its slot's position there. An agent's queue is its own.
    queued: Vec<(usize, (u64, Value))>,
    addresses: Vec<Address>,
    entities: Vec<Entity>,
    paces: Vec<Pace>,
    pacing: Pacing,
}

struct Lengths {
    arenas: usize,
    addresses: usize,
    entities: usize,
    paces: usize,
}

impl<H: Host> Default for Snapshot<H> {
    fn default() -> Self {
        let (crowd, seed, next_serial, globals, agent_ids, group_ids, group_roll) =
            Default::default();
        let (pages, arenas, rows, queued, addresses, entities, paces, pacing) = Default::default();
        Self {
            crowd,
            seed,
            next_serial,
            globals,
            agent_ids,
            group_ids,
            group_roll,
            pages,
            arenas,
            rows,
            queued,
            addresses,
            entities,
            paces,
            pacing,
        }
    }
}

impl<H: Host> fmt::Debug for Snapshot<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").field("agents", &self.agent_ids.len()).finish_non_exhaustive()
    }
}

fn take<'a, T>(list: &mut &'a [T], count: usize) -> &'a [T] {
    list.split_off(..count).expect("a snapshot's lengths add up")
}

impl<H: Host> Crowd<H> {
    /// Copies every agent, the groups, the globals and the clock over what a snapshot held.
    ///
    /// # Errors
    /// A frame is under way.
    pub fn snapshot(&self, into: &mut Snapshot<H>) -> Result<(), Error> {
        self.between_frames()?;
        into.crowd = Some(self.identity.clone());
        (into.seed, into.next_serial) = (self.stage.seed, self.stage.next_serial);
        self.stage.globals.record(&mut into.globals);
        into.agent_ids.copy_from(&self.ids);
        into.group_ids.copy_from(&self.groups.ids);
        into.group_roll.clear();
        into.group_roll.extend(self.groups.roll());

        let Snapshot { pages, arenas, rows, addresses, entities, paces, pacing, .. } = into;
        *pacing = self.stage.pacing;
        pages.clear();
        arenas.clear();
        rows.clear();
        addresses.clear();
        entities.clear();
        paces.clear();
        for page in &self.pages {
            pages.push(Lengths {
                arenas: page.arenas.len(),
                addresses: page.addresses.len(),
                entities: page.entities.len(),
                paces: page.paces.len(),
            });
            addresses.extend_from_slice(&page.addresses);
            entities.extend_from_slice(&page.entities);
            paces.extend_from_slice(&page.paces);
            for arena in &page.arenas {
                arenas.push((arena.layout.clone(), arena.rows.seats.len()));
                rows.extend(&arena.rows.bytes, &arena.rows.heap, &arena.rows.seats);
            }
        }
        into.queued.clear();
        for (position, slot) in into.rows.heap.iter_mut().enumerate() {
            if let Some(queue) = queue_in(slot) {
                into.queued.extend(queue.iter().map(|event| (position, event.clone())));
                *slot = NO_QUEUE;
            }
        }
        Ok(())
    }

    /// Goes back, or forward, to one of this crowd's snapshots. No node is called.
    ///
    /// Agents and groups made since are gone, and despawned ones are back under their old ids. The
    /// registry stays as it is, so agents follow any reload since at their next tick.
    ///
    /// # Errors
    /// A frame is under way, or the snapshot is empty or of another crowd.
    pub fn restore(&mut self, from: &Snapshot<H>) -> Result<(), Error> {
        self.between_frames()?;
        if !from.crowd.as_ref().is_some_and(|it| Arc::ptr_eq(it, &self.identity)) {
            return Err(Error::ForeignSnapshot);
        }
        (self.stage.seed, self.stage.next_serial) = (from.seed, from.next_serial);
        self.stage.globals.restore(&from.globals);
        self.ids.copy_from(&from.agent_ids);
        self.groups.ids.copy_from(&from.group_ids);
        self.groups.strike_all();
        from.group_roll.iter().for_each(|&(group, agent)| self.groups.enrol(group, agent));
        let lengths = self.pages.iter().map(|page| page.entities.len());
        let entities = self.pages.iter().flat_map(|page| &page.entities);
        if !(lengths.eq(from.pages.iter().map(|it| it.entities)) && entities.eq(&from.entities)) {
            self.directory.forget();
        }
        self.restore_pages(from);
        Ok(())
    }

    fn restore_pages(&mut self, from: &Snapshot<H>) {
        self.stage.pacing = from.pacing;
        let mut paces = &*from.paces;
        self.pages.iter_mut().for_each(Page::empty);
        while self.pages.len() > from.pages.len() {
            self.spare_pages.extend(self.pages.pop());
        }
        while self.pages.len() < from.pages.len() {
            self.add_page();
        }
        let (mut arenas, mut addresses, mut entities) =
            (&*from.arenas, &*from.addresses, &*from.entities);
        let (mut bytes, mut heap, mut seats) =
            (&*from.rows.bytes, &*from.rows.heap, &*from.rows.seats);
        let mut queued = from.queued.iter().peekable();
        for (page, lengths) in self.pages.iter_mut().zip(&from.pages) {
            page.addresses.extend_from_slice(take(&mut addresses, lengths.addresses));
            page.entities.extend_from_slice(take(&mut entities, lengths.entities));
            page.paces.extend_from_slice(take(&mut paces, lengths.paces));
            for (layout, count) in take(&mut arenas, lengths.arenas) {
                let (arena, first) = (page.add_arena(layout), from.rows.heap.len() - heap.len());
                page.arenas[arena].rows.restored_as = Some(arena as u16);
                page.arenas[arena].rows.extend(
                    take(&mut bytes, count * layout.initial_bytes.len()),
                    take(&mut heap, count * layout.initial_heap.len()),
                    take(&mut seats, *count),
                );
                let slots = &mut page.arenas[arena].rows.heap;
                while let Some((position, event)) = queued.next_if(|it| it.0 - first < slots.len())
                {
                    page.lane.spare_queues.push(&mut slots[position - first], event.clone());
                }
            }
        }
    }

    /// A hash of all that a snapshot holds. Peers whose hashes differ have fallen out of step.
    ///
    /// It is the same on every platform and any number of threads, and after a save and a load, but
    /// may change between releases. Take it between frames.
    pub fn state_hash(&self) -> u64 {
        let globals = &self.stage.globals;
        // Added up, since their order tells only of the order in which trees were registered.
        let keys = globals
            .keys
            .records()
            .filter(|key| key.is_current)
            .map(|key| Writer::hash(|out| key.write(out)));
        let events = globals.events.records().map(|event| Writer::hash(|out| event.write(out)));
        let shared = keys.chain(events).fold(0, u64::wrapping_add);
        Writer::hash(|out| {
            for number in
                [self.stage.seed, self.stage.next_serial, globals.clock, globals.dt, shared]
            {
                out.long(number);
            }
            out.number(self.stage.pacing.cursor);
            self.ids.write(out);
            self.groups.ids.write(out);
            for (page, seat) in self.ids.iter().map(|id| page_and_seat(id.index)) {
                let (layout, bytes, heap) = self.pages[page].agent(seat);
                out.long(layout.fingerprint);
                out.long(self.pages[page].entity(seat).0);
                self.pages[page].arrears(seat, &self.stage.pacing).write(out);
                out.bytes(bytes);
                heap.iter().for_each(|value| out.value(value));
            }
        })
    }
}
