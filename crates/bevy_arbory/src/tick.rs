//! The one system that ticks every agent.

use std::num::NonZeroU16;

use arbory::Batch;
use bevy_ecs::component::Components;
use bevy_ecs::entity::Entities;
use bevy_ecs::prelude::*;
use bevy_ecs::system::DynSystemParam;
use bevy_tasks::{ComputeTaskPool, TaskPool};
use bevy_time::{Time, Virtual};

use crate::agent::Agent;
use crate::agents::{Agents, Turn, frames_to_turn};
use crate::columns::Whose;
use crate::host::BevyHost;
use crate::leaves::Leaves;
use crate::lender::{Borrowers, Loan, Storage};
use crate::strays::Strays;

/// More parts than threads, so that one slow part does not hold up the frame.
const PARTS_FOR_EACH_THREAD: usize = 4;

pub(crate) fn tick(
    (mut agents, mut storage, leaves): (ResMut<Agents>, ResMut<Storage>, Res<Leaves>),
    (time, virtual_time): (Res<Time>, Option<Res<Time<Virtual>>>),
    (components, entities, types): (Query<&Agent>, &Entities, &Components),
    params: DynSystemParam,
    mut commands: Commands,
) {
    let agents = &mut *agents;
    agents.clear_despawned(entities);
    agents.observe_despawns(types, &mut commands);
    // Ticks that take no time would still move trees on, so a paused game makes none.
    if virtual_time.is_some_and(|time| time.was_paused()) {
        return;
    }
    let all_active = agents.take_turns(&components) == agents.len();
    let (Agents { crowd, members, seats, turns, frame, .. }, mut strays) =
        (&mut *agents, Strays::default());
    let pool = ComputeTaskPool::get_or_init(TaskPool::default);
    let parts = if pool.thread_num() == 1 { 1 } else { pool.thread_num() * PARTS_FOR_EACH_THREAD };
    let ticked = crowd.tick_in_batches(time.delta(), seats.len(), |batch| {
        // A debugger's pause shows only now, as a batch without agents.
        if batch.is_empty() {
            return;
        }
        *frame = frame.wrapping_add(1);
        storage.lend(
            &leaves,
            params,
            Borrowers { whose: Whose::All(seats.len()), first: 0, seats, parts },
            |loan| {
                batch.tick_and_look(
                    |batch| {
                        Part { batch, loan, turns: (!all_active).then_some(turns) }.tick_on(pool)
                    },
                    |sender, to, event, value| strays.note(members, sender, to, event, value),
                );
            },
        );
    });
    storage.outbox.deliver(&mut commands);
    strays.forward(&mut commands);
    agents.check(ticked);
    let idle = agents
        .turns
        .iter()
        .enumerate()
        .take_while(|_| !all_active)
        .filter(|(_, turn)| !turn.is_active);
    for (index, _) in idle {
        if let Some(mut agent) =
            agents.crowd.id_at(index).and_then(|id| agents.crowd.agent_mut(id).ok())
        {
            agent.sit_out_frame();
        }
    }
}

impl Agents {
    /// Tells the crowd of new tick rates, and gives how many agents are active. The query does not find those that
    /// are disabled, whether by `Disabled` or by one of the game's own components.
    fn take_turns(&mut self, components: &Query<&Agent>) -> usize {
        self.turns.iter_mut().for_each(|turn| turn.is_active = false);
        components.iter().fold(0, |active, agent| {
            // One that waits for its first tree has no turn.
            let Some(turn) = self.turns.get_mut(agent.index()) else { return active };
            let every = NonZeroU16::new(agent.tick_every).unwrap_or(NonZeroU16::MIN);
            if turn.every != every.get()
                && let Some(id) = self.crowd.id_at(agent.index())
            {
                _ = self.crowd.set_staggered(
                    id,
                    every,
                    frames_to_turn(self.frame.wrapping_add(1), id, every),
                );
            }
            *turn = Turn { every: every.get(), is_active: !agent.paused };
            active + usize::from(!agent.paused)
        })
    }
}

/// Consecutive agents, with all that ticking them takes.
struct Part<'t, 'w> {
    batch: Batch<'t, BevyHost>,
    loan: Loan<'w>,
    /// By index, unless all agents are active.
    turns: Option<&'t [Turn]>,
}

impl Part<'_, '_> {
    /// Gives its second half, unless it gets no smaller.
    fn halve(mut self) -> (Self, Option<Self>) {
        let Some(rest) = (self.loan.parts() > 1).then(|| self.batch.split_off()).flatten() else {
            return (self, None);
        };
        let [first, second] = self.loan.split_at(self.batch.len());
        (
            Self { loan: first, batch: self.batch, turns: self.turns },
            Some(Self { batch: rest, loan: second, turns: self.turns }),
        )
    }

    fn split(self, visit: &mut impl FnMut(Self)) {
        match self.halve() {
            (whole, None) => visit(whole),
            (first, Some(second)) => [first, second].into_iter().for_each(|half| half.split(visit)),
        }
    }

    fn tick_on(self, pool: &TaskPool) {
        match self.halve() {
            (whole, None) => whole.tick(),
            (first, Some(second)) => {
                pool.scope(|scope| {
                    [first, second]
                        .into_iter()
                        .for_each(|half| half.split(&mut |part| scope.spawn(async { part.tick() })))
                });
            }
        }
    }

    fn tick(self) {
        let context = &mut self.loan.into_context();
        self.batch.tick_shared_some(
            context,
            self.turns.map(|turns| |index: usize| turns[index].is_active),
        );
    }
}
