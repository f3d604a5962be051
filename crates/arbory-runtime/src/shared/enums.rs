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

    /// Two versions of one enum.
    fn versions(&self, old: Type, new: Type) -> Option<(&EnumDefinition, &EnumDefinition)> {
        self.get(old).zip(self.get(new)).filter(|(old, new)| old.name == new.name)
    }

    /// What becomes of a value whose key now has this type; `None` if it is lost. A list loses only
    /// its items whose members are gone.
    pub fn carry(&self, value: &Value, ty: Type) -> Option<Value> {
        match (value, ty) {
            (&Value::Enum(was, position), Type::Enum(is)) if was != is => {
                let (old, new) = self.versions(value.ty(), ty)?;
                let member = old.member(position)?;
                // If the old enum has the new name too, it is from after the rename.
                let mut renamed = new
                    .renamed
                    .iter()
                    .filter(|(is, was)| was == member && old.position(is).is_none());
                renamed.find_map(|(is, _)| new.value(is)).or_else(|| new.value(member))
            }
            (Value::List(was, items), Type::List(is)) if *was != is => {
                let (old, new) = (Type::of(*was), Type::of(is));
                let kept = items.iter().filter_map(|item| self.carry(item, new));
                (new.accepts(old) || self.versions(old, new).is_some())
                    .then(|| Value::List(is, kept.collect()))
            }
            _ => value.clone().coerce(ty),
        }
    }

    /// Enough values of a type to show each way in which one can be lost.
    pub fn samples(&self, ty: Type) -> Vec<Value> {
        let (ItemType::Enum(id), Some(it)) = (ty.item(), self.get(ty.single())) else {
            return vec![ty.zero()];
        };
        let sample = |member: Value| match ty {
            Type::List(item) => Value::List(item, [member].into()),
            _ => member,
        };
        (0..it.members.len() as u16).map(|at| sample(Value::Enum(id, at))).collect()
    }

    /// Why a value is lost, if it is. `new` is its key's type, unless no tree declares the key now.
    pub fn why_lost(&self, value: &Value, new: Option<Type>) -> Option<String> {
        let Some(new) = new else {
            return Some(
                "no key has its name and scope any more; if it was renamed, say so with `was=`"
                    .into(),
            );
        };
        let (old, is_kept) = (value.ty(), self.carry(value, new).is_some());
        let gone = self.versions(old.single(), new.single()).and_then(|(of, _)| {
            let lost = value.singles().iter().find(|it| self.carry(it, new.single()).is_none());
            let &Value::Enum(_, position) = lost? else { return None };
            Some((of.member(position).unwrap_or_default(), &of.name))
        });
        let spell = |ty: Type| ty.spelt(self.get(ty.single()).map(|it| &*it.name));
        match (gone, is_kept, old, new) {
            (None, true, ..) => None,
            (Some((member, of)), true, ..) => Some(format!(
                "only its items that are `{member}`, which is no longer a member of `{of}`; if it was renamed, say so with `was=`"
            )),
            (Some((member, of)), _, Type::Enum(_), Type::Enum(_)) => Some(format!(
                "`{member}` is no longer a member of `{of}`; if it was renamed, say so with `was=`"
            )),
            _ => Some(format!("its type has changed from {} to {}", spell(old), spell(new))),
        }
    }
}
