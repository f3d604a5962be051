//! Keys that follow components.

mod checks;

use std::cell::Cell;
use std::sync::{Arc, Mutex, PoisonError};

use arbory::{Error, FromValue, Name, Value};
use bevy_ecs::{component::Mutable, prelude::*};

use self::checks::BindingCheck;
use crate::{Agent, Agents};

/// A system that copies from a component into a key, on every agent that has both.
pub(crate) fn read_into_key<C: Component, V: Into<Value>>(
    key: &'static str,
    read: impl Fn(&C) -> V + Send + Sync + 'static,
) -> impl FnMut(ResMut<Agents>, Query<(&Agent, &C)>) {
    let (mut check, key) = (BindingCheck::new::<C>(key), Name::new(key));
    move |mut agents, components| {
        check.run(&mut agents, |agents| components.iter().any(|it| agents.id_at(it.0).is_some()));
        let refused = match components.contiguous_iter() {
            Ok(tables) => tables
                .filter_map(|(own, components)| {
                    agents
                        .crowd
                        .write_each(
                            key,
                            own.iter()
                                .zip(components)
                                .map(|(agent, it)| (agent.index(), || read(it).into())),
                        )
                        .err()
                })
                .last(),
            Err(_) => agents
                .crowd
                .write_each(
                    key,
                    components.iter().map(|(agent, it)| (agent.index(), || read(it).into())),
                )
                .err(),
        };
        refused.into_iter().for_each(|error| check.refuse(&mut agents, error));
    }
}

/// A key that follows a field, and that trees can write.
pub(crate) struct FieldBinding<C, V> {
    name: &'static str,
    key: Name<'static>,
    field: fn(&mut C) -> &mut V,
    /// By the agent's index, what its key was given. Only a key that differs from that goes back to
    /// the field, which a leaf may have written in the meantime.
    given: Mutex<Vec<Option<V>>>,
}

impl<C: Component<Mutability = Mutable>, V: FromValue + Clone + PartialEq> FieldBinding<C, V> {
    pub fn new(key: &'static str, field: fn(&mut C) -> &mut V) -> Self {
        Self { name: key, key: Name::new(key), field, given: Mutex::default() }
    }

    pub fn field_into_key(self: Arc<Self>) -> impl FnMut(ResMut<Agents>, Query<(&Agent, &mut C)>) {
        let mut check = BindingCheck::new::<C>(self.name);
        move |mut agents, mut components| {
            check.run(&mut agents, |agents| {
                components.iter().any(|it| agents.id_at(it.0).is_some())
            });
            let mut given = self.given.lock().unwrap_or_else(PoisonError::into_inner);
            given.clear();
            given.resize(agents.seats.len(), None);
            let given = Cell::from_mut(&mut given[..]).as_slice_of_cells();
            let fields = components.iter_mut().map(|(agent, mut component)| {
                let (field, given) = (self.field, given.get(agent.index()));
                (agent.index(), move || {
                    let value = field(component.bypass_change_detection());
                    given.into_iter().for_each(|it| it.set(Some(value.clone())));
                    value.clone().into()
                })
            });
            let refused = agents.crowd.write_each(self.key, fields).err();
            refused.into_iter().for_each(|error| check.refuse(&mut agents, error));
        }
    }

    pub fn key_into_field(self: Arc<Self>) -> impl FnMut(ResMut<Agents>, Query<(&Agent, &mut C)>) {
        let check = BindingCheck::new::<C>(self.name);
        move |mut agents, mut components| {
            let mut refused = None;
            let given = self.given.lock().unwrap_or_else(PoisonError::into_inner);
            for (agent, mut component) in &mut components {
                let written = agents.id_at(agent).and_then(|id| {
                    let given = given.get(id.index())?.as_ref()?;
                    match agents.crowd.agent(id).ok()?.get::<V>(self.key) {
                        Ok(now) => return Some(now).filter(|now| now != given),
                        Err(error @ Error::WrongType { .. }) => refused = Some(error),
                        // The tick has changed the agent's trees, and the key has gone.
                        Err(_) => {}
                    }
                    None
                });
                if let Some(value) = written {
                    *(self.field)(&mut component) = value;
                }
            }
            refused.into_iter().for_each(|error| check.refuse(&mut agents, error));
        }
    }
}
