//! The global keys, and each group's.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::enums::Enums;
use crate::blob::KeyData;
use crate::codec::{Read, Reader, Sink, Writer};
use crate::error::Loss;
use crate::model::{Name, Scope, TreeId, Type, Value};

/// A scope and the hash of a name.
type Label = (Scope, u64);

#[derive(Default)]
pub(crate) struct SharedKeys {
    keys: Vec<SharedKey>,
    /// A name that comes back with another type is another key.
    indices: BTreeMap<(Label, Type), usize>,
    /// The key that the latest trees mean by a name.
    current: BTreeMap<Label, usize>,
    /// The names that the registered trees declare.
    declared: BTreeSet<Label>,
    /// From each earlier name that none of them declares to the name that stands for it.
    renamed: BTreeMap<Label, Label>,
    /// By group: the keys that have been written there.
    groups: Vec<Vec<(usize, Value)>>,
}

struct SharedKey {
    /// A group key's is always its default.
    value: Value,
    default: Value,
    label: Label,
    /// Empty if it is known only from a save.
    name: String,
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
        let index = self.index_of((key.scope, Name::new(&key.name).hash), key.initial());
        self.keys[index].name.clone_from(&key.name);
        index
    }

    fn index_of(&mut self, label: Label, default: Value) -> usize {
        *self.indices.entry((label, default.ty())).or_insert_with(|| {
            self.keys.push(SharedKey {
                value: default.clone(),
                default,
                label,
                name: String::new(),
                written: false,
            });
            self.keys.len() - 1
        })
    }

    /// Makes the declarations of all the registered trees the ones that their names mean, and gives
    /// the values that this loses.
    pub fn redeclare<'a>(
        &mut self,
        all: impl Iterator<Item = &'a KeyData>,
        enums: &Enums,
    ) -> BTreeSet<Loss> {
        let mut merged: BTreeMap<Label, KeyData> = BTreeMap::new();
        for key in all {
            let held =
                merged.entry((key.scope, Name::new(&key.name).hash)).or_insert_with(|| key.clone());
            held.default = held.default.take().or_else(|| key.default.clone());
            held.merge_names(key);
        }
        let before = core::mem::replace(&mut self.declared, merged.keys().copied().collect());
        let was_current = self.current.clone();
        self.renamed.clear();
        for (&label, key) in &merged {
            let earlier = key.was.iter().map(|name| (key.scope, Name::new(name).hash));
            let earlier: Vec<Label> = earlier.filter(|it| !merged.contains_key(it)).collect();
            let source = [label].iter().chain(&earlier).find_map(|it| was_current.get(it).copied());
            self.take_over(key, source, enums);
            for name in earlier {
                // Another tree may have declared the new name already.
                if let Some(old) = self.current.remove(&name).filter(|_| before.contains(&name)) {
                    self.inherit(self.current[&label], old, enums);
                }
                self.renamed.insert(name, label);
            }
        }
        let was_declared = |index: usize| {
            let label = self.keys[index].label;
            before.contains(&label) && was_current.get(&label) == Some(&index)
        };
        let written = self.written().filter(|&(_, index, _)| was_declared(index));
        written
            .filter_map(|(_, index, value)| {
                self.loss_of(self.keys[index].label, &self.keys[index].name, value, enums)
            })
            .collect()
    }

    /// Makes a key current, with the values of the one that was, if that is another.
    fn take_over(&mut self, key: &KeyData, source: Option<usize>, enums: &Enums) {
        let index = self.declare(key);
        self.current.insert(self.keys[index].label, index);
        self.keys[index].default = key.initial();
        if source != Some(index) || !self.keys[index].written {
            self.keys[index].unwrite();
        }
        if source != Some(index) {
            self.groups.iter_mut().for_each(|written| written.retain(|(key, _)| *key != index));
        }
        if let Some(old) = source.filter(|&old| old != index) {
            self.inherit(index, old, enums);
        }
    }

    /// Gives a key the values of an old one, wherever it has none of its own.
    fn inherit(&mut self, index: usize, old: usize, enums: &Enums) {
        let ty = self.value(index).ty();
        let of = |index| self.written().filter(move |&(_, key, _)| key == index);
        let own: BTreeSet<u32> = of(index).map(|(group, ..)| group).collect();
        let carried: Vec<_> = of(old)
            .filter(|(group, ..)| !own.contains(group))
            .filter_map(|(group, _, value)| Some((group, enums.carry(value, ty)?)))
            .collect();
        carried.into_iter().for_each(|(group, value)| self.write(group, index, value));
    }

    /// The key that stands for a name now.
    fn successor(&self, label: Label) -> Option<usize> {
        self.current.get(self.renamed.get(&label).unwrap_or(&label)).copied()
    }

    /// What is lost of a value of the key that had this name, if anything.
    pub fn loss_of(&self, label: Label, name: &str, value: &Value, enums: &Enums) -> Option<Loss> {
        let declared =
            self.successor(label).filter(|&it| self.declared.contains(&self.keys[it].label));
        Some(Loss::of_key("", name, enums.why_lost(value, declared.map(|it| self.value(it).ty()))?))
    }

    /// The names that the registered trees declare.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.declared.iter().map(|label| &*self.keys[self.current[label]].name)
    }

    /// The name of a key in a save that holds only hashes.
    pub fn name_of(&self, record: &KeyRecord) -> String {
        let known = self
            .find_typed(record.scope, record.name, record.value.ty())
            .map(|it| &self.keys[it].name);
        known
            .filter(|it| !it.is_empty())
            .cloned()
            .unwrap_or_else(|| format!("#{:016x}", record.name))
    }

    /// Gives the keys that hold a tree the id that `new_id` has for it, if that has one.
    pub fn follow_trees(&mut self, new_id: impl Fn(TreeId) -> Option<TreeId>) {
        let globals = self.keys.iter_mut().filter(|key| key.written).map(|key| &mut key.value);
        for value in globals.chain(self.groups.iter_mut().flatten().map(|(_, value)| value)) {
            value.follow_trees(&new_id);
        }
    }

    pub fn find(&self, scope: Scope, name: u64) -> Option<usize> {
        self.current.get(&(scope, name)).copied()
    }

    pub fn find_typed(&self, scope: Scope, name: u64, ty: Type) -> Option<usize> {
        self.indices.get(&((scope, name), ty)).copied()
    }

    /// Where else a write lands, and as what, if its key's name or type has changed since.
    pub fn forwarded(&self, index: usize, value: &Value, enums: &Enums) -> Option<(usize, Value)> {
        let current = self.successor(self.keys[index].label).filter(|&it| it != index)?;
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
        // Those under earlier names go first, so that one under the present name wins.
        let is_renamed =
            |it: &KeyRecord, keys: &Self| keys.renamed.contains_key(&(it.scope, it.name));
        for (pass, record) in
            [true, false].into_iter().flat_map(|pass| records.iter().map(move |it| (pass, it)))
        {
            if is_renamed(record, self) != pass {
                continue;
            }
            let &KeyRecord { scope, name, group, ref value, is_current } = record;
            let known = self.find_typed(scope, name, value.ty());
            let index = known.unwrap_or_else(|| self.index_of((scope, name), value.ty().zero()));
            let current = match is_current && !pass {
                true => Some(*self.current.entry((scope, name)).or_insert(index)),
                false => self.successor((scope, name)),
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
