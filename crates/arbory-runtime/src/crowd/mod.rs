//! Agents, and the frames in which they are ticked.

mod agent;
mod arena;
mod batch;
mod frames;
mod ids;
mod layouts;
mod lifetimes;
mod page;
mod prefetch;
mod stage;
mod transfer;
mod turn;

use alloc::vec::Vec;
use core::fmt;
use core::ops::{Deref, DerefMut};

pub use agent::{AgentMut, AgentRef};
pub use batch::Batch;
pub use ids::AgentId;

use self::{ids::Ids, page::Page, stage::Stage};
use crate::blob::Query;
use crate::error::Error;
use crate::model::{FromValue, Scope, Value};
use crate::nodes::Host;
use crate::registry::Registry;
use crate::state::{Lane, Name};

const PAGE_SEATS: usize = crate::nodes::GROUP_SIZE;

/// Agents that share a registry, global keys and events, and frames.
///
/// Tick them all with [`tick`](Self::tick), or one at a time with
/// [`tick_agent`](Self::tick_agent). Dropping a crowd calls no action's `exit`; despawn its agents
/// first if that matters.
pub struct Crowd<H: Host> {
    stage: Stage<H>,
    ids: Ids,
    pages: Vec<Page<H>>,
    /// Gathers the pages' global writes and events, and the host's own.
    outbox: Lane,
    in_frame: bool,
}

impl<H: Host> Crowd<H> {
    /// A crowd without agents, with the seed 0.
    pub fn new(registry: Registry<H>) -> Self {
        Self::with_seed(registry, 0)
    }

    /// A crowd without agents. Each agent's generator comes from this seed and the agent's place
    /// in the order in which agents are made.
    pub fn with_seed(registry: Registry<H>, seed: u64) -> Self {
        let (ids, pages, outbox) = Default::default();
        Self { stage: Stage::new(registry, seed), ids, pages, outbox, in_frame: false }
    }

    /// Its trees and the game's nodes.
    pub fn registry(&self) -> &Registry<H> {
        &self.stage.registry
    }

    /// Its registry, to change. Agents move to changed trees at their next tick.
    pub fn registry_mut(&mut self) -> impl DerefMut<Target = Registry<H>> {
        RegistryGuard(&mut self.stage)
    }

    /// How many agents it has.
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Whether it has no agents.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Its agents, in the order of their indices.
    pub fn ids(&self) -> impl Iterator<Item = AgentId> {
        self.ids.iter()
    }

    /// An agent, to read.
    #[inline]
    pub fn agent(&self, id: AgentId) -> Result<AgentRef<'_, H>, Error> {
        let (page, seat) = self.ids.locate(id)?;
        let (layout, bytes, heap) = self.pages[page].agent(seat);
        Ok(AgentRef { layout, bytes, heap, globals: &self.stage.globals })
    }

    /// An agent, to write to.
    #[inline]
    pub fn agent_mut(&mut self, id: AgentId) -> Result<AgentMut<'_, H>, Error> {
        let (page, seat) = self.ids.locate(id)?;
        let (layout, block) = self.pages[page].agent_mut(seat);
        Ok(AgentMut { layout, block, globals: &self.stage.globals })
    }

    /// A global key's value, as the Rust type that stands for the key's.
    pub fn global<'k, T: FromValue>(&self, key: impl Into<Name<'k>>) -> Result<T, Error> {
        let key = key.into();
        Error::typed(key, self.global_value(key)?)
    }

    /// A global key's value, whatever its type.
    pub fn global_value<'k>(&self, key: impl Into<Name<'k>>) -> Result<Value, Error> {
        Ok(self.stage.globals.value(self.global_index(key.into())?).clone())
    }

    /// Writes a global key: at once between frames, and otherwise at the frame's end, after every
    /// agent's write.
    pub fn set_global<'k>(
        &mut self,
        key: impl Into<Name<'k>>,
        value: impl Into<Value>,
    ) -> Result<(), Error> {
        let key = key.into();
        let index = self.global_index(key)?;
        let value = Error::coerced(key, value.into(), self.stage.globals.value(index).ty())?;
        self.post(|outbox| outbox.write_global(index, u64::MAX, value));
        Ok(())
    }

    /// Raises an event on every agent: at once between frames, and otherwise at the frame's end.
    pub fn broadcast<'e>(&mut self, event: impl Into<Name<'e>>) {
        if let Some(index) = self.stage.globals.find_event(event.into()) {
            self.post(|outbox| outbox.raise_global(index));
        }
    }

    /// The value of an expression on an agent. The compiler makes a [`Query`] from text.
    pub fn evaluate(
        &mut self,
        id: AgentId,
        query: &Query,
        context: &mut H::Context<'_>,
    ) -> Result<Value, Error> {
        let (page, seat) = self.ids.locate(id)?;
        let Stage { registry, globals, .. } = &mut self.stage;
        let (layout, block) = self.pages[page].agent_mut(seat);
        let (linked, operand, ty) = crate::link::link_query(registry, globals, layout, query)?;
        let mut turn = turn::Turn::new(&linked, block, globals, &mut self.outbox, context);
        let word = turn.0.read(&operand);
        Ok(turn.0.value_of(word, ty))
    }

    /// What went wrong where no call could say so: a change that a node asked for and that was
    /// refused, or a reload after which an agent's trees cannot run together, so that it stays on
    /// the old ones. Each error is listed once, and at most 100 are kept.
    pub fn take_errors(&mut self) -> Vec<Error> {
        core::mem::take(&mut self.stage.errors)
    }

    fn global_index(&self, key: Name) -> Result<usize, Error> {
        let index = self.stage.globals.find_key(key);
        index.ok_or_else(|| Error::unknown_key(key, Scope::Global))
    }

    /// Adds to the outbox, which is delivered at once unless a frame is under way.
    fn post(&mut self, write: impl FnOnce(&mut Lane)) {
        self.stage.fit(&mut self.outbox);
        write(&mut self.outbox);
        if !self.in_frame {
            self.outbox.deliver(&mut self.stage.globals);
        }
    }
}

impl<H: Host> fmt::Debug for Crowd<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut crowd = f.debug_struct("Crowd");
        crowd
            .field("agents", &self.len())
            .field("registry", self.registry())
            .finish_non_exhaustive()
    }
}

/// Tells the stage when the registry may have changed.
struct RegistryGuard<'a, H: Host>(&'a mut Stage<H>);

impl<H: Host> Deref for RegistryGuard<'_, H> {
    type Target = Registry<H>;

    fn deref(&self) -> &Registry<H> {
        &self.0.registry
    }
}

impl<H: Host> DerefMut for RegistryGuard<'_, H> {
    fn deref_mut(&mut self) -> &mut Registry<H> {
        &mut self.0.registry
    }
}

impl<H: Host> Drop for RegistryGuard<'_, H> {
    fn drop(&mut self) {
        self.0.sync();
    }
}
