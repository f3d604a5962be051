//! Entities that have despawned read as `none`.
//!
//! Bevy tells of a despawn only through the entity's components, and an entity need have none. So the
//! crowd is searched before each tick, in one pass however many have despawned. An observer also
//! notes the despawns that Bevy does tell of, so that the game's reads are right before that pass.

use arbory::AgentId;
use bevy_ecs::component::Components;
use bevy_ecs::entity::Entities;
use bevy_ecs::prelude::*;

use crate::agents::Agents;
use crate::despawned::{holds_entities, without_despawned};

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
