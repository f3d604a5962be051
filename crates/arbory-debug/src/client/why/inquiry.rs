//! An explanation that is being put together.

use crate::client::tree::Finding;
use crate::client::tree::{Evaluated, Progress, Stamp, Tree};
use crate::journal::{Nanos, Sight, seconds};
use crate::protocol::{Cause, Evaluation, Fact};

pub struct Inquiry<'a> {
    pub tree: &'a Tree,
    pub now: Nanos,
    pub causes: Vec<Cause>,
}

impl<'a> Inquiry<'a> {
    pub fn state(
        &mut self,
        (node, depth): (u16, u16),
        fact: Fact,
        when: Option<Stamp>,
        evaluations: impl Iterator<Item = &'a Evaluated>,
    ) {
        let ago = |when: Stamp| seconds(self.now.saturating_sub(when.time));
        let dated = |it: &Evaluated| Evaluation { ago: ago(it.when), ..it.evaluation.clone() };
        let (earlier, evaluations) = (
            when.is_some_and(|it| it.pass != self.tree.now.pass),
            evaluations.map(dated).collect(),
        );
        self.causes.push(Cause {
            node,
            depth,
            ago: when.map_or(0.0, ago),
            earlier,
            fact,
            evaluations,
        });
    }

    /// A cause that comes from a node's surroundings. Of its own expressions only a weight can bear on it.
    pub fn obstacle(&mut self, node: u16, depth: u16, fact: Fact) {
        let weight = self.weight(node).filter(|_| matches!(fact, Fact::NotChosen { .. }));
        let when = (!matches!(fact, Fact::NotTicked | Fact::Despawned)).then_some(self.tree.now);
        self.state((node, depth), fact, when, weight.into_iter());
    }

    /// A node's weight, if its parent has read that in its latest run.
    pub fn weight(&self, node: u16) -> Option<&'a Evaluated> {
        let parent = self.tree.records.get(&self.tree.outline.parent(node)?)?;
        self.tree.records.get(&node)?.weight.as_ref().filter(|it| it.when.is_since(parent.began))
    }

    /// Whether a node has expressions to show.
    pub fn has_grounds(&self, node: u16) -> bool {
        self.weight(node).is_some()
            || self.tree.records.get(&node).is_some_and(|it| !it.evaluations.is_empty())
    }

    /// Whether a node runs, and has not just been refused.
    pub fn runs_on(&self, node: u16) -> bool {
        self.tree.is_running(node)
            && self.tree.finding(node).is_some_and(|it| !it.sight.is_refusal())
    }

    /// Whether the latest tick has seen anything come of a node.
    pub fn was_seen(&self, node: u16) -> bool {
        self.tree.finding(node).is_some_and(|it| it.when.pass == self.tree.now.pass)
    }

    /// What the latest tick saw come of a node within the latest run of one above it.
    pub fn seen_within(&self, node: u16, upper: u16) -> Option<Finding> {
        let began = self.tree.records.get(&upper)?.began;
        self.tree.finding(node).filter(|it| self.was_seen(node) && it.when.is_since(began))
    }

    /// Whether the latest tick has ticked a node, and has had its answer. A tick from before a reload says
    /// nothing of why the nodes that there are now were passed over.
    pub fn has_answered(&self, node: u16) -> bool {
        let sight = self.tree.finding(node).filter(|_| self.was_seen(node)).map(|it| it.sight);
        self.tree.progress != Progress::Unticked
            && sight.is_some_and(|it| it == Sight::Running || it.is_finish())
    }

    /// Whether the tick is under way, and is not yet done with the nearest node above this one that it has seen.
    pub fn may_be_reached(&self, node: u16) -> bool {
        let tree = self.tree;
        let mut above =
            tree.outline.caller(node).into_iter().flat_map(|it| tree.outline.upwards(it));
        let nearest = above.find(|&it| self.was_seen(it) && tree.asked(it).is_none());
        // A running node that is refused has yet to be aborted, which may run a cleanup.
        let is_at_work = |it| {
            tree.is_running(it) && tree.finding(it).is_some_and(|it| it.sight != Sight::Running)
        };
        tree.progress == Progress::Ticking && nearest.is_none_or(is_at_work)
    }
}
