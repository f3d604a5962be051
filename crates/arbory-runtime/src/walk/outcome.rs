//! What asking or ticking a node comes to, for many agents.

use crate::model::Status;
use crate::storage::Mask;

/// Those that are neither open nor disabled are closed.
#[derive(Clone, Copy)]
pub(crate) struct Answers<M> {
    pub open: M,
    pub disabled: M,
}

impl<M: Mask> Answers<M> {
    #[inline(always)]
    pub fn open(open: M) -> Self {
        Self { open, disabled: M::NONE }
    }
}

/// Success is a pass, failure is a fail, and optional is both. An agent that has neither is running.
#[derive(Clone, Copy)]
pub(crate) struct Outcome<M> {
    pub passes: M,
    pub fails: M,
}

impl<M: Mask> Outcome<M> {
    pub const RUNNING: Self = Self { passes: M::NONE, fails: M::NONE };

    #[inline(always)]
    pub fn of(status: Status, agents: M) -> Self {
        let only_if = |condition: bool| if condition { agents } else { M::NONE };
        Self {
            passes: only_if(matches!(status, Status::Success | Status::Optional)),
            fails: only_if(matches!(status, Status::Failure | Status::Optional)),
        }
    }

    /// Success for some of the agents, and failure for the others.
    #[inline(always)]
    pub fn judged(agents: M, succeeded: M) -> Self {
        Self { passes: succeeded, fails: agents - succeeded }
    }

    #[inline(always)]
    pub fn finished(&self) -> M {
        self.passes | self.fails
    }

    #[inline(always)]
    pub fn successes(&self) -> M {
        self.passes - self.fails
    }

    #[inline(always)]
    pub fn failures(&self) -> M {
        self.fails - self.passes
    }

    #[inline(always)]
    pub fn optionals(&self) -> M {
        self.passes & self.fails
    }

    #[inline(always)]
    pub fn among(&self, finishes: Finishes) -> M {
        match finishes {
            Finishes::Success => self.successes(),
            Finishes::Failure => self.failures(),
            Finishes::Either => self.finished() - self.optionals(),
            Finishes::Neither => M::NONE,
        }
    }

    /// The results of these agents alone.
    #[inline(always)]
    pub fn only(&self, agents: M) -> Self {
        Self { passes: self.passes & agents, fails: self.fails & agents }
    }

    #[inline(always)]
    pub fn without(&self, agents: M) -> Self {
        Self { passes: self.passes - agents, fails: self.fails - agents }
    }

    /// With the results of other agents.
    #[inline(always)]
    pub fn and(&self, other: Self) -> Self {
        Self { passes: self.passes | other.passes, fails: self.fails | other.fails }
    }

    /// The result of the agent that is this far from the masks' origin.
    pub fn status(&self, offset: usize) -> Status {
        Status::of_bits(self.passes.has(offset), self.fails.has(offset))
    }

    #[inline]
    pub fn insert(&mut self, offset: usize, status: Status) {
        self.passes.insert_if(offset, matches!(status, Status::Success | Status::Optional));
        self.fails.insert_if(offset, matches!(status, Status::Failure | Status::Optional));
    }
}

/// A choice among success and failure. Optional is never one of them.
#[derive(Clone, Copy)]
pub(crate) enum Finishes {
    Success,
    Failure,
    Either,
    Neither,
}
