//! The keys that agents share, and how any key's value meets a new version of its type.

use std::collections::BTreeMap;

use arbory_runtime::blob::{KeyData, TreeData};
use arbory_runtime::{EnumDefinition, ItemType, Scope, Type, Value};

use crate::game::Exact;

pub(super) type Keys = BTreeMap<String, Value>;

/// Every enum that a registered tree has had.
#[derive(Default)]
pub(super) struct Enums(BTreeMap<Type, EnumDefinition>);

impl Enums {
    pub fn learn(&mut self, enums: &[EnumDefinition]) {
        for it in enums {
            self.0.entry(it.ty()).or_insert_with(|| it.clone()).renamed.extend(it.renamed.clone());
        }
    }

    /// What a value is under a key's new type, if the key keeps it.
    pub fn carry(&self, value: &Value, ty: Type) -> Option<Value> {
        match *value {
            _ if value.ty() == ty => Some(value.clone()),
            Value::Enum(_, position) => {
                let (old, new) = (&self.0[&value.ty()], self.0.get(&ty)?);
                let member = old.member(position)?;
                let renamed =
                    new.renamed.iter().find(|(is, was)| was == member && !old.members.contains(is));
                new.value(renamed.map_or(member, |(is, _)| is)).filter(|_| old.name == new.name)
            }
            Value::List(was, ref items) => {
                let (Type::List(is), old) = (ty, Type::of(was)) else { return None };
                let [old_name, new_name] =
                    [old, ty.single()].map(|it| self.0.get(&it).map(|it| &it.name));
                let is_alike = (was, is) == (ItemType::Int, ItemType::Float)
                    || old_name.is_some() && old_name == new_name;
                let kept = items.iter().flat_map(|it| self.carry(it, ty.single()));
                is_alike.then(|| Value::List(is, kept.collect()))
            }
            Value::Int(int) if ty == Type::Float => Some(Value::Float(int as f32)),
            _ => None,
        }
    }

    /// What is kept of an event's value by something that holds this type, or none.
    pub fn carried(&self, value: Option<Value>, ty: Option<&Type>) -> Option<Value> {
        let ty = *ty?;
        let value = value.and_then(|it| self.carry(&it, ty));
        Some(value.unwrap_or_else(|| ty.zero()))
    }

    pub fn has_new_default(&self, old: &KeyData, new: &KeyData) -> bool {
        self.carry(&old.initial(), new.ty).map(Exact) != Some(Exact(new.initial()))
    }
}

/// Each of some trees' keys of one scope, with the default that any of them states.
pub(super) fn declared_by<'a>(
    trees: impl Iterator<Item = &'a TreeData>,
    scope: Scope,
) -> BTreeMap<String, KeyData> {
    let mut declared: BTreeMap<String, KeyData> = BTreeMap::new();
    for key in trees.flat_map(|tree| tree.keys_in(scope)) {
        let held = declared.entry(key.name.clone()).or_insert_with(|| key.clone());
        held.default = held.default.take().or(key.default.clone());
        held.was.extend(key.was.clone());
    }
    declared
}

/// Whose shared keys. Groups are numbered as in a case's steps.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Owner {
    Crowd,
    Group(usize),
}

impl Owner {
    pub fn scope(self) -> Scope {
        if self == Self::Crowd { Scope::Global } else { Scope::Group }
    }
}
