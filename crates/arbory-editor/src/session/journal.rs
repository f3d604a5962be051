//! What must outlive a session, so that the next one can go on from it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Session;
use crate::merge::{Change, Choices};
use crate::source::Contents;

/// A session's unsaved work.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Journal {
    pub(super) revision: u64,
    /// A hash of the working texts at that revision.
    pub(super) fingerprint: u64,
    files: BTreeMap<String, Unsaved>,
    /// The answers to conflicts in files that still have others.
    #[serde(default)]
    pub(super) choices: Choices,
    /// The serial number of each tab's last command.
    #[serde(default)]
    pub(super) done: BTreeMap<String, u32>,
}

/// `None` is a file that does not exist.
#[derive(Debug, Serialize, Deserialize)]
struct Unsaved {
    /// What was on disk when the work began.
    base: Option<String>,
    text: Option<String>,
}

impl Journal {
    /// Stands for a journal that is not there. Tabs of an earlier session may still be open, so
    /// `random` keeps this one's revisions apart from theirs.
    pub fn empty(random: u32) -> Self {
        Self { revision: u64::from(random) << 20, ..Self::default() }
    }

    /// The files that have unsaved work.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub(super) fn changes(&self) -> Vec<Change> {
        let bytes = |text: &Option<String>| text.as_ref().map(|it| it.as_bytes().into());
        let change = |(path, it): (&String, &Unsaved)| Change {
            path: path.clone(),
            base: bytes(&it.base),
            mine: bytes(&it.text),
        };
        self.files.iter().map(change).collect()
    }
}

impl Session {
    /// What to keep of this revision.
    pub fn journal(&self) -> Journal {
        let text =
            |it: Option<Contents>| it.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let unsaved = |it: Change| (it.path, Unsaved { base: text(it.base), text: text(it.mine) });
        Journal {
            revision: self.revision(),
            fingerprint: self.files().fingerprint(),
            files: self.changes().into_iter().map(unsaved).collect(),
            choices: self.disputes.choices.clone(),
            done: self.past.done(),
        }
    }
}
