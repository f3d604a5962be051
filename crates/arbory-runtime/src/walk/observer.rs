//! Watching a tick.

use core::time::Duration;

use super::outline::NodeRef;
use crate::blob::KeyData;
use crate::model::{Answer, Status, Value};

/// Is told of all that happens to nodes in a tick. Any closure with this method's arguments is one.
///
/// An observed tick is slower, and has the same effects.
pub trait Observer {
    /// Takes note of one thing.
    fn see(&mut self, node: NodeRef<'_>, sighting: Sighting);

    /// Whether it wants [`learn`](Self::learn) to be called, which takes time.
    #[doc(hidden)]
    fn wants_details(&self) -> bool {
        false
    }

    /// Takes note of what lies behind the node's next sighting.
    #[doc(hidden)]
    fn learn(&mut self, _node: NodeRef<'_>, _detail: Detail<'_>) {}
}

impl<F: FnMut(NodeRef<'_>, Sighting)> Observer for F {
    fn see(&mut self, node: NodeRef<'_>, sighting: Sighting) {
        self(node, sighting);
    }
}

/// Something that happened to a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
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

/// Why something happens to a node, as the tick itself found it.
#[derive(Clone, Debug)]
pub enum Detail<'a> {
    /// The expression that is being evaluated read a key, or called one of the game's conditions.
    Read {
        /// The key's name, or the condition's.
        name: &'a str,
        /// What it got.
        value: Value,
    },
    /// An expression has been evaluated, after its reads.
    Evaluated {
        /// The name of the property or parameter.
        parameter: &'static str,
        /// What it came to.
        value: Value,
    },
    /// It was asked, and answered open. Its parent may still not tick it.
    Open,
    /// Its interval or cooldown has this long to go.
    Cooling(Duration),
    /// The newest copy of its event was never consumed, and is too old for it.
    Expired {
        /// How old that copy is.
        age: Duration,
        /// How old a copy the check takes.
        within: Duration,
    },
    /// Its time is up.
    Late,
    /// Others hold its token, or have won it.
    TokenTaken,
    /// It has claimed what agents share, and the claim has yet to be granted.
    Claimed,
    /// What it held has been taken away, because its agent has left its group or was loaded alone.
    Evicted,
    /// It is an `Uninterruptible`, and protects its body in this tick.
    Protects,
    /// It is about to be aborted, so that this sibling can run.
    Displaced(NodeRef<'a>),
    /// It is about to be aborted, because its parent has decided so.
    Dismissed,
    /// It wrote a key of its tree. A global or group key shows that at the end of the frame.
    Wrote {
        /// The key.
        key: &'a KeyData,
        /// The new value.
        value: Value,
    },
}
