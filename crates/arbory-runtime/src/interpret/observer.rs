//! Watching a tick.

use crate::model::Status;
use crate::program::NodeRef;
use crate::state::Answer;

/// Is told of all that happens to nodes in a tick. Any closure with this method's arguments is one.
///
/// An observed tick asks every node that a walk from the top would, so it is slower. It has the
/// same effects.
pub trait Observer {
    /// Takes note of one thing.
    fn see(&mut self, node: NodeRef<'_>, sighting: Sighting);
}

impl<F: FnMut(NodeRef<'_>, Sighting)> Observer for F {
    fn see(&mut self, node: NodeRef<'_>, sighting: Sighting) {
        self(node, sighting);
    }
}

/// Something that happened to a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sighting {
    /// It was asked, and answered closed or disabled.
    Refused(Answer, Reason),
    /// A run began.
    Started,
    /// A tick gave this. Unless it is running, the run is over.
    Gave(Status),
    /// Its run was aborted, after all that ran beneath it.
    Aborted,
}

/// The step of admission at which a node was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Its `enabled` was false.
    Enabled,
    /// Its `interval` had not passed.
    Interval,
    /// Its `when` or `while` was false.
    Condition,
    /// Its kind's own check: a cooldown, a closed child or a `can_run`.
    OwnCheck,
}

/// What the interpreter is generic over, so that it is compiled once with no trace of observing.
pub(crate) trait Watch {
    const ON: bool;

    fn see(&mut self, node: NodeRef<'_>, sighting: Sighting);
}

pub(crate) struct Unobserved;

impl Watch for Unobserved {
    const ON: bool = false;

    fn see(&mut self, _: NodeRef<'_>, _: Sighting) {}
}

impl Watch for &mut dyn Observer {
    const ON: bool = true;

    fn see(&mut self, node: NodeRef<'_>, sighting: Sighting) {
        Observer::see(*self, node, sighting);
    }
}
