//! Handing what agents have sent to the world.

use bevy_ecs::prelude::*;

use crate::agents::{Agents, TreeFinished};
use crate::host::{Finish, Outbox, Seat};
use crate::lender::Storage;

impl Outbox {
    /// Queues it all in the order in which the agents were made, so that threads cannot change it.
    pub fn deliver(&mut self, commands: &mut Commands) {
        for problem in self.problems.drain(..) {
            commands.queue(|world: &mut World| world.resource_mut::<Agents>().report(problem));
        }
        self.commands.sort_by_key(|(serial, _)| *serial);
        self.commands.drain(..).for_each(|(_, mut queue)| commands.append(&mut queue));
        if !self.finishes.is_empty() {
            commands.queue(announce);
        }
    }
}

/// The seats are still those of the tick: even a despawned agent's stays until the next enrolment.
fn announce(world: &mut World) {
    let mut finishes = std::mem::take(&mut world.resource_mut::<Storage>().outbox.finishes);
    // Thousands may finish in a frame, and many games never listen.
    if world
        .event_key::<TreeFinished>()
        .and_then(|key| world.observers().try_get_observers(key))
        .is_some()
    {
        let seat = |world: &World, it: &Finish| {
            world.resource::<Agents>().seats.get(it.index as usize).copied()
        };
        let seats = &world.resource::<Agents>().seats;
        finishes.sort_unstable_by_key(|it| (seats[it.index as usize].serial, it.order));
        for it in &finishes {
            if let Some(Seat { entity, .. }) = seat(world, it) {
                world.trigger(TreeFinished { entity, tree: it.tree, status: it.status });
            }
        }
    }
    finishes.clear();
    world.resource_mut::<Storage>().outbox.finishes = finishes;
}
