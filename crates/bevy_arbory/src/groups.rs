//! Groups as entities.

use arbory::{Error, FromValue, GroupId, Name, Value};
use bevy_ecs::{lifecycle::HookContext, prelude::*, world::DeferredWorld};

use crate::Agents;
use bevy_reflect::{Reflect, std_traits::ReflectDefault};

/// Puts an agent in the group that an entity stands for, which may be the agent itself. A group's
/// agents share their `group` keys and events. Agents without this make up the default group.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, PartialEq, no_auto_register)]
#[type_path = "bevy_arbory"]
#[relationship(relationship_target = GroupMembers, allow_self_referential)]
pub struct InGroup(#[entities] pub Entity);

/// The entities that are [`InGroup`] of this one, while there are any.
#[derive(Component, Reflect, Debug)]
#[reflect(Component, Debug, no_auto_register)]
#[type_path = "bevy_arbory"]
#[relationship_target(relationship = InGroup)]
pub struct GroupMembers(Vec<Entity>);

/// Makes its entity a group, with keys of its own. The first [`InGroup`] that points to an entity
/// adds it, and it outlives the last.
///
/// Removing it, or despawning the entity, sends the members to the default group.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, Clone, Debug, no_auto_register)]
#[type_path = "bevy_arbory"]
#[component(on_add = found, on_remove = disband)]
pub struct AgentGroup;

fn found(mut world: DeferredWorld, hook: HookContext) {
    if let Some(mut agents) = world.get_resource_mut::<Agents>()
        && !agents.groups.contains_key(&hook.entity)
    {
        let spawned = agents.crowd.spawn_group();
        if let Some(group) = agents.check(spawned) {
            agents.groups.insert(hook.entity, group);
        }
    }
}

fn disband(mut world: DeferredWorld, hook: HookContext) {
    if let Some(mut agents) = world.get_resource_mut::<Agents>()
        && let Some(group) = agents.groups.remove(&hook.entity)
    {
        let despawned = agents.crowd.despawn_group(group);
        agents.check(despawned);
    }
    world.commands().entity(hook.entity).try_remove::<GroupMembers>();
}

pub(crate) fn observe(world: &mut World) {
    world.add_observer(|it: On<Insert<InGroup>>, mut commands: Commands| {
        commands.queue(regroup(it.entity));
    });
    world.add_observer(|it: On<Remove<InGroup>>, mut commands: Commands| {
        commands.queue(regroup(it.entity));
    });
}

/// Makes the crowd agree with an entity's [`InGroup`], once Bevy has settled that.
fn regroup(entity: Entity) -> impl FnOnce(&mut World) {
    move |world| {
        let group = world.get::<InGroup>(entity).map(|it| it.0);
        if let Some(mut group) = group.and_then(|it| world.get_entity_mut(it).ok()) {
            group.insert_if_new(AgentGroup);
        }
        world.resource_mut::<Agents>().join(entity, group);
    }
}

/// In each of these, `group` is an entity with an [`AgentGroup`], or `None` for the default group.
impl Agents {
    /// A group's key.
    ///
    /// # Errors
    /// The entity is no group, no loaded tree declares the key with group scope, or `T` is not its
    /// type.
    pub fn group_key<'k, T: FromValue>(
        &self,
        group: impl Into<Option<Entity>>,
        key: impl Into<Name<'k>>,
    ) -> Result<T, Error> {
        Ok(self.despawns.hide(self.crowd.group_key(self.group_id(group.into())?, key)?))
    }

    /// Writes a group's key. While the trees are loading, the value waits for them.
    ///
    /// # Errors
    /// The entity is no group, no loaded tree declares the key with group scope, or the value does
    /// not fit it.
    pub fn set_group_key<'k>(
        &mut self,
        group: impl Into<Option<Entity>>,
        key: impl Into<Name<'k>>,
        value: impl Into<Value>,
    ) -> Result<(), Error> {
        self.set_shared(Some(self.group_id(group.into())?), key.into(), value.into())
    }

    pub(crate) fn group_id(&self, group: Option<Entity>) -> Result<GroupId, Error> {
        let Some(group) = group else { return Ok(GroupId::DEFAULT) };
        self.groups.get(&group).copied().ok_or(Error::UnknownGroup)
    }

    /// Does nothing to an entity that waits for its first trees: it joins when it is admitted.
    pub(crate) fn join(&mut self, entity: Entity, group: Option<Entity>) {
        if let Ok(agent) = self.id_of(entity) {
            let joined = self.crowd.join(agent, self.group_id(group).unwrap_or(GroupId::DEFAULT));
            self.check(joined);
        }
    }
}
