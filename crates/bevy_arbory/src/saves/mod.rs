//! Saves and rollback.

mod error;
mod format;
mod hash;
mod roster;

pub use error::LoadError;

use std::fmt;

use arbory::{Error, Snapshot};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;

use self::roster::{Entry, Roster, for_crowd};
use crate::agents::Agents;
use crate::groups::InGroup;
use crate::host::BevyHost;
use crate::leaves::Leaves;
use crate::stages::Settle;

pub trait Sealed {}

impl Sealed for World {}

/// Saves agents in mid-action, and puts them back.
///
/// The game puts back its own entities first. These then give each its [`Agent`](crate::Agent), with
/// or without one there, and call no leaf. Tasks and systems' runs are dropped, and start again in
/// their actions' next tick. An error changes nothing.
///
/// # Panics
/// Each of these does if the app lacks [`ArboryPlugin`](crate::ArboryPlugin).
pub trait ArboryWorld: Sealed {
    /// Every agent and group, and the globals, as portable bytes.
    ///
    /// New agents, swaps and changes that wait for the next tick are seen to first. An agent that
    /// waits for its first tree to load is left out.
    ///
    /// # Errors
    /// The crowd refuses, as [`Crowd::save`](arbory::Crowd::save) does.
    fn save_agents(&mut self) -> Result<Vec<u8>, Error>;

    /// Replaces every agent and group, and the globals, with those of a save. `mapper` gives the entity
    /// that now stands for each one in it: `&mut ()` if they are the same.
    ///
    /// An agent or a group without an entity is left out. An entity that ran trees and is not in the
    /// save loses its `Agent`, while one that had yet to start them does so as usual.
    ///
    /// # Errors
    /// See [`LoadError`].
    fn load_agents(&mut self, save: &[u8], mapper: &mut impl EntityMapper)
    -> Result<(), LoadError>;

    /// As [`save_agents`](Self::save_agents), for one agent, without what it shares with others.
    ///
    /// # Errors
    /// The entity is no agent, or still waits for its first tree.
    fn save_agent(&mut self, entity: Entity) -> Result<Vec<u8>, Error>;

    /// Makes an entity the agent of a [`save_agent`](Self::save_agent), in place of any that it is. It
    /// stays in its group, and stands for the saved agent's entity whatever `mapper` says.
    ///
    /// # Errors
    /// See [`LoadError`].
    fn load_agent(
        &mut self,
        entity: Entity,
        save: &[u8],
        mapper: &mut impl EntityMapper,
    ) -> Result<(), LoadError>;

    /// Copies every agent and group, the globals, and all that waits for the next tick, over what a
    /// snapshot held.
    ///
    /// # Errors
    /// The crowd refuses, as [`Crowd::snapshot`](arbory::Crowd::snapshot) does.
    fn snapshot_agents(&self, into: &mut AgentsSnapshot) -> Result<(), Error>;

    /// Goes back, or forward, to one of this world's snapshots.
    ///
    /// An entity that has become an agent or a group since is one no longer, so despawning it afterwards
    /// calls no exit. One that has despawned since must be spawned again, and `respawned` must map the
    /// old entity to the new. That costs a save and a load.
    ///
    /// # Errors
    /// See [`LoadError`].
    fn restore_agents(
        &mut self,
        from: &AgentsSnapshot,
        respawned: &EntityHashMap<Entity>,
    ) -> Result<(), LoadError>;
}

/// A copy of every agent, for their world to go back to. Make some with `default`, and use them again
/// and again. See [`ArboryWorld::snapshot_agents`].
#[derive(Default)]
pub struct AgentsSnapshot {
    crowd: Snapshot<BevyHost>,
    roster: Roster,
}

impl ArboryWorld for World {
    fn save_agents(&mut self) -> Result<Vec<u8>, Error> {
        settle(self);
        // In the world that loads it, another entity may have the id of one that has despawned.
        self.resource_scope(|world, mut it: Mut<Agents>| it.clear_despawned(world.entities()));
        Ok(format::write(&Roster::of(self), &self.resource::<Agents>().crowd.save()?))
    }

