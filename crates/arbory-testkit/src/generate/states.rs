//! Random state machines.

use arbory_runtime::Type;
use arbory_runtime::blob::{Argument, Property};
use arbory_runtime::kinds::Kind;

use super::arguments::info;
use super::percent;
use super::trees::{Role, Writer};

pub(super) const STATES: [&str; 4] = ["calm", "search", "fight", "dead"];

impl Writer<'_> {
    /// Adds the children of the `StateMachine` at `index`.
    pub fn states(&mut self, index: usize, size: usize) {
        let count = self.rng.usize(1..=STATES.len().min(size + 1));
        let (before, after) = (self.rng.usize(..4) / 3, self.rng.usize(..4) / 2);
        self.tree.nodes[index].children = (before + count + after) as u16;
        (0..before).for_each(|_| self.transition(count));
        for name in &STATES[..count] {
            let (bodies, transitions) = (usize::from(percent(self.rng, 90)), self.rng.usize(..4));
            let state = self.push(Kind::State, bodies + transitions);
            self.tree.nodes[state].arguments = vec![Some(Argument::Name((*name).into()))];
            if percent(self.rng, 10) {
                self.tree.nodes[state].properties = self.properties(Role::Any);
            }
            (0..bodies).for_each(|_| self.branch(Role::Any, size / count));
            (0..transitions).for_each(|_| self.transition(count));
        }
        (0..after).for_each(|_| self.transition(count));
    }

    /// Adds a `Go` to one of the first states.
    fn transition(&mut self, states: usize) {
        let (index, mut arguments) = (self.push(Kind::Go, 0), self.arguments(info(Kind::Go)));
        arguments[0] = Some(Argument::Name(STATES[self.rng.usize(..states)].into()));
        let is_bare = arguments[1..].iter().all(Option::is_none);
        let properties = match percent(self.rng, if is_bare { 90 } else { 20 }) {
            true => vec![(Property::When, self.computed(Type::Bool))],
            false => self.properties(Role::Test),
        };
        let node = &mut self.tree.nodes[index];
        (node.arguments, node.properties) = (arguments, properties);
    }
}
