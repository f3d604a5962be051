//! What the plugin knows of agents beyond the crowd's own state.

use std::collections::HashSet;
use std::num::NonZeroU16;

use std::time::Duration;

use arbory::{AgentId, Change, GroupId, Value};
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;

use super::error::LoadError;
use crate::agent::{Agent, Setup};
use crate::agents::{Agents, EarlyKeys, Mail, Member, Order, Turn};
use crate::backlog::{Audience, Backlog};
use crate::groups::{AgentGroup, InGroup};
use crate::host::Seat;
use crate::leaves::Leaves;

#[derive(Clone, Default)]
pub(super) struct Roster {
    pub frame: u64,
    /// Those in the crowd, by index, and then those that wait for their first tree.
    pub agents: Vec<Entry>,
    pub groups: Vec<(Entity, GroupId)>,
    /// Each with the moment at which it began to wait.
    pub waiting: Vec<(Entity, u64, Option<Box<Mail>>)>,
    pub changes: Vec<(Entity, Change)>,
    pub backlog: Backlog,
    pub early_keys: EarlyKeys,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub entity: Entity,
    pub id: Option<AgentId>,
    pub group: Option<Entity>,
    /// From a save of version 1, whose crowd does not have it: how many frames it is to sit out, and the time
    /// since its last tick.
    pub pace: Option<(u16, Duration)>,
    pub paused: bool,
    pub tick_every: u16,
    /// A save has none, so the entity keeps its own.
    pub setup: Option<Setup>,
    /// Whether its component is newer than the trees that it runs.
    pub is_new: bool,
}

impl Entry {
    pub fn of(world: &World, agents: &Agents, entity: Entity) -> Option<Self> {
        let (components, id) = (world.get_entity(entity).ok()?, agents.id_of(entity).ok());
        let agent = components.get::<Agent>()?;
        Some(Self {
            entity,
            id,
            group: components.get::<InGroup>().map(|it| it.0),
            pace: None,
            paused: agent.paused,
            tick_every: agent.tick_every,
            setup: Some(agent.setup.clone()),
            is_new: id.is_none() || agents.id_at(agent) != id,
        })
    }

    pub fn seat(&self, agents: &mut Agents, entity: Entity, id: AgentId) {
        agents.seat(entity, id);
        if let Some((frames, owed)) = self.pace {
            _ = agents.crowd.set_pace(
                id,
                NonZeroU16::new(self.tick_every).unwrap_or(NonZeroU16::MIN),
                frames,
                owed,
            );
        }
    }

    /// The hooks find that [`Agents`] already agrees, so nothing starts or stops.
    pub fn put_components(&self, world: &mut World) {
        let Ok(mut entity) = world.get_entity_mut(self.entity) else { return };
        let present = entity.get::<Agent>();
        let setup = self.setup.as_ref().or(present.map(|it| &it.setup));
        let mut agent =
            Agent::seated(setup.cloned().unwrap_or_default(), self.id.filter(|_| !self.is_new));
        (agent.paused, agent.tick_every) = (self.paused, self.tick_every);
        match entity.get_mut::<Agent>() {
            Some(present) if present.is(&agent) && !self.is_new => {}
            Some(mut present) => *present = agent,
            None => _ = entity.insert(agent),
        }
        // One of the game's observers may have despawned it.
        if !entity.is_despawned() && entity.get::<InGroup>().map(|it| it.0) != self.group {
            match self.group {
                Some(group) => entity.insert(InGroup(group)),
                None => entity.remove::<InGroup>(),
            };
        }
    }
}

impl Roster {
    pub fn of(world: &World) -> Self {
        let mut roster = Self::default();
        roster.take(world);
        roster
    }

