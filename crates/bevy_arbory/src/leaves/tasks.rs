//! Actions that an async task carries out.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arbory::{GameNode, RunId, Sort, Status};
use bevy_tasks::{AsyncComputeTaskPool, Task, TaskPool, futures::check_ready};

use super::{LeafFunction, Leaves, Moment};
use crate::Args;

/// What a task can give: a `bool`, or a clone of its [`Args`] with the outputs set, which is
/// success. In an `Option`, `None` is failure.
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
struct Tasks<R>(Mutex<HashMap<RunId, Task<R>>>);

impl<R> Tasks<R> {
    fn lock(&self) -> MutexGuard<'_, HashMap<RunId, Task<R>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// An action's `execute`, which looks whether its task is done.
struct Poll<R>(Arc<Tasks<R>>);

impl<R: TaskResult> LeafFunction<Self> for Poll<R> {
    type Params = (RunId, R::Landing);
    type Out = Status;

    fn run(&self, (id, landing): <Self::Params as crate::LeafParam>::Item<'_>) -> Status {
        // There is none if the function that starts it lacked a component.
        let Some(polled) = self.0.lock().get_mut(&id).map(check_ready) else {
            return Status::Failure;
        };
        polled.map_or(Status::Running, |result| result.land(landing).into())
    }
}

impl Leaves {
    pub fn add_task<M: 'static, F>(&mut self, name: &str, start: F) -> &mut Self
    where
        F: LeafFunction<M, Out: Future<Output: TaskResult> + Send + 'static>,
    {
        let tasks = Arc::new(Tasks(Mutex::default()));
        let (started, polled) = (tasks.clone(), tasks.clone());
        self.declare(name, Sort::Action);
        self.call_then(name, Moment::Enter, start, move |future, visit| {
            if let Some(cx) = visit.call() {
                let task = AsyncComputeTaskPool::get_or_init(TaskPool::default).spawn(future);
                started.lock().insert(cx.run_id(), task);
            }
            Status::Success
        });
        self.call(name, Moment::Execute, Poll(polled));
        self.call(name, Moment::Exit, move |id: RunId| drop(tasks.lock().remove(&id)))
    }
}
