//! Agents, and the frames in which they are ticked.

mod agent;
mod alarms;
mod arena;
mod batch;
mod directory;
mod entities;
mod frames;
mod gathering;
mod groups;
mod ids;
mod layouts;
mod lifetimes;
mod losses;
mod mail;
mod monitor;
mod pacing;
mod page;
mod page_tick;
mod reports;
mod save;
mod seat_turn;
mod seats;
mod snapshot;
mod stage;
mod turn;
mod values;

use alloc::{sync::Arc, vec::Vec};
use core::ops::{Deref, DerefMut};
use core::{fmt, num::NonZeroUsize};

pub use agent::{AgentMut, AgentRef};
pub use batch::Batch;
pub use ids::{AgentId, GroupId};
pub use losses::losses_between;
pub use mail::Audience;
pub use monitor::{Monitor, TracedTurn};
pub use snapshot::Snapshot;

use self::{directory::Directory, groups::Groups, ids::Ids, page::Page, stage::Stage};
use crate::blob::Query;
use crate::error::Error;
use crate::model::{FromValue, Scope, Value};
use crate::nodes::Host;
use crate::registry::Registry;
use crate::state::{HOST, Lane, Name};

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
    /// Those that a restore has emptied.
    spare_pages: Vec<Page<H>>,
    groups: Groups,
    directory: Directory,
    /// Its address tells this crowd's snapshots from others'.
    identity: Arc<()>,
    /// Gathers the pages' global writes and events, and the host's own.
    outbox: Lane,
    in_frame: bool,
    /// Whether the frame that is under way has its agents ticked one at a time.
    by_hand: bool,
    budget: Option<NonZeroUsize>,
}

impl<H: Host> Crowd<H> {
    /// A crowd without agents, with the seed 0.
    pub fn new(registry: Registry<H>) -> Self {
        Self::with_seed(registry, 0)
    }

    /// A crowd without agents. Each agent's generator comes from this seed and the agent's place
    /// in the order in which agents are made.
    pub fn with_seed(registry: Registry<H>, seed: u64) -> Self {
        let (ids, pages, spare_pages, groups, directory, identity) = Default::default();
        let (stage, mut outbox) = (Stage::new(registry, seed), Lane::outbox());
        stage.fit(&mut outbox);
        Self {
            stage,
            ids,
            pages,
            spare_pages,
            groups,
            directory,
            identity,
            outbox,
            in_frame: false,
            by_hand: false,
            budget: None,
        }
    }

    /// Its trees and the game's nodes.
    pub fn registry(&self) -> &Registry<H> {
        &self.stage.registry
    }

    /// Its registry, to change. Agents move to changed trees at their next tick. What they will lose
    /// by that is [reported](Self::take_errors) at once.
    pub fn registry_mut(&mut self) -> impl DerefMut<Target = Registry<H>> {
        RegistryGuard(self)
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
        self.ids.iter().map(AgentId)
    }

    /// An agent, to read.
    ///
    /// # Errors
    /// The agent is gone.
    #[inline]
    pub fn agent(&self, id: AgentId) -> Result<AgentRef<'_, H>, Error> {
        let (page, seat) = self.locate(id)?;
        let (layout, bytes, heap) = self.pages[page].agent(seat);
        Ok(AgentRef { layout, bytes, heap, stage: &self.stage })
    }

    /// An agent, to write to.
    ///
    /// # Errors
    /// The agent is gone.
    #[inline(always)]
    pub fn agent_mut(&mut self, id: AgentId) -> Result<AgentMut<'_, H>, Error> {
        let (page, seat) = self.locate(id)?;
        let (layout, block, pace) = self.pages[page].agent_and_pace(seat);
        Ok(AgentMut { layout, block, pace, stage: &self.stage })
    }

    /// A global key's value, as the Rust type that stands for the key's.
    ///
    /// # Errors
    /// No registered tree declares the key with this scope, or `T` is not its type.
    pub fn global<'k, T: FromValue>(&self, key: impl Into<Name<'k>>) -> Result<T, Error> {
        let key = key.into();
        self.stage.typed(key, self.global_value(key)?)
    }

    /// A global key's value, whatever its type.
    ///
    /// # Errors
    /// No registered tree declares the key with this scope.
    pub fn global_value<'k>(&self, key: impl Into<Name<'k>>) -> Result<Value, Error> {
        let index = self.stage.shared_key(Scope::Global, key.into())?;
        Ok(self.stage.globals.keys.value(index).clone().narrowed())
    }

    /// Writes a global key: at once between frames, and otherwise at the frame's end, after every
    /// agent's write.
    ///
    /// # Errors
    /// No registered tree declares the key with this scope, or the value does not fit it.
    pub fn set_global<'k>(
        &mut self,
        key: impl Into<Name<'k>>,
        value: impl Into<Value>,
    ) -> Result<(), Error> {
        let (index, value) = self.stage.shared_write(Scope::Global, key.into(), value.into())?;
        self.post(|outbox, _| outbox.write_global(index, HOST, value));
        Ok(())
    }

    /// The value of an expression on an agent. The compiler makes a [`Query`] from text.
    #[doc(hidden)]
    pub fn evaluate(
        &mut self,
        id: AgentId,
        query: &Query,
        context: &mut H::Context<'_>,
    ) -> Result<Value, Error> {
        let (page, seat) = self.locate(id)?;
        let entity = self.pages[page].entity(seat);
        let (layout, block) = self.pages[page].agent_mut(seat);
        turn::Turn::new(layout, block, &self.stage.globals, &mut self.outbox, context).evaluate(
            &self.stage.registry,
            entity,
            query,
        )
    }

    /// An agent's page and seat.
    #[inline]
    fn locate(&self, id: AgentId) -> Result<(usize, u8), Error> {
        if self.ids.has(id.0) {
            Ok(ids::page_and_seat(id.0.index))
        } else {
            Err(Error::UnknownAgent)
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
struct RegistryGuard<'a, H: Host>(&'a mut Crowd<H>);

impl<H: Host> Deref for RegistryGuard<'_, H> {
    type Target = Registry<H>;

    fn deref(&self) -> &Registry<H> {
        &self.0.stage.registry
    }
}

impl<H: Host> DerefMut for RegistryGuard<'_, H> {
    fn deref_mut(&mut self) -> &mut Registry<H> {
        &mut self.0.stage.registry
    }
}

impl<H: Host> Drop for RegistryGuard<'_, H> {
    fn drop(&mut self) {
        if self.0.stage.sync() {
            self.0.report_losses();
        }
    }
}
