//! What goes wrong where no call can say so. It goes to the log, the debugger and `take_errors`.

use alloc::collections::BTreeSet;
use alloc::string::ToString;
use alloc::vec::Vec;

use xxhash_rust::xxh3::xxh3_64;

use crate::error::Error;

/// More are only logged, so that a game that never looks does not grow without end.
const MOST_KEPT: usize = 100;
/// A game that makes up names without end is told of no more than this many.
const MOST_LOGGED: usize = 10_000;

#[derive(Default)]
pub(crate) struct Reports {
    pub kept: Vec<Error>,
    /// Those that the debugger has yet to take.
    pub for_debugger: Vec<Error>,
    /// The hashes of those that have been logged, since a cause often comes back in every frame.
    logged: BTreeSet<u64>,
}

impl Reports {
    pub fn add(&mut self, error: Error) {
        let message = error.to_string();
        let is_new =
            self.logged.len() < MOST_LOGGED && self.logged.insert(xxh3_64(message.as_bytes()));
        if is_new {
            log::warn!(target: "arbory", "{message}");
            self.for_debugger.extend((self.for_debugger.len() < MOST_KEPT).then(|| error.clone()));
        }
        if self.kept.len() < MOST_KEPT && !self.kept.contains(&error) {
            self.kept.push(error);
        }
    }

    /// As [`add`](Self::add), but it is not kept again after the game has taken it.
    pub fn add_once(&mut self, error: Error) {
        if !self.logged.contains(&xxh3_64(error.to_string().as_bytes())) {
            self.add(error);
        }
    }

    /// After a load or a reload, a cause that comes back is news.
    pub fn start_afresh(&mut self) {
        self.logged.clear();
    }
}
