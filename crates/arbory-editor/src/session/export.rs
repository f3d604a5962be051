//! How the export on disk stands to the working copy.

use std::collections::HashMap;

use arbory_compiler::files::Loaded;
use arbory_messages::{Message, Translated, message, quote};
use arbory_runtime::TreeId;
use arbory_runtime::blob::{Manifest, ManifestEntry};
use serde::Serialize;

/// The most reasons that are given for the state of an export.
const MOST_DETAILS: usize = 20;

/// What the export's folder holds.
#[derive(Debug, Default)]
pub struct ExportOnDisk {
    folder: String,
    /// The state that it has whatever the trees are, and why.
    trouble: Option<(ExportState, Message)>,
    entries: Option<HashMap<TreeId, ManifestEntry>>,
}

/// What the export button shows.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ExportView {
    /// Where the export goes.
    pub folder: String,
    /// How it stands to the trees.
    pub state: ExportState,
    /// Why it is stale or blocked.
    pub detail: Vec<Translated>,
}

/// How an export stands to the trees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ExportState {
    /// It has them as they are.
    Fresh,
    /// It has others, or is damaged.
    Stale,
    /// It has not been made.
    None,
    /// It cannot be made.
    Blocked,
}

impl ExportOnDisk {
    /// A folder with no export, or with one whose blobs all match its manifest.
    pub fn new(folder: String, manifest: Option<&Manifest>) -> Self {
        let entries = manifest.map(|it| it.entries.iter().map(|it| (it.id, it.clone())).collect());
        Self { folder, trouble: None, entries }
    }

    /// A folder whose export is damaged, and so stale, or that cannot be used, and so is blocked.
    pub fn with_trouble(folder: String, state: ExportState, reason: Message) -> Self {
        Self { folder, trouble: Some((state, reason)), entries: None }
    }

    pub(super) fn view(&self, loaded: &Loaded) -> ExportView {
        let errors = loaded.diagnostics.iter().filter(|it| it.is_error()).take(MOST_DETAILS);
        let errors: Vec<Message> = errors.map(|it| it.message.clone()).collect();
        let (state, detail) = match (&self.trouble, &self.entries) {
            _ if !errors.is_empty() => (ExportState::Blocked, errors),
            (Some((state, reason)), _) => (*state, vec![reason.clone()]),
            (None, None) => (ExportState::None, Vec::new()),
            (None, Some(entries)) => match differences(loaded, entries) {
                none if none.is_empty() => (ExportState::Fresh, none),
                some => (ExportState::Stale, some),
            },
        };
        ExportView {
            folder: self.folder.clone(),
            state,
            detail: detail.iter().map(Translated::from).collect(),
        }
    }
}

fn differences(loaded: &Loaded, entries: &HashMap<TreeId, ManifestEntry>) -> Vec<Message> {
    let (trees, mut found) = (&loaded.compilation.trees, 0);
    let differing = trees.iter().filter_map(|it| {
        let (entry, tree) = (entries.get(&it.blob.id()), || quote(it.blob.name()));
        found += usize::from(entry.is_some());
        match entry.map(|entry| (entry.source_hash, entry.blob_hash)) {
            None => Some(message!("export-lacks-tree", tree = tree())),
            Some(hashes) if hashes == (it.source_hash, it.blob.hash()) => None,
            Some(_) => Some(message!("export-has-old-tree", tree = tree())),
        }
    });
    let mut reasons: Vec<Message> = differing.take(MOST_DETAILS).collect();
    if reasons.len() < MOST_DETAILS && found < entries.len() {
        let ids: std::collections::HashSet<TreeId> = trees.iter().map(|it| it.blob.id()).collect();
        let mut gone: Vec<&str> =
            entries.values().filter(|it| !ids.contains(&it.id)).map(|it| &*it.name).collect();
        gone.sort_unstable();
        reasons.extend(
            gone.into_iter().map(|it| message!("export-has-removed-tree", tree = quote(it))),
        );
    }
    reasons.truncate(MOST_DETAILS);
    reasons
}
