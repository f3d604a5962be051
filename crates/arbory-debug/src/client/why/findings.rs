//! What was last found of a node itself.

use arbory_runtime::kinds::Kind;

use super::inquiry::Inquiry;
use crate::client::tree::{AbortedWith, Evaluated, Finding, Record};
use crate::journal::{Expiry, Hindrance, Sight, seconds};
use crate::protocol::{Fact, Outcome};

/// More would not be read.
pub const MOST_CAUSES: usize = 40;

impl Inquiry<'_> {
    /// What was last found of a node, and what that rested on.
    pub fn own(&mut self, node: u16, depth: u16) {
        let tree = self.tree;
        if self.causes.len() >= MOST_CAUSES {
            return;
        }
        // A refusal is out of date once the node has been asked again.
        let is_spent = tree.finding(node).is_none_or(|it| it.sight.is_refusal());
        if tree.asked(node).is_some() && (is_spent || self.may_be_reached(node)) {
            return self.open(node, depth);
        }
        let Some((record, finding)) = tree.records.get(&node).zip(tree.finding(node)) else {
            return self.obstacle(node, depth, Fact::NotTicked);
        };
        let fact = self.fact(node, record, finding);
        let runs = matches!(fact, Fact::Running { .. });
        let weight = self.weight(node).filter(|it| runs || it.when.order < finding.when.order);
        let evaluations = weight.into_iter().chain(&record.evaluations);
        let evaluations = evaluations.filter(|it| bears_on(it, &fact));
        self.state((node, depth), fact.clone(), (!runs).then_some(finding.when), evaluations);

        match fact {
            Fact::Running { .. } if let Some(wait) = wait_of(finding) => {
                self.state((node, depth + 1), wait, Some(finding.when), [].into_iter());
            }
            Fact::Running { .. } | Fact::TimeUp => self.expired_beneath(node, record, depth + 1),
            Fact::Interrupted { by } => self.interrupter(by, finding, depth + 1),
            Fact::AbortedWith { ancestor } => self.ending(ancestor, finding, depth + 1),
            Fact::ChildClosed | Fact::ChildDisabled | Fact::Finished { .. } => {
                self.deciders(node, record, finding)
                    .into_iter()
                    .for_each(|it| self.own(it, depth + 1));
            }
            _ => {}
        }
    }

    pub fn open(&mut self, node: u16, depth: u16) {
        if let Some(asked) = self.tree.asked(node) {
            let evaluations = self.weight(node).into_iter().chain(&asked.evaluations);
            let evaluations = evaluations.filter(|it| bears_on(it, &Fact::Open));
            self.state((node, depth), Fact::Open, Some(asked.when), evaluations);
        }
    }

    /// The branch that took over, unless what was found of it then has been overwritten.
    fn interrupter(&mut self, by: u16, abort: Finding, depth: u16) {
        let tree = self.tree;
        let is_open = tree.asked(by).is_some_and(|it| it.when.pass == abort.when.pass);
        if is_open
            || tree.is_running(by)
            || tree.finding(by).is_some_and(|it| it.when.pass == abort.when.pass)
        {
            self.own(by, depth);
        }
        // A `Switch` has the grounds, where a selector's child has its own.
        let chooser = tree.outline.parent(by).filter(|&it| tree.outline.kind(it).traits().chooses);
        if let Some(chooser) = chooser.filter(|&it| self.runs_on(it) && self.has_grounds(it)) {
            self.own(chooser, depth);
        }
    }

    /// Why the run of a node ended, which aborted one beneath it.
    fn ending(&mut self, ancestor: u16, abort: Finding, depth: u16) {
        let tree = self.tree;
        let Some(record) = tree.records.get(&ancestor) else { return };
        match record.hindrance {
            // Its own abort is a later step.
            Some(Hindrance::DisplacedBy(by)) if abort.when.pass == tree.now.pass => {
                self.obstacle(ancestor, depth, Fact::Interrupted { by });
                self.interrupter(by, abort, depth + 1);
            }
            _ if self.runs_on(ancestor) || tree.asked(ancestor).is_some() => {}
            _ if record.last.is_some_and(|it| it.when.pass == abort.when.pass) => {
                self.own(ancestor, depth)
            }
            _ => {}
        }
    }

    /// The checks in a node's latest run whose events expired, such as the test of a `WaitUntil`.
    /// Those beneath a child that runs are that child's to tell.
    fn expired_beneath(&mut self, node: u16, own: &Record, depth: u16) {
        let tree = self.tree;
        for (&check, record) in tree.records.iter().filter(|(_, it)| it.expiry.is_some()) {
            let nearest = tree.outline.upwards(check).find(|&it| it == node || tree.is_running(it));
            if nearest == Some(node)
                && record.last.is_some_and(|it| it.when.is_since(own.began))
                && !self.causes.iter().any(|it| it.node == check)
            {
                self.own(check, depth);
            }
        }
    }

    fn fact(&self, node: u16, record: &Record, finding: Finding) -> Fact {
        if let Some(Expiry { event, age, within }) = &record.expiry {
            let (age, within) = (seconds(*age), seconds(*within));
            return Fact::EventExpired { event: event.clone(), age, within };
        }
        let outline = &self.tree.outline;
        match (finding.sight, finding.hindrance) {
            (Sight::Entered | Sight::Running, _) => Fact::Running {
                seconds: record.run.map_or(0.0, |it| seconds(self.now.saturating_sub(it.since))),
                at_least: record.began_unseen,
            },
            (Sight::Aborted, Some(Hindrance::DisplacedBy(by))) => Fact::Interrupted { by },
            (Sight::Aborted, Some(Hindrance::Dismissed)) => {
                Fact::Dismissed { by: outline.parent(node).unwrap_or(0) }
            }
            (Sight::Aborted, _) => match finding.aborted_with {
                AbortedWith::Tree => Fact::AbortedWith { ancestor: 0 },
                AbortedWith::Ancestor(ancestor) => Fact::AbortedWith { ancestor },
                AbortedWith::End(by) => Fact::Ended { by },
            },
            (Sight::NotEnabled, _) => Fact::Disabled,
            (Sight::ConditionFalse, _) => Fact::ConditionFalse,
            (Sight::TooSoon, Some(Hindrance::CoolingFor(left))) => {
                Fact::Interval { left: seconds(left) }
            }
            (_, Some(Hindrance::CoolingFor(left))) => Fact::Cooldown { left: seconds(left) },
            (_, Some(Hindrance::Late)) => Fact::TimeUp,
            _ if let Some(wait) = wait_of(finding) => wait,
            (_, Some(Hindrance::Evicted)) => Fact::Evicted,
            (sight, _) if sight.is_finish() => Fact::Finished { outcome: sight.outcome() },
            _ if outline.kind(node) == Kind::Game => Fact::CannotRun,
            _ if outline.kind(node) == Kind::Guard => Fact::NoToken,
            _ if outline.kind(node) == Kind::Filter && !finding.is_childs => Fact::LimitReached,
            (Sight::Disabled, _) => Fact::ChildDisabled,
            _ => Fact::ChildClosed,
        }
    }

    /// The children behind a node's refusal or finish: those that fared as it did, or else the last.
    fn deciders(&self, node: u16, record: &Record, finding: Finding) -> Vec<u16> {
        let (tree, kind) = (self.tree, self.tree.outline.kind(node));
        // A cleanup's result is ignored, and so are a service's, a suspension's and a transition's.
        let counts = |&(position, child): &(usize, u16)| {
            !matches!((kind, position), (Kind::Finally | Kind::Suspend, 1) | (Kind::Service, 0))
                && tree.outline.kind(child) != Kind::Go
        };
        let children = tree.outline.children(node).enumerate().filter(counts);
        let seen = children.filter_map(|(_, child)| Some((child, tree.finding(child)?)));
        let is_behind = |it: &Finding| {
            it.when.is_since(record.began)
                && it.when.pass == finding.when.pass
                && it.when.order < finding.when.order
                && it.sight != Sight::Aborted
        };
        let seen: Vec<_> = seen.filter(|(_, it)| is_behind(it)).collect();
        let needs_one =
            matches!(kind, Kind::PrioritySelector | Kind::ParallelFlexible | Kind::Selector);
        let is_alike = |child: Outcome| match (finding.sight.outcome(), child) {
            (Outcome::Failure | Outcome::Closed, Outcome::Failure | Outcome::Closed) => true,
            (Outcome::Failure | Outcome::Closed, Outcome::Disabled) => needs_one,
            (Outcome::Success, Outcome::Success) => tree.outline.is_concurrent(node),
            _ => false,
        };
        let alike = seen.iter().filter(|(_, it)| is_alike(it.sight.outcome()));
        let last = seen.iter().max_by_key(|(_, it)| it.when.order);
        let last = last.filter(|_| alike.clone().next().is_none());
        alike.chain(last).map(|(child, _)| *child).collect()
    }
}

/// What a node lacks, if it was seen to wait for a token or to be refused one.
fn wait_of(finding: Finding) -> Option<Fact> {
    match finding.hindrance? {
        Hindrance::TokenTaken => Some(Fact::TokenTaken),
        Hindrance::Claimed => Some(Fact::Claimed),
        _ => None,
    }
}

fn bears_on(evaluated: &Evaluated, fact: &Fact) -> bool {
    let parameter = &*evaluated.evaluation.parameter;
    match fact {
        Fact::Disabled => parameter == "enabled",
        Fact::ConditionFalse => matches!(parameter, "when" | "while"),
        Fact::LimitReached => parameter == "limit",
        Fact::TokenTaken | Fact::Claimed | Fact::NoToken => matches!(parameter, "token" | "count"),
        Fact::Running { .. } | Fact::Open | Fact::Finished { .. } | Fact::EventExpired { .. } => {
            parameter != "limit"
        }
        _ => false,
    }
}
