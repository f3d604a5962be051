//! `StateMachine` and `State`.

use arbory_runtime::Status::Running;
use arbory_runtime::kinds::Kind;

use super::turn::{Outcome, Turn};

impl Turn<'_> {
    fn children_of_kind(&self, node: usize, kind: Kind) -> Vec<usize> {
        let children = self.children(node).into_iter();
        children.filter(|&it| self.tree.nodes[it].data.kind == kind).collect()
    }

    /// The machine's `Go`s and then a state's, of those with an `after` or those without.
    fn transitions(&self, machine: usize, state: usize, after: bool) -> Vec<usize> {
        let all = [machine, state].into_iter().flat_map(|it| self.children_of_kind(it, Kind::Go));
        all.filter(|&go| self.word(go, "after").is_empty() != after).collect()
    }

    fn target(&self, machine: usize, go: usize) -> usize {
        let name = |it: usize| self.tree.nodes[it].data.name_given("state");
        let mut states = self.children_of_kind(machine, Kind::State).into_iter();
        states.find(|&it| name(it) == name(go)).expect("a loaded `Go` has its state")
    }

    pub fn tick_state_machine(&mut self, node: usize) -> Outcome {
        let first = self.children_of_kind(node, Kind::State)[0];
        let mut state = self.run(node).current.unwrap_or(first);
        let before = self.transitions(node, state, false);
        if !before.is_empty()
            && !self.spare(state)
            && let Some(go) = before.into_iter().find(|&go| self.holds(go))
            && (self.target(node, go) != state || self.children(state).contains(&go))
        {
            self.abort_all_but(node, go);
            state = self.target(node, go);
        }
        self.run(node).current = Some(state);

        let status = self.ask_and_tick(state)?;
        for go in self.transitions(node, state, true) {
            let after = self.word(go, "after");
            if status != Running && (after == "any" || after == status.word()) && self.holds(go) {
                self.run(node).current = Some(self.target(node, go));
                return Ok(Running);
            }
        }
        Ok(status)
    }

    pub fn tick_state(&mut self, node: usize) -> Outcome {
        let mut children = self.children(node).into_iter();
        let body = children.find(|&it| self.tree.nodes[it].data.kind != Kind::Go);
        body.map_or(Ok(Running), |body| self.ask_and_tick(body))
    }
}
