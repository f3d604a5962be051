//! What the trees on one agent share: keys, events and tokens.

use alloc::{string::String, vec::Vec};

use crate::blob::KeyData;
use crate::state::{Name, Place};

#[derive(Clone, Default)]
pub(crate) struct Board {
    /// In the order of their hashes.
    pub keys: Vec<BoardKey>,
    /// The events that some tree checks, in the order of their hashes.
    pub events: Vec<BoardEvent>,
    /// The tokens named by literals, in order, each with the byte that says it is held.
    pub tokens: Vec<(String, usize)>,
    /// For each `Guard` whose token is an expression: that byte, and the name's heap slot.
    pub computed_tokens: Vec<(usize, usize)>,
}

#[derive(Clone)]
pub(crate) struct BoardKey {
    pub hash: u64,
    pub key: KeyData,
    pub place: Place,
}

#[derive(Clone, Copy)]
pub(crate) struct BoardEvent {
    pub hash: u64,
    /// Where the stamp of the agent's own event is kept.
    pub own: Option<usize>,
    /// The global event's index, and where the agent keeps the count that it has seen.
    pub global: Option<(usize, usize)>,
}

impl Board {
    #[inline]
    pub fn key(&self, hash: u64) -> Option<&BoardKey> {
        self.keys.get(self.keys.binary_search_by_key(&hash, |key| key.hash).ok()?)
    }

    #[inline]
    pub fn event(&self, hash: u64) -> Option<&BoardEvent> {
        self.events.get(self.events.binary_search_by_key(&hash, |event| event.hash).ok()?)
    }

    /// Where to stamp an event that is sent to the agent; `None` if no tree would see it.
    pub fn inbox(&self, event: Name) -> Option<usize> {
        self.event(event.hash)?.own
    }

    /// The token's position in `tokens`.
    pub fn token(&self, name: &str) -> Option<usize> {
        self.tokens.binary_search_by(|(token, _)| token.as_str().cmp(name)).ok()
    }
}
