//! Keys that are bound to properties. A property is read before each tick, and written if the tick changed the key.

use std::cell::Cell;
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::{LazyLock, Mutex, PoisonError};

use arbory::{AgentId, Name, Type, Value};
use godot::prelude::*;
use smallvec::SmallVec;

use crate::member::Member;
use crate::object::{self, Handle};
use crate::world::{Fault, Outcome, World};

pub struct Binding {
    pub key: Name<'static>,
    owner: Handle,
    /// A property, and then members of its value, as in `position:x`.
    path: SmallVec<[StringName; 2]>,
    /// What it has learnt of the key, and from which trees.
    known: Cell<Option<(Option<u64>, Known)>>,
    /// What a key that trees write was given before this tick.
    filled: Cell<Option<Value>>,
}

#[derive(Clone, Copy)]
struct Known {
    ty: Type,
    is_written: bool,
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
            known: None.into(),
            filled: None.into(),
        }
    }

    fn property(&self) -> String {
        Vec::from_iter(self.path.iter().map(StringName::to_string)).join(":")
    }

    #[cold]
    fn learn(&self, world: &World, id: AgentId) -> Outcome<Known> {
        let mut crowd = world.crowd.borrow_mut();
        // A reload may have added the key.
        crowd.catch_up(id, &mut world.stage.turn())?;
        let ty = crowd.agent(id)?.value(self.key)?.ty();
        let known = Known {
            ty,
            is_written: world.stage.values.names.borrow().written.contains(&self.key.to_string()),
        };
        self.known.set(Some((world.fingerprint.get(), known)));
        Ok(known)
    }

    /// Gives whether a tree may write the key.
    fn fill(&self, world: &World, id: AgentId) -> Outcome<bool> {
        let Known { ty, is_written } = match self.known.get() {
            Some((trees, known)) if trees == world.fingerprint.get() => known,
            _ => self.learn(world, id)?,
        };
        let read = self.owner.get(&self.path[0]);
        let Some(read) = self.path[1..].iter().fold(read, |owner, it| object::get(&owner?, it))
        else {
            // The key of a freed node keeps its value.
            let lacking = |it: Gd<Node>| {
                format!("`{}` has no property `{}`.", it.get_name(), self.property())
            };
            return self.owner.node().map_or(Ok(false), |it| Err(lacking(it).into()));
        };
        let value = world.stage.values.fit(&read, ty, || "It".into())?;
        if is_written {
            self.filled.set(Some(value.clone()));
        }
        world.crowd.borrow_mut().agent_mut(id)?.set(self.key, value)?;
        Ok(is_written)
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

/// Fills the keys of all agents that are to be ticked, and gives those with a key that a tree may write.
pub fn fill_all(world: &World) -> Vec<Rc<Member>> {
    const AHEAD: usize = 4;
    let members = Vec::from_iter(world.stage.each_member().filter(|it| it.is_ticked()));
    let mut written = Vec::new();
    for (position, member) in members.iter().enumerate() {
        if let Some(later) = members.get(position + AHEAD) {
            later.body.borrow().prefetch();
            let bindings = later.bindings.borrow();
            object::prefetch(bindings.as_ptr(), size_of_val(&**bindings));
        }
        if fill(world, member) {
            written.push(member.clone());
        }
    }
    written
}

fn fill(world: &World, member: &Member) -> bool {
    let (Some(id), bindings) = (member.id.get(), member.bindings.borrow().clone()) else {
        return false;
    };
    let fill = |binding: &Binding| {
        binding.fill(world, id).unwrap_or_else(|Fault(reason)| {
            binding.known.set(None);
            world.stage.note_fault(format!(
                "The key `{}` of {} cannot be bound. {reason}",
                binding.key,
                member.label()
            ));
            false
        })
    };
    bindings.iter().map(fill).fold(false, |any, it| any | it)
}

pub fn store_changes(world: &World, member: &Member) {
    let (Some(id), bindings) = (member.id.get(), member.bindings.borrow().clone()) else { return };
    for binding in bindings.iter() {
        let Some(filled) = binding.filled.take() else { continue };
        let held = world.crowd.borrow().agent(id).and_then(|it| it.value(binding.key));
        held.iter().filter(|it| !it.same_as(&filled)).for_each(|it| binding.store(world, it));
    }
}
