//! What the agents of a crowd share. It does not change while they are ticked.

use alloc::{collections::BTreeMap, vec::Vec};

use super::{Name, Nanos};
use crate::blob::KeyData;
use crate::model::Value;

/// The crowd's clock, its global keys and its global events.
///
/// Entries are only ever added, so the indices in an old program stay good after a reload.
#[derive(Default)]
pub(crate) struct Globals {
    pub clock: Nanos,
    /// The length of the current frame.
    pub dt: Nanos,
    keys: Vec<GlobalKey>,
    key_indices: BTreeMap<u64, usize>,
    events: Vec<GlobalEvent>,
    event_indices: BTreeMap<u64, usize>,
}

struct GlobalKey {
    value: Value,
    /// Until it is written, it follows the default that trees state.
    written: bool,
}

/// A global event is stored once. Each agent remembers the count at which it last cleared it.
#[derive(Clone, Copy, Default)]
pub(crate) struct GlobalEvent {
    pub count: u64,
    pub raised_at: Nanos,
}

impl Globals {
    /// The key's index. A name that comes back with another type is a new key.
    pub fn declare_key(&mut self, key: &KeyData) -> usize {
        let name = Name::new(&key.name);
        let known = self.find_key(name).filter(|&index| self.value(index).ty() == key.ty);
        let index = known.unwrap_or_else(|| {
            self.key_indices.insert(name.hash, self.keys.len());
            self.keys.push(GlobalKey { value: key.ty.zero(), written: false });
            self.keys.len() - 1
        });
        if let (Some(default), false) = (&key.default, self.keys[index].written) {
            self.keys[index].value = default.clone();
        }
        index
    }

    pub fn find_key(&self, name: Name) -> Option<usize> {
        self.key_indices.get(&name.hash).copied()
    }

    pub fn key_count(&self) -> usize {
        self.keys.len()
    }

    #[inline]
    pub fn value(&self, index: usize) -> &Value {
        &self.keys[index].value
    }

    pub fn write(&mut self, index: usize, value: Value) {
        self.keys[index] = GlobalKey { value, written: true };
    }

    pub fn declare_event(&mut self, name: Name) -> usize {
        *self.event_indices.entry(name.hash).or_insert_with(|| {
            self.events.push(GlobalEvent::default());
            self.events.len() - 1
        })
    }

    pub fn find_event(&self, name: Name) -> Option<usize> {
        self.event_indices.get(&name.hash).copied()
    }

    pub fn event_count(&self) -> usize {
        self.events.len()
    }

    #[inline]
    pub fn event(&self, index: usize) -> GlobalEvent {
        self.events[index]
    }

    pub fn raise(&mut self, index: usize) {
        self.events[index] =
            GlobalEvent { count: self.events[index].count + 1, raised_at: self.clock };
    }
}
