//! Saves and rollback.

use alloc::vec::Vec;

use super::whole::Crowd;
use crate::error::Error;
use crate::model::Entity;
use crate::nodes::Host;
use crate::population::AgentId;
use crate::saves::Snapshot;

impl<H: Host> Crowd<H> {
    /// Every agent, in mid-action, with the groups, the globals and the clock. Call it between frames.
    ///
    /// # Errors
    ///
    /// A frame is under way.
    pub fn save(&self) -> Result<Vec<u8>, Error> {
        self.population.save()
    }

    /// One agent, in mid-action, without what it shares with others. Call it between frames.
    ///
    /// # Errors
    ///
    /// A frame is under way, or the agent is gone.
    pub fn save_agent(&self, agent: AgentId) -> Result<Vec<u8>, Error> {
        self.population.save_agent(agent)
    }

    /// Replaces all the crowd's agents, groups and globals with those of a [`save`](Self::save), under
    /// their old ids. `remap` gives the entity that stands for each one in the save.
    ///
    /// No node is called, so despawn the agents first if their exits matter. The registry stays as it
    /// is: an agent that was saved on other trees moves to it at its next tick, as after a reload.
    /// [`take_errors`](Self::take_errors) then lists all that this loses.
    ///
    /// # Errors
    ///
    /// A frame is under way, or the bytes are not a whole save of a crowd that this release reads.
    pub fn load(
        &mut self,
        save: &[u8],
        mut remap: impl FnMut(Entity) -> Entity,
    ) -> Result<(), Error> {
        self.population.load(save, &mut remap)
    }

    /// Adds the agent of a [`save_agent`](Self::save_agent) to the default group, as the youngest.
    /// Otherwise as [`load`](Self::load).
    ///
    /// # Errors
    ///
    /// A frame is under way, or the bytes are not a whole save of one agent that this release reads.
    pub fn load_agent(
        &mut self,
        save: &[u8],
        mut remap: impl FnMut(Entity) -> Entity,
    ) -> Result<AgentId, Error> {
        self.population.load_agent(save, &mut remap)
    }

    /// Copies every agent, the groups, the globals and the clock over what a snapshot held.
    ///
    /// # Errors
    ///
    /// A frame is under way.
    pub fn snapshot(&self, into: &mut Snapshot<H>) -> Result<(), Error> {
        self.population.snapshot(&mut into.0)
    }

    /// Goes back, or forward, to one of this crowd's snapshots. No node is called.
    ///
    /// Agents and groups made since are gone, and despawned ones are back under their old ids. The
    /// registry stays as it is, so agents follow any reload since at their next tick.
    ///
    /// # Errors
    ///
    /// A frame is under way, or the snapshot is empty or of another crowd.
    pub fn restore(&mut self, from: &Snapshot<H>) -> Result<(), Error> {
        self.population.restore(&from.0)
    }

    /// A hash of all that a snapshot holds. Peers whose hashes differ have fallen out of step.
    ///
    /// It is the same on every platform and any number of threads, and after a save and a load, but
    /// may change between releases. Take it between frames.
    pub fn state_hash(&self) -> u64 {
        self.population.state_hash()
    }
}
