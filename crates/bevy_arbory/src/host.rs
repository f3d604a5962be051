//! What the plugin lends to the game's nodes.

use std::any::Any;
use std::cell::{Cell, Ref, RefCell, RefMut};

use arbory::{Host, Status, TreeId};
use bevy_ecs::{prelude::*, world::CommandQueue};

use crate::agents::{Pace, Seat};
use crate::leaves::BoundFunction;
use crate::table::{self, Written};
use crate::{Agents, TreeFinished};

/// The plugin's [`Host`]. Name it to write a composite, or any other node that is not a function,
/// and add that to [`Agents::registry_mut`]'s nodes before the app runs.
#[derive(Debug)]
pub enum BevyHost {}

impl Host for BevyHost {
    type Context<'a> = Context<'a>;

    fn tree_finished(context: &mut Context<'_>, tree: TreeId, status: Status) {
        let index = context.kit.seating.first + context.row as usize;
        context.kit.outbox.borrow_mut().finishes.push((index, tree, status));
    }

    #[inline]
    fn owed(context: &Context<'_>) -> Option<f32> {
        Some(context.kit.seating.paces[context.row as usize].owed)
    }
}

/// The agent being ticked.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub(crate) kit: &'a Kit<'a>,
    /// Its position among the kit's agents.
    row: u32,
    /// Where its components start among the kit's cells.
    first_cell: u32,
}

impl<'a> Context<'a> {
    /// The agent's entity.
    #[inline]
    pub fn entity(&self) -> Entity {
        self.seat().entity
    }

    #[inline]
    pub(crate) fn seat(&self) -> &'a Seat {
        &self.kit.seating.seats[self.row as usize]
    }

    #[inline]
    pub(crate) fn read(&self, column: usize) -> Option<Ref<'a, dyn Any>> {
        let cell = self.kit.cells.get(self.first_cell as usize + column)?;
        Ref::filter_map(cell.try_borrow().ok()?, table::Cell::get).ok()
    }

    /// The component will be marked as changed.
    #[inline]
    pub(crate) fn write(&self, column: usize) -> Option<RefMut<'a, dyn Any>> {
        let at = self.first_cell as usize + column;
        self.kit.written.get(at)?.set(Written::YES);
        RefMut::filter_map(self.kit.cells.get(at)?.try_borrow_mut().ok()?, table::Cell::get_mut)
            .ok()
    }
}

/// Agents with consecutive indices.
pub(crate) struct Seating<'a> {
    pub first: usize,
    pub seats: &'a [Seat],
    pub paces: &'a [Pace],
}

/// What the contexts of a few agents point to.
pub(crate) struct Kit<'a> {
    pub functions: &'a [Box<dyn BoundFunction + 'a>],
    pub cells: &'a [RefCell<table::Cell<'a>>],
    pub written: &'a [Cell<Written>],
    pub width: usize,
    pub seating: Seating<'a>,
    pub outbox: &'a RefCell<Outbox>,
}

impl<'a> Kit<'a> {
    #[inline]
    pub fn context(&'a self, row: usize) -> Context<'a> {
        Context { kit: self, row: row as u32, first_cell: (row * self.width) as u32 }
    }
}

/// What agents send to the world.
#[derive(Default)]
pub(crate) struct Outbox {
    /// Each with its sender's serial number.
    pub commands: Vec<(u64, CommandQueue)>,
    finishes: Vec<Finish>,
    pub problems: Vec<String>,
}

/// It has only the agent's index, since reading a seat in the middle of a tick waits on memory.
type Finish = (usize, TreeId, Status);

impl Outbox {
    pub fn merge(mut self, mut other: Self) -> Self {
        self.commands.append(&mut other.commands);
        self.finishes.append(&mut other.finishes);
        self.problems.append(&mut other.problems);
        self
    }

    /// Queues it all in the order in which the agents were made, so that threads cannot change it.
    pub fn deliver(self, commands: &mut Commands) {
        let Self { commands: mut queues, finishes, problems } = self;
        for problem in problems {
            commands.queue(|world: &mut World| world.resource_mut::<Agents>().report(problem));
        }
        queues.sort_by_key(|(serial, _)| *serial);
        queues.iter_mut().for_each(|(_, queue)| commands.append(queue));
        if !finishes.is_empty() {
            commands.queue(|world: &mut World| announce(finishes, world));
        }
    }
}

/// The seats are still those of the tick: even a despawned agent's stays until the next enrolment.
fn announce(finishes: Vec<Finish>, world: &mut World) {
    let key = world.event_key::<TreeFinished>();
    // Thousands may finish in a frame, and many games never listen.
    if key.and_then(|key| world.observers().try_get_observers(key)).is_none() {
        return;
    }
    let seats = &world.resource::<Agents>().seats;
    let event = |(index, tree, status): Finish| {
        let Seat { entity, serial } = seats[index];
        (serial, TreeFinished { entity, tree, status })
    };
    let mut events: Vec<_> = finishes.into_iter().map(event).collect();
    events.sort_by_key(|(serial, _)| *serial);
    events.into_iter().for_each(|(_, event)| world.trigger(event));
}

impl std::fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Context").field("entity", &self.entity()).finish_non_exhaustive()
    }
}
