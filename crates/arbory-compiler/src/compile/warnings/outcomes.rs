//! What a node may answer and give, worked out from what its children may.
//!
//! The sets err on the large side, so whatever one leaves out can never happen.

use std::ops::{BitAnd, BitOr};

use arbory_runtime::blob::{Expr, NodeData, Property};
use arbory_runtime::kinds::{Family, Kind};
use arbory_runtime::{Sort, Status, Value};

use super::parameters::constant;

/// A set of answers and results.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Outcomes(u8);

const NOTHING: Outcomes = Outcomes(0);
pub(super) const SUCCESS: Outcomes = Outcomes(1);
pub(super) const FAILURE: Outcomes = Outcomes(1 << 1);
pub(super) const OPTIONAL: Outcomes = Outcomes(1 << 2);
pub(super) const RUNNING: Outcomes = Outcomes(1 << 3);
pub(super) const OPEN: Outcomes = Outcomes(1 << 4);
pub(super) const CLOSED: Outcomes = Outcomes(1 << 5);
pub(super) const DISABLED: Outcomes = Outcomes(1 << 6);
pub(super) const FINISHES: Outcomes = Outcomes(SUCCESS.0 | FAILURE.0 | OPTIONAL.0);
const RESULTS: Outcomes = Outcomes(FINISHES.0 | RUNNING.0);

impl BitOr for Outcomes {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Outcomes {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Outcomes {
    /// Whether it has any of these.
    pub fn may(self, any: Self) -> bool {
        self & any != NOTHING
    }

    /// What an ordinary parent gets: failure for closed, and optional for disabled.
    pub fn seen(self) -> Self {
        self & RESULTS | FAILURE.only_if(self.may(CLOSED)) | OPTIONAL.only_if(self.may(DISABLED))
    }

    pub fn only_if(self, holds: bool) -> Self {
        if holds { self } else { NOTHING }
    }

    fn named(result: Option<&str>) -> Self {
        match result {
            Some("success") => SUCCESS,
            Some("failure") => FAILURE,
            _ => OPTIONAL,
        }
    }

