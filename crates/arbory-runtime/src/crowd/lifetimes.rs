//! Making and removing agents, and changing the trees that they run.

use alloc::vec::Vec;

use super::whole::Crowd;
use crate::error::Error;
use crate::model::{Change, Entity};
use crate::nodes::{Host, lend};
use crate::population::AgentId;
use crate::registry::TreeRef;
use crate::walk::Observer;

impl<H: Host> Crowd<H> {
    /// Makes an agent that runs one tree, given by id or name.
    ///
    /// # Errors
    /// The tree is not registered.
    pub fn spawn<'t>(&mut self, tree: impl Into<TreeRef<'t>>) -> Result<AgentId, Error> {
        self.population.spawn(&[self.registry().id(tree)?])
    }

    /// Makes an agent that runs any number of trees on one blackboard, ticked in this order.
    ///
    /// # Errors
    /// A tree is not registered or is named twice, or two disagree on a key.
    pub fn spawn_with<'t>(
        &mut self,
        trees: impl IntoIterator<Item: Into<TreeRef<'t>>>,
    ) -> Result<AgentId, Error> {
        let trees = trees.into_iter().map(|tree| self.registry().id(tree));
        self.population.spawn(&trees.collect::<Result<Vec<_>, _>>()?)
    }

    /// Aborts an agent's trees, in the order in which they were started, and removes it.
    ///
    /// # Errors
    /// The agent is gone.
    pub fn despawn(&mut self, id: AgentId, context: &mut H::Context<'_>) -> Result<(), Error> {
        lend::<H, _>(context, &[], |game| self.population.despawn(id, game))
    }

    /// Starts, stops, resets or swaps one of an agent's trees. The context is for the actions that
    /// this aborts. A node asks for the same with [`Call::request`](crate::Call::request).
    ///
    /// # Errors
    /// The agent is gone, the tree to start is unknown or already runs, the tree to stop or reset
    /// does not run, or the trees would disagree on a key.
    pub fn change(
        &mut self,
        id: AgentId,
        change: Change,
        context: &mut H::Context<'_>,
    ) -> Result<(), Error> {
        lend::<H, _>(context, &[], |game| self.population.change(id, change, game, None))
    }

    /// As [`change`](Self::change), telling an observer of the nodes that it aborts and the
    /// cleanups that it runs.
    ///
    /// # Errors
    /// As [`change`](Self::change).
    pub fn change_observed(
        &mut self,
        id: AgentId,
        change: Change,
        context: &mut H::Context<'_>,
        observer: &mut dyn Observer,
    ) -> Result<(), Error> {
        lend::<H, _>(context, &[], |game| self.population.change(id, change, game, Some(observer)))
    }

    /// Moves an agent to the trees that have replaced its own, as its next tick would. Keys that a
    /// reload adds can then be written before that tick.
    #[doc(hidden)]
    pub fn catch_up(&mut self, id: AgentId, context: &mut H::Context<'_>) -> Result<(), Error> {
        lend::<H, _>(context, &[], |game| self.population.catch_up(id, game))
    }

    /// Says which of the host's entities an agent is. Its expressions read that as `self`, and
    /// events that are sent to that entity reach it. An agent starts with none.
    ///
    /// # Errors
    /// The agent is gone.
    pub fn set_entity(&mut self, agent: AgentId, entity: Entity) -> Result<(), Error> {
        self.population.locate(agent).map(|_| self.population.set_entity(agent.0.index, entity))
    }

    /// The entity that an agent was given.
    ///
    /// # Errors
    /// The agent is gone.
    pub fn entity_of(&self, agent: AgentId) -> Result<Entity, Error> {
        self.agent(agent).map(|it| it.row.columns.entity(it.row.row))
    }
}
