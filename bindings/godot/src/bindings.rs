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

/// A key and a property. Agents share these, so that each reads little memory of its own.
pub struct Pair {
    pub key: Name<'static>,
    property: String,
    /// The property, and then members of its value, as in `position:x`.
    path: SmallVec<[StringName; 2]>,
    /// If the property's type is a script's enum: each name in it, and its number.
    members: Vec<(String, i64)>,
}

impl Pair {
    /// The script's number for each member of a tree's enum. They go by name, since the two may differ in order.
    fn numbers(&self, world: &World, ty: Type) -> Outcome<SmallVec<[i64; 8]>> {
        fn letters(name: &str) -> impl Iterator<Item = char> {
            name.chars().filter(|it| *it != '_').flat_map(char::to_lowercase)
        }
        let names = world.stage.values.names.borrow();
        let of = names.enums.get(&ty).filter(|_| !self.members.is_empty());
        let number = |member: &String| {
            let found = self.members.iter().find(|it| letters(&it.0).eq(letters(member)));
            let lacking = || {
                format!(
                    "The enum of `{}` has no member `{member}`. Give both enums the same names.",
                    self.property
                )
            };
            Ok(found.ok_or_else(lacking)?.1)
        };
        of.iter().flat_map(|it| &it.members).map(number).collect()
    }
}

#[derive(Clone)]
pub struct Binding {
    pub pair: Rc<Pair>,
    /// `None` for the body.
    owner: Option<Rc<Handle>>,
    known: Cell<Option<Known>>,
}

#[derive(Clone, Copy)]
struct Known {
    ty: Type,
    /// Whether a tree may write the key.
    is_written: bool,
}

pub type Bindings = SmallVec<[Binding; 4]>;

/// A key that a tree may write, and what it was given before the tick.
pub struct Filled(Rc<Member>, Binding, Value);

/// A project has few keys, and a name that is kept need not be hashed in every tick.
fn keep(key: &str) -> Name<'static> {
    static KEPT: LazyLock<Mutex<HashSet<&str>>> = LazyLock::new(Mutex::default);
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let text = kept.get(key).copied().unwrap_or_else(|| String::from(key).leak());
    kept.insert(text);
    Name::new(text)
}

impl Binding {
    pub fn new(
        (world, member): (&World, &Member),
        key: String,
        owner: &Gd<Node>,
        (property, members): (String, VarDictionary),
    ) -> Self {
        let mut pairs = world.pairs.borrow_mut();
        let pair = pairs.entry([key, property, members.to_string()]).or_insert_with_key(
            |[key, property, _]| {
                let members =
                    members.iter_shared().map(|it| (it.0.to_string(), it.1.to())).collect();
                let path = property.split(':').map(StringName::from).collect();
                Rc::new(Pair { key: keep(key), property: property.clone(), path, members })
            },
        );
        let owner =
            (member.body.borrow().node().as_ref() != Some(owner)).then(|| Handle::of(owner).into());
        Self { pair: pair.clone(), owner, known: None.into() }
    }

    fn owner(&self, member: &Member) -> Option<Gd<Node>> {
        self.owner.as_ref().map_or_else(|| member.body.borrow().node(), |it| it.node())
    }

    /// Makes it learn the key's type again, since the agent's trees have changed.
    pub fn forget(&self) {
        self.known.set(None);
    }

    #[cold]
    fn learn(&self, world: &World, id: AgentId) -> Outcome<Known> {
        let (mut crowd, key) = (world.crowd.borrow_mut(), self.pair.key);
        // A reload may have added the key.
        crowd.catch_up(id, &mut world.stage.turn())?;
        let is_written = world.stage.values.names.borrow().written.contains(&key.to_string());
        let known = Known { ty: crowd.agent(id)?.value(key)?.ty(), is_written };
        self.known.set(Some(known));
        Ok(known)
    }

    #[inline(always)]
    fn fill(
        &self,
        (world, member): (&World, &Rc<Member>),
        id: AgentId,
        filled: &mut Vec<Filled>,
    ) -> Outcome {
        let Known { ty, is_written } =
            self.known.get().map_or_else(|| self.learn(world, id), Ok)?;
        let (first, rest) = self.pair.path.split_first().expect("splitting gives a part");
        let mut read = match &self.owner {
            Some(owner) => owner.get(first),
            None => member.body.borrow().get(first),
        };
        for part in rest {
            read = read.and_then(|it| object::get(&it, part));
        }
        let Some(read) = &read else {
            // The key of a freed node keeps its value.
            let lacking = |it: Gd<Node>| {
                format!("`{}` has no property `{}`.", it.get_name(), self.pair.property)
            };
            return self.owner(member).map_or(Ok(()), |it| Err(lacking(it).into()));
        };

        let mut crowd = world.crowd.borrow_mut();
        let (mut agent, key) = (crowd.agent_mut(id)?, self.pair.key);
        // The commonest are never kept as values, which would take as long as reading them.
        Ok(match (ty, read.get_type(), is_written) {
            (Type::Float, VariantType::FLOAT, false) => agent.set(key, read.to::<f64>() as f32),
            (Type::Int, VariantType::INT, false) => agent.set(key, read.to::<i64>()),
            (Type::Bool, VariantType::BOOL, false) => agent.set(key, read.to::<bool>()),
            _ => {
                let values = &world.stage.values;
                let numbers = if let Type::Enum(_) = ty {
                    self.pair.numbers(world, ty)?
                } else {
                    SmallVec::new()
                };
                let value = values
                    .to_value(read, ty, &numbers)
                    .ok_or_else(|| values.misfit(read, ty, "It"))?;
                filled.extend(
                    is_written.then(|| Filled(member.clone(), self.clone(), value.clone())),
                );
                agent.set(key, value)
            }
        }?)
    }

    /// Gives the property the key's value.
    pub fn store(&self, (world, member): (&World, &Member), value: &Value) {
        let Some(mut owner) = self.owner(member) else { return };
        let path = NodePath::from(&self.pair.property);
        let variant = match (value, owner.get_indexed(&path)) {
            (Value::Enum(_, position), held) if held.get_type() == VariantType::INT => {
                // The next tick reports an enum that does not fit.
                let Ok(numbers) = self.pair.numbers(world, value.ty()) else { return };
                numbers
                    .get(usize::from(*position))
                    .copied()
                    .unwrap_or((*position).into())
                    .to_variant()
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

    #[cold]
    fn fail(&self, (world, member): (&World, &Member), Fault(reason): Fault) {
        self.forget();
        world.stage.note_fault(format!(
            "The key `{}` of {} cannot be bound. {reason}",
            self.pair.key,
            member.label()
        ));
    }
}

/// Fills an agent's keys, and notes those that a tree may write.
pub fn fill(world: &World, member: &Rc<Member>, filled: &mut Vec<Filled>) {
    for binding in &*member.bindings.borrow() {
        let Some(id) = member.id.get() else { return };
        binding
            .fill((world, member), id, filled)
            .unwrap_or_else(|it| binding.fail((world, member), it));
    }
}

pub fn store_changes(world: &World, filled: &[Filled]) {
    for Filled(member, binding, before) in filled {
        let held = member
            .id
            .get()
            .and_then(|id| world.crowd.borrow().agent(id).ok()?.value(binding.pair.key).ok());
        held.iter()
            .filter(|it| !it.same_as(before))
            .for_each(|it| binding.store((world, member), it));
    }
}
