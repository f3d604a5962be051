//! A run of consecutive agents with all that they change, so that a thread can have it to itself.

use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::cmp::Reverse;

use super::alarms::Alarms;
use super::arena::{Arena, Rows};
use super::pacing::Pace;
use super::stage::Stage;
use crate::error::Error;
use crate::migration::Migration;
use crate::model::{Change, Entity, Value};
use crate::nodes::Host;
use crate::portrait::Sitter;
use crate::prefetch::Stream;
use crate::program::{Layout, Overflow};
use crate::state::{Block, Globals, Lane, Nanos};

pub(super) struct Page<H: Host> {
    /// The index of its first seat.
    pub first: u32,
    pub arenas: Vec<Arena<H>>,
    /// By seat.
    pub addresses: Vec<Address>,
    /// By seat, as far as the last that has been given one.
    pub entities: Vec<Entity>,
    /// By seat, or none.
    pub paces: Vec<Pace>,
    pub alarms: Alarms,
    /// The addresses of the next page's blocks, as a hint.
    pub next_blocks: Stream,
    /// The memory of arenas that have gone. It is kept only in a crowd that is rolled back.
    spare_rows: Option<Vec<Rows>>,
    pub lane: Lane,
    /// Changes that nodes asked for. They need new layouts, so they wait until no thread is ticking.
    pub moves: Vec<(u8, Result<Change, Error>)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Address {
    arena: u16,
    row: u16,
}

const VACANT: Address = Address { arena: u16::MAX, row: 0 };

impl<H: Host> Page<H> {
    pub fn new() -> Self {
        let (arenas, addresses, entities, paces, alarms, spare_rows, lane, moves) =
            Default::default();
        Self {
            first: 0,
            next_blocks: Stream::default(),
            arenas,
            addresses,
            entities,
            paces,
            alarms,
            spare_rows,
            lane,
            moves,
        }
    }

    pub fn keep_vitals(&mut self, stage: &Stage<H>) {
        self.lane.vitals =
            stage.monitoring.as_ref().filter(|it| it.keeps_vitals).map(|_| Box::default());
    }

    pub fn seats(&self) -> usize {
        self.addresses.len()
    }

    pub fn is_taken(&self, seat: usize) -> bool {
        self.addresses.get(seat).is_some_and(|it| *it != VACANT)
    }

    pub fn locate(&self, seat: u8) -> (usize, usize) {
        let Address { arena, row } = self.addresses[usize::from(seat)];
        (arena.into(), row.into())
    }

    pub fn layout(&self, seat: u8) -> &Arc<Layout<H>> {
        &self.arenas[self.locate(seat).0].layout
    }

    #[inline]
    pub fn agent(&self, seat: u8) -> (&Layout<H>, &[u8], &[Value]) {
        let (arena, row) = self.locate(seat);
        self.arenas[arena].row(row)
    }

    #[inline]
    pub fn agent_mut(&mut self, seat: u8) -> (&Layout<H>, Block<'_>) {
        let (layout, block, _) = self.agent_and_pace(seat);
        (layout, block)
    }

    #[inline(always)]
    pub fn agent_and_pace(&mut self, seat: u8) -> (&Layout<H>, Block<'_>, Option<&mut Pace>) {
        self.alarms.wake(seat);
        let (arena, row) = self.locate(seat);
        let (layout, block) = self.arenas[arena].row_mut(row);
        (layout, block, self.paces.get_mut(usize::from(seat)))
    }

    /// Raises an event as an agent's own, unless none of its trees would see it.
    pub fn raise(
        &mut self,
        seat: u8,
        (event, value): (u64, Option<Value>),
        globals: &Globals,
        unticked: Nanos,
    ) -> Result<(), Overflow> {
        self.alarms.wake(seat);
        let (arena, row) = self.locate(seat);
        let (layout, mut block) = self.arenas[arena].row_mut(row);
        let Some(index) = layout.board.event(event) else { return Ok(()) };
        layout.board.events[index].raise(
            (&mut block, &mut self.lane.spare_queues),
            globals,
            value,
            unticked,
        )
    }

