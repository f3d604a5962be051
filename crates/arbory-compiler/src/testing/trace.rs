//! The calls that a step makes of the game's nodes.

use std::fmt;
use std::sync::Arc;

use arbory_messages::{Message, message, plain};
use arbory_runtime::Sort;

/// The most calls that are shown of one trace.
const MOST_SHOWN: usize = 40;

/// What was asked of one of the game's nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    /// An action's `enter`.
    Enter,
    /// An action's `execute`, or an instant's call.
    Run,
    /// The `exit` of an action that finished.
    Exit,
    /// The `exit` of an action that was aborted.
    Abort,
}

impl Verb {
    /// Every verb.
    pub const ALL: [Self; 4] = [Self::Enter, Self::Run, Self::Exit, Self::Abort];

    /// The word that traces use.
    pub const fn word(self) -> &'static str {
        ["enter", "run", "exit", "abort"][self as usize]
    }

    pub(super) fn applies_to(self, sort: Sort) -> bool {
        sort == Sort::Action || (sort, self) == (Sort::Instant, Self::Run)
    }
}

/// One call. `Display` writes it as a trace spells it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TracedCall {
    /// Which call.
    pub verb: Verb,
    /// The name of the game's node.
    pub node: Arc<str>,
}

impl fmt::Display for TracedCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.verb.word(), plain(&self.node))
    }
}

/// Calls, in the order made. `Display` writes them on one line, cut short if there are many.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trace(pub Vec<TracedCall>);

impl Trace {
    /// The position of the first call that the two do not share; `None` if they are equal.
    pub(super) fn parts_from(&self, other: &Self) -> Option<usize> {
        let shared = self.0.iter().zip(&other.0).take_while(|(a, b)| a == b).count();
        (self != other).then_some(shared)
    }

    /// Its first calls, for a user.
    pub fn message(&self) -> Message {
        self.around(0)
    }

    /// The calls near a position, with `…` for the rest.
    pub(super) fn around(&self, position: usize) -> Message {
        if self.0.is_empty() {
            return message!("test-no-calls");
        }
        let start = if position < MOST_SHOWN { 0 } else { position - MOST_SHOWN / 2 };
        let end = self.0.len().min(start + MOST_SHOWN);
        let gap = |is_there: bool| is_there.then(|| "…".to_string()).into_iter();
        let calls = self.0[start..end].iter().map(TracedCall::to_string);
        let shown: Vec<_> = gap(start > 0).chain(calls).chain(gap(end < self.0.len())).collect();
        Message::verbatim(shown.join(", "))
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}
