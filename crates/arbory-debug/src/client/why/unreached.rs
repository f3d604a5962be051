//! What kept the latest tick from a node.

use arbory_runtime::kinds::Kind;

use super::inquiry::Inquiry;
use crate::client::tree::{Finding, Progress};
use crate::journal::{Hindrance, Sight};
use crate::protocol::{Fact, Outcome};

impl Inquiry<'_> {
    /// What stands in the way of a node that does not run, and then what last came of it, if that adds anything.
    pub fn idle(&mut self, node: u16, depth: u16) {
        let tree = self.tree;
        let is_asked = tree.asked(node).is_some();
        let is_current = if is_asked { self.may_be_reached(node) } else { self.was_seen(node) };
        if is_current || tree.progress == Progress::Unticked {
            self.own(node, depth);
        } else if self.may_be_reached(node) {
            self.obstacle(node, depth, Fact::NotYet);
            tree.finding(node).inspect(|_| self.own(node, depth));
        } else if !self.unreached(node, depth) {
            self.own(node, depth);
            // A dynamic parent tries nothing ahead of a protected branch.
            let parent = tree.outline.parent(node).filter(|&it| !tree.outline.is_concurrent(it));
            parent.into_iter().for_each(|it| self.protection(it, depth));
        } else if is_asked {
            self.open(node, depth);
        } else if depth == 0 && tree.finding(node).is_some_and(|it| it.sight == Sight::Aborted) {
            self.own(node, depth);
        }
    }

    /// Whether the latest tick ticked, refused or aborted a node, or found it running.
    fn was_reached(&self, node: u16) -> bool {
        self.tree.is_running(node) || self.was_seen(node)
    }

    /// Gives false if the node's own finding says it best.
    fn unreached(&mut self, node: u16, depth: u16) -> bool {
        if self.suspended(node, depth) || self.passed_in_machine(node, depth) {
            return true;
        }
        let (tree, outline) = (self.tree, &*self.tree.outline);
        let mut path = outline.steps_up(node);
        let Some((branch, fork)) = path.find(|&(_, upper)| self.was_reached(upper)) else {
            return false;
        };
        let stop = tree.finding(fork).filter(|it| {
            it.sight.is_refusal() || it.sight == Sight::Aborted || it.hindrance.is_some()
        });
        match stop {
            Some(stop) if stop.sight == Sight::Running => {
                self.obstacle(node, depth, Fact::AncestorWaits { ancestor: fork });
                self.own(fork, depth + 1);
            }
            Some(_) => {
                self.obstacle(node, depth, Fact::AncestorIdle { ancestor: fork });
                self.own(fork, depth + 1);
            }
            None if branch != node => {
                self.obstacle(node, depth, Fact::AncestorIdle { ancestor: branch });
                self.idle(branch, depth + 1);
            }
            None if let Some(by) = self.holder(node, fork) => {
                self.obstacle(node, depth, Fact::Held { by })
            }
            None if outline.kind(fork) == Kind::Timeline => return self.not_due(node, fork, depth),
            // A machine that the tick has left alone has decided nothing.
            None if matches!(outline.kind(node), Kind::State | Kind::Go) => return false,
            None => return self.passed_over(node, fork, depth),
        }
        true
    }

    /// What has kept a `PrioritySelector` with a later child, although this one was open.
    fn holder(&self, node: u16, parent: u16) -> Option<u16> {
        let outline = &self.tree.outline;
        let is_outranking =
            outline.kind(parent) == Kind::PrioritySelector && self.tree.asked(node).is_some();
        let later = outline.children(parent).filter(|&it| is_outranking && it > node);
        later.filter(|&it| self.has_answered(it)).find_map(|it| self.protector(it))
    }

    /// As [`unreached`](Self::unreached), for the child of a `Timeline`.
    fn not_due(&mut self, node: u16, timeline: u16, depth: u16) -> bool {
        let tree = self.tree;
        let Some(run) = tree.records.get(&timeline) else { return false };
        let turn = |it| tree.finding(it).filter(|it| it.when.is_since(run.began));
        // After a failure, even the children that are due get no turn.
        let has_failed = |it| {
            turn(it)
                .is_some_and(|it| matches!(it.sight.outcome(), Outcome::Failure | Outcome::Closed))
        };
        let is_early = self.has_answered(timeline)
            && !run.began_unseen
            && turn(node).is_none()
            && !tree.outline.children(timeline).any(has_failed);
        if is_early {
            self.obstacle(node, depth, Fact::NotDue);
            self.own(timeline, depth + 1);
        }
        is_early
    }

    /// As [`unreached`](Self::unreached), for a node whose parent was ticked.
    fn passed_over(&mut self, node: u16, parent: u16, depth: u16) -> bool {
        let (tree, kind) = (self.tree, self.tree.outline.kind(parent));
        let Some(run) = tree.records.get(&parent) else { return false };
        let was_tried = |&it: &u16| {
            let is_of_this_run =
                |it: Finding| it.sight != Sight::Aborted && it.when.is_since(run.began);
            tree.is_running(it)
                || (self.was_seen(it) && tree.finding(it).is_some_and(is_of_this_run))
        };
        let order = |&it: &u16| (tree.is_running(it), tree.finding(it).map(|it| it.when.order));
        let taken = tree.outline.children(parent).filter(was_tried).max_by_key(order);

        let (chooses, weight) = (kind.traits().chooses, self.weight(node));
        if let Some(own) = tree.finding(node).filter(|it| it.when.is_since(run.began)) {
            let had_its_turn = match own.hindrance {
                Some(Hindrance::DisplacedBy(by)) => taken == Some(by),
                _ if tree.outline.is_concurrent(parent) => true,
                _ if chooses => {
                    let is_outranked = weight.is_some_and(|it| it.when.order > own.when.order);
                    kind == Kind::Game || (own.sight != Sight::Aborted && !is_outranked)
                }
                _ => taken.is_none_or(|taken| taken > node),
            };
            if had_its_turn {
                return false;
            }
        }
        let is_test = kind == Kind::BinarySelector && node - 1 == parent;
        let picks_one =
            matches!(kind, Kind::Switch | Kind::Slot | Kind::StepSequencer | Kind::BinarySelector);
        // Its turn may have come before the debugger looked.
        let may_have_run = run.began_unseen && weight.is_none() && (is_test || !picks_one);
        match taken {
            _ if tree.outline.is_concurrent(parent) && may_have_run => return false,
            Some(sibling) if sibling < node && !chooses => {
                self.obstacle(node, depth, Fact::SiblingFirst { sibling });
                self.own(sibling, depth + 1);
            }
            _ if may_have_run => return false,
            Some(_) if !chooses && kind != Kind::ResumingSequence => return false,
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
            let test = self.tree.outline.children(parent).next();
            return test.into_iter().for_each(|test| self.own(test, depth));
        }
        self.own(chosen.filter(|_| !self.has_grounds(parent)).unwrap_or(parent), depth);
    }
}
