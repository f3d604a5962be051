//! Actions that an async task carries out.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arbory::{GameNode, RunId, Sort, Status};
use bevy_ecs::entity::Entity;
use bevy_tasks::{AsyncComputeTaskPool, Task, TaskPool, futures::check_ready};

use super::{LeafFunction, Leaves, Moment, node};
use crate::Args;
use crate::host::Visit;

/// What a task can give: a `bool`, or a clone of its [`Args`] with the outputs set, which is
/// success. In an `Option`, `None` is failure. Only this crate may implement it.
pub trait TaskResult: Send + Sync + 'static {
    /// The node's parameters that it needs in order to land.
    #[doc(hidden)]
    type Landing: crate::LeafParam + 'static;

    #[doc(hidden)]
    fn land(self, landing: <Self::Landing as crate::LeafParam>::Item<'_>) -> bool;
}

impl TaskResult for bool {
    type Landing = ();

    fn land(self, (): ()) -> bool {
        self
    }
}

impl<N: GameNode> TaskResult for Args<N> {
    type Landing = &'static mut Self;

    fn land(self, args: &mut Self) -> bool {
        args.adopt_outputs(&self);
        true
    }
}

impl<T: TaskResult> TaskResult for Option<T> {
    type Landing = T::Landing;

    fn land(self, landing: <T::Landing as crate::LeafParam>::Item<'_>) -> bool {
        self.is_some_and(|result| result.land(landing))
    }
}

/// The tasks of one action. Dropping a task cancels it.
struct Tasks<R>(Mutex<HashMap<RunId, (Entity, Task<R>)>>);

impl<R> Tasks<R> {
    fn lock(&self) -> MutexGuard<'_, HashMap<RunId, (Entity, Task<R>)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// An action's `execute`, which looks whether its task is done. It gives `None` if there is none.
struct Poll<R>(Arc<Tasks<R>>);

impl<R: TaskResult> LeafFunction<Self> for Poll<R> {
    type Params = (RunId, R::Landing);
    type Out = Option<Status>;

    fn run(&self, (id, landing): <Self::Params as crate::LeafParam>::Item<'_>) -> Self::Out {
        let polled = check_ready(&mut self.0.lock().get_mut(&id)?.1);
        Some(polled.map_or(Status::Running, |result| result.land(landing).into()))
    }
}

impl Leaves {
    pub fn add_task<M: 'static, F>(&mut self, name: &str, start: F) -> &mut Self
    where
        F: LeafFunction<M, Out: Future<Output: TaskResult> + Send + 'static>,
    {
        let tasks = Arc::new(Tasks(Mutex::default()));
        let [started, polled, forgotten] = [(); 3].map(|()| tasks.clone());
        self.declare(name, Sort::Action);
        self.forgetters.push(Box::new(move |_, only| {
            forgotten.lock().retain(|_, (entity, _)| only.is_some_and(|it| it != *entity));
        }));
        let starter = self.functions.len();
        self.call_then(name, Moment::Enter, start, move |future, visit| {
            if let Some(cx) = visit.call() {
                let task = AsyncComputeTaskPool::get_or_init(TaskPool::default).spawn(future);
                started.lock().insert(cx.run_id(), (cx.host().entity(), task));
            }
            Status::Success
        });
        self.call_then(name, Moment::Execute, Poll(polled), move |status, visit| {
            // A load or a restore has dropped the task, or the function that starts it lacks a component.
            status.unwrap_or_else(|| {
                match visit.call().map(|cx| node::run(starter, Visit::Call(cx, None))) {
                    Some(Status::Success) => Status::Running,
                    _ => Status::Failure,
                }
            })
        });
        self.call(name, Moment::Exit, move |id: RunId| drop(tasks.lock().remove(&id)))
    }
}
