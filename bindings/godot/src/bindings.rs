//! Keys that are bound to properties. A property is read before each tick, and written if the tick changed the key.

use std::cell::RefCell;
use std::collections::HashSet;
use std::sync::{LazyLock, Mutex, PoisonError};

use arbory::{AgentId, Name, Value};
use godot::prelude::*;

use crate::member::Member;
use crate::object::{self, Handle};
use crate::world::World;

pub struct Binding {
    pub key: Name<'static>,
    owner: Handle,
    /// A property, and then members of its value, as in `position:x`.
    path: Vec<StringName>,
    /// What the key was given before this tick.
    filled: RefCell<Option<Value>>,
}

/// A project has few keys, and a name that is kept need not be hashed in every tick.
fn keep(key: &str) -> Name<'static> {
    static KEPT: LazyLock<Mutex<HashSet<&str>>> = LazyLock::new(Mutex::default);
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let text = kept.get(key).copied().unwrap_or_else(|| String::from(key).leak());
    kept.insert(text);
    Name::new(text)
}

impl Binding {
    pub fn new(key: &str, owner: Handle, property: &str) -> Self {
        Self {
            key: keep(key),
            owner,
            path: property.split(':').map(StringName::from).collect(),
            filled: None.into(),
        }
    }

    fn property(&self) -> String {
        Vec::from_iter(self.path.iter().map(StringName::to_string)).join(":")
    }

    fn fill(&self, world: &World, id: AgentId) -> Result<(), String> {
        let read = self.owner.get(&self.path[0]);
        let Some(read) = self.path[1..].iter().fold(read, |owner, it| object::get(&owner?, it))
        else {
            // The key of a freed node keeps its value.
            return self.owner.node().map_or(Ok(()), |it| {
                Err(format!("`{}` has no property `{}`.", it.get_name(), self.property()))
            });
        };
        let mut crowd = world.crowd.borrow_mut();
        let Ok(mut agent) = crowd.agent_mut(id) else { return Ok(()) };
        let held = agent.as_ref().value(self.key).map_err(|it| format!("{it}."))?;
        let value = world.stage.values.fit(&read, held.ty(), || "It".into())?;
        if value != held {
            agent.set(self.key, value.clone()).map_err(|it| format!("{it}."))?;
        }
        self.filled.replace(Some(value));
        Ok(())
    }

    /// Gives the property the key's value.
    pub fn store(&self, world: &World, value: &Value) {
        let Some(mut owner) = self.owner.node() else { return };
        let path = NodePath::from(&self.property());
        let variant = match (value, owner.get_indexed(&path)) {
            (Value::Enum(_, position), held) if held.get_type() == VariantType::INT => {
                position.to_variant()
            }
            (Value::List(..), held) if held.get_type() == VariantType::ARRAY => {
                let typed = held.call("duplicate", &[]);
                typed.call("assign", &[world.stage.values.to_variant(value, &[])]);
                typed
            }
            _ => world.stage.values.to_variant(value, &[]),
        };
        owner.set_indexed(&path, &variant);
    }
}

pub fn fill(world: &World, member: &Member) {
    let (Some(id), bindings) = (member.id.get(), member.bindings.borrow().clone()) else { return };
    for binding in bindings.iter() {
        if let Err(reason) = binding.fill(world, id) {
            world.stage.note_fault(format!(
                "The key `{}` of {} cannot be bound. {reason}",
                binding.key,
                member.label()
            ));
        }
    }
}

pub fn store_changes(world: &World, member: &Member) {
    let (Some(id), bindings) = (member.id.get(), member.bindings.borrow().clone()) else { return };
    for binding in bindings.iter() {
        let Some(filled) = binding.filled.take() else { continue };
        let held = world.crowd.borrow().agent(id).and_then(|it| it.value(binding.key));
        held.iter().filter(|it| !it.same_as(&filled)).for_each(|it| binding.store(world, it));
    }
}
