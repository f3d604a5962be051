//! The component that makes an entity an agent.

mod form;
mod recipe;
mod setup;
mod tree;

use arbory::{AgentId, Value};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_reflect::{Reflect, std_traits::ReflectDefault};

pub(crate) use recipe::Recipe;
pub(crate) use setup::Setup;
pub use tree::Tree;

/// Makes its entity an agent that runs one or more trees.
///
/// The tree need not be loaded yet: the agent waits for it. Inserting or assigning another `Agent`
/// swaps the trees at the next tick and keeps the keys. Removing it, or despawning the entity,
/// aborts the running actions at once, while the entity still has its components.
///
/// Scenes and inspectors see a third field, `setup`, with its `trees`, its `keys` and `runs_once`.
#[derive(Component, Reflect, Debug)]
#[reflect(Component, Default, Clone, Debug, no_auto_register)]
#[type_path = "bevy_arbory"]
#[component(on_insert = inserted, on_remove = removed)]
pub struct Agent {
    /// While true, it is not ticked and its clock stands still, as while its entity is disabled.
    pub paused: bool,
    /// It is ticked once in this many frames, and loses no time. Agents are staggered, so that
    /// each frame ticks an equal share. 0 counts as 1.
    pub tick_every: u16,
    #[entities]
    pub(crate) setup: Setup,
    /// Its index in the crowd: `UNSEATED` until the plugin has seen this component, and while the
    /// entity has never run a tree. It is no `Option<AgentId>`, since each tick reads all of these.
    #[reflect(ignore)]
    index: u32,
}

const UNSEATED: u32 = u32::MAX;

impl Agent {
    /// An agent that runs one tree, or a variant of one.
    pub fn new(tree: impl Into<Tree>) -> Self {
        Self::default().and(tree)
    }

    /// Adds a tree, which shares the blackboard and is ticked after the others.
    #[must_use]
    pub fn and(self, tree: impl Into<Tree>) -> Self {
        self.edit(|recipe| recipe.trees.push(tree.into()))
    }

    /// Gives an agent key a value before the first tick, or overrides a constant.
    #[must_use]
    pub fn with(self, key: impl Into<String>, value: impl Into<Value>) -> Self {
        self.edit(|recipe| recipe.keys.push((key.into(), value.into())))
    }

    /// Makes its trees stay finished, rather than start over.
    #[must_use]
    pub fn once(self) -> Self {
        self.edit(|recipe| recipe.runs_once = true)
    }

    /// Sets [`tick_every`](Self::tick_every).
    #[must_use]
    pub fn every(self, frames: u16) -> Self {
        Self { tick_every: frames, ..self }
    }

    fn edit(mut self, edit: impl FnOnce(&mut Recipe)) -> Self {
        edit(self.setup.edit());
        Self { index: UNSEATED, ..self }
    }

    pub(crate) fn seated(setup: Setup, id: Option<AgentId>) -> Self {
        let mut agent = Self { setup, paused: false, tick_every: 1, index: UNSEATED };
        agent.seat(id);
        agent
    }

    /// Whether they are alike in everything, the seat too.
    pub(crate) fn is(&self, other: &Self) -> bool {
        let plain = |it: &Self| (it.paused, it.tick_every, it.index);
        plain(self) == plain(other) && self.setup.is(&other.setup)
    }

    /// Past every seat if it has none.
    #[inline]
    pub(crate) fn index(&self) -> usize {
        self.index as usize
    }

    pub(crate) fn seat(&mut self, id: Option<AgentId>) {
        self.index = id.map_or(UNSEATED, |id| id.index() as u32);
    }
}

/// An agent without trees.
impl Default for Agent {
    fn default() -> Self {
        Self::seated(Setup::default(), None)
    }
}

/// A new agent that starts as this one did. It is cheap, so clone one to spawn many.
impl Clone for Agent {
    fn clone(&self) -> Self {
        Self { setup: self.setup.clone(), index: UNSEATED, ..*self }
    }
}

/// What the plugin does as the component comes and goes. Hooks run before the game's own observers of an
/// insertion, and after those of a removal.
#[derive(Resource)]
pub(crate) struct AgentHooks {
    pub inserted: fn(DeferredWorld, Entity),
    pub removed: fn(DeferredWorld, Entity),
}

fn inserted(world: DeferredWorld, hook: HookContext) {
    if let Some(&AgentHooks { inserted, .. }) = world.get_resource() {
        inserted(world, hook.entity);
    }
}

fn removed(world: DeferredWorld, hook: HookContext) {
    if let Some(&AgentHooks { removed, .. }) = world.get_resource() {
        removed(world, hook.entity);
    }
}
