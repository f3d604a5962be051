//! Keys by name in the middle of a tick. It is for a host whose scripts may ask for one at any moment.

use super::call::{Call, Check};
use super::host::Host;
use crate::code::Board;
use crate::model::{Name, Scope, Value};
use crate::storage::{Home, Place, Row};

/// An agent's own key, or else its group's, or else a global one.
pub(crate) fn value_named(board: &Board, agent: Row<'_>, key: Name) -> Option<Value> {
    let shared = |scope, home: fn(usize) -> Home| {
        let index = agent.globals.keys.find(scope, key.hash)?;
        Some(Place::new(agent.globals.keys.value(index).ty(), home(index)))
    };
    let place = (board.key(key.hash).map(|it| it.place))
        .or_else(|| shared(Scope::Group, Home::Group))
        .or_else(|| shared(Scope::Global, Home::Global))?;
    Some(agent.value(place))
}

#[doc(hidden)]
impl<H: Host> Check<'_, '_, H> {
    /// A key of any scope but `local` and `param`, as this agent sees it now.
    pub fn key(&self, key: Name) -> Option<Value> {
        value_named(self.env.setting.board, self.env.row(self.row), key)
    }

    /// A global key.
    pub fn global(&self, key: Name) -> Option<Value> {
        let keys = &self.globals().keys;
        Some(keys.value(keys.find(Scope::Global, key.hash)?).clone().narrowed())
    }

    pub(crate) fn globals(&self) -> &crate::shared::Globals {
        self.env.setting.globals
    }
}

#[doc(hidden)]
impl<H: Host> Call<'_, '_, H> {
    /// Writes an agent key or a constant at once. Gives false if the agent has none of this name and type.
    pub fn set_key(&mut self, key: Name, value: Value) -> bool {
        let Check { env, row, .. } = &mut self.0;
        let held = env.setting.board.key(key.hash).filter(|it| value.is(it.place.ty));
        held.map(|it| env.write(it.place, *row, value)).is_some()
    }
}