    fn load_agents(
        &mut self,
        save: &[u8],
        mapper: &mut impl EntityMapper,
    ) -> Result<(), LoadError> {
        let (mut roster, save) = open(self, save)?;
        let mut map = |entity| mapper.get_mapped(entity);
        roster.remap(&mut map);
        roster.check_unshared(self)?;
        let present = Roster::of(self);
        self.resource_mut::<Agents>().crowd.load(save, for_crowd(map))?;
        roster.drop_missing(self);
        roster.keep_newcomers(present, &mut self.resource_mut());
        roster.put_back(self);
        Ok(())
    }

    fn save_agent(&mut self, entity: Entity) -> Result<Vec<u8>, Error> {
        settle(self);
        let id = self.resource::<Agents>().id_of(entity)?;
        self.resource_scope(|world, mut it: Mut<Agents>| {
            it.clear_despawned_of(id, world.entities())
        });
        let agents = self.resource::<Agents>();
        let save = agents.crowd.save_agent(id)?;
        let agents = Entry::of(self, agents, entity).into_iter().collect();
        Ok(format::write(&Roster { agents, ..Roster::default() }, &save))
    }

    fn load_agent(
        &mut self,
        entity: Entity,
        save: &[u8],
        mapper: &mut impl EntityMapper,
    ) -> Result<(), LoadError> {
        let (mut roster, save) = open(self, save)?;
        let saved = roster.agents.pop().ok_or(Error::from(arbory::SaveError::OfCrowd))?;
        let target = self.get_entity(entity).map_err(|_| LoadError::MissingEntity(entity))?;
        let group = target.get::<InGroup>().map(|it| it.0);
        let map = |it| if it == saved.entity { entity } else { mapper.get_mapped(it) };

        let mut agents = self.resource_mut::<Agents>();
        let id = agents.crowd.load_agent(save, for_crowd(map))?;
        if let Some(replaced) = agents.members.remove(&entity).and_then(|member| member.id) {
            agents.discard(replaced);
        }
        agents.waiting.retain(|it| *it != entity);
        agents.orders.retain(|(it, _)| *it != entity);
        agents.backlog.forget(|it| it == entity);
        saved.seat(&mut agents, entity, id);
        agents.join(entity, group);
        agents.may_be_behind = true;
        self.resource::<Leaves>().forget_runs(self, Some(entity));
        Entry { entity, id: Some(id), group, ..saved }.put_components(self);
        Ok(())
    }

    fn snapshot_agents(&self, into: &mut AgentsSnapshot) -> Result<(), Error> {
        self.resource::<Agents>().crowd.snapshot(&mut into.crowd)?;
        into.roster.take(self);
        Ok(())
    }

    fn restore_agents(
        &mut self,
        from: &AgentsSnapshot,
        respawned: &EntityHashMap<Entity>,
    ) -> Result<(), LoadError> {
        let mut map = |entity| respawned.get(&entity).copied().unwrap_or(entity);
        let mut remapped =
            respawned.iter().any(|(old, new)| old != new).then(|| from.roster.clone());
        if let Some(roster) = &mut remapped {
            roster.remap(&mut map);
            roster.check_unshared(self)?;
        }
        let roster = remapped.as_ref().unwrap_or(&from.roster);
        if let Some(missing) = roster.entities().find(|&it| self.get_entity(it).is_err()) {
            return Err(LoadError::MissingEntity(missing));
        }
        let crowd = &mut self.resource_mut::<Agents>().into_inner().crowd;
        crowd.restore(&from.crowd)?;
        if remapped.is_some() {
            // Only a load finds every entity in a crowd.
            crowd.load(&crowd.save()?, for_crowd(map))?;
        }
        roster.put_back(self);
        Ok(())
    }
}

fn settle(world: &mut World) {
    // Before start-up there is no such schedule, and no tree to start.
    _ = world.try_run_schedule(Settle);
}

fn open<'s>(world: &World, save: &'s [u8]) -> Result<(Roster, &'s [u8]), LoadError> {
    if world.resource::<Agents>().is_loading() || !world.resource::<Leaves>().sealed {
        return Err(LoadError::TooEarly);
    }
    format::read(save)
}

impl fmt::Debug for AgentsSnapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.crowd.fmt(f)
    }
}
