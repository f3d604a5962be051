//! What becomes of a value when the type of its key is edited.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use crate::model::{EnumDefinition, EnumId, ItemType, Type, Value};

/// Every enum that the crowd has met, so that values outlive the trees that declared them.
#[derive(Default)]
pub(crate) struct Enums(BTreeMap<EnumId, EnumDefinition>);

impl Enums {
    pub fn learn(&mut self, enums: &[EnumDefinition]) {
        for new in enums {
            let held = &mut self.0.entry(new.id()).or_insert_with(|| new.clone()).renamed;
            let unknown: Vec<_> =
                new.renamed.iter().filter(|it| !held.contains(it)).cloned().collect();
            held.extend(unknown);
        }
    }

    pub fn get(&self, ty: Type) -> Option<&EnumDefinition> {
        let Type::Enum(id) = ty else { return None };
        self.0.get(&id)
    }

    pub fn iter(&self) -> impl Iterator<Item = &EnumDefinition> + Clone {
        self.0.values()
    }

    /// What an event's value is to a tree that gives it this type, which may be an older or a newer one.
    pub fn received(&self, value: Option<Value>, ty: Type) -> Value {
        Value::or_zero(value.and_then(|value| self.carry(&value, ty)), ty)
    }

    /// What becomes of a value whose key now has this type; `None` if it is lost.
    pub fn carry(&self, value: &Value, ty: Type) -> Option<Value> {
        match (value, ty) {
            (&Value::Enum(was, position), Type::Enum(is)) if was != is => {
                let (old, new) = self.0.get(&was).zip(self.0.get(&is))?;
                let member = old.member(position).filter(|_| old.name == new.name)?;
                // If the old enum has the new name too, it is from after the rename.
                let mut renamed = new
                    .renamed
                    .iter()
                    .filter(|(is, was)| was == member && old.position(is).is_none());
                renamed.find_map(|(is, _)| new.value(is)).or_else(|| new.value(member))
            }
            (Value::List(ItemType::Int, items), Type::List(ItemType::Float)) => {
                let items = items.iter().map(|it| Value::or_zero(Some(it.clone()), Type::Float));
                Some(Value::List(ItemType::Float, items.collect()))
            }
            _ => value.clone().coerce(ty),
        }
    }

    /// Enough values of a type to show each way in which one can be lost.
    pub fn samples(&self, ty: Type) -> Vec<Value> {
        match (ty, self.get(ty)) {
            (Type::Enum(id), Some(it)) => {
                (0..it.members.len() as u16).map(|at| Value::Enum(id, at)).collect()
            }
            _ => vec![ty.zero()],
        }
    }

    /// Why a value is lost, if it is. `new` is its key's type, unless no tree declares the key now.
    pub fn why_lost(&self, value: &Value, new: Option<Type>) -> Option<String> {
        let Some(new) = new else {
            return Some(
                "no key has its name and scope any more; if it was renamed, say so with `was=`"
                    .into(),
            );
        };
        let spell = |ty| self.get(ty).map_or_else(|| format!("{ty}"), |it| it.name.clone());
        match (value, self.get(value.ty()), self.get(new)) {
            _ if self.carry(value, new).is_some() => None,
            (&Value::Enum(_, position), Some(old), Some(new)) if old.name == new.name => {
                Some(format!(
                    "`{}` is no longer a member of `{}`; if it was renamed, say so with `was=`",
                    old.member(position).unwrap_or_default(),
                    new.name
                ))
            }
            _ => Some(format!("its type has changed from {} to {}", spell(value.ty()), spell(new))),
        }
    }
}
