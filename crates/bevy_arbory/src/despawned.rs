//! Which entities have despawned, and values without them.

use std::collections::HashMap;

use arbory::{FromValue, ItemType, Type, Value};
use bevy_ecs::entity::{Entities, EntityGeneration};
use bevy_ecs::prelude::*;

/// A longer list is searched only once in a pass, since a whole crowd may share it.
const SHORT_LIST: usize = 8;

pub(crate) struct Despawns {
    /// By the entity's index: the generation that despawned there last.
    latest: Vec<Option<EntityGeneration>>,
    /// By address: the long lists that this pass has met, each with its replacement. Holding a list
    /// keeps its address from being used again.
    pub lists: HashMap<usize, (Value, Option<Value>)>,
    pub observer: Entity,
    /// The trees' fingerprint and the number of types of component when the observer was last seen to.
    pub observed: (u64, usize),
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

    pub fn note(&mut self, entity: Entity) {
        let index = entity.index_u32() as usize;
        self.latest.resize(self.latest.len().max(index + 1), None);
        self.latest[index] = Some(entity.generation());
    }

    #[inline]
    pub fn replace(&mut self, value: &Value, entities: &Entities) -> Option<Value> {
        match value {
            Value::List(ItemType::Entity, items) if items.len() > SHORT_LIST => {
                let search = || (value.clone(), without_despawned(value, entities));
                self.lists.entry(items.as_ptr().addr()).or_insert_with(search).1.clone()
            }
            _ => without_despawned(value, entities),
        }
    }
}

pub(crate) fn holds_entities(ty: Type) -> bool {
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
