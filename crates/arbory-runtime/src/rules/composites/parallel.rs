//! `Parallel`: ticks every unfinished child, and gives the first deciding result.

use alloc::boxed::Box;

use super::thresholds::Thresholds;
use crate::code::Flag;
use crate::linker::NodeLinker;
use crate::model::Status;
use crate::walk::{Agents, FinishBits, Finishes, Node, Outcome, Rule, Walk};

pub(crate) struct Parallel {
    dynamic: Flag,
    policy: Policy,
    all_optional: Option<Status>,
    finishes: Box<[FinishBits]>,
}

enum Policy {
    First { decides: Finishes, undecided: Status },
    Main,
    Counts(Thresholds),
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> Parallel {
    let first = |decides, undecided| Policy::First { decides, undecided };
    let dynamic = it.dynamic();
    let policy =
        Thresholds::link(it).map(Policy::Counts).unwrap_or_else(|| match it.data.word("policy") {
            Some("main") => Policy::Main,
            Some("first_success") => first(Finishes::Success, Status::Failure),
            Some("first_finish") => first(Finishes::Either, Status::Optional),
            _ => first(Finishes::Failure, Status::Success),
        });
    // Any policy records how children finish, since a reload may add thresholds.
    Parallel {
        dynamic,
        policy,
        all_optional: it.status("all_optional"),
        finishes: it.finish_bits(),
    }
}

impl Rule for Parallel {
    const OUTRUNS: bool = true;
    #[inline]
    fn tick<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        node: &Node,
        agents: M,
        fresh: M,
    ) -> Outcome<M> {
        walk.forget_finishes(&self.finishes, fresh);
        let (mut left, mut outcome, mut all_finished) = (agents, Outcome::RUNNING, agents);
        for (child, bits) in walk.children(node).zip(&self.finishes) {
            // A reload can make a child that has finished the main one.
            let is_main = child.ordinal == 0 && matches!(self.policy, Policy::Main);
            let done = walk.with_bit(bits.finished, left - walk.flagged(self.dynamic, left));
            let given = walk.visit(child, if is_main { left } else { left - done });
            walk.note_finishes(bits, &given);
            left -= walk.ended;
            all_finished = walk.with_bit(bits.finished, all_finished);
            match &self.policy {
                Policy::First { decides, .. } => {
                    outcome = outcome.and(given.only(given.among(*decides) - outcome.finished()))
                }
                Policy::Main if is_main => outcome = given,
                Policy::Main => {}
                Policy::Counts(thresholds) => {
                    let looking = thresholds.looking(
                        usize::from(child.ordinal),
                        self.finishes.len(),
                        [left, given.finished(), all_finished],
                    );
                    walk.each(looking, |walk, row| {
                        outcome.insert(
                            row - walk.origin,
                            thresholds.verdict(walk.env.row(row), &self.finishes),
                        )
                    });
                    left -= outcome.finished();
                }
            }
        }
        if let Policy::First { undecided, .. } = self.policy {
            outcome = outcome.and(Outcome::of(undecided, all_finished - outcome.finished()));
        }
        outcome = outcome.without(walk.ended);
        let Some(result) = self.all_optional else { return outcome };
        let all_optional = (self.finishes.iter())
            .fold(outcome.finished() & all_finished, |all, bits| {
                all - walk.with_bit(bits.failed, all) - walk.with_bit(bits.succeeded, all)
            });
        outcome.without(all_optional).and(Outcome::of(result, all_optional))
    }
}
