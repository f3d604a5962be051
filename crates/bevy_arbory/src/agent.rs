use std::fmt;
use std::sync::Arc;

use arbory::{AgentId, TreeId, Value};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

/// Makes its entity an agent that runs one or more trees.
///
/// The tree need not be loaded yet: the agent waits for it. Inserting or assigning another `Agent`
/// swaps the trees at the next tick and keeps the keys. Removing it, or despawning the entity,
/// aborts the running actions at once, while the entity still has its components.
#[derive(Component, Debug)]
#[component(on_insert = inserted, on_remove = removed)]
pub struct Agent {
    /// While true, it is not ticked and its clock stands still, as while its entity is disabled.
    pub paused: bool,
    /// It is ticked once in this many frames, and loses no time. Agents are staggered, so that
    /// each frame ticks an equal share. 0 counts as 1.
    pub tick_every: u16,
    pub(crate) recipe: Arc<Recipe>,
    /// Its index in the crowd: `UNSEATED` until the plugin has seen this component, and while the
    /// entity has never run a tree. It is no `Option<AgentId>`, since each tick reads all of these.
    index: u32,
}

const UNSEATED: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(crate) struct Recipe {
    pub trees: Vec<Tree>,
    pub keys: Vec<(String, Value)>,
    pub runs_once: bool,
}

/// Names a tree. Calls that take one accept a `&str`, a [`TreeId`] or a handle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Tree {
    /// The tree with this name.
    Name(String),
    /// The tree with this id.
    Id(TreeId),
    /// The first tree in this file.
    #[cfg(feature = "sources")]
    File(bevy_asset::Handle<crate::TreeFile>),
}

impl Agent {
    /// An agent that runs one tree.
    pub fn new(tree: impl Into<Tree>) -> Self {
        Self::default().and(tree)
    }

    /// Adds a tree, which shares the blackboard and is ticked after the others.
    #[must_use]
    pub fn and(self, tree: impl Into<Tree>) -> Self {
        self.edit(|recipe| recipe.trees.push(tree.into()))
    }

    /// Gives an agent key a value before the first tick.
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
        edit(Arc::make_mut(&mut self.recipe));
        Self { index: UNSEATED, ..self }
    }

    pub(crate) fn seated(recipe: Arc<Recipe>, id: Option<AgentId>) -> Self {
        let mut agent = Self { recipe, paused: false, tick_every: 1, index: UNSEATED };
        agent.seat(id);
        agent
    }

    /// Whether they are alike in everything, the seat too.
    pub(crate) fn is(&self, other: &Self) -> bool {
        let plain = |it: &Self| (it.paused, it.tick_every, it.index);
        plain(self) == plain(other) && Arc::ptr_eq(&self.recipe, &other.recipe)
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
        Self::seated(Arc::default(), None)
    }
}

/// A new agent that starts as this one did. It is cheap, so clone one to spawn many.
impl Clone for Agent {
    fn clone(&self) -> Self {
        Self { recipe: self.recipe.clone(), index: UNSEATED, ..*self }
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

impl From<&str> for Tree {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

impl From<String> for Tree {
    fn from(name: String) -> Self {
        Self::Name(name)
    }
}

impl From<TreeId> for Tree {
    fn from(id: TreeId) -> Self {
        Self::Id(id)
    }
}

#[cfg(feature = "sources")]
impl From<bevy_asset::Handle<crate::TreeFile>> for Tree {
    fn from(file: bevy_asset::Handle<crate::TreeFile>) -> Self {
        Self::File(file)
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => name.fmt(f),
            Self::Id(id) => id.fmt(f),
            #[cfg(feature = "sources")]
            Self::File(file) => match file.path() {
                Some(path) => path.fmt(f),
                None => file.id().fmt(f),
            },
        }
    }
}
