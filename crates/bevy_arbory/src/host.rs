//! What the plugin lends to the game's nodes.

use std::cell::RefCell;

use arbory::{Host, Status, TreeId};
use bevy_ecs::{prelude::*, world::CommandQueue};

use crate::TreeFinished;
use crate::agents::Seat;
use crate::columns::Cells;
use crate::leaves::BoundFunction;

/// The plugin's [`Host`]. Name it to write a composite, or any other node that is not a function.
#[derive(Debug)]
pub enum BevyHost {}

impl Host for BevyHost {
    type Context<'a> = Context<'a>;

    fn tree_finished(context: &mut Context<'_>, tree: TreeId, status: Status) {
        let finished = TreeFinished { entity: context.entity, tree, status };
        context.kit.outbox.borrow_mut().finishes.push((context.serial, finished));
    }
}

/// The agent being ticked.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub(crate) entity: Entity,
    pub(crate) serial: u64,
    pub(crate) owed: f32,
    /// Where its components start among the kit's cells.
    pub(crate) first_cell: u32,
    pub(crate) kit: &'a Kit<'a>,
}

impl Context<'_> {
    /// The agent's entity.
    pub fn entity(&self) -> Entity {
        self.entity
    }
}

/// What the agents that one thread ticks have in common.
pub(crate) struct Kit<'a> {
    pub functions: &'a [Box<dyn BoundFunction + 'a>],
    pub cells: &'a dyn Cells,
    pub columns: usize,
    pub outbox: RefCell<Outbox>,
}

impl<'a> Kit<'a> {
    #[inline]
    pub fn context(&'a self, row: usize, seat: &Seat) -> Context<'a> {
        let Seat { entity, serial, owed, .. } = *seat;
        Context { entity, serial, owed, first_cell: (row * self.columns) as u32, kit: self }
    }
}

/// What agents send to the world, each with its sender's serial number.
#[derive(Default)]
pub(crate) struct Outbox {
    pub commands: Vec<(u64, CommandQueue)>,
    pub finishes: Vec<(u64, TreeFinished)>,
}

impl Outbox {
    /// Queues it all in the order in which the agents were made, so that threads cannot change it.
    pub fn deliver(outboxes: Vec<Self>, commands: &mut Commands) {
        let merged = outboxes.into_iter().reduce(|mut all, mut next| {
            all.commands.append(&mut next.commands);
            all.finishes.append(&mut next.finishes);
            all
        });
        let Some(Self { commands: mut queues, mut finishes }) = merged else { return };
        queues.sort_by_key(|(serial, _)| *serial);
        queues.iter_mut().for_each(|(_, queue)| commands.append(queue));
        if !finishes.is_empty() {
            finishes.sort_by_key(|(serial, _)| *serial);
            commands.queue(|world: &mut World| {
                finishes.into_iter().for_each(|(_, finished)| world.trigger(finished));
            });
        }
    }
}
