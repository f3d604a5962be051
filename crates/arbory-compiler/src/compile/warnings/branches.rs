//! What is known of each node with all that lies beneath it, subtrees included.

use arbory_runtime::blob::{NodeData, Target};
use arbory_runtime::kinds::{Family, Kind};
use arbory_runtime::{Sort, TreeId};

use super::outcomes::{self, CLOSED, DISABLED, FAILURE, OPEN, Outcomes, SUCCESS, Ticks};
use crate::compile::unit::Unit;

/// The facts about one branch.
#[derive(Clone, Copy, Default)]
pub(super) struct Branch {
    pub outcomes: Outcomes,
    pub without_actions: Outcomes,
    pub within_intervals: Outcomes,
    /// Whether the first thing that it does, once ticked, is a check that can fail it.
    pub starts_with_check: bool,
}

impl Branch {
    pub fn always_open(&self) -> bool {
        !self.outcomes.may(CLOSED | DISABLED)
    }

    fn during(&self, ticks: Ticks) -> Outcomes {
        match ticks {
            Ticks::All => self.outcomes,
            Ticks::WithoutActions => self.without_actions,
            Ticks::WithinIntervals => self.within_intervals,
        }
    }

    /// Whether an ordinary parent may get a failure from it before it has done anything.
    fn checks(&self) -> bool {
        self.starts_with_check || self.outcomes.may(CLOSED)
    }
}

/// The branches of one sound tree, by the positions of their top nodes.
pub(super) struct Branches {
    pub facts: Vec<Branch>,
    pub children: Vec<Vec<usize>>,
}

impl Branches {
    /// `callee` gives what [`Branches::as_callee`] gave for a tree that this one calls.
    pub fn new(unit: &Unit, callee: impl Fn(TreeId) -> Branch) -> Self {
        let mut children = vec![Vec::new(); unit.nodes.len()];
        for (position, entry) in unit.nodes.iter().enumerate() {
            entry.parent.into_iter().for_each(|parent| children[parent].push(position));
        }
        let mut facts = vec![Branch::default(); unit.nodes.len()];
        for (position, node) in unit.data.nodes.iter().enumerate().skip(1).rev() {
            let own = children[position].iter().map(|&child| facts[child]);
            let beneath: Vec<Branch> = match node.target {
                Target::Tree { id, .. } => own.chain([callee(id)]).collect(),
                _ => own.collect(),
            };
            let sort = match node.target {
                Target::Game(index) => Some(unit.data.game_nodes[index as usize].sort),
                _ => None,
            };
            let during = |ticks| {
                let children: Vec<_> = beneath.iter().map(|child| child.during(ticks)).collect();
                outcomes::of(node, sort, &children, ticks)
            };
            let outcomes = during(Ticks::All);
            facts[position] = Branch {
                outcomes,
                without_actions: during(Ticks::WithoutActions),
                within_intervals: during(Ticks::WithinIntervals),
                starts_with_check: outcomes.may(FAILURE) && starts_with_check(node, sort, &beneath),
            };
        }
        Self { facts, children }
    }

    /// The child that a `SubTree` has when it calls this tree.
    pub fn as_callee(&self, unit: &Unit) -> Branch {
        let ends = unit.data.nodes.iter().any(|node| node.kind == Kind::End);
        let ended = |it: Outcomes| it | SUCCESS.only_if(ends && it.may(OPEN));
        let top = self.facts[1];
        Branch {
            outcomes: ended(top.outcomes),
            without_actions: ended(top.without_actions),
            within_intervals: ended(top.within_intervals),
            ..top
        }
    }
}

fn starts_with_check(node: &NodeData, sort: Option<Sort>, children: &[Branch]) -> bool {
    use Kind::*;
    match node.kind {
        Game => sort == Some(Sort::Condition),
        CheckBlackboard | CheckDistance | CheckEvent | PickBest | Conditional | Interruptor => true,
        Sequence | ResumingSequence | Invert | Remapper | Guard => children[0].checks(),
        Service => children[1].checks(),
        Parallel if node.word("policy") == Some("main") => children[0].checks(),
        Parallel if node.argument("successes").or(node.argument("failures")).is_some() => {
            children.iter().all(Branch::checks)
        }
        Selector | RandomSelector | FlipSelector | UtilitySelector | ProbabilitySelector => {
            children.iter().all(Branch::checks)
        }
        Parallel => children.iter().any(Branch::checks),
        GatedParallel | PrioritySelector => children.iter().any(|child| child.starts_with_check),
        PacedSequence => children[0].starts_with_check,
        kind => {
            kind.info().is_some_and(|info| info.family == Family::Wrapper)
                && children[0].starts_with_check
        }
    }
}
