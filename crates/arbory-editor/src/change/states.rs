//! Keeps the names of states apart, and their transitions pointing at them.

use std::cell::LazyCell;

use arbory_messages::{message, quote};
use arbory_runtime::kinds::Kind;

use super::gesture::Gesture;
use super::values::set_argument;
use crate::catalogue::Catalogue;
use crate::machine::Machine;
use crate::outline::is_kind;
use crate::refused::{Result, refuse};
use crate::spelling::string;

impl Gesture<'_> {
    /// If a node is a state that is about to get a new name, gives that to the `Go`s that lead to it.
    pub(super) fn follow_state(&mut self, tree: &str, key: u32, new: Option<&str>) -> Result {
        let files = self.files.clone();
        let catalogue = Catalogue::new(&files);
        self.patch(tree, |outline, patch| {
            let state = outline.get(key)?;
            let machine =
                outline.parent(state).and_then(|it| Machine::new(&catalogue, outline, it));
            let Some(machine) = machine.filter(|_| catalogue.is(state.node, Kind::State)) else {
                return Ok(());
            };
            let Some(new) = new.map(str::trim).filter(|it| !it.is_empty()) else {
                return refuse(message!("state-nameless"));
            };
            if machine.state(new).is_some_and(|it| it.key != key) {
                return refuse(message!("state-name-taken", name = quote(new)));
            }
            for go in machine.transitions.iter().filter(|go| machine.target(go) == Some(key)) {
                patch.swap(go.node.arguments[0].span, &string(new));
            }
            Ok(())
        })
    }

    /// Gives a free name to each of these new nodes that is a state without one.
    pub(super) fn name_states(&mut self, tree: &str, keys: &[u32]) -> Result {
        let files = self.files.clone();
        let catalogue = LazyCell::new(|| Catalogue::new(&files));
        self.patch(tree, |outline, patch| {
            let mut given = Vec::new();
            for state in keys.iter().filter_map(|&key| outline.get(key).ok()) {
                let parent = outline.parent(state).filter(|_| is_kind(state.node, Kind::State));
                let Some(machine) = parent.and_then(|it| Machine::new(&catalogue, outline, it))
                else {
                    continue;
                };
                let is_free = |name: &String| {
                    let mut others = machine.states.iter().filter(|it| it.key != state.key);
                    !given.contains(name) && others.all(|it| it.node.subject() != Some(name))
                };
                let own = state.node.subject();
                let numbered = (1 + usize::from(own.is_some())..)
                    .map(|it| format!("{}_{it}", own.unwrap_or("state")));
                let name = own
                    .map(String::from)
                    .into_iter()
                    .chain(numbered)
                    .find(is_free)
                    .unwrap_or_default();
                if own != Some(&name) && catalogue.is(state.node, Kind::State) {
                    set_argument(patch, state.node, 0, Some(&string(&name)));
                }
                given.push(name);
            }
            Ok(())
        })
    }
}
