//! Traps in the way that control passes from node to node.

use std::collections::HashMap;

use arbory_messages::{Message, message, quote};
use arbory_runtime::Value;
use arbory_runtime::blob::{Expr, Property};
use arbory_runtime::kinds::Kind;

use super::branches::{Branch, Branches};
use super::outcomes::{DISABLED, FAILURE, FINISHES, OPEN, OPTIONAL, Outcomes, RUNNING, SUCCESS};
use super::parameters::constant;
use crate::compile::graph::Graph;
use crate::compile::unit::Unit;
use crate::diagnostic::Diagnostic;
use crate::report::Report;

/// `callees` has the trees that this one calls, and gains it.
pub(super) fn check(
    units: &[Unit],
    tree: usize,
    graph: &Graph<'_>,
    callees: &mut HashMap<usize, Branch>,
    report: &mut Report,
) {
    let unit = &units[tree];
    let branches = Branches::new(unit, |id| callees[&graph.position(id)]);
    let mut flow = Flow { unit, facts: &branches.facts, report };
    for (node, children) in branches.children.iter().enumerate() {
        flow.check_properties(node);
        flow.check_children(node, children);
    }
    callees.insert(tree, branches.as_callee(unit));
}

/// The checks of one tree. Nodes are known by their positions.
struct Flow<'f> {
    unit: &'f Unit,
    facts: &'f [Branch],
    report: &'f mut Report,
}

