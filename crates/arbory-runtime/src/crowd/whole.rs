//! A crowd, and its registry.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use core::ops::{Deref, DerefMut};

use crate::error::Error;
use crate::nodes::{Binding, Host};
use crate::population::{AgentId, AgentMut, AgentRef, Population, Stage, Table};
use crate::registry::Registry;
use crate::schedule::Tracer;

/// Agents that share a registry, global keys and events, and frames.
///
/// Tick them all with [`tick`](Self::tick), or one at a time with
/// [`tick_agent`](Self::tick_agent). Dropping a crowd calls no action's `exit`; despawn its agents
/// first if that matters.
pub struct Crowd<H: Host> {
    pub(super) population: Population,
    registry: Registry<H>,
    pub(super) bindings: Vec<Box<dyn Binding<H>>>,
    /// It is taken out while it has the crowd.
    pub(super) monitor: Option<Box<dyn Monitor<H>>>,
    pub(super) has_monitor: bool,
}

/// A debugger's end in a crowd.
pub trait Monitor<H: Host>: Tracer {
    /// Is called while no agent is being ticked, at least once before each frame. Gives whether the crowd is paused.
    fn poll(&mut self, crowd: &mut Crowd<H>) -> bool;

    /// Is called after each frame that was not paused, once its writes and events have landed.
    fn frame_ended(&mut self, crowd: &mut Crowd<H>);
}

impl<H: Host> Crowd<H> {
    /// A crowd without agents, with the seed 0.
    pub fn new(registry: Registry<H>) -> Self {
        Self::with_seed(registry, 0)
    }

    /// A crowd without agents. Each agent's generator comes from this seed and the agent's place
    /// in the order in which agents are made.
    pub fn with_seed(registry: Registry<H>, seed: u64) -> Self {
        Self {
            population: Population::new(Stage::new(&registry, seed)),
            registry,
            bindings: Vec::new(),
            monitor: None,
            has_monitor: false,
        }
    }

    /// Its trees and the game's nodes.
    pub fn registry(&self) -> &Registry<H> {
        &self.registry
    }

    /// Its registry, to change. Agents move to changed trees at their next tick. What they will lose
    /// by that is [reported](Self::take_errors) at once.
    pub fn registry_mut(&mut self) -> impl DerefMut<Target = Registry<H>> {
        RegistryGuard(self)
    }

    /// How many agents it has.
    pub fn len(&self) -> usize {
        self.population.ids.len()
    }

    /// Whether it has no agents.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Its agents, in the order of their indices.
    pub fn ids(&self) -> impl Iterator<Item = AgentId> {
        self.population.ids.iter().map(AgentId)
    }

    /// An agent, to read.
    ///
    /// # Errors
    ///
    /// The agent is gone.
    #[inline]
    pub fn agent(&self, id: AgentId) -> Result<AgentRef<'_, H>, Error> {
        self.population.locate(id)?;
        Ok(AgentRef::new(self.population.agent_at(id.0.index), &self.population.stage))
    }

    /// An agent, to write to.
    ///
    /// # Errors
    ///
    /// The agent is gone.
    #[inline]
    pub fn agent_mut(&mut self, id: AgentId) -> Result<AgentMut<'_, H>, Error> {
        let (window, index) = self.population.locate(id)?;
        let window = &mut self.population.windows[window];
        let (table, row) = window.locate(index);
        let (Table { layout, rows }, pace) =
            (&mut window.tables[table], window.paces.get_mut(usize::from(index)));
        Ok(AgentMut {
            layout,
            columns: &mut rows.columns,
            row,
            pace,
            stage: &self.population.stage,
            host: PhantomData,
        })
    }
}

impl<H: Host> fmt::Debug for Crowd<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Crowd")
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
        let Crowd { population, registry, bindings, .. } = self.0;
        if population.stage.follow(registry) {
            population.prepare_moves();
            population.follow_variants(None);
            population.report_losses(None);
            bindings.iter().for_each(|it| population.stage.check_binding(it.name(), it.ty()));
        }
    }
}
