//! Why a node runs, or does not, from what was last found of it and of those around it.

#[cfg(test)]
mod agreement;
mod findings;
mod holds;
mod inquiry;
mod states;
mod unreached;

use self::inquiry::Inquiry;
use super::state::State;
use super::tree::Tree;
use crate::journal::Nanos;
use crate::outline::TOP;
use crate::protocol::{Fact, Outcome, Why};
use arbory_runtime::kinds::Kind;

pub fn explain(state: &State, tree: &Tree, node: u16, now: Nanos) -> Why {
    let mut inquiry = Inquiry { tree, now, causes: Vec::new() };
    match node {
        _ if state.is_despawned => inquiry.obstacle(node, 0, Fact::Despawned),
        0 => inquiry.root(),
        _ if inquiry.runs_on(node) => inquiry.running(node),
        _ => inquiry.idle(node, 0),
    }
    Why { node: tree.outline.at(node), causes: inquiry.causes }
}

impl Inquiry<'_> {
    /// The `Root` only passes on what the node under it does.
    fn root(&mut self) {
        self.own(TOP, 1);
        let mut own = self.causes[0].clone();
        own.fact = match (own.fact, self.tree.finding(TOP).map(|it| it.sight.outcome())) {
            (fact @ (Fact::Open | Fact::NotTicked), _) => fact,
            (Fact::Ended { .. }, _) => Fact::Finished { outcome: Outcome::Success },
            (_, Some(Outcome::Closed)) => Fact::ChildClosed,
            (_, Some(Outcome::Disabled)) => Fact::ChildDisabled,
            (fact, None | Some(Outcome::Running | Outcome::Aborted)) => fact,
            (_, Some(outcome)) => Fact::Finished { outcome },
        };
        (own.node, own.depth, own.evaluations) = (0, 0, Vec::new());
        if own.fact == Fact::NotTicked {
            self.causes.clear();
        }
        self.causes.insert(0, own);
    }

    /// What let a node and those above it in, and what kept their rivals out.
    fn running(&mut self, node: u16) {
        self.own(node, 0);
        let (tree, outline) = (self.tree, &*self.tree.outline);
        self.suspended(node, 1);
        self.protection(node, 1);
        if outline.kind(node) == Kind::StateMachine {
            self.current_state(node).into_iter().for_each(|state| self.transitions(state, 1));
        }
        for (lower, upper) in outline.steps_up(node) {
            let Some(record) = tree.records.get(&upper) else { break };
            let has_rivals = !matches!(outline.kind(upper), Kind::StateMachine | Kind::State);
            if outline.kind(lower) == Kind::State {
                self.transitions(lower, 1);
            }
            for rival in outline.children(upper).filter(|&it| has_rivals && !tree.is_running(it)) {
                let was_tried = tree.finding(rival).is_some_and(|it| {
                    it.when.is_since(record.began) && it.sight.outcome() != Outcome::Aborted
                });
                if was_tried
                    && !outline.is_concurrent(upper)
                    && (rival < lower || outline.kind(upper).traits().chooses)
                {
                    self.own(rival, 1);
                }
            }
            if self.has_grounds(upper) {
                self.own(upper, 1);
            }
        }
    }
}
