//! The global keys, and each group's.

use alloc::{collections::BTreeMap, vec::Vec};

use super::{Enums, Name};
use crate::blob::KeyData;
use crate::codec::{Read, Reader, Sink, Writer};
use crate::model::{Scope, Type, Value};

/// A scope and the hash of a name.
type Label = (Scope, u64);

#[derive(Default)]
pub(crate) struct SharedKeys {
    keys: Vec<SharedKey>,
    /// A name that comes back with another type is another key.
    indices: BTreeMap<(Label, Type), usize>,
    /// The key that the latest trees mean by a name.
    current: BTreeMap<Label, usize>,
    /// By group: the keys that have been written there.
    groups: Vec<Vec<(usize, Value)>>,
}

struct SharedKey {
    /// A group key's is always its default.
    value: Value,
    default: Value,
    label: Label,
    /// Until it is written, it follows the default that trees state.
    written: bool,
}

/// A key that has been written.
#[derive(Clone)]
pub(crate) struct KeyRecord {
    pub scope: Scope,
    pub name: u64,
    pub group: u32,
    pub value: Value,
    /// If not, only trees that have been replaced can see it.
    pub is_current: bool,
}

impl SharedKeys {
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// The index of a key that a tree declares.
    pub fn declare(&mut self, key: &KeyData) -> usize {
        self.index_of((key.scope, Name::new(&key.name).hash), key.initial())
    }

    fn index_of(&mut self, label: Label, default: Value) -> usize {
        *self.indices.entry((label, default.ty())).or_insert_with(|| {
            self.keys.push(SharedKey { value: default.clone(), default, label, written: false });
            self.keys.len() - 1
        })
    }

    /// Makes a declaration the one that its name means.
    pub fn announce(&mut self, key: &KeyData, enums: &Enums) {
        let index = self.declare(key);
        let old = self.current.insert(self.keys[index].label, index);
        if old != Some(index) || key.default.is_some() {
            self.keys[index].default = key.initial();
        }
        if old != Some(index) || !self.keys[index].written {
            self.keys[index].unwrite();
        }
        if old != Some(index) {
            self.groups.iter_mut().for_each(|written| written.retain(|(key, _)| *key != index));
        }
        if let Some(old) = old.filter(|&old| old != index) {
            let held = self.written().filter(|&(_, key, _)| key == old);
            let carried: Vec<_> = held
                .filter_map(|(group, _, value)| Some((group, enums.carry(value, key.ty)?)))
                .collect();
            carried.into_iter().for_each(|(group, value)| self.write(group, index, value));
        }
    }

    pub fn find(&self, scope: Scope, name: u64) -> Option<usize> {
        self.current.get(&(scope, name)).copied()
    }

    pub fn find_typed(&self, scope: Scope, name: u64, ty: Type) -> Option<usize> {
        self.indices.get(&((scope, name), ty)).copied()
    }

    /// Where else a write lands, and as what, if it is to a key whose enum has changed since.
    pub fn forwarded(&self, index: usize, value: &Value, enums: &Enums) -> Option<(usize, Value)> {
        let Value::Enum(..) = value else { return None };
        let current = *self.current.get(&self.keys[index].label).filter(|&&it| it != index)?;
        Some((current, enums.carry(value, self.value(current).ty())?))
    }

    /// A global key's value, or a group key's default.
    #[inline]
    pub fn value(&self, index: usize) -> &Value {
        &self.keys[index].value
    }

    /// A key's value as a group sees it.
    pub fn value_in(&self, group: u32, index: usize) -> &Value {
        let mut written = self.groups.get(group as usize).into_iter().flatten();
        written.find(|(key, _)| *key == index).map_or(self.value(index), |(_, value)| value)
    }

    /// The group means nothing to a global key.
    pub fn write(&mut self, group: u32, index: usize, value: Value) {
        let key = &mut self.keys[index];
        if key.label.0 == Scope::Global {
            (key.value, key.written) = (value, true);
            return;
        }
        self.groups.resize_with(self.groups.len().max(group as usize + 1), Vec::new);
        let written = &mut self.groups[group as usize];
        match written.iter_mut().find(|(key, _)| *key == index) {
            Some((_, held)) => *held = value,
            None => written.push((index, value)),
        }
    }

    pub fn clear_group(&mut self, group: u32) {
        self.groups.get_mut(group as usize).map(Vec::clear);
    }

    fn written(&self) -> impl Iterator<Item = (u32, usize, &Value)> {
        let globals = self.keys.iter().enumerate().filter(|(_, key)| key.written);
        let groups = (0..).zip(&self.groups).flat_map(|(group, written)| {
            written.iter().map(move |(index, value)| (group, *index, value))
        });
        globals.map(|(index, key)| (0, index, &key.value)).chain(groups)
    }

    pub fn records(&self) -> impl Iterator<Item = KeyRecord> {
        self.written().map(|(group, index, value)| {
            let (scope, name) = self.keys[index].label;
            let is_current = self.find(scope, name) == Some(index);
            KeyRecord { scope, name, group, value: value.clone(), is_current }
        })
    }

    /// Puts every key back to its default, but for those that are recorded.
    pub fn restore(&mut self, records: &[KeyRecord], enums: &Enums) {
        self.keys.iter_mut().filter(|key| key.written).for_each(SharedKey::unwrite);
        self.groups.iter_mut().for_each(Vec::clear);
        for &KeyRecord { scope, name, group, ref value, is_current } in records {
            let known = self.find_typed(scope, name, value.ty());
            let index = known.unwrap_or_else(|| self.index_of((scope, name), value.ty().zero()));
            let current = match is_current {
                true => Some(*self.current.entry((scope, name)).or_insert(index)),
                false => self.find(scope, name),
            };
            // A name that has come back to an earlier type does not get that type's old value.
            if is_current || current != Some(index) {
                self.write(group, index, value.clone());
            }
            if let Some(current) = current.filter(|&current| is_current && current != index)
                && let Some(carried) = enums.carry(value, self.value(current).ty())
            {
                self.write(group, current, carried);
            }
        }
    }
}

impl SharedKey {
    fn unwrite(&mut self) {
        (self.value, self.written) = (self.default.clone(), false);
    }
}

impl KeyRecord {
    pub fn write(&self, out: &mut Writer<impl Sink>) {
        out.byte(self.scope as u8);
        out.long(self.name);
        out.number(self.group);
        out.value(&self.value);
        out.byte(self.is_current.into());
    }

    pub fn read(input: &mut Reader<'_>) -> Read<Self> {
        let scope = |number| Scope::from_number(number).filter(|scope| scope.spans_agents());
        Ok(Self {
            scope: input.choice(scope, "a shared key has another scope")?,
            name: input.long()?,
            group: input.number()?,
            value: input.saved_value()?,
            is_current: input.flag()?,
        })
    }
}
