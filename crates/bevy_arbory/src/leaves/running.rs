//! Actions that an ordinary system carries out.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard, PoisonError};

use arbory::{Exit, GameNode, RunId, Sort, Status};
use bevy_ecs::prelude::*;

use super::{Leaves, Moment};
use crate::Args;

/// The agents that are running the action `N`, for a system to act on and report their results.
/// See [`add_system_action`](crate::ArboryApp::add_system_action).
#[derive(Resource)]
pub struct Running<N: GameNode>(Mutex<Runs<N>>);

struct Runs<N: GameNode> {
    live: BTreeMap<RunId, Run<N>>,
    /// Each with whether a pass over the runs has begun since.
    exits: Vec<(RunId, Entity, Exit, bool)>,
    /// Likewise.
    unheard: Vec<(RunId, Run<N>, bool)>,
    /// Whether the game has ever asked for those. If not, they must not pile up.
    keeps_unheard: bool,
}

/// One agent's run of an action. It dereferences to the action's [`Args`], as of the last tick.
pub struct Run<N: GameNode> {
    entity: Entity,
    args: Args<N>,
    result: Status,
    visits: u8,
}

impl<N: GameNode> Default for Running<N> {
    fn default() -> Self {
        let (live, exits, unheard) = Default::default();
        Self(Mutex::new(Runs { live, exits, unheard, keeps_unheard: false }))
    }
}

impl<N: GameNode> Running<N> {
    /// The runs that have no result yet, in the order in which their agents were made.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Run<N>> {
        let Runs { live, exits, unheard, keeps_unheard } = self.runs();
        exits.retain_mut(|(.., aged)| !std::mem::replace(aged, true));
        unheard.retain_mut(|(.., aged)| *keeps_unheard || !std::mem::replace(aged, true));
        live.values_mut().filter(|run| run.result == Status::Running).map(Run::visit)
    }

    /// Takes the ends of runs: one for each run that [`iter_mut`](Self::iter_mut) has shown. Look
    /// at these first, since an agent may have started again. The entity may have despawned.
    ///
    /// An end that is not taken is dropped by the second `iter_mut` after it. A load or a restore
    /// drops runs without an end, and those that go on show as new.
    pub fn exits(&mut self) -> impl Iterator<Item = (Entity, Exit)> {
        let exits = &mut self.runs().exits;
        exits.sort_by_key(|(run, ..)| *run);
        exits.drain(..).map(|(_, entity, exit, _)| (entity, exit))
    }

    /// Takes the runs that were aborted before their trees heard the result or the outputs that the
    /// system had given. No key holds those outputs, so undo here what they stand for, such as a claim.
    ///
    /// Each is as the system left it: see [`Run::result`] and [`Args::output`]. Each also shows in
    /// [`exits`](Self::exits), as aborted. From the first call on, they are kept until they are taken.
    pub fn unheard(&mut self) -> impl Iterator<Item = Run<N>> {
        let Runs { unheard, keeps_unheard, .. } = self.runs();
        *keeps_unheard = true;
        unheard.sort_by_key(|(run, ..)| *run);
        unheard.drain(..).map(|(_, run, _)| run)
    }

    fn runs(&mut self) -> &mut Runs<N> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn lock(&self) -> MutexGuard<'_, Runs<N>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<N: GameNode> Run<N> {
    fn visit(&mut self) -> &mut Self {
        self.visits = self.visits.saturating_add(1);
        self
    }

    /// The agent.
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// Whether this is the first time that [`Running::iter_mut`] shows it.
    pub fn is_new(&self) -> bool {
        self.visits == 1
    }

    /// What [`finish`](Self::finish) was given, or else running.
    pub fn result(&self) -> Status {
        self.result
    }

    /// Ends it with success or failure, which the tree sees at its next tick. If the action is aborted
    /// first, the run shows in [`Running::unheard`].
    pub fn finish(&mut self, succeeded: bool) {
        self.result = succeeded.into();
    }
}

impl<N: GameNode> Deref for Run<N> {
    type Target = Args<N>;

    fn deref(&self) -> &Args<N> {
        &self.args
    }
}

impl<N: GameNode> DerefMut for Run<N> {
    fn deref_mut(&mut self) -> &mut Args<N> {
        &mut self.args
    }
}

impl Leaves {
    pub fn add_system_action<N: GameNode>(&mut self) -> &mut Self {
        self.declare(N::NAME, Sort::Action);
        self.forgetters.push(Box::new(|world, only| {
            if let Some(running) = world.get_resource::<Running<N>>() {
                let mut runs = running.lock();
                runs.live.retain(|_, run| only.is_some_and(|it| it != run.entity));
                // When all agents go back, so does the world in which these made their claims.
                runs.unheard.retain(|_| only.is_some());
            }
        }));
        self.call(N::NAME, Moment::Execute, exchange::<N>).call(
            N::NAME,
            Moment::Exit,
            record_exit::<N>,
        )
    }
}

/// Hands the system the current inputs, and takes its outputs and result.
fn exchange<N: GameNode>(
    id: RunId,
    entity: Entity,
    args: &mut Args<N>,
    running: Res<Running<N>>,
) -> Status {
    let (mut runs, inputs) = (running.lock(), args.clone());
    let new = || Run { entity, args: inputs.clone(), result: Status::Running, visits: 0 };
    let run = runs.live.entry(id).or_insert_with(new);
    args.adopt_outputs(&std::mem::replace(&mut run.args, inputs));
    run.result
}

fn record_exit<N: GameNode>(id: RunId, exit: Exit, running: Res<Running<N>>) {
    let mut runs = running.lock();
    if let Some(run) = runs.live.remove(&id).filter(|run| run.visits > 0) {
        runs.exits.push((id, run.entity, exit, false));
        if exit == Exit::Aborted && (run.result != Status::Running || run.args.has_outputs) {
            runs.unheard.push((id, run, false));
        }
    }
}

impl<N: GameNode> std::fmt::Debug for Running<N> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Running").field("action", &N::NAME).finish_non_exhaustive()
    }
}

impl<N: GameNode> std::fmt::Debug for Run<N> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Run")
            .field("entity", &self.entity)
            .field("args", &self.args)
            .finish_non_exhaustive()
    }
}