    /// Gives a seat a new block in a layout's initial state. Any block that it had stays behind.
    pub fn occupy(&mut self, seat: u8, layout: &Arc<Layout<H>>) {
        let known = self.arenas.iter().position(|arena| Arc::ptr_eq(&arena.layout, layout));
        let arena = known.unwrap_or_else(|| self.add_arena(layout));
        let row = self.arenas[arena].push(seat);
        self.alarms.wake(seat);
        self.widen(usize::from(seat) + 1);
        self.addresses[usize::from(seat)] = Address { arena: arena as u16, row: row as u16 };
    }

    /// Adds vacant seats, up to this many.
    pub fn widen(&mut self, seats: usize) {
        self.addresses.resize(self.seats().max(seats), VACANT);
    }

    pub fn add_arena(&mut self, layout: &Arc<Layout<H>>) -> usize {
        let rows = self.spare_rows.as_mut().and_then(Vec::pop).unwrap_or_default();
        if layout.sleep.is_some() {
            self.alarms.widen();
        }
        self.arenas.reserve_exact(1);
        self.arenas.push(Arena { layout: layout.clone(), rows });
        self.arenas.len() - 1
    }

    /// Removes every agent and seat, and keeps the memory.
    pub fn empty(&mut self) {
        self.addresses.clear();
        self.entities.clear();
        self.paces.clear();
        self.alarms.wake_all();
        let spare_rows = self.spare_rows.get_or_insert_default();
        for Arena { mut rows, .. } in self.arenas.drain(..) {
            self.lane.spare_queues.collect(&mut rows.heap);
            rows.clear();
            spare_rows.push(rows);
        }
        // Backwards, so that arenas that come back in the same order get memory of their size.
        spare_rows.sort_unstable_by_key(|rows| Reverse(rows.restored_as.unwrap_or(u16::MAX)));
    }

    pub fn entity(&self, seat: u8) -> Entity {
        self.entities.get(usize::from(seat)).copied().unwrap_or_default()
    }

    /// Gives the entity that the seat had.
    pub fn set_entity(&mut self, seat: u8, entity: Entity) -> Entity {
        let old = self.entity(seat);
        if old != entity {
            self.entities.resize(self.entities.len().max(usize::from(seat) + 1), Entity::NONE);
            self.entities[usize::from(seat)] = entity;
            let (layout, block) = self.agent_mut(seat);
            layout.board.set_own_entity(block.bytes, entity);
        }
        old
    }

    pub fn vacate(&mut self, seat: u8) {
        let (arena, row) = self.locate(seat);
        self.addresses[usize::from(seat)] = VACANT;
        self.remove_block(arena, row);
    }

    fn remove_block(&mut self, arena: usize, row: usize) {
        self.lane.spare_queues.collect(self.arenas[arena].row_mut(row).1.heap);
        if let Some(moved) = self.arenas[arena].swap_remove(row) {
            self.addresses[usize::from(moved)].row = row as u16;
        }
        // An empty arena would keep an old program alive.
        if self.arenas[arena].rows.seats.is_empty() {
            let gone = self.arenas.swap_remove(arena);
            if let Some(spare_rows) = &mut self.spare_rows {
                spare_rows.push(gone.rows);
            }
            for &moved in self.arenas.get(arena).into_iter().flat_map(|it| &it.rows.seats) {
                self.addresses[usize::from(moved)].arena = arena as u16;
            }
        }
    }

    /// Moves an agent to another layout, once the runs that it leaves behind have been aborted.
    pub fn relocate(&mut self, stage: &Stage<H>, seat: u8, migration: &Migration<H>) {
        let ((old_arena, old_row), layout) = (self.locate(seat), &migration.to);
        if Arc::ptr_eq(&self.arenas[old_arena].layout, layout) {
            return;
        }
        self.occupy(seat, layout);
        let ((new_arena, new_row), entity) = (self.locate(seat), self.entity(seat));
        if let Ok([old, new]) = self.arenas.get_disjoint_mut([old_arena, new_arena]) {
            let ((was, bytes, heap), (_, mut block)) = (old.row(old_row), new.row_mut(new_row));
            let from = Sitter { layout: was, bytes, heap, globals: &stage.globals };
            migration.transfer(&from, &mut block, &mut self.lane.spare_queues);
            layout.board.set_own_entity(block.bytes, entity);
        }
        self.remove_block(old_arena, old_row);
    }
}
