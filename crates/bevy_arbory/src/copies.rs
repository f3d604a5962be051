//! The copies of a component that leaves read on other entities.

use bevy_ecs::prelude::*;

/// By the entity's index.
#[derive(Resource)]
pub struct Copies<T: Component>(pub(crate) Vec<Option<(Entity, T)>>);

pub(crate) fn copy_component<T: Component + Clone>(
    mut copies: ResMut<Copies<T>>,
    all: Query<(Entity, &T)>,
) {
    let copies = &mut copies.0;
    copies.fill(None);
    all.iter().for_each(|(entity, component)| {
        let index = entity.index_u32() as usize;
        if index >= copies.len() {
            copies.resize(index + 1, None);
        }
        copies[index] = Some((entity, component.clone()));
    });
}
