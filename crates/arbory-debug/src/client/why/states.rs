//! Why a machine is in one state, and why each transition was or was not taken.

use arbory_runtime::kinds::Kind;

use super::findings::MOST_CAUSES;
use super::inquiry::Inquiry;
use crate::journal::Sight;
use crate::protocol::{Fact, Outcome};

impl Inquiry<'_> {
    /// The state that runs, or else the one that the latest tick came to.
    pub fn current_state(&self, machine: u16) -> Option<u16> {
        let outline = &self.tree.outline;
        let was_visited =
            |it| self.seen_within(it, machine).is_some_and(|it| it.sight != Sight::Aborted);
        let mut states = outline.children(machine).filter(|&it| outline.kind(it) == Kind::State);
        states.find(|&it| self.tree.is_running(it) || was_visited(it))
    }

    /// The transition that led to a state, and what became of each that can leave it.
    pub fn transitions(&mut self, state: u16, depth: u16) {
        let outline = &*self.tree.outline;
        let Some(machine) = outline.parent(state) else { return };
        let entry = self.taken(machine).max_by_key(|it| it.1).map(|it| it.0);
        let entry = entry.filter(|&go| outline.leads_to(go, state));
        entry.into_iter().for_each(|go| self.own(go, depth));
        for go in outline.transitions(state).filter(|&it| Some(it) != entry) {
            self.transition(go, depth);
        }
    }

    fn transition(&mut self, go: u16, depth: u16) {
        match self.tree.outline.caller(go) {
            _ if self.causes.len() >= MOST_CAUSES => {}
            _ if self.was_seen(go) => self.own(go, depth),
            Some(machine) if self.has_answered(machine) => {
                self.untried(go, machine).into_iter().for_each(|it| self.obstacle(go, depth, it));
            }
            _ => {}
        }
    }

    /// The `Go`s that applied when they were last tried in a machine's run, each with its order.
    fn taken(&self, machine: u16) -> impl Iterator<Item = (u16, u64)> {
        let (tree, outline) = (self.tree, &*self.tree.outline);
        let began = tree.records.get(&machine).map(|it| it.began).unwrap_or_default();
        let parts = outline.children(machine).flat_map(|it| outline.children(it).chain([it]));
        parts.filter(|&it| outline.kind(it) == Kind::Go).filter_map(move |go| {
            let found = tree.finding(go).filter(|it| it.when.is_since(began))?;
            (found.sight == Sight::Success).then_some((go, found.when.order))
        })
    }

    /// Explains a `State` or a `Go` that its machine's latest tick passed over. Gives false for any other node.
    pub fn passed_in_machine(&mut self, node: u16, depth: u16) -> bool {
        let outline = &*self.tree.outline;
        let is_part = matches!(outline.kind(node), Kind::State | Kind::Go);
        let machine = outline.caller(node).filter(|&it| is_part && self.has_answered(it));
        let Some((machine, current)) = machine.and_then(|it| Some((it, self.current_state(it)?)))
        else {
            return false;
        };
        if outline.kind(node) == Kind::State {
            self.obstacle(node, depth, Fact::OtherState { current });
            for go in outline.transitions(current).filter(|&go| outline.leads_to(go, node)) {
                self.transition(go, depth + 1);
            }
            return true;
        }
        let Some(fact) = self.untried(node, machine) else { return false };
        self.obstacle(node, depth, fact.clone());
        match fact {
            Fact::TransitionFirst { by: other } | Fact::AwaitsResult { state: other } => {
                self.own(other, depth + 1)
            }
            Fact::AncestorIdle { ancestor } => self.idle(ancestor, depth + 1),
            _ => {}
        }
        true
    }

    /// Why a machine's latest tick did not try a `Go`.
    fn untried(&self, go: u16, machine: u16) -> Option<Fact> {
        let outline = &*self.tree.outline;
        let (owner, state) = (outline.parent(go)?, self.current_state(machine)?);
        let after = outline.expression(go, "after");
        let is_rival = |&it: &u16| {
            self.was_seen(it) && outline.expression(it, "after").is_some() == after.is_some()
        };
        let first = self
            .taken(machine)
            .map(|it| it.0)
            .find(is_rival)
            .map(|by| Fact::TransitionFirst { by });
        let was_left = after.is_none() && self.seen_within(owner, machine).is_some();
        if owner != machine && owner != state && !was_left {
            return Some(Fact::AncestorIdle { ancestor: owner });
        }
        match (after, self.tree.finding(state)?.sight.outcome()) {
            (None, _) => first.or_else(|| Some(Fact::Held { by: self.protector(state)? })),
            (Some(_), Outcome::Running) => Some(Fact::AwaitsResult { state }),
            (Some("any"), _)
            | (Some("success"), Outcome::Success)
            | (Some("failure"), Outcome::Failure | Outcome::Closed) => first,
            _ => Some(Fact::AwaitsResult { state }),
        }
    }
}
