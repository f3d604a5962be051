//! A run of consecutive agents with all that they change, so that a thread can have it to itself.

use alloc::{sync::Arc, vec::Vec};
use core::borrow::BorrowMut;

use super::arena::Arena;
use super::stage::Stage;
use super::transfer::transfer;
use super::turn::Turn;
use crate::interpret::{Unobserved, Watch};
use crate::model::Value;
use crate::nodes::Host;
use crate::program::Layout;
use crate::state::{Block, Change, Lane};

pub(super) const PAGE_SEATS: usize = 256;

pub(super) struct Page<H: Host> {
    arenas: Vec<Arena<H>>,
    /// By seat.
    addresses: Vec<Address>,
    pub lane: Lane,
    /// Changes that nodes asked for. They need new layouts, so they wait until no thread is ticking.
    pub moves: Vec<(u8, Change)>,
}

#[derive(Clone, Copy, PartialEq)]
struct Address {
    arena: u16,
    row: u16,
}

const VACANT: Address = Address { arena: u16::MAX, row: 0 };

impl<H: Host> Page<H> {
    pub fn new() -> Self {
        let (arenas, addresses, lane, moves) = Default::default();
        Self { arenas, addresses, lane, moves }
    }

    pub fn seats(&self) -> usize {
        self.addresses.len()
    }

    fn locate(&self, seat: u8) -> (usize, usize) {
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
        let (arena, row) = self.locate(seat);
        self.arenas[arena].row_mut(row)
    }

    /// Gives a seat a new block in a layout's initial state. Any block that it had stays behind.
    pub fn occupy(&mut self, seat: u8, layout: &Arc<Layout<H>>) {
        let known = self.arenas.iter().position(|arena| Arc::ptr_eq(&arena.layout, layout));
        let arena = known.unwrap_or_else(|| {
            self.arenas.reserve_exact(1);
            self.arenas.push(Arena::new(layout.clone()));
            self.arenas.len() - 1
        });
        let row = self.arenas[arena].push(seat);
        self.addresses.resize(self.seats().max(usize::from(seat) + 1), VACANT);
        self.addresses[usize::from(seat)] = Address { arena: arena as u16, row: row as u16 };
    }

    pub fn vacate(&mut self, seat: u8) {
        let (arena, row) = self.locate(seat);
        self.addresses[usize::from(seat)] = VACANT;
        self.remove_block(arena, row);
    }

    fn remove_block(&mut self, arena: usize, row: usize) {
        if let Some(moved) = self.arenas[arena].swap_remove(row) {
            self.addresses[usize::from(moved)].row = row as u16;
        }
        // An empty arena would keep an old program alive.
        if self.arenas[arena].seats.is_empty() {
            self.arenas.swap_remove(arena);
            for &moved in self.arenas.get(arena).into_iter().flat_map(|it| &it.seats) {
                self.addresses[usize::from(moved)].arena = arena as u16;
            }
        }
    }

    /// Moves an agent to another layout, once the trees that it leaves behind have been aborted.
    pub fn relocate(&mut self, stage: &Stage<H>, seat: u8, layout: &Arc<Layout<H>>) {
        let (old_arena, old_row) = self.locate(seat);
        if Arc::ptr_eq(&self.arenas[old_arena].layout, layout) {
            return;
        }
        self.occupy(seat, layout);
        let (new_arena, new_row) = self.locate(seat);
        if let Ok([old, new]) = self.arenas.get_disjoint_mut([old_arena, new_arena]) {
            let (old_layout, old_block) = old.row_mut(old_row);
            transfer((old_layout, &old_block), new.row_mut(new_row), &stage.globals);
        }
        self.remove_block(old_arena, old_row);
    }

    /// Lends an agent's turn to `act`, then hears what its nodes asked for.
    #[inline(always)]
    pub fn take_turn<'h, R>(
        &mut self,
        stage: &Stage<H>,
        seat: u8,
        host: &mut H::Context<'h>,
        act: impl FnOnce(&mut Turn<'_, 'h, H>) -> R,
    ) -> R {
        let (arena, row) = self.locate(seat);
        let (layout, block) = self.arenas[arena].row_mut(row);
        let mut turn = Turn::new(layout, block, &stage.globals, &mut self.lane, host);
        let result = act(&mut turn);
        if !turn.0.lane.requests.is_empty() {
            turn.hear_requests(&stage.registry, |change| self.moves.push((seat, change)));
        }
        result
    }

    /// Moves an agent off programs that have been replaced or unregistered.
    #[inline(never)]
    pub fn catch_up(&mut self, stage: &Stage<H>, seat: u8, host: &mut H::Context<'_>) {
        let Some(successor) = stage.layouts.successor(self.layout(seat)) else { return };
        let (arena, row) = self.locate(seat);
        let (layout, block) = self.arenas[arena].row_mut(row);
        // What these exits ask for is heard after the turn that follows, on the new layout.
        Turn::new(layout, block, &stage.globals, &mut self.lane, host)
            .reset(|program| successor.twin_of(program).is_none());
        self.relocate(stage, seat, successor);
    }

    #[inline(always)]
    pub fn tick_seat(
        &mut self,
        stage: &Stage<H>,
        seat: u8,
        host: &mut H::Context<'_>,
        watch: &mut impl Watch,
    ) {
        if stage.layouts.any_retired() {
            self.catch_up(stage, seat, host);
        }
        self.take_turn(
            stage,
            seat,
            host,
            #[inline(always)]
            |turn| turn.tick(watch),
        );
    }

    /// Takes one context for each seat, vacant or not.
    pub fn tick<'h, C: BorrowMut<H::Context<'h>>>(
        &mut self,
        stage: &Stage<H>,
        contexts: &mut impl Iterator<Item = C>,
    ) {
        stage.fit(&mut self.lane);
        for (seat, mut context) in (0..self.seats()).zip(contexts) {
            if self.addresses[seat] != VACANT {
                self.tick_seat(stage, seat as u8, context.borrow_mut(), &mut Unobserved);
            }
        }
    }
}
