//! Entities that have despawned read as `none`.
//!
//! Bevy tells of a despawn only through the entity's components, and an entity need have none. So the
//! crowd is searched before each tick, in one pass however many have despawned. An observer also
//! notes the despawns that Bevy does tell of, so that the game's reads are right before that pass.

use std::collections::HashMap;

use arbory::{AgentId, FromValue, ItemType, Type, Value};
use bevy_ecs::component::Components;
use bevy_ecs::entity::{Entities, EntityGeneration};
use bevy_ecs::prelude::*;

use crate::Agents;

/// A longer list is searched only once in a pass, since a whole crowd may share it.
const SHORT_LIST: usize = 8;

pub(crate) struct Despawns {
    /// By the entity's index: the generation that despawned there last.
    latest: Vec<Option<EntityGeneration>>,
    /// By address: the long lists that this pass has met, each with its replacement. Holding a list
    /// keeps its address from being used again.
    lists: HashMap<usize, (Value, Option<Value>)>,
    observer: Entity,
    /// The trees' fingerprint and the number of types of component when the observer was last seen to.
    observed: (u64, usize),
}

impl Despawns {
    pub fn new(world: &mut World) -> Self {
        let observer = world.spawn_empty().id();
        Self { latest: Vec::new(), lists: HashMap::new(), observer, observed: (0, 0) }
    }

    /// A key's value, with `none` for the entities that have despawned since the last pass.
    #[inline]
    pub fn hide<T: FromValue>(&self, value: T) -> T {
        if !holds_entities(T::TYPE) {
            return value;
        }
        let is_gone = |entity: Entity| {
            let latest = self.latest.get(entity.index_u32() as usize).copied().flatten();
            latest.is_some_and(|latest| entity.generation().cmp_approx(&latest).is_le())
        };
        let value = value.into();
        T::from_value(without(&value, is_gone).unwrap_or(value)).unwrap_or_default()
    }

    fn note(&mut self, entity: Entity) {
        let index = entity.index_u32() as usize;
        self.latest.resize(self.latest.len().max(index + 1), None);
        self.latest[index] = Some(entity.generation());
    }

    #[inline]
    fn replace(&mut self, value: &Value, entities: &Entities) -> Option<Value> {
        match value {
            Value::List(ItemType::Entity, items) if items.len() > SHORT_LIST => {
                let search = || (value.clone(), without_despawned(value, entities));
                self.lists.entry(items.as_ptr().addr()).or_insert_with(search).1.clone()
            }
            _ => without_despawned(value, entities),
        }
    }
}

fn holds_entities(ty: Type) -> bool {
    matches!(ty, Type::Entity | Type::List(ItemType::Entity))
}

/// The value with `none` for each entity that has despawned; `None` if that changes nothing. An entity
/// that `Commands` has yet to spawn has not despawned.
#[inline]
pub(crate) fn without_despawned(value: &Value, entities: &Entities) -> Option<Value> {
    without(value, |entity| !entities.contains(entity))
}

#[inline]
fn without(value: &Value, is_gone: impl Fn(Entity) -> bool) -> Option<Value> {
    let is_gone = |value: &Value| matches!(*value, Value::Entity(it) if Option::from(it).is_some_and(&is_gone));
    let none = || Value::Entity(arbory::Entity::NONE);
    match value {
        Value::List(ItemType::Entity, items) if items.iter().any(is_gone) => {
            let items = items.iter().map(|item| if is_gone(item) { none() } else { item.clone() });
            Some(Value::List(ItemType::Entity, items.collect()))
        }
        _ => is_gone(value).then(none),
    }
}

impl Agents {
    /// Clears the entities that have despawned from every key and waiting event.
    pub(crate) fn clear_despawned(&mut self, entities: &Entities) {
        self.crowd.replace_entities(|value| self.despawns.replace(value, entities));
        self.despawns.lists.clear();
    }

    /// Clears them from what one agent holds itself.
    pub(crate) fn clear_despawned_of(&mut self, id: AgentId, entities: &Entities) {
        self.crowd.replace_entities_of(id, |value| without_despawned(value, entities));
    }

    /// Keeps the observer on every type of component, once some tree has a key for entities.
    pub(crate) fn observe_despawns(&mut self, components: &Components, commands: &mut Commands) {
        let present = (self.crowd.trees_fingerprint(), components.len());
        if std::mem::replace(&mut self.despawns.observed, present) == present {
            return;
        }
        let mut keys = self.registry().trees().flat_map(|blob| &blob.tree().keys);
        if keys.any(|key| holds_entities(key.ty)) {
            let all = components.iter_registered().map(|(id, _)| id);
            let observer = Observer::new(note_despawn).with_components(all);
            commands.entity(self.despawns.observer).try_remove::<Observer>().try_insert(observer);
        }
    }
}

/// The note waits until the entity is gone, so that the game's own observers still find it in keys.
fn note_despawn(despawn: On<Despawn<()>>, mut commands: Commands) {
    let entity = despawn.entity;
    commands.queue(move |world: &mut World| {
        if let Some(mut agents) = world.get_resource_mut::<Agents>() {
            agents.bypass_change_detection().despawns.note(entity);
        }
    });
}
