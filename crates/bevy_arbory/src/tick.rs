//! The one system that ticks every agent.

use std::cell::RefCell;

use arbory::Batch;
use arbory_runtime::GROUP_SIZE;
use bevy_ecs::{component::Components, entity::Entities, prelude::*, system::DynSystemParam};
use bevy_tasks::{ComputeTaskPool, TaskPool};
use bevy_time::{Time, Virtual};

use crate::agents::{Pace, Seat};
use crate::columns::Whose;
use crate::host::{Outbox, Seating};
use crate::leaves::Leaves;
use crate::lender::Lender;
use crate::strays::Strays;
use crate::table::{Rows, Storage};
use crate::{Agent, Agents, BevyHost};

/// More parts than threads, so that one slow part does not hold up the frame.
const PARTS_FOR_EACH_THREAD: usize = 4;

/// What is kept from one frame to the next so that it need not be allocated again.
#[derive(Default)]
pub(crate) struct Spare {
    /// The indices of the agents whose clocks stand still.
    paused: Vec<usize>,
}

pub(crate) fn tick(
    (mut agents, mut storage, leaves): (ResMut<Agents>, ResMut<Storage>, Res<Leaves>),
    (time, virtual_time): (Res<Time>, Option<Res<Time<Virtual>>>),
    (components, entities, types, mut spare): (Query<&Agent>, &Entities, &Components, Local<Spare>),
    params: Vec<DynSystemParam>,
    mut commands: Commands,
) {
    let agents = &mut *agents;
    agents.clear_despawned(entities);
    agents.observe_despawns(types, &mut commands);
    // Ticks that take no time would still move trees on, so a paused game makes none.
    if virtual_time.is_some_and(|time| time.was_paused()) {
        return;
    }
    let Agents { crowd, members, seats, paces, frame, .. } = agents;
    let (count, mut strays) = (crowd.len(), Strays::default());
    let ticked = crowd.tick_in_batches(time.delta(), seats.len(), |batch| {
        // A debugger's pause shows only now, as a batch without agents, and nothing is owed for it.
        if batch.is_empty() {
            return;
        }
        *frame = frame.wrapping_add(1);
        if mark_due(paces, &components, *frame, time.delta_secs()) < count {
            spare.paused.extend((0..paces.len()).filter(|&index| !paces[index].is_active));
        }
        Lender::scope(&leaves, params, Whose::All(seats.len()), &mut storage, |lender, rows| {
            batch.tick_and_look(
                |batch| {
                    Part { first: 0, batch, rows, seats, paces }
                        .tick_in_parallel(lender)
                        .deliver(&mut commands);
                },
                |sender, to, event, value| strays.note(members, sender, to, event, value),
            );
        });
    });
    strays.forward(&mut commands);
    agents.check(ticked);
    for index in spare.paused.drain(..) {
        let agent = agents.crowd.id_at(index).and_then(|id| agents.crowd.agent_mut(id).ok());
        agent.into_iter().for_each(|mut agent| agent.sit_out_frame());
    }
}

/// Gives how many agents are active. The query does not find those that are disabled, whether by
/// `Disabled` or by one of the game's own components.
fn mark_due(paces: &mut [Pace], components: &Query<&Agent>, frame: u64, dt: f32) -> usize {
    components.iter().fold(0, |active, agent| {
        // One that waits for its first tree has no pace.
        let Some(pace) = paces.get_mut(agent.index()).filter(|_| !agent.paused) else {
            return active;
        };
        let every = u64::from(agent.tick_every);
        let due = every <= 1 || frame.wrapping_add(agent.index() as u64).is_multiple_of(every);
        *pace = Pace { owed: pace.owed + dt, due, is_active: true };
        active + 1
    })
}

/// Consecutive agents, with all that ticking them takes.
struct Part<'t, 'w> {
    /// The index of the first.
    first: usize,
    batch: Batch<'t, BevyHost>,
    rows: Rows<'t, 'w>,
    seats: &'t [Seat],
    paces: &'t mut [Pace],
}

impl Part<'_, '_> {
    /// Halves it until there are as many parts as wanted or it gets no smaller, and visits those.
    fn split(mut self, wanted: usize, visit: &mut impl FnMut(Self)) {
        let Some(rest) = (wanted > 1).then(|| self.batch.split_off()).flatten() else {
            return visit(self);
        };
        let Self { first, batch, mut rows, seats, paces } = self;
        let count = batch.len();
        let (seats, paces) = (seats.split_at(count), paces.split_at_mut(count));
        let halves = [
            Self { first, batch, rows: rows.take(count), seats: seats.0, paces: paces.0 },
            Self { first: first + count, batch: rest, rows, seats: seats.1, paces: paces.1 },
        ];
        halves.into_iter().for_each(|half| half.split(wanted / 2, visit));
    }

    fn tick_in_parallel(self, lender: &Lender<'_>) -> Outbox {
        let pool = ComputeTaskPool::get_or_init(TaskPool::default);
        if pool.thread_num() == 1 || self.seats.len() <= GROUP_SIZE {
            return self.tick(lender);
        }
        let outboxes = pool.scope(|scope| {
            let wanted = pool.thread_num() * PARTS_FOR_EACH_THREAD;
            self.split(wanted, &mut |part| scope.spawn(async { part.tick(lender) }));
        });
        outboxes.into_iter().reduce(Outbox::merge).unwrap_or_default()
    }

    /// Lends the components of as few agents at a time as it can, so that they stay in the cache.
    fn tick(self, lender: &Lender<'_>) -> Outbox {
        let outbox = RefCell::default();
        self.split(usize::MAX, &mut |Self { first, batch, rows, seats, paces }| {
            lender.lend(rows, Seating { first, seats, paces }, &outbox, |kit| {
                let paces = paces.iter().enumerate();
                batch.tick_some(paces.map(|(row, pace)| pace.due.then(|| kit.context(row))));
            });
            for pace in paces {
                *pace = Pace { owed: if pace.due { 0.0 } else { pace.owed }, ..Pace::default() };
            }
        });
        outbox.into_inner()
    }
}
