//! A `StateMachine` as it is written.

use arbory_runtime::kinds::Kind;

use crate::catalogue::Catalogue;
use crate::outline::{Entry, Outline};

pub(crate) struct Machine<'o, 'a> {
    pub states: Vec<&'o Entry<'a>>,
    /// Its own `Go`s, and then those of its states.
    pub transitions: Vec<&'o Entry<'a>>,
}

impl<'o, 'a> Machine<'o, 'a> {
    /// `None` for any other node.
    pub fn new(
        catalogue: &Catalogue<'_>,
        outline: &'o Outline<'a>,
        top: &'o Entry<'a>,
    ) -> Option<Self> {
        catalogue.is(top.node, Kind::StateMachine).then_some(())?;
        let under = |parent, kind| {
            outline.children(Some(parent)).into_iter().filter(move |it| catalogue.is(it.node, kind))
        };
        let states = Vec::from_iter(under(top, Kind::State));
        let owners = [top].into_iter().chain(states.iter().copied());
        Some(Self { transitions: owners.flat_map(|it| under(it, Kind::Go)).collect(), states })
    }

    /// The first with this name.
    pub fn state(&self, name: &str) -> Option<&'o Entry<'a>> {
        self.states.iter().copied().find(|it| it.node.subject() == Some(name))
    }

    /// The key of the state that a `Go` leads to.
    pub fn target(&self, go: &Entry<'_>) -> Option<u32> {
        Some(self.state(go.node.subject()?)?.key)
    }
}