    /// With other results in place of success, failure and optional.
    fn remap(self, finishes: [Self; 3]) -> Self {
        let pairs = [SUCCESS, FAILURE, OPTIONAL].into_iter().zip(finishes);
        pairs.fold(self & RUNNING, |all, (from, to)| all | to.only_if(self.may(from)))
    }
}

/// Which ticks are considered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ticks {
    All,
    /// Those that start the node, and enter no action.
    WithoutActions,
    /// Those that start the node before any `interval` has passed.
    WithinIntervals,
}

/// The outcomes of a node. `sort` is a game node's, and a `SubTree`'s child is its callee's top.
pub(super) fn of(
    node: &NodeData,
    sort: Option<Sort>,
    children: &[Outcomes],
    ticks: Ticks,
) -> Outcomes {
    let own = match (sort, node.kind.info().map(|info| info.family)) {
        (Some(Sort::Condition | Sort::Instant), _) => OPEN | SUCCESS | FAILURE,
        (Some(Sort::Action), _) if ticks == Ticks::WithoutActions => OPEN,
        (Some(Sort::Action), _) => OPEN | SUCCESS | FAILURE | RUNNING,
        (Some(_), _) => OPEN | CLOSED | RESULTS,
        (None, Some(Family::Gated)) => gated(node, children),
        (None, Some(Family::Wrapper)) => wrapper(node, children[0]),
        (None, family) => {
            let seen: Vec<Outcomes> = children.iter().map(|child| child.seen()).collect();
            OPEN | match family {
                Some(Family::Leaf)
                    if node.kind == Kind::Wait
                        && super::parameters::expr(node, "seconds")
                            .is_some_and(is_not_positive) =>
                {
                    SUCCESS
                }
                Some(Family::Leaf) => declared(node.kind),
                Some(Family::Decorator) => decorator(node, &seen) | if_shared(node),
                _ => composite(node, &seen) | if_all_optional(node, &seen),
            }
        }
    };
    let may_be_false = |property| {
        node.property(property).is_some_and(|it| it.as_constant() != Some(&Value::Bool(true)))
    };
    let has_interval = node.property(Property::Interval).is_some_and(|it| !is_not_positive(it));
    // Even `when=#true` counts: that is how a tree says that the game's `can_run` decides.
    let closes = has_interval
        || node.property(Property::When).is_some()
        || (ticks == Ticks::All && may_be_false(Property::While));
    let open = own.only_if(!(has_interval && ticks == Ticks::WithinIntervals));
    open | CLOSED.only_if(closes) | DISABLED.only_if(may_be_false(Property::Enabled))
}

fn is_not_positive(expr: &Expr) -> bool {
    expr.as_constant().is_some_and(|value| match *value {
        Value::Int(int) => int <= 0,
        Value::Float(float) => float <= 0.0,
        _ => false,
    })
}

fn union(children: &[Outcomes]) -> Outcomes {
    children.iter().fold(NOTHING, |all, &child| all | child)
}

fn all_may(children: &[Outcomes], any: Outcomes) -> bool {
    children.iter().all(|child| child.may(any))
}

/// Goes from child to child while each may give one of `onward`, gathering what is `kept` of them.
fn in_order(children: &[Outcomes], onward: Outcomes, kept: Outcomes, at_end: Outcomes) -> Outcomes {
    match children.iter().position(|child| !child.may(onward)) {
        Some(last) => union(&children[..=last]) & kept,
        None => union(children) & kept | at_end,
    }
}

fn gated(node: &NodeData, children: &[Outcomes]) -> Outcomes {
    let any = union(children);
    let (admissible, results) = match node.kind {
        Kind::PrioritySelector => {
            return in_order(children, CLOSED | DISABLED, OPEN | RESULTS, CLOSED);
        }
        Kind::ParallelFlexible => {
            let closed = CLOSED.only_if(all_may(children, CLOSED | DISABLED));
            let success = SUCCESS.only_if(all_may(children, FINISHES | CLOSED | DISABLED));
            return closed | (any & (OPEN | RUNNING) | success).only_if(any.may(OPEN));
        }
        Kind::PacedSequence => {
            let onward = SUCCESS | OPTIONAL | DISABLED;
            let paces = RUNNING.only_if(children.len() > 1);
            (&children[..1], in_order(children, onward, FAILURE | RUNNING, SUCCESS) | paces)
        }
        _ => {
            let all_finish = all_may(children, FINISHES | DISABLED);
            let at_end = (SUCCESS | any & FAILURE).only_if(all_finish);
            if node.word("until") == Some("any") {
                let onward = RUNNING | OPTIONAL | DISABLED;
                (children, in_order(children, onward, SUCCESS | FAILURE | RUNNING, at_end))
            } else {
                (children, any & RUNNING | at_end)
            }
        }
    };
    any & CLOSED | (OPEN | results).only_if(all_may(admissible, OPEN | DISABLED))
}

fn wrapper(node: &NodeData, child: Outcomes) -> Outcomes {
    child
        | match node.kind {
            Kind::Filter if node.word("blocked") == Some("optional") => DISABLED,
            Kind::Filter | Kind::CooldownGate => CLOSED | if_shared(node),
            Kind::TimeLimit | Kind::Timeout => FAILURE.only_if(child.may(RUNNING)),
            _ => NOTHING,
        }
}

/// What a claim on something that agents share adds.
fn if_shared(node: &NodeData) -> Outcomes {
    (CLOSED | RUNNING).only_if(matches!(node.word("scope"), Some("group" | "global")))
}

fn if_all_optional(node: &NodeData, children: &[Outcomes]) -> Outcomes {
    let result = node.word("all_optional");
    Outcomes::named(result).only_if(result.is_some() && all_may(children, OPTIONAL))
}

fn composite(node: &NodeData, children: &[Outcomes]) -> Outcomes {
    let any = union(children);
    let unordered = |stops: Outcomes, otherwise: Outcomes| {
        any & (stops | RUNNING) | otherwise.only_if(all_may(children, otherwise | OPTIONAL))
    };
    match node.kind {
        Kind::Sequence => in_order(children, SUCCESS | OPTIONAL, FAILURE | RUNNING, SUCCESS),
        Kind::Selector => in_order(children, FAILURE | OPTIONAL, SUCCESS | RUNNING, FAILURE),
        // A run may start at any child.
        Kind::ResumingSequence => {
            let ends = all_may(&children[children.len() - 1..], SUCCESS | OPTIONAL);
            any & (FAILURE | RUNNING) | SUCCESS.only_if(ends)
        }
        Kind::RandomSequence => unordered(FAILURE, SUCCESS),
        Kind::RandomSelector | Kind::FlipSelector | Kind::UtilitySelector => {
            unordered(SUCCESS, FAILURE)
        }
        Kind::ProbabilitySelector => unordered(SUCCESS, FAILURE) | FAILURE,
        Kind::Parallel if node.argument("successes").or(node.argument("failures")).is_some() => {
            any & RUNNING | SUCCESS | FAILURE
        }
        // It ticks them all, so it gives nothing if one of them gives nothing.
        Kind::Parallel if !all_may(children, RESULTS) => NOTHING,
        Kind::Parallel => match node.word("policy") {
            Some("main") => children[0],
            Some("first_failure") => unordered(FAILURE, SUCCESS),
            Some("first_success") => unordered(SUCCESS, FAILURE),
            _ => unordered(SUCCESS | FAILURE, OPTIONAL),
        },
        Kind::Switch => any | FAILURE.only_if(node.word("out_of_range") == Some("fail")),
        Kind::BinarySelector => union(&children[1..]),
        Kind::StepSequencer => any,
        kind => declared(kind),
    }
}

fn decorator(node: &NodeData, children: &[Outcomes]) -> Outcomes {
    let (first, last) = (children[0], children[children.len() - 1]);
    let named = |parameter| Outcomes::named(node.word(parameter));
    let between_passes = RUNNING.only_if(first.may(RESULTS));
    // What a loop may give after a pass that does not end it early, if the last would give `last`.
    let after_pass = |last: Outcomes| match constant(node, "times") {
        Some(Value::Int(..=0)) => RUNNING,
        Some(Value::Int(1)) => last,
        _ => last | RUNNING.only_if(node.word("pace") != Some("at_once")),
    };
    match node.kind {
        Kind::Invert => first.remap([FAILURE, SUCCESS, OPTIONAL]),
        Kind::AlwaysSuccess => first.remap([SUCCESS; 3]),
        Kind::AlwaysFail => first.remap([FAILURE; 3]),
        Kind::Optional => first.remap([OPTIONAL; 3]),
        Kind::Remapper => first.remap([named("success"), named("failure"), OPTIONAL]),
        Kind::UntilSuccess => first.remap([SUCCESS, after_pass(FAILURE), after_pass(FAILURE)]),
        Kind::UntilFail => first.remap([after_pass(FAILURE), SUCCESS, after_pass(FAILURE)]),
        Kind::Repeat => first.remap([SUCCESS, FAILURE, OPTIONAL].map(|result| {
            let ends = node.word("until").is_some() && named("until") == result;
            if ends { result } else { after_pass(result) }
        })),
        Kind::Iterator => first | between_passes | FAILURE,
        Kind::Conditional => last | named("otherwise"),
        Kind::WaitUntil => RUNNING | if children.len() == 1 { SUCCESS } else { last },
        Kind::Service => last,
        Kind::Suspend => first | RUNNING,
        Kind::Interruptor => last | FAILURE,
        Kind::Guard => first | if node.word("busy") == Some("wait") { RUNNING } else { FAILURE },
        Kind::Monitor => {
            let reaction = if node.word("result") == Some("reaction") { RESULTS } else { RUNNING };
            first | (last & reaction).only_if(first.may(FINISHES))
        }
        kind => declared(kind),
    }
}

/// What a kind's row says that it can give, for a kind of which no more is known here.
fn declared(kind: Kind) -> Outcomes {
    let outcome = |result: &Status| {
        if *result == Status::Running { RUNNING } else { Outcomes::named(Some(result.word())) }
    };
    kind.traits().results.iter().map(outcome).fold(NOTHING, BitOr::bitor)
}
