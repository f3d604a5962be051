//! What must be so in the plain interpreter for each line of an explanation to be true.

use arbory_runtime::{Answer, Registry, Status, Value};
use arbory_testkit::{AbortCause, Deed, Refusal, World};

use super::truth::{Known, Node, Verdict};
use crate::journal::{Nanos, seconds};
use crate::outline::{Outline, TOP};
use crate::protocol::{Cause, Evaluation, Fact, Outcome, Why};
use arbory_runtime::kinds::Kind;

pub struct Claims<'a> {
    pub known: &'a Known,
    pub outline: &'a Outline,
    pub registries: &'a [Registry<World>],
    pub now: Nanos,
}

impl Claims<'_> {
    pub fn check(&self, why: &Why) -> Result<(), String> {
        let first = &why.causes[0];
        let node = self.node(if first.node == 0 { TOP } else { first.node });
        // The first line must be about the latest tick, if that came to the node.
        let runs_on =
            node.running_since.is_some() && !matches!(deed(node), Some(Deed::Refused(..)));
        let is_to_the_point = first.node == why.node.index
            && runs_on == matches!(first.fact, Fact::Running { .. })
            && !(first.earlier && self.is_fresh(node) && node.was_watched);
        if !is_to_the_point {
            return Err("the first line misses the point".into());
        }
        for (line, cause) in why.causes.iter().enumerate() {
            if !(if cause.node == 0 { self.root_holds(cause) } else { self.holds(cause) }) {
                return Err(format!("line {line} is false"));
            }
            if let Some(wrong) = cause.evaluations.iter().find(|it| !self.was_evaluated(cause, it))
            {
                return Err(format!(
                    "line {line} has a false `{}`: {:?}",
                    wrong.parameter,
                    self.node(cause.node).values
                ));
            }
        }
        Ok(())
    }

    fn node(&self, index: u16) -> &Node {
        &self.known.nodes[usize::from(index)]
    }

    fn ago(&self, time: Nanos) -> f64 {
        seconds(self.now - time)
    }

    /// Whether the latest tick has ticked, refused or aborted it.
    fn is_fresh(&self, node: &Node) -> bool {
        node.verdict.as_ref().is_some_and(|it| it.tick == self.known.tick)
    }

    /// Whether the tick has left a node, or has left it running untouched, as one of the game's composites may.
    fn is_done_with(&self, index: usize) -> bool {
        let node = &self.known.nodes[index];
        match self.known.names[index].parent {
            _ if self.is_fresh(node) => deed(node) != Some(&Deed::Started),
            parent => {
                node.running_since.is_some() && parent.is_some_and(|it| self.is_done_with(it))
            }
        }
    }

    fn root_holds(&self, cause: &Cause) -> bool {
        match (&cause.fact, deed(self.node(TOP))) {
            (Fact::Finished { outcome }, Some(&Deed::Gave(status))) => is_result(*outcome, status),
            (Fact::Finished { outcome }, Some(Deed::Aborted(AbortCause::End(_)))) => {
                *outcome == Outcome::Success
            }
            (Fact::ChildClosed, Some(Deed::Refused(answer, _))) => *answer == Answer::Closed,
            (Fact::ChildDisabled, Some(Deed::Refused(answer, _))) => *answer == Answer::Disabled,
            _ => self.holds(&Cause { node: TOP, ..cause.clone() }),
        }
    }

    fn holds(&self, cause: &Cause) -> bool {
        let (index, node, known) = (usize::from(cause.node), self.node(cause.node), self.known);
        let is_asked = node.asked == Some(known.tick);
        let is_unreached = node.running_since.is_none()
            && (!self.is_fresh(node) || is_asked)
            && cause.ago == self.ago(known.time);
        let is_above = |ancestor: u16| known.is_above(ancestor.into(), index);
        let parent = known.names[index].parent.unwrap();
        let was_tried = |sibling: usize| {
            let it = &known.nodes[sibling];
            let is_tried = self.is_fresh(it) && !matches!(deed(it), Some(Deed::Aborted(_)));
            known.names[sibling].parent == Some(parent) && (it.running_since.is_some() || is_tried)
        };
        let is_parent_done = self.is_done_with(parent);
        match cause.fact {
            Fact::Running { seconds, at_least } => node.running_since.is_some_and(|since| {
                seconds == self.ago(since) || (at_least && seconds < self.ago(since))
            }),
            Fact::Open => is_asked && cause.ago == self.ago(known.time),
            Fact::NotYet => known.is_ticking && is_unreached,
            Fact::NotTicked => !node.was_watched,
            Fact::AncestorIdle { ancestor } => {
                is_unreached && is_above(ancestor) && self.node(ancestor).running_since.is_none()
            }
            Fact::AncestorWaits { ancestor } => {
                let verdict = self.node(ancestor).verdict.as_ref();
                let waits = |it: &Verdict| {
                    it.deed == Deed::Gave(Status::Running)
                        && it
                            .details
                            .iter()
                            .any(|it| matches!(it, Deed::TokenTaken | Deed::Claimed))
                };
                is_unreached && is_above(ancestor) && verdict.is_some_and(waits)
            }
            Fact::SiblingFirst { sibling } => {
                is_unreached && is_parent_done && sibling < cause.node && was_tried(sibling.into())
            }
            Fact::NotChosen { chosen } => {
                // It has had no turn in its parent's run, unless it has since been outranked or replaced.
                let (tick, order) = known.nodes[parent].began;
                let has_had_turn = node.verdict.as_ref().is_some_and(|it| {
                    let is_reweighed =
                        node.values.get("weight").is_some_and(|weight| weight.0 >= it.time);
                    it.tick >= tick
                        && it.order > order
                        && !matches!(it.deed, Deed::Aborted(_))
                        && !is_reweighed
                });
                let is_right = match chosen {
                    Some(chosen) => was_tried(chosen.into()),
                    None => !known.children(parent).any(was_tried),
                };
                is_unreached && is_parent_done && is_right && !has_had_turn
            }
            Fact::Interrupted { by } if node.aborting == Some(AbortCause::Sibling(by.into())) => {
                true
            }
            Fact::Protects => node.running_since.is_some() && node.protected == Some(known.tick),
            Fact::Held { by } => {
                // It would have taken over from the branch that is protected.
                let chooser = self.outline.caller(cause.node).unwrap().into();
                let could_take_over = match self.outline.kind(cause.node) {
                    Kind::Go => {
                        self.outline.expression(cause.node, "after").is_none()
                            && self
                                .applied(chooser)
                                .all(|it| self.outline.expression(it, "after").is_some())
                    }
                    _ => is_asked && cause.node < by,
                };
                is_unreached
                    && could_take_over
                    && self.is_done_with(chooser)
                    && known.is_above(chooser, by.into())
                    && self.node(by).protected == Some(known.tick)
            }
            Fact::Suspended { by } => {
                let (suspend, body) = (self.node(by), by + 1);
                self.outline.kind(by) == Kind::Suspend
                    && (body == cause.node || is_above(body))
                    && self.is_fresh(suspend)
                    && deed(suspend) == Some(&Deed::Gave(Status::Running))
                    && !self.is_fresh(self.node(body))
                    && cause.ago == self.ago(known.time)
            }
            Fact::NotDue => {
                let (tick, order) = known.nodes[parent].began;
                let turn = |it: usize| {
                    known.nodes[it]
                        .verdict
                        .as_ref()
                        .filter(|it| it.tick >= tick && it.order > order)
                };
                let has_failed = |it| {
                    turn(it).is_some_and(|it| {
                        matches!(
                            it.deed,
                            Deed::Gave(Status::Failure) | Deed::Refused(Answer::Closed, _)
                        )
                    })
                };
                self.outline.kind(parent as u16) == Kind::Timeline
                    && is_unreached
                    && is_parent_done
                    && turn(index).is_none()
                    && !known.children(parent).any(has_failed)
            }
            Fact::OtherState { current } => {
                is_unreached
                    && is_parent_done
                    && was_tried(current.into())
                    && self.outline.kind(current) == Kind::State
            }
            Fact::TransitionFirst { by } => {
                let machine = self.outline.caller(cause.node).unwrap().into();
                let [its, others] =
                    [cause.node, by].map(|it| self.outline.expression(it, "after").is_some());
                is_unreached
                    && self.is_done_with(machine)
                    && its == others
                    && self.applied(machine).any(|it| it == by)
            }
            Fact::AwaitsResult { state } => {
                let result = match deed(self.node(state)) {
                    Some(Deed::Gave(status)) => status.word(),
                    Some(Deed::Refused(Answer::Closed, _)) => "failure",
                    _ => "optional",
                };
                let is_named = |after| after == result || (after == "any" && result != "running");
                is_unreached
                    && self.is_fresh(self.node(state))
                    && self.outline.transitions(state).any(|it| it == cause.node)
                    && self.outline.expression(cause.node, "after").is_some_and(|it| !is_named(it))
            }
            Fact::Despawned => false,
            _ => node.verdict.as_ref().is_some_and(|verdict| {
                let is_outdated = is_asked && matches!(verdict.deed, Deed::Refused(..));
                // The debugger hears of the host's doings a little later.
                let is_dated = verdict.deed == Deed::Aborted(AbortCause::Host)
                    || (cause.ago, cause.earlier)
                        == (self.ago(verdict.time), verdict.tick != known.tick);
                !is_outdated && is_dated && self.is_verdict(cause, verdict)
            }),
        }
    }

    /// The `Go`s of a machine that have applied in the latest tick.
    fn applied(&self, machine: usize) -> impl Iterator<Item = u16> {
        self.outline.indices().filter(move |&it| {
            (self.outline.kind(it), self.outline.caller(it)) == (Kind::Go, Some(machine as u16))
                && self.is_fresh(self.node(it))
                && deed(self.node(it)) == Some(&Deed::Gave(Status::Success))
        })
    }

    fn is_verdict(&self, cause: &Cause, verdict: &Verdict) -> bool {
        let has = |detail: Deed| verdict.details.contains(&detail);
        let nanos = |seconds: f64| (seconds * 1e9).round() as Nanos;
        let waits = |left| {
            verdict
                .details
                .iter()
                .any(|it| matches!(it, Deed::MustWait(it) if seconds(*it) == left))
        };
        let shows_false = |names: &[&str]| matches!(&cause.evaluations[..], [it] if it.value == "false" && names.contains(&&*it.parameter));
        match (&cause.fact, &verdict.deed) {
            (Fact::Finished { outcome }, Deed::Gave(status)) => is_result(*outcome, *status),
            (Fact::Disabled, Deed::Refused(_, Refusal::Enabled)) => shows_false(&["enabled"]),
            (Fact::ConditionFalse, Deed::Refused(_, Refusal::Condition)) => {
                shows_false(&["when", "while"])
            }
            (Fact::Interval { left }, Deed::Refused(_, Refusal::Interval))
            | (Fact::Cooldown { left }, Deed::Refused(_, Refusal::Cooldown)) => waits(*left),
            (Fact::LimitReached, Deed::Refused(_, Refusal::Limit))
            | (Fact::CannotRun, Deed::Refused(_, Refusal::CanRun))
            | (Fact::ChildClosed, Deed::Refused(Answer::Closed, Refusal::Children))
            | (Fact::ChildDisabled, Deed::Refused(Answer::Disabled, Refusal::Children))
            | (Fact::AbortedWith { ancestor: 0 }, Deed::Aborted(AbortCause::Host)) => true,
            (Fact::TokenTaken, Deed::Gave(_) | Deed::Refused(_, Refusal::Claim)) => {
                has(Deed::TokenTaken)
            }
            (Fact::Claimed, Deed::Gave(Status::Running) | Deed::Refused(_, Refusal::Claim)) => {
                has(Deed::Claimed)
            }
            (Fact::Evicted, Deed::Refused(_, Refusal::Claim)) => has(Deed::Evicted),
            (Fact::NoToken, Deed::Refused(_, Refusal::Claim)) => verdict.details.is_empty(),
            (Fact::TimeUp, Deed::Gave(Status::Failure)) => has(Deed::TimeUp),
            (Fact::EventExpired { age, within, .. }, Deed::Gave(Status::Failure)) => {
                age > within && has(Deed::Missed { age: Some(nanos(*age)), within: nanos(*within) })
            }
            (Fact::Dismissed { by }, Deed::Aborted(AbortCause::Decision)) => {
                self.outline.parent(cause.node) == Some(*by)
            }
            (Fact::Interrupted { by: said }, Deed::Aborted(AbortCause::Sibling(other)))
            | (Fact::AbortedWith { ancestor: said }, Deed::Aborted(AbortCause::Above(other)))
            | (Fact::Ended { by: said }, Deed::Aborted(AbortCause::End(other))) => {
                usize::from(*said) == *other
            }
            _ => false,
        }
    }

    /// Whether an expression came to that, then, after those reads, and agrees with the line that it is under.
    fn was_evaluated(&self, cause: &Cause, shown: &Evaluation) -> bool {
        let node = self.node(cause.node);
        let is_present =
            matches!(cause.fact, Fact::Running { .. } | Fact::Open | Fact::NotChosen { .. });
        let values = match &node.verdict {
            Some(verdict) if !is_present => &verdict.values,
            _ => &node.values,
        };
        let Some((time, value, reads)) = values.get(&shown.parameter) else { return false };
        // A weight is a float, whatever is written.
        let is_same = |shown: &str, value: &Value| {
            let mut spellings =
                self.registries.iter().map(|it| it.spell(&value.clone().narrowed()));
            spellings.any(|it| {
                it == shown || shown.parse::<f32>().is_ok_and(|number| it.parse() == Ok(number))
            })
        };
        // A `Switch` reads a member as its position.
        let is_position = matches!(value, Value::Enum(_, it) if it.to_string() == shown.value);
        let is_gate = matches!(&*shown.parameter, "enabled" | "when" | "while");
        let is_refused = matches!(cause.fact, Fact::Disabled | Fact::ConditionFalse);
        shown.ago == self.ago(*time)
            && (is_same(&shown.value, value) || is_position)
            && (!is_gate || (shown.value == "false") == is_refused)
            && shown.reads.iter().all(|it| {
                reads.iter().any(|(name, value)| *name == it.name && is_same(&it.value, value))
            })
    }
}

fn deed(node: &Node) -> Option<&Deed> {
    node.verdict.as_ref().map(|it| &it.deed)
}

fn is_result(outcome: Outcome, status: Status) -> bool {
    matches!(
        (outcome, status),
        (Outcome::Success, Status::Success)
            | (Outcome::Failure, Status::Failure)
            | (Outcome::Optional, Status::Optional)
    )
}
