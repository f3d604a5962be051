//! What the engine and the game's nodes tell each other.

use super::status::Status;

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
