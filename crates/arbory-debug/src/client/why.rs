//! Why a node runs, or does not, from what was last found of it and of those around it.

use arbory_runtime::kinds::Kind;

use super::state::{Finding, Tree};
use crate::journal::{Expiry, Hindrance, Nanos, Sight, seconds};
use crate::outline::TOP;
use crate::protocol::{Cause, Evaluation, Fact, Outcome, Why};

/// More would not be read.
const MOST_CAUSES: usize = 40;

pub fn explain(tree: &Tree, node: u16, now: Nanos) -> Why {
    let mut inquiry = Inquiry { tree, now, causes: Vec::new() };
    match node {
        0 => inquiry.root(),
        _ if tree.is_running(node) => inquiry.running(node, 0),
        _ => inquiry.idle(node),
    }
    Why { node: tree.outline.at(node), causes: inquiry.causes }
}

struct Inquiry<'a> {
    tree: &'a Tree,
    now: Nanos,
    causes: Vec<Cause>,
}

impl Inquiry<'_> {
    /// The `Root` only passes on what the node under it does.
    fn root(&mut self) {
        let fact = match self.tree.finding(TOP) {
            Some(finding) if finding.sight.is_refusal() => Fact::ChildClosed,
            Some(_) if self.expiry(TOP).is_some() => Fact::Finished { outcome: Outcome::Failure },
            Some(finding) => self.fact(TOP, finding),
            None => return self.obstacle(0, 0, Fact::NotTicked),
        };
        self.obstacle(0, 0, fact);
        self.own(TOP, 1);
    }

    /// What let a node and those above it in, and what kept their rivals out.
    fn running(&mut self, node: u16, depth: u16) {
        self.own(node, depth);
        let outline = &*self.tree.outline;
        for (lower, upper) in outline.upwards(node).zip(outline.upwards(node).skip(1)) {
            let Some(entered) = self.tree.records.get(&upper).map(|it| it.entered) else { break };
            for rival in outline.children(upper).filter(|&it| !self.tree.is_running(it)) {
                let was_tried = self
                    .tree
                    .finding(rival)
                    .is_some_and(|it| it.pass >= entered && it.sight != Sight::Aborted);
                if was_tried
                    && !outline.is_concurrent(upper)
                    && (rival < lower || self.tree.outline.kind(upper).traits().chooses)
                {
                    self.own(rival, depth + 1);
                }
            }
            if !self.evaluations(upper).is_empty() {
                self.own(upper, depth + 1);
            }
        }
    }

    /// What stands in a node's way now, and then what cut its last run short, if something did.
    fn idle(&mut self, node: u16) {
        if !self.unreached(node, 0) {
            return self.own(node, 0);
        }
        if self.tree.finding(node).is_some_and(|it| it.sight == Sight::Aborted) {
            self.own(node, 0);
        }
    }

    /// Whether the latest tick got as far as a node.
    fn was_reached(&self, node: u16) -> bool {
        self.tree.is_running(node)
            || self.tree.finding(node).is_some_and(|it| it.pass == self.tree.pass)
    }

    /// Says what kept the latest tick from a node, unless the node's own finding says it best.
    fn unreached(&mut self, node: u16, depth: u16) -> bool {
        let outline = &*self.tree.outline;
        let mut path = outline.upwards(node).zip(outline.upwards(node).skip(1));
        if self.was_reached(node) {
            return false;
        }
        let Some((branch, fork)) = path.find(|&(_, upper)| self.was_reached(upper)) else {
            self.obstacle(node, depth, Fact::NotTicked);
            return true;
        };
        let stopped_short = self.tree.finding(fork).is_some_and(|it| {
            it.sight.is_refusal() || it.sight == Sight::Aborted || it.hindrance.is_some()
        });
        if stopped_short {
            self.obstacle(node, depth, Fact::AncestorIdle { ancestor: fork });
            self.own(fork, depth + 1);
        } else if branch != node {
            self.obstacle(node, depth, Fact::AncestorIdle { ancestor: branch });
            if !self.passed_over(branch, fork, depth + 1) {
                self.own(branch, depth + 1);
            }
        } else {
            return self.passed_over(node, fork, depth);
        }
        true
    }

    /// As [`unreached`](Self::unreached), for a node whose parent was ticked.
    fn passed_over(&mut self, node: u16, parent: u16, depth: u16) -> bool {
        let tree = self.tree;
        let order = |node| tree.finding(node).map(|it| (it.sight != Sight::Aborted, it.order));
        let siblings = tree.outline.children(parent).filter(|&it| self.was_reached(it));
        let taken = siblings.max_by_key(|&it| (tree.is_running(it), order(it)));

        let entered = tree.records.get(&parent).map_or(0, |it| it.entered);
        if let Some(own) = tree.finding(node).filter(|it| it.pass >= entered) {
            let had_its_turn = match (own.hindrance, taken) {
                (Some(Hindrance::DisplacedBy(by)), _) => taken == Some(by),
                _ if tree.outline.is_concurrent(parent) => true,
                (_, Some(taken)) => {
                    taken > node && !self.tree.outline.kind(parent).traits().chooses
                }
                (_, None) => true,
            };
            if had_its_turn {
                return false;
            }
        }
        match taken {
            Some(sibling) if sibling < node && !self.tree.outline.kind(parent).traits().chooses => {
                self.obstacle(node, depth, Fact::SiblingFirst { sibling });
                self.own(sibling, depth + 1);
            }
            chosen => {
                self.obstacle(node, depth, Fact::NotChosen { chosen });
                self.grounds_of_choice(parent, chosen, depth + 1);
            }
        }
        true
    }

    fn grounds_of_choice(&mut self, parent: u16, chosen: Option<u16>, depth: u16) {
        if self.tree.outline.kind(parent) == Kind::BinarySelector {
            // Its test.
            return self.own(parent + 1, depth);
        }
        let has_grounds = !self.evaluations(parent).is_empty();
        self.own(chosen.filter(|_| !has_grounds).unwrap_or(parent), depth);
    }

    /// A cause that comes from a node's surroundings. Of its own expressions only a weight can bear on it.
    fn obstacle(&mut self, node: u16, depth: u16, fact: Fact) {
        let mut evaluations = self.evaluations(node);
        evaluations.retain(|it| it.parameter == "weight" && matches!(fact, Fact::NotChosen { .. }));
        self.causes.push(Cause { node, depth, ago: 0.0, fact, evaluations });
    }

    /// What was last found of a node, and what that rested on.
    fn own(&mut self, node: u16, depth: u16) {
        if self.causes.len() >= MOST_CAUSES {
            return;
        }
        let Some(finding) = self.tree.finding(node) else {
            return self.obstacle(node, depth, Fact::NotTicked);
        };
        let fact = self.fact(node, finding);
        let mut evaluations = self.evaluations(node);
        evaluations.retain(|it| match (&fact, &*it.parameter) {
            (Fact::Disabled, parameter) => parameter == "enabled",
            (Fact::ConditionFalse, parameter) => matches!(parameter, "when" | "while"),
            (Fact::LimitReached, parameter) => parameter == "limit",
            (
                Fact::Running { .. } | Fact::Finished { .. } | Fact::EventExpired { .. },
                parameter,
            ) => parameter != "limit",
            _ => false,
        });
        let ago = seconds(self.now.saturating_sub(finding.time));
        self.causes.push(Cause { node, depth, ago, fact: fact.clone(), evaluations });

        match fact {
            Fact::Running { .. } if finding.hindrance == Some(Hindrance::TokenTaken) => {
                self.obstacle(node, depth + 1, Fact::TokenTaken);
            }
            Fact::Running { .. } | Fact::TimeUp => self.expired_beneath(node, depth + 1),
            Fact::Interrupted { by } if self.tree.is_running(by) => {
                self.own(by, depth + 1);
                // A `Switch` has the grounds, where a selector's child has its own.
                let parent = self.tree.outline.upwards(by).nth(1);
                let chooser = parent.filter(|&it| {
                    self.tree.outline.kind(it).traits().chooses && self.tree.is_running(it)
                });
                if let Some(chooser) = chooser.filter(|&it| !self.evaluations(it).is_empty()) {
                    self.own(chooser, depth + 1);
                }
            }
            // Unless what was found of it then has been overwritten.
            Fact::Interrupted { by: other } | Fact::AbortedWith { ancestor: other }
                if self.tree.finding(other).is_some_and(|it| it.pass == finding.pass) =>
            {
                self.own(other, depth + 1);
            }
            Fact::ChildClosed | Fact::Finished { .. } => {
                self.deciders(node, finding).into_iter().for_each(|it| self.own(it, depth + 1));
            }
            _ => {}
        }
    }

    /// The checks in a node's latest run whose events expired, such as the test of a `WaitUntil`.
    /// Those beneath a child that runs are that child's to tell.
    fn expired_beneath(&mut self, node: u16, depth: u16) {
        let tree = self.tree;
        let entered = tree.records.get(&node).map_or(0, |it| it.entered);
        for (&check, record) in tree.records.iter().filter(|(_, it)| it.expiry.is_some()) {
            let nearest = tree.outline.upwards(check).find(|&it| it == node || tree.is_running(it));
            if nearest == Some(node)
                && record.last.is_some_and(|it| it.pass >= entered)
                && !self.causes.iter().any(|it| it.node == check)
            {
                self.own(check, depth);
            }
        }
    }

    fn expiry(&self, node: u16) -> Option<&Expiry> {
        self.tree.records.get(&node)?.expiry.as_ref()
    }

    fn fact(&self, node: u16, finding: Finding) -> Fact {
        if let Some(Expiry { event, age, within }) = self.expiry(node) {
            let (age, within) = (seconds(*age), seconds(*within));
            return Fact::EventExpired { event: event.clone(), age, within };
        }
        let kind = self.tree.outline.kind(node);
        match (finding.sight, finding.hindrance) {
            (Sight::Entered | Sight::Running, _) => {
                let run = self.tree.records.get(&node).and_then(|it| it.run);
                Fact::Running {
                    seconds: run.map_or(0.0, |it| seconds(self.now.saturating_sub(it.since))),
                }
            }
            (Sight::Aborted, Some(Hindrance::DisplacedBy(by))) => Fact::Interrupted { by },
            (Sight::Aborted, _) => Fact::AbortedWith { ancestor: finding.aborted_with },
            (Sight::NotEnabled, _) => Fact::Disabled,
            (Sight::ConditionFalse, _) => Fact::ConditionFalse,
            (sight, Some(Hindrance::CoolingFor(span))) => {
                let left = seconds(finding.time.saturating_add(span).saturating_sub(self.now));
                if sight == Sight::TooSoon {
                    Fact::Interval { left }
                } else {
                    Fact::Cooldown { left }
                }
            }
            (_, Some(Hindrance::Late)) => Fact::TimeUp,
            (_, Some(Hindrance::TokenTaken)) => Fact::TokenTaken,
            (sight, _) if sight.is_finish() => Fact::Finished { outcome: sight.outcome() },
            _ if kind == Kind::Game => Fact::CannotRun,
            _ if kind == Kind::Filter && self.deciders(node, finding).is_empty() => {
                Fact::LimitReached
            }
            _ => Fact::ChildClosed,
        }
    }

    /// The children behind a node's refusal or finish: those that failed with it, or else the last.
    fn deciders(&self, node: u16, finding: Finding) -> Vec<u16> {
        let failed = |it: &Finding| {
            matches!(it.sight.outcome(), Outcome::Failure | Outcome::Closed | Outcome::Disabled)
        };
        let children = self.tree.outline.children(node);
        let seen = children.filter_map(|child| Some((child, self.tree.finding(child)?)));
        let is_of_this_run = |it: &Finding| it.pass == finding.pass && it.order > finding.after;
        let seen: Vec<_> =
            seen.filter(|(_, it)| is_of_this_run(it) && it.sight != Sight::Aborted).collect();
        let alike = seen.iter().filter(|(_, it)| failed(it) && failed(&finding));
        let last =
            seen.iter().max_by_key(|(_, it)| it.order).filter(|_| alike.clone().next().is_none());
        alike.chain(last).map(|(child, _)| *child).collect()
    }

    fn evaluations(&self, node: u16) -> Vec<Evaluation> {
        self.tree.records.get(&node).map(|it| it.evaluations.clone()).unwrap_or_default()
    }
}
