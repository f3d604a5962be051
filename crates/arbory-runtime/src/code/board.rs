//! What the trees on one agent share: keys, events, tokens and cooldowns.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::quick_keys::QuickKeys;
use crate::blob::KeyData;
use crate::messages::Inbox;
use crate::model::Name;
use crate::storage::{Cell, Holders, Place};

#[derive(Default)]
pub(crate) struct Board {
    /// In the order of their hashes.
    pub keys: Vec<BoardKey>,
    pub quick_keys: QuickKeys,
    /// The positions in `keys` of the constants.
    pub constants: Vec<usize>,
    /// Of `keys`.
    pub key_holders: Holders,
    /// The events that some tree checks or wakes on, in the order of their hashes.
    pub events: Vec<Inbox>,
    /// The tokens named by literals, in order, each with whether it is held.
    pub tokens: Vec<(String, Cell<u8>)>,
    /// For each `Guard` whose token is an expression: whether it holds that, and the token's name.
    pub computed_tokens: Vec<(Cell<u8>, Place)>,
    /// The shared cooldowns' stamps, by the hashes of their names.
    pub cooldowns: BTreeMap<u64, Cell<u64>>,
}

pub(crate) struct BoardKey {
    pub hash: u64,
    pub key: Arc<KeyData>,
    pub place: Place,
    /// The slots whose `Slot`s run this key.
    pub slots: Vec<String>,
}

impl Board {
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

    /// The cell that says whether a token that some literal names is held.
    pub fn token(&self, name: &str) -> Option<Cell<u8>> {
        let position = self.tokens.binary_search_by(|(token, _)| token.as_str().cmp(name)).ok()?;
        Some(self.tokens[position].1)
    }
}
