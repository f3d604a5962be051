//! What belongs to the crowd: its trees, its shared keys, and all that waits for the end of the frame.

use std::collections::{BTreeMap, BTreeSet};

use arbory_runtime::blob::{KeyData, Op};
use arbory_runtime::{Blob, Entity, Scope, TreeId, Type, Value};

use super::keys::{Enums, Keys, Owner, declared_by};
use super::operators::apply;
use super::tree::{Library, Nanos};
use super::widths::{self, Wide, convert};

/// Stands for the host among the writers' and senders' serial numbers, and beats them all.
pub(super) const HOST: u64 = u64::MAX;

#[derive(Default)]
pub(super) struct Shared {
    pub library: Library,
    pub enums: Enums,
    pub seed: u64,
    pub clock: Nanos,
    pub dt: Nanos,
    pub wide: Wide,
    /// The keys that have been written, in the crowd and in each group that is still there. Old trees
    /// still see a name with its old type.
    pub written: BTreeMap<Owner, BTreeMap<(String, Type), Value>>,
    /// The latest declaration of each.
    declared: BTreeMap<(Scope, String), KeyData>,
    defaults: BTreeMap<(Scope, String, Type), Value>,
    /// What stands for each earlier name.
    renamed: BTreeMap<(Scope, String), String>,
    /// The names that the library declared when it last settled.
    in_library: BTreeSet<(Scope, String)>,
    groups_made: usize,
    pub writes: Vec<(u64, Owner, KeyData, Write)>,
    pub letters: Vec<Letter>,
    /// The events that any tree has named.
    events: BTreeSet<String>,
    pub event_types: BTreeMap<String, Type>,
    /// How many held each token as the frame began.
    pub holders: BTreeMap<Token, i64>,
    /// When each shared cooldown is over, and those that have yet to land.
    pub cooldowns: BTreeMap<Token, Nanos>,
    pub new_cooldowns: Vec<(Token, Nanos)>,
}

/// A shared token or cooldown. Its name also tells of which sort it is.
pub(super) type Token = (Owner, String);

/// A value that has yet to land, which may depend on the key's so far. The flags say what is wide.
pub(super) enum Write {
    Value(Value),
    SoFar(bool),
    Apply(Op, Vec<(Write, Type)>, bool),
}

impl Write {
    fn work_out(self, so_far: &Value) -> Value {
        match self {
            Self::Value(value) => value,
            Self::SoFar(is_wide) => convert(so_far.clone(), so_far.ty(), is_wide),
            Self::Apply(op, operands, is_wide) => {
                let operands =
                    operands.into_iter().map(|(it, ty)| convert(it.work_out(so_far), ty, is_wide));
                apply(op, &operands.collect::<Vec<_>>())
            }
        }
    }
}

/// An event that has yet to land.
pub(super) struct Letter {
    pub sender: Option<u64>,
    pub address: Address,
    pub event: String,
    pub value: Option<Value>,
}

#[derive(Clone, Copy)]
pub(super) enum Address {
    Everyone,
    Group(usize),
    Entity(Entity),
}

impl Shared {
    pub fn new(seed: u64) -> Self {
        let mut shared =
            Self { seed, written: [(Owner::Crowd, BTreeMap::new())].into(), ..Self::default() };
        shared.spawn_group();
        shared
    }

    pub fn can_run(&self, trees: &[TreeId]) -> bool {
        let mut seen = BTreeSet::new();
        trees.iter().all(|tree| self.library.contains_key(tree) && seen.insert(self.base_of(*tree)))
    }

    /// A tree, then the one that it is a variant of, and so on.
    pub fn lineage(&self, tree: TreeId) -> impl Iterator<Item = &Blob> {
        std::iter::successors(self.library.get(&tree), |it| self.library.get(&it.tree().parent()?))
    }

    pub fn base_of(&self, tree: TreeId) -> TreeId {
        self.lineage(tree).last().map_or(tree, Blob::id)
    }

    pub fn register(&mut self, blob: &Blob) {
        let tree = blob.tree();
        self.enums.learn(&tree.enums);
        self.event_types.extend(tree.events.iter().map(|it| (it.name.clone(), it.ty)));
        let named = tree.nodes.iter().flat_map(|it| it.waking_events().chain(it.event()));
        self.events.extend(named.map(String::from));
        self.library.insert(blob.id(), blob.clone());
    }

