//! What the trees on one agent share: keys, events, tokens and cooldowns.

use alloc::{collections::BTreeMap, string::String, vec::Vec};

use super::BoardEvent;
use super::quick_keys::QuickKeys;
use crate::blob::KeyData;
use crate::model::Entity;
use crate::state::{Bytes, Name, Place};

#[derive(Clone, Default)]
pub(crate) struct Board {
    /// In the order of their hashes.
    pub keys: Vec<BoardKey>,
    pub quick_keys: QuickKeys,
    /// The events that some tree checks or wakes on, in the order of their hashes.
    pub events: Vec<BoardEvent>,
    /// The tokens named by literals, in order, each with the byte that says it is held.
    pub tokens: Vec<(String, usize)>,
    /// For each `Guard` whose token is an expression: that byte, and the name's heap slot.
    pub computed_tokens: Vec<(usize, usize)>,
    /// The shared cooldowns' stamps, by the hashes of their names.
    pub cooldowns: BTreeMap<u64, usize>,
    /// Where the agent's own entity is kept, if some expression reads it.
    pub own_entity: Option<usize>,
}

#[derive(Clone)]
pub(crate) struct BoardKey {
    pub hash: u64,
    pub key: KeyData,
    pub place: Place,
    /// If not, the agent has it from an earlier tree.
    pub is_declared: bool,
    /// The slots whose `Slot`s run this key.
    pub slots: Vec<String>,
}

impl Board {
    #[inline]
    pub fn key(&self, hash: u64) -> Option<&BoardKey> {
        self.keys.get(self.keys.binary_search_by_key(&hash, |key| key.hash).ok()?)
    }

    /// Its key whose value a key of another board takes over: the one of that name, or else of an
    /// earlier name.
    pub fn source_of(&self, key: &KeyData) -> Option<&BoardKey> {
        key.names().find_map(|name| self.key(Name::new(name).hash))
    }

    /// The event's position in `events`.
    pub fn event(&self, hash: u64) -> Option<usize> {
        self.events.binary_search_by_key(&hash, |event| event.hash).ok()
    }

    pub fn set_own_entity(&self, bytes: &mut [u8], entity: Entity) {
        self.own_entity.into_iter().for_each(|cell| bytes.store(cell, entity));
    }

    /// The token's position in `tokens`.
    pub fn token(&self, name: &str) -> Option<usize> {
        self.tokens.binary_search_by(|(token, _)| token.as_str().cmp(name)).ok()
    }
}
