//! Bevy's entities as values. Only this crate may write these, and `bevy_arbory` needs them.

use bevy_ecs::entity::Entity as BevyEntity;

use super::Record;
use super::{Entity, FromValue, Type, Value};

impl From<BevyEntity> for Entity {
    fn from(entity: BevyEntity) -> Self {
        Self::new(entity.to_bits())
    }
}

impl From<Entity> for Option<BevyEntity> {
    fn from(entity: Entity) -> Self {
        BevyEntity::try_from_bits(entity.handle()?)
    }
}

impl From<BevyEntity> for Value {
    fn from(entity: BevyEntity) -> Self {
        Self::Entity(entity.into())
    }
}

impl From<Option<BevyEntity>> for Value {
    fn from(entity: Option<BevyEntity>) -> Self {
        Self::Entity(entity.map_or(Entity::NONE, Entity::from))
    }
}

impl FromValue for Option<BevyEntity> {
    const TYPE: Type = Type::Entity;

    fn from_value(value: Value) -> Option<Self> {
        Entity::from_value(value).map(Self::from)
    }
}

impl Record for BevyEntity {
    const SIZE: usize = Entity::SIZE;

    fn read(bytes: &[u8]) -> Self {
        Option::from(Entity::read(bytes)).unwrap_or(Self::PLACEHOLDER)
    }

    fn write(&self, bytes: &mut [u8]) {
        Entity::from(*self).write(bytes);
    }

    fn mark_entities(start: usize, mark: &mut dyn FnMut(usize)) {
        mark(start);
    }

    fn list_fields(name: &str, start: usize, fields: &mut super::Fields) {
        Entity::list_fields(name, start, fields);
    }
}