    pub fn take(&mut self, world: &World) {
        let agents = world.resource::<Agents>();

        self.waiting.clear();
        let listed = agents.waiting.iter().filter_map(|it| Some((*it, agents.members.get(it)?)));
        self.waiting.extend(
            listed
                .filter(|(_, it)| it.waits)
                .map(|(entity, it)| (entity, it.since, it.mail.clone())),
        );
        self.frame = agents.frame;
        self.backlog.clone_from(&agents.backlog);
        self.early_keys.clone_from(&agents.early_keys);

        let seated = agents.crowd.ids().map(|id| agents.seats[id.index()].entity);
        let unseated = self.waiting.iter().map(|it| it.0).filter(|&it| agents.id_of(it).is_err());
        self.agents.clear();
        self.agents.extend(seated.chain(unseated).filter_map(|it| Entry::of(world, agents, it)));

        self.groups.clear();
        self.groups.extend(agents.groups.iter().map(|(&entity, &id)| (entity, id)));
        self.groups.sort_unstable_by_key(|&(_, id)| id);
        self.changes.clear();
        self.changes.extend(agents.orders.iter().filter_map(|(entity, order)| match order {
            Order::Change(change) => Some((*entity, *change)),
            Order::Become(..) | Order::Lend(_) => None,
        }));
    }

