//! The one system that ticks every agent.

use arbory::{AgentId, Batch};
use bevy_ecs::{prelude::*, system::DynSystemParam};
use bevy_tasks::{ComputeTaskPool, TaskPool};
use bevy_time::{Time, Virtual};

use crate::agents::Seat;
use crate::columns::{Cell, Rows, warm};
use crate::host::Outbox;
use crate::leaves::Leaves;
use crate::lender::Lender;
use crate::{Agent, Agents, BevyHost};

/// More parts than threads, so that one slow part does not hold up the frame.
const PARTS_FOR_EACH_THREAD: usize = 4;
/// As many agents as the runtime ticks together.
const WARMED_ROWS: usize = 256;

/// What is kept from one frame to the next so that it need not be allocated again.
#[derive(Default)]
pub(crate) struct Spare {
    frame: usize,
    paused: Vec<AgentId>,
    cells: Vec<Cell<'static>>,
}

pub(crate) fn tick(
    (mut agents, leaves, mut spare): (ResMut<Agents>, Res<Leaves>, Local<Spare>),
    (time, virtual_time): (Res<Time>, Option<Res<Time<Virtual>>>),
    components: Query<(Entity, &Agent)>,
    params: Vec<DynSystemParam>,
    mut commands: Commands,
) {
    let agents = &mut *agents;
    // Ticks that take no time would still move trees on, so a paused game makes none.
    if virtual_time.is_some_and(|time| time.was_paused()) {
        return;
    }
    let mut cells = recycle(std::mem::take(&mut spare.cells));
    let lender = Lender::new(&leaves, params, Rows::All(agents.seats.len()), &mut cells);
    mark_due(agents, &components, &mut spare, time.delta_secs());
    let Agents { crowd, seats, .. } = agents;
    let ticked = crowd.tick_in_batches(time.delta(), seats.len(), |batch| {
        Outbox::deliver(tick_in_parallel(batch, &lender, &mut cells, seats), &mut commands);
    });
    agents.check(ticked);
    for id in spare.paused.drain(..) {
        agents.crowd.agent_mut(id).into_iter().for_each(|mut agent| agent.sit_out_frame());
    }
    agents.crowd.take_errors().into_iter().for_each(|error| agents.complain(error));
    spare.cells = recycle(cells);
}

/// The same allocation, empty, for cells of another lifetime.
fn recycle<'new>(mut cells: Vec<Cell<'_>>) -> Vec<Cell<'new>> {
    cells.clear();
    cells.into_iter().map(|_| Cell::default()).collect()
}

fn mark_due(agents: &mut Agents, components: &Query<(Entity, &Agent)>, spare: &mut Spare, dt: f32) {
    spare.frame = spare.frame.wrapping_add(1);
    components.iter().for_each(|(entity, agent)| {
        let seat = agent.id.and_then(|id| Some((id, agents.seats.get_mut(id.index())?)));
        match seat.filter(|(_, seat)| seat.entity == entity) {
            // It waits for a tree, or the component was assigned in place, which runs no hook.
            None => agents.enlist(entity),
            Some((id, _)) if agent.paused => spare.paused.push(id),
            Some((id, seat)) => {
                seat.owed += dt;
                let every = usize::from(agent.tick_every);
                seat.due = every <= 1 || spare.frame.wrapping_add(id.index()).is_multiple_of(every);
            }
        }
    });
}

fn tick_in_parallel(
    batch: Batch<'_, BevyHost>,
    lender: &Lender<'_>,
    mut cells: &mut [Cell<'_>],
    mut seats: &mut [Seat],
) -> Vec<Outbox> {
    let pool = ComputeTaskPool::get_or_init(TaskPool::default);
    let mut batches = Vec::new();
    split(batch, pool.thread_num() * PARTS_FOR_EACH_THREAD, &mut batches);
    let parts = batches.into_iter().map(|batch| {
        let cells = cells.split_off_mut(..batch.slots() * lender.columns).unwrap_or_default();
        let seats = seats.split_off_mut(..batch.slots()).unwrap_or_default();
        move || tick_part(batch, lender, cells, seats)
    });
    if pool.thread_num() == 1 || parts.len() == 1 {
        return parts.map(|tick| tick()).collect();
    }
    pool.scope(|scope| parts.for_each(|tick| scope.spawn(async { tick() })))
}

fn split<'a>(mut batch: Batch<'a, BevyHost>, wanted: usize, parts: &mut Vec<Batch<'a, BevyHost>>) {
    match (wanted > 1).then(|| batch.split_off()).flatten() {
        Some(rest) => [batch, rest].into_iter().for_each(|half| split(half, wanted / 2, parts)),
        None => parts.push(batch),
    }
}

fn tick_part(
    batch: Batch<'_, BevyHost>,
    lender: &Lender<'_>,
    cells: &[Cell<'_>],
    seats: &mut [Seat],
) -> Outbox {
    let ((), outbox) = lender.lend(cells, |kit| {
        batch.tick_some(seats.iter_mut().enumerate().map(|(row, seat)| {
            if row.is_multiple_of(WARMED_ROWS) {
                warm(cells, row..row + WARMED_ROWS, lender.columns);
            }
            let context = std::mem::take(&mut seat.due).then(|| kit.context(row, seat))?;
            seat.owed = 0.0;
            Some(context)
        }));
    });
    outbox
}
