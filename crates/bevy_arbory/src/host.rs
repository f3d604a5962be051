//! What the plugin lends to the game's nodes.

use std::any::Any;
use std::cell::{Cell, Ref, RefCell, RefMut};

use arbory::{Call, Check, Exit, Host, Status, TreeId};
use arbory_runtime::{Group, Listed, Results, prefetch_ahead};
use bevy_ecs::prelude::*;
use bevy_ecs::world::CommandQueue;

use crate::table::{self, Written};

/// The plugin's [`Host`]. Name it to write a composite, or any other node that is not a function,
/// and add that to [`Agents::registry_mut`](crate::Agents::registry_mut)'s nodes before the app runs.
#[derive(Debug)]
pub enum BevyHost {}

impl Host for BevyHost {
    type Context<'a> = Context<'a>;

    #[inline]
    fn tree_finished(context: &mut Context<'_>, tree: TreeId, status: Status) {
        let finishes = &mut context.outbox.borrow_mut().finishes;
        finishes.push(Finish {
            index: (context.first + context.row) as u32,
            order: finishes.len() as u32,
            tree,
            status,
        });
    }

    #[inline(always)]
    fn select(context: &mut Context<'_>, agent: usize) {
        context.row = agent - context.first;
    }
}

/// The agent being ticked.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub(crate) functions: &'a [&'a (dyn BoundFunction + 'a)],
    pub(crate) outbox: &'a RefCell<Outbox>,
    // These are of agents with consecutive indices from `first`, which one thread ticks with one context.
    pub(crate) cells: &'a [RefCell<table::Cell<'a>>],
    pub(crate) written: &'a [Cell<Written>],
    pub(crate) seats: &'a [Seat],
    pub(crate) first: usize,
    /// How many cells each has.
    pub(crate) width: usize,
    /// The position among them of the one whose turn it is.
    pub(crate) row: usize,
}

impl<'a> Context<'a> {
    /// The agent's entity.
    #[inline]
    pub fn entity(&self) -> Entity {
        self.seat().entity
    }

    #[inline]
    pub(crate) fn seat(&self) -> &'a Seat {
        &self.seats[self.row]
    }

    #[inline]
    pub(crate) fn read(&self, column: usize) -> Option<Ref<'a, dyn Any>> {
        let cell = self.cells.get(self.row * self.width + column)?;
        prefetch_ahead(cell, self.width);
        Ref::filter_map(cell.try_borrow().ok()?, table::Cell::get).ok()
    }

    /// The component will be marked as changed.
    #[inline]
    pub(crate) fn write(&self, column: usize) -> Option<RefMut<'a, dyn Any>> {
        let at = self.row * self.width + column;
        self.written.get(at)?.set(Written::YES);
        prefetch_ahead(self.cells.as_ptr().wrapping_add(at), self.width);
        RefMut::filter_map(self.cells.get(at)?.try_borrow_mut().ok()?, table::Cell::get_mut).ok()
    }
}

impl std::fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Context").field("entity", &self.entity()).finish_non_exhaustive()
    }
}

/// Who an agent is.
#[derive(Clone, Copy)]
pub(crate) struct Seat {
    pub entity: Entity,
    /// Its place in the order in which agents were made.
    pub serial: u64,
}

impl Seat {
    pub const VACANT: Self = Self { entity: Entity::PLACEHOLDER, serial: 0 };
}

/// What agents send to the world.
#[derive(Default)]
pub(crate) struct Outbox {
    /// Each with its sender's serial number.
    pub commands: Vec<(u64, CommandQueue)>,
    pub finishes: Vec<Finish>,
    pub problems: Vec<String>,
}

/// It has only the agent's index, since reading a seat in the middle of a tick waits on memory.
pub(crate) struct Finish {
    pub index: u32,
    /// Tells which of one agent's came first.
    pub order: u32,
    pub tree: TreeId,
    pub status: Status,
}

/// One of the game's functions, with the resources and queries that it reads in this run of a system.
///
/// Each gets its own copy of the loops, with no indirect call to it and none of the call's parts that it ignores.
pub(crate) trait BoundFunction: Sync {
    fn call(&self, visit: Visit<'_, '_, '_>) -> Status;

    fn check_many(
        &self,
        group: &mut Group<'_, '_, '_, BevyHost>,
        agents: Listed<'_>,
        results: Results<'_>,
    ) {
        group.judge(
            agents,
            results,
            #[inline(always)]
            |cx| self.call(Visit::Check(cx)) == Status::Success,
        );
    }

    fn execute_many(
        &self,
        group: &mut Group<'_, '_, '_, BevyHost>,
        agents: Listed<'_>,
        results: Results<'_>,
    ) {
        group.record(
            agents,
            results,
            #[inline(always)]
            |cx| self.call(Visit::Call(cx, None)),
        );
    }
}

/// One call of a leaf's function.
pub enum Visit<'c, 'a, 'h: 'a> {
    Check(&'c mut Check<'a, 'h, BevyHost>),
    Call(&'c mut Call<'a, 'h, BevyHost>, Option<Exit>),
}

impl<'a, 'h> Visit<'_, 'a, 'h> {
    #[inline]
    pub(crate) fn check(&mut self) -> &mut Check<'a, 'h, BevyHost> {
        match self {
            Self::Check(cx) => cx,
            Self::Call(cx, _) => cx,
        }
    }

    #[inline]
    pub(crate) fn call(&mut self) -> Option<&mut Call<'a, 'h, BevyHost>> {
        match self {
            Self::Check(_) => None,
            Self::Call(cx, _) => Some(cx),
        }
    }

    #[inline]
    pub(crate) fn context(&mut self) -> Context<'h> {
        *self.check().host()
    }
}
