//! Trying one child after another, whatever their order.

use super::all_optional::AllOptional;
use crate::code::Flag;
use crate::linker::NodeLinker;
use crate::model::Status;
use crate::walk::{Agents, Node, Outcome, ParameterNumber, Walk};

pub(super) struct Terms {
    /// Success or failure: the result that stops it, beside running. If none does, it gives the other.
    stops_on: Status,
    dynamic: Flag,
    overlap: Flag,
    all_optional: Option<AllOptional>,
}

/// One tick of the composite.
pub(super) struct Attempt<'t, M> {
    terms: &'t Terms,
    /// Those that started again at the front, and have not yet come to their running child.
    ahead: M,
    pub stopped: M,
    pub exhausted: M,
}

impl Terms {
    pub fn link(it: &mut NodeLinker<'_, '_>, stops_on: Status) -> Self {
        Self {
            stops_on,
            dynamic: it.dynamic(),
            overlap: it.flag(ParameterNumber::Overlap, "overlap"),
            all_optional: AllOptional::link(it),
        }
    }

    /// Also gives those that start at the front.
    #[inline(always)]
    pub fn begin<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        node: &Node,
        agents: M,
        fresh: M,
    ) -> (Attempt<'_, M>, M) {
        let ahead = walk.choosing_again(node, self.dynamic, agents - fresh);
        (Attempt { terms: self, ahead, stopped: M::NONE, exhausted: M::NONE }, fresh | ahead)
    }
}

impl<M: Agents> Attempt<'_, M> {
    #[inline(always)]
    pub fn start_at_front(&self, walk: &mut Walk<'_, M>, agents: M) {
        if let Some(it) = &self.terms.all_optional {
            walk.set_bit(it.so_far, M::NONE, agents);
        }
    }

    /// Visits a child, and gives the agents that go on to the next.
    #[inline(always)]
    pub fn try_child(
        &mut self,
        walk: &mut Walk<'_, M>,
        (node, child): (&Node, &Node),
        agents: M,
    ) -> M {
        let given = match self.terms.dynamic {
            Flag::Fixed(false) => walk.visit(child, agents),
            _ => self.challenge(walk, (node, child), agents),
        };
        AllOptional::note(&self.terms.all_optional, walk, &given);
        let stopped = self.stopped_by(&given);
        self.stopped |= stopped;
        given.finished() - stopped
    }

    #[inline(always)]
    fn stopped_by(&self, given: &Outcome<M>) -> M {
        if self.terms.stops_on == Status::Success { given.successes() } else { given.failures() }
    }

    /// Gives a child its chance to take over from a running one that is behind it.
    #[inline]
    fn challenge(
        &mut self,
        walk: &mut Walk<'_, M>,
        (node, child): (&Node, &Node),
        agents: M,
    ) -> Outcome<M> {
        self.ahead -= walk.running(child, agents);
        let challengers = agents & self.ahead;
        if challengers.is_empty() {
            return walk.visit(child, agents);
        }
        walk.threatened |= challengers - walk.flagged(self.terms.overlap, challengers);
        let given = walk.visit(child, agents);
        walk.threatened -= challengers;
        let went_on = given.finished() - self.stopped_by(&given);
        walk.displace(node, challengers - went_on - walk.ended, child);
        given
    }

    #[inline(always)]
    pub fn outcome(&self, walk: &Walk<'_, M>) -> Outcome<M> {
        let Terms { stops_on, all_optional, .. } = self.terms;
        Outcome::of(*stops_on, self.stopped).and(AllOptional::run_out(
            all_optional,
            walk,
            (*stops_on == Status::Failure).into(),
            self.exhausted,
        ))
    }
}
