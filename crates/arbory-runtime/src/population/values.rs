//! Values on their way between the host and a key.

use alloc::string::String;
use alloc::sync::Arc;

use super::stage::Stage;
use crate::code::BoardKey;
use crate::error::Error;
use crate::model::{FromValue, ItemType, Name, Scope, Type, Value};

impl Stage {
    /// A key's value as the Rust type that was asked for. A member can be read as its name.
    #[inline(always)]
    pub fn typed<T: FromValue>(&self, key: Name, value: Value) -> Result<T, Error> {
        let ty = value.ty();
        let value = match value {
            _ if matches!((ty.item(), T::TYPE.item()), (ItemType::Enum(_), ItemType::String)) => {
                self.names_of(value)
            }
            _ => value,
        };
        T::from_value(value).ok_or_else(|| Error::wrong_type(key, ty, T::TYPE))
    }

    /// The name of a member, or those of a list's.
    fn names_of(&self, value: Value) -> Value {
        let of = self.globals.enums.get(value.ty().single());
        match value {
            Value::List(_, items) => Value::List(
                ItemType::String,
                items.iter().map(|it| self.names_of(it.clone())).collect(),
            ),
            Value::Enum(_, position) => {
                of.and_then(|it| it.member(position)).map_or(value, Value::from)
            }
            _ => value,
        }
    }

    /// A value as the type that it is meant for. A member or a tree can be given by its name.
    #[inline(always)]
    pub fn convert(
        &self,
        value: Value,
        ty: Type,
        wrong: impl FnOnce(Type) -> Error,
    ) -> Result<Value, Error> {
        match (value.ty(), value, ty) {
            (_, Value::String(name), Type::Tree | Type::Enum(_)) => self.named(&name, ty),
            (Type::List(ItemType::String), names, Type::List(item)) if item.is_named() => {
                self.all_named(&names, item, wrong)
            }
            // A scene cannot say what an empty list would hold.
            (_, Value::List(_, items), Type::List(_)) if items.is_empty() => Ok(ty.zero()),
            (given, value, _) => value.coerce(ty).ok_or_else(|| wrong(given)),
        }
    }

    #[inline(never)]
    fn all_named(
        &self,
        names: &Value,
        item: ItemType,
        wrong: impl FnOnce(Type) -> Error,
    ) -> Result<Value, Error> {
        if !names.is(names.ty()) {
            return Err(wrong(names.ty()));
        }
        let named = |name: &Value| match name {
            Value::String(name) => Some(self.named(name, Type::of(item))),
            _ => None,
        };
        Ok(Value::List(item, names.items().iter().filter_map(named).collect::<Result<_, _>>()?))
    }

    fn named(&self, name: &Arc<str>, ty: Type) -> Result<Value, Error> {
        let Type::Enum(id) = ty else {
            let tree = self.trees.id((&**name).into()).map(Value::from);
            return tree
                .or_else(|error| if &**name == "none" { Ok(ty.zero()) } else { Err(error) });
        };
        let of = self.globals.enums.get(ty);
        of.and_then(|it| it.position(name)).map(|it| Value::Enum(id, it)).ok_or_else(|| {
            let (of, members) =
                of.map(|it| (it.name.clone(), it.members.join(", "))).unwrap_or_default();
            Error::UnknownMember { member: String::from(&**name), of, members }
        })
    }

    /// Refuses a tree for a key that is run by slots, if it fits none of them.
    #[inline(always)]
    pub fn check_fit(&self, key: &BoardKey, value: &Value) -> Result<(), Error> {
        let (&Value::Tree(Some(tree)), [slot, ..]) = (value, &key.slots[..]) else { return Ok(()) };
        let fits = self.trees.by_id(tree).and_then(|blob| blob.tree().fits.as_ref());
        match fits.is_some_and(|fits| key.slots.contains(fits)) {
            true => Ok(()),
            false => Err(Error::Misfit { tree: self.trees.label(tree), slot: slot.clone() }),
        }
    }

    /// Checks that some tree declares an agent key, and with a type that takes values of the one given.
    pub fn check_agent_key(&self, key: Name, given: Type) -> Result<(), Error> {
        let keys = || self.trees.blobs().flat_map(|blob| blob.tree().agent_keys());
        let mut types = keys().filter(|it| it.name == key.text).map(|it| it.ty).peekable();
        match types.peek().copied() {
            None => Err(Error::unbound_key(key.text, keys().map(|it| &*it.name))),
            Some(ty) if !types.any(|ty| ty.accepts(given)) => {
                Err(Error::wrong_type(key, ty, given))
            }
            Some(_) => Ok(()),
        }
    }

    /// Reports a bound key that a reload has taken away.
    pub fn check_binding(&mut self, key: Name, given: Type) {
        if let Err(error) = self.check_agent_key(key, given) {
            self.reports.add(error);
        }
    }

    pub fn shared_key(&self, scope: Scope, key: Name) -> Result<usize, Error> {
        self.globals.keys.find(scope, key.hash).ok_or_else(|| Error::unknown_key(key, scope))
    }

    /// A global or group key's index, and a value as its type.
    pub fn shared_write(
        &self,
        scope: Scope,
        key: Name,
        value: Value,
    ) -> Result<(usize, Value), Error> {
        let index = self.shared_key(scope, key)?;
        let ty = self.globals.keys.value(index).ty();
        Ok((index, self.convert(value, ty, |given| Error::wrong_type(key, ty, given))?))
    }
}