impl Flow<'_> {
    fn kind(&self, node: usize) -> String {
        quote(&self.unit.entry(node).asset.kind.value)
    }

    /// Points to the node's property, if one is named and the node has it.
    fn warn(
        &mut self,
        code: &'static str,
        at: (usize, Option<Property>),
        message: Message,
        help: Message,
    ) {
        let entry = self.unit.blame(at.0, self.report);
        let span = at.1.map_or(entry.asset.kind.span, |property| entry.span_of(property.word()));
        self.report.warning(code, span, message, help);
    }

    fn check_properties(&mut self, node: usize) {
        let nodes = &self.unit.data.nodes;
        let given = |property| nodes[node].property(property);
        let draws = given(Property::When).is_some_and(Expr::draws);
        if draws && given(Property::While).is_none() {
            let kind = self.kind(node);
            let (message, help) = if self.facts[node].outcomes.may(RUNNING) {
                (message!("warn-random-abort", kind = kind), message!("warn-random-abort-help"))
            } else {
                (message!("warn-random-when", kind = kind), message!("warn-random-when-help"))
            };
            self.warn("random-when", (node, Some(Property::When)), message, help);
        }
        for (name, code) in [("wake", "unused-wake"), ("spread", "unused-spread")] {
            if node == 0
                && nodes[node].argument(name).is_some()
                && given(Property::Interval).is_none()
            {
                let span = self.unit.blame(node, self.report).span_of(name);
                let message = message!("warn-needs-interval", name = name);
                self.report.warning(code, span, message, message!("warn-needs-interval-help"));
            }
        }
        let parent = self.unit.nodes[node].parent.map(|parent| nodes[parent].kind);
        let weighs = parent.is_some_and(|kind| kind.traits().weighs);
        if given(Property::Weight).is_some() && !weighs {
            let help = message!("warn-unused-weight-help");
            let message = message!("warn-unused-weight");
            self.warn("unused-weight", (node, Some(Property::Weight)), message, help);
        }
    }

    fn check_children(&mut self, parent: usize, children: &[usize]) {
        match self.unit.data.nodes[parent].kind {
            Kind::PrioritySelector => self.priority_selector(children),
            Kind::GatedParallel => self.gated_parallel(parent, children),
            Kind::Sequence | Kind::PacedSequence | Kind::ResumingSequence => {
                self.ordered(parent, children, SUCCESS)
            }
            Kind::Selector => self.ordered(parent, children, FAILURE),
            Kind::Parallel => self.parallel(parent, children.len()),
            Kind::StateMachine => super::states::check(self.unit, parent, self.report),
            Kind::Timeline => super::timelines::check(self.unit, parent, children, self.report),
            _ => {}
        }
    }

    fn parallel(&mut self, node: usize, children: usize) {
        for (name, code) in
            [("successes", "successes-out-of-range"), ("failures", "failures-out-of-range")]
        {
            let message = match constant(&self.unit.data.nodes[node], name) {
                Some(Value::Int(..=0)) => message!("warn-threshold-reached", name = name),
                Some(&Value::Int(it)) if it > children as i64 => {
                    message!("warn-threshold", name = name)
                }
                _ => continue,
            };
            let span = self.unit.blame(node, self.report).span_of(name);
            let help = message!("warn-threshold-help", children = children.to_string());
            self.report.warning(code, span, message, help);
        }
    }

    fn priority_selector(&mut self, children: &[usize]) {
        let Some(&[open, next]) = children.windows(2).find(|it| self.facts[it[0]].always_open())
        else {
            return;
        };
        if self.facts[open].starts_with_check {
            let message = message!("warn-starved", kind = self.kind(open));
            let help = message!("warn-starved-help");
            return self.warn("starved-siblings", (open, None), message, help);
        }
        let help = message!("warn-always-open-help");
        self.unreachable(next, open, "open", help);
    }

    /// `reason` chooses the messages' variant: the blocker is always "open", or gives no "success"
    /// or no "failure".
    fn unreachable(&mut self, node: usize, blocker: usize, reason: &str, help: Message) {
        let (kind, ahead) = (self.kind(node), self.kind(blocker));
        let message = message!("warn-unreachable", reason = reason, kind = kind, ahead = ahead);
        let span = self.unit.blame(node, self.report).asset.kind.span;
        let warning = Diagnostic::warning("unreachable", span, message, help);
        let label = message!("warn-blocker", reason = reason);
        self.report.add(warning.also(self.unit.entry(blocker).asset.kind.span, label));
    }

    /// A composite that goes on to its next child after `onward`.
    fn ordered(&mut self, parent: usize, children: &[usize], onward: Outcomes) {
        let node = &self.unit.data.nodes[parent];
        let passes = |outcomes: Outcomes| outcomes.seen().may(onward | OPTIONAL);
        let mut reached = children;
        if let Some(last) = children.windows(2).position(|it| !passes(self.facts[it[0]].outcomes)) {
            let reason = if onward == SUCCESS { "success" } else { "failure" };
            let help = message!("warn-blocker-help");
            self.unreachable(children[last + 1], children[last], reason, help);
            reached = &children[..=last];
        }
        if matches!(node.kind, Kind::PacedSequence | Kind::ResumingSequence)
            || constant(node, "dynamic") == Some(&Value::Bool(false))
        {
            return;
        }
        let overlaps = constant(node, "overlap") == Some(&Value::Bool(true));
        let last_runner = reached.iter().rposition(|&it| self.facts[it].outcomes.may(RUNNING));
        for &child in &reached[..last_runner.unwrap_or(0)] {
            let facts = self.facts[child];
            if onward == SUCCESS && !passes(facts.within_intervals) {
                self.interval(child, Kind::Sequence);
            } else if !overlaps && !passes(facts.without_actions) {
                self.restart(child, node.kind);
            }
        }
    }

    fn restart(&mut self, child: usize, parent: Kind) {
        let message =
            message!("warn-restart", kind = self.kind(child), parent = parent.to_string());
        let help = match parent {
            Kind::Sequence => message!("warn-restart-in-sequence"),
            _ => message!("warn-restart-in-selector"),
        };
        self.warn("restarting-action", (child, None), message, help);
    }

    fn interval(&mut self, child: usize, parent: Kind) {
        let kind = self.kind(child);
        let message = match parent {
            Kind::Sequence => message!("warn-interval-in-sequence", kind = kind),
            _ => message!("warn-interval-in-parallel", kind = kind),
        };
        let help = message!("warn-interval-help");
        self.warn("interval-asked-again", (child, Some(Property::Interval)), message, help);
    }

    fn gated_parallel(&mut self, parent: usize, children: &[usize]) {
        let until_any = self.unit.data.nodes[parent].word("until") == Some("any");
        let runners = children.iter().filter(|&&it| self.facts[it].outcomes.may(RUNNING)).count();
        // Only a child that finishes without ending the parallel is asked while not running.
        let outlived = if until_any { OPTIONAL } else { FINISHES };
        for &child in children {
            let Branch { outcomes, within_intervals, .. } = self.facts[child];
            let others_run = runners > usize::from(outcomes.may(RUNNING));
            if until_any && !outcomes.may(RUNNING) && outcomes.may(SUCCESS | FAILURE) {
                let message = message!("warn-instant-in-parallel", kind = self.kind(child));
                let help = message!("warn-instant-in-parallel-help");
                self.warn("instant-in-parallel", (child, None), message, help);
            } else if others_run && outcomes.may(outlived) && !within_intervals.may(OPEN | DISABLED)
            {
                self.interval(child, Kind::GatedParallel);
            }
        }
    }
}
