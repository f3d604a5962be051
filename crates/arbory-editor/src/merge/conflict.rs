//! What a merge cannot decide by itself.

use std::collections::BTreeMap;

use arbory_messages::Message;
use serde::{Deserialize, Serialize};

/// One of the two versions that were made from a base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Side {
    /// The user's own.
    Mine,
    /// That of the disk, another tab or another branch.
    Theirs,
}

/// The answers so far, by the conflicts' ids.
pub type Choices = BTreeMap<String, Side>;

/// Two changes that cannot both be kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// It depends only on the place and on the two changes, so an answer lasts while they do.
    pub id: String,
    /// What both sides have changed.
    pub message: Message,
    /// What my side says there; empty if it says nothing.
    pub mine: String,
    /// What theirs says.
    pub theirs: String,
    /// Where it is in the merged files, or else the nearest place that they have.
    pub(crate) merged_at: Route,
    /// Likewise in their files.
    pub(crate) theirs_at: Route,
}

/// A file's path, and the position of each statement on the way down to one.
pub(crate) type Route = (String, Vec<usize>);

impl Side {
    pub(super) fn other(self) -> Self {
        if self == Self::Mine { Self::Theirs } else { Self::Mine }
    }
}