    /// Those of its agents and groups.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.agents.iter().map(|it| it.entity).chain(self.groups.iter().map(|it| it.0))
    }

    pub fn remap(&mut self, map: &mut impl FnMut(Entity) -> Entity) {
        let mut values: Vec<&mut Value> = Vec::new();
        for entry in &mut self.agents {
            (entry.entity, entry.group) = (map(entry.entity), entry.group.map(&mut *map));
            if let (Some(setup), true) = (&mut entry.setup, entry.is_new) {
                values.extend(setup.edit().keys.iter_mut().map(|(_, value)| value));
            }
        }
        for (entity, _, mail) in &mut self.waiting {
            *entity = map(*entity);
            if let Some(Mail { keys, events }) = mail.as_deref_mut() {
                values.extend(
                    keys.values_mut().chain(events.iter_mut().flat_map(|it| &mut it.value)),
                );
            }
        }
        for event in self.backlog.iter_mut() {
            if let Audience::Agent(entity) | Audience::Group(Some(entity)) = &mut event.audience {
                *entity = map(*entity);
            }
            values.extend(&mut event.value);
        }
        values.extend(self.early_keys.values_mut());
        self.groups.iter_mut().for_each(|(entity, _)| *entity = map(*entity));
        self.changes.iter_mut().for_each(|(entity, _)| *entity = map(*entity));
        let mut map = for_crowd(map);
        values.into_iter().for_each(|value| value.remap_entities(&mut map));
    }

    pub fn check_unshared(&self, world: &World) -> Result<(), LoadError> {
        let first_repeat = |entities: &mut dyn Iterator<Item = Entity>| {
            let mut seen = EntityHashSet::new();
            entities.filter(|&it| world.get_entity(it).is_ok()).find(|&it| !seen.insert(it))
        };
        first_repeat(&mut self.agents.iter().filter(|it| it.id.is_some()).map(|it| it.entity))
            .or_else(|| first_repeat(&mut self.groups.iter().map(|it| it.0)))
            .map_or(Ok(()), |entity| Err(LoadError::SharedEntity(entity)))
    }

    /// Takes the agents and groups that have no entity out of a crowd that has just been loaded.
    pub fn drop_missing(&mut self, world: &mut World) {
        let is_there = |entity| world.get_entity(entity).is_ok();
        let lost: Vec<_> = self.groups.extract_if(.., |it| !is_there(it.0)).collect();
        let crowd = &world.resource::<Agents>().crowd;
        self.agents
            .retain(|it| is_there(it.entity) && it.id.is_some_and(|id| crowd.agent(id).is_ok()));
        self.agents.iter_mut().for_each(|it| it.group = it.group.filter(|&it| is_there(it)));
        let kept: HashSet<_> = self.agents.iter().filter_map(|it| it.id).collect();
        let orphans: Vec<_> = crowd.ids().filter(|id| !kept.contains(id)).collect();

        let mut agents = world.resource_mut::<Agents>();
        orphans.into_iter().for_each(|id| agents.discard(id));
        for (_, group) in lost {
            let despawned = agents.crowd.despawn_group(group);
            agents.check(despawned);
        }
    }

    /// Adds what a save does not replace: the agents that had yet to start, and the other groups, anew.
    pub fn keep_newcomers(&mut self, present: Self, agents: &mut Agents) {
        let saved: EntityHashSet = self.agents.iter().map(|it| it.entity).collect();
        let is_newcomer = |entity| agents.id_of(entity).is_err() && !saved.contains(&entity);
        self.agents.extend(present.agents.into_iter().filter(|it| is_newcomer(it.entity)));
        self.waiting.extend(present.waiting.into_iter().filter(|it| is_newcomer(it.0)));
        self.changes.extend(present.changes.into_iter().filter(|it| is_newcomer(it.0)));
        self.backlog = present.backlog;
        self.backlog.forget(|entity| !is_newcomer(entity));
        self.backlog.leave_to_newcomers();

        let saved: EntityHashSet = self.groups.iter().map(|it| it.0).collect();
        for (entity, _) in present.groups.into_iter().filter(|it| !saved.contains(&it.0)) {
            let spawned = agents.crowd.spawn_group();
            self.groups.extend(agents.check(spawned).map(|group| (entity, group)));
        }
    }

    /// Makes the plugin and the entities agree with a crowd that has just been put back.
    pub fn put_back(&self, world: &mut World) {
        let (former_agents, former_groups) = self.put_books(&mut world.resource_mut());
        world.resource::<Leaves>().forget_runs(world, None);
        for entity in former_agents {
            _ = world.get_entity_mut(entity).map(|mut it| _ = it.remove::<Agent>());
        }
        for &(entity, _) in &self.groups {
            if let Ok(mut group) = world.get_entity_mut(entity)
                && !group.contains::<AgentGroup>()
            {
                group.insert(AgentGroup);
            }
        }
        self.agents.iter().for_each(|entry| entry.put_components(world));
        for entity in former_groups {
            _ = world.get_entity_mut(entity).map(|mut it| _ = it.remove::<AgentGroup>());
        }
    }

    /// Gives the entities that are agents no longer, and those that are groups no longer.
    fn put_books(&self, agents: &mut Agents) -> (Vec<Entity>, Vec<Entity>) {
        (agents.may_be_behind, agents.frame) = (true, self.frame);
        agents.members.values_mut().for_each(|member| *member = Member::default());
        agents.seats.clear();
        agents.seats.resize(agents.crowd.contexts_needed(), Seat::VACANT);
        agents.turns.resize(agents.crowd.contexts_needed(), Turn::default());
        for entry in &self.agents {
            entry.id.into_iter().for_each(|id| entry.seat(agents, entry.entity, id));
        }
        agents.waiting.clear();
        for (entity, since, mail) in &self.waiting {
            agents.enlist(*entity);
            let member = agents.members.entry(*entity).or_default();
            (member.since, member.mail) = (*since, mail.clone());
        }
        agents.backlog.clone_from(&self.backlog);
        agents.early_keys.clone_from(&self.early_keys);
        agents.orders.clear();
        self.changes.iter().for_each(|&(entity, it)| _ = agents.order(entity, Order::Change(it)));

        // No entity stands for the default group, so it can mark those that the roster lacks.
        agents.groups.values_mut().for_each(|group| *group = GroupId::DEFAULT);
        agents.groups.extend(self.groups.iter().copied());
        let former_agents = agents.members.extract_if(|_, it| it.id.is_none() && !it.waits);
        let former_groups = agents.groups.extract_if(|_, group| *group == GroupId::DEFAULT);
        (former_agents.map(|it| it.0).collect(), former_groups.map(|it| it.0).collect())
    }
}

/// A mapping of Bevy's entities as one of the crowd's.
pub(super) fn for_crowd<T: Into<arbory::Entity>>(
    mut map: impl FnMut(Entity) -> T,
) -> impl FnMut(arbory::Entity) -> arbory::Entity {
    move |entity| Option::from(entity).map_or(entity, |it| map(it).into())
}
