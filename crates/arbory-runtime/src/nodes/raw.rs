//! The one untyped interface that the interpreter calls.

use super::{Call, Check, GROUP_SIZE, Group, StateShape};
use crate::model::{Status, TreeId};

/// Names what a game lends to its nodes while an agent is ticked.
///
/// ```
/// # use arbory_runtime::Host;
/// // Nodes that need only the agent's own data:
/// struct Guard { hp: f32 }
/// impl Host for Guard {
///     type Context<'a> = Guard;
/// }
///
/// // A context may also borrow:
/// struct Level;
/// struct Game;
/// impl Host for Game {
///     type Context<'a> = (&'a mut Guard, &'a Level);
/// }
/// ```
pub trait Host: 'static {
    /// What every one of the game's nodes gets: how it reaches the agent's body and the world.
    type Context<'a>;

    /// Is told when one of an agent's trees finishes in a tick, but not when one is aborted.
    #[inline]
    fn tree_finished(_context: &mut Self::Context<'_>, _tree: TreeId, _status: Status) {}

    /// The seconds since the agent's last tick, for a host that itself leaves agents out of frames.
    #[doc(hidden)]
    #[inline]
    fn owed(_context: &Self::Context<'_>) -> Option<f32> {
        None
    }
}

/// For trees whose nodes need nothing but the blackboard.
impl Host for () {
    type Context<'a> = ();
}

/// Why an action exits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Exit {
    /// Its `execute` gave this result.
    Finished(Status),
    /// Something else ended it: a parent, an `End`, a reset, a stop, a reload or a despawn.
    Aborted,
}

/// What one of the game's composites or decorators is told. Children count from 0.
///
/// A later signal will only ever answer a later [`Decision`], so give `Decision::Running` to the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Signal {
    /// The first tick of a run.
    Start,
    /// A later tick.
    Tick,
    /// The child that it asked to tick gave this, which may be running.
    Gave(usize, Status),
    /// The child that it asked to abort is no longer running.
    Aborted(usize),
}

/// What one of the game's composites or decorators answers.
///
/// The runtime keeps a tick bounded: asking to tick a child twice in one tick, or aborting without
/// end, gives running. Naming a child that is not there gives failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Decision {
    /// Ask this child, and tick it if it is open.
    Tick(usize),
    /// Abort this child, if it is running.
    Abort(usize),
    /// Give running. Children that are running stay so.
    Running,
    /// Finish with this result, aborting any children that still run.
    Finish(Status),
}

/// One of the game's nodes without Rust types: its signature is data, its parameters come by slot
/// and its state is bytes. Bindings and test stubs use this; games use the typed traits over it.
///
/// Each sort of node gets only its own calls.
pub trait RawNode<H: Host>: Send + Sync + 'static {
    /// The state of a run of an action, composite or decorator. It starts as zeroes.
    fn state_shape(&self) -> StateShape {
        StateShape::default()
    }

    /// A condition's answer; for an action, composite or decorator, whether it can run.
    fn check(&self, _cx: &mut Check<'_, '_, H>) -> bool {
        true
    }

    /// Starts an action's run.
    fn enter(&self, _cx: &mut Call<'_, '_, H>) {}

    /// One tick of an action, or an instant's call. An instant fails unless this gives success.
    fn execute(&self, _cx: &mut Call<'_, '_, H>) -> Status {
        Status::Success
    }

    /// Ends an action's run.
    fn exit(&self, _exit: Exit, _cx: &mut Call<'_, '_, H>) {}

    /// One step of a composite or decorator.
    fn decide(&self, _signal: Signal, _cx: &mut Call<'_, '_, H>) -> Decision {
        Decision::Finish(Status::Success)
    }

    /// `check` and `execute` in one indirect call, which is all that most ticks make.
    #[doc(hidden)]
    #[inline]
    fn resume(&self, cx: &mut Call<'_, '_, H>) -> Option<Status> {
        self.check(cx).then(|| self.execute(cx))
    }

    /// Keeps the rows for which `check` gives `wanted`.
    #[doc(hidden)]
    fn check_many(&self, group: &mut Group<'_, '_, '_, H>, rows: &mut [u8], wanted: bool) -> usize {
        group.check_each(rows, wanted, |cx| self.check(cx))
    }

    /// Keeps the rows for which `resume` gives running, and records what it gives for the rest.
    #[doc(hidden)]
    fn resume_many(
        &self,
        group: &mut Group<'_, '_, '_, H>,
        rows: &mut [u8],
        results: &mut [Option<Status>; GROUP_SIZE],
    ) -> usize {
        group.resume_each(rows, results, |cx| self.resume(cx))
    }

    /// As `resume_many`, for runs that start: `enter` and `execute`.
    #[doc(hidden)]
    fn start_many(
        &self,
        group: &mut Group<'_, '_, '_, H>,
        rows: &mut [u8],
        results: &mut [Option<Status>; GROUP_SIZE],
    ) -> usize {
        group.resume_each(rows, results, |cx| {
            self.enter(cx);
            Some(self.execute(cx))
        })
    }

    /// As `resume_many`, without `check`.
    #[doc(hidden)]
    fn execute_many(
        &self,
        group: &mut Group<'_, '_, '_, H>,
        rows: &mut [u8],
        results: &mut [Option<Status>; GROUP_SIZE],
    ) -> usize {
        group.resume_each(rows, results, |cx| Some(self.execute(cx)))
    }

    /// Keeps the rows for which an instant succeeds.
    #[doc(hidden)]
    fn run_many(&self, group: &mut Group<'_, '_, '_, H>, rows: &mut [u8]) -> usize {
        group.sift(rows, |_, cx| self.execute(cx) == Status::Success)
    }

    #[doc(hidden)]
    fn exit_many(&self, exit: Exit, group: &mut Group<'_, '_, '_, H>, rows: &mut [u8]) {
        group.each(rows, |cx| self.exit(exit, cx));
    }
}