    /// Is called once the library has changed.
    pub fn settle(&mut self) {
        self.wide = widths::of_library(&self.library);
        let (before, was_in_library) =
            (self.declared.clone(), std::mem::take(&mut self.in_library));
        self.renamed.clear();
        for scope in [Scope::Global, Scope::Group] {
            let declared = declared_by(self.library.values().map(Blob::tree), scope);
            for key in declared.values() {
                let earlier: Vec<&String> =
                    key.was.iter().filter(|it| !declared.contains_key(*it)).collect();
                let source = [&key.name]
                    .into_iter()
                    .chain(earlier.clone())
                    .find_map(|it| before.get(&(scope, it.clone())));
                self.take_over(key, source);
                self.in_library.insert((scope, key.name.clone()));
                for name in earlier {
                    if let Some(old) = self.declared.remove(&(scope, name.clone()))
                        && was_in_library.contains(&(scope, name.clone()))
                    {
                        self.inherit(key, &old);
                    }
                    self.renamed.insert((scope, name.clone()), key.name.clone());
                }
            }
        }
    }

    fn take_over(&mut self, key: &KeyData, source: Option<&KeyData>) {
        self.declared.insert((key.scope, key.name.clone()), key.clone());
        self.defaults.insert((key.scope, key.name.clone(), key.ty), key.initial());
        if source.is_some_and(|it| (&it.name, it.ty) == (&key.name, key.ty)) {
            return;
        }
        for (_, keys) in self.written.iter_mut().filter(|(it, _)| it.scope() == key.scope) {
            keys.remove(&(key.name.clone(), key.ty));
        }
        source.into_iter().for_each(|old| self.inherit(key, old));
    }

    fn inherit(&mut self, key: &KeyData, old: &KeyData) {
        for (_, keys) in self.written.iter_mut().filter(|(it, _)| it.scope() == key.scope) {
            let held = keys.get(&(old.name.clone(), old.ty));
            if let Some(value) = held.and_then(|it| self.enums.carry(it, key.ty)) {
                keys.entry((key.name.clone(), key.ty)).or_insert(value);
            }
        }
    }

    pub fn spawn_group(&mut self) {
        self.written.insert(Owner::Group(self.groups_made), BTreeMap::new());
        self.groups_made += 1;
    }

    pub fn read(&self, owner: Owner, key: &KeyData) -> Value {
        self.written[&owner]
            .get(&(key.name.clone(), key.ty))
            .cloned()
            .unwrap_or_else(|| self.defaults[&(key.scope, key.name.clone(), key.ty)].clone())
    }

    /// The keys as the host sees them.
    pub fn keys_of(&self, owner: Owner) -> Keys {
        let keys = self.declared.values().filter(|key| key.scope == owner.scope());
        keys.map(|key| (key.name.clone(), self.read(owner, key))).collect()
    }

    /// The value that the host sends, if a tree gives its event a type. `None` if it is refused.
    pub fn typed(&self, event: &str, value: &Option<Value>) -> Option<Option<Value>> {
        match value.clone().zip(self.event_types.get(event)) {
            Some((value, &ty)) => value.coerce(ty).map(Some),
            None => Some(None),
        }
    }

    /// The host's write. `None` if it is refused.
    pub fn set(&mut self, owner: Owner, key: &str, value: &Value) -> Option<()> {
        self.written.get(&owner)?;
        let key = self.declared.get(&(owner.scope(), key.into()))?;
        self.writes.push((HOST, owner, key.clone(), Write::Value(value.clone().coerce(key.ty)?)));
        Some(())
    }

    pub fn post(&mut self, sender: u64, address: Address, event: &str, value: Option<Value>) {
        // Broadcasts without a type land as one, before all else.
        let is_plain =
            matches!(address, Address::Everyone) && !self.event_types.contains_key(event);
        let is_repeat = |it: &Letter| it.sender.is_none() && it.event == event;
        if self.events.contains(event) && !(is_plain && self.letters.iter().any(is_repeat)) {
            let (sender, value) = if is_plain { (None, None) } else { (Some(sender), value) };
            self.letters.push(Letter { sender, address, event: event.into(), value });
        }
    }

    pub fn land_writes(&mut self) {
        for (gate, deadline) in std::mem::take(&mut self.new_cooldowns) {
            let held = self.cooldowns.entry(gate).or_default();
            *held = deadline.max(*held);
        }
        self.writes.sort_by_key(|(serial, ..)| *serial);
        for (_, owner, key, write) in std::mem::take(&mut self.writes) {
            if !self.written.contains_key(&owner) {
                continue;
            }
            let value = write
                .work_out(&self.read(owner, &key))
                .coerce(key.ty)
                .expect("the value fits its key");
            let (keys, key) = (self.written.entry(owner).or_default(), key.name);
            let name = self.renamed.get(&(owner.scope(), key.clone())).unwrap_or(&key);
            let current = self.declared.get(&(owner.scope(), name.clone()));
            let carried = current
                .and_then(|it| Some(((name.clone(), it.ty), self.enums.carry(&value, it.ty)?)));
            keys.extend(carried.into_iter().chain([((key, value.ty()), value)]));
        }
    }
}
