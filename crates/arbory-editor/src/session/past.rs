//! What tabs may still be showing: the project at its recent revisions.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::files::{File, Files};
use crate::merge::{Change, Choices, merge_onto};

/// Past either of these, the oldest revisions are forgotten.
const MOST_REVISIONS: usize = 10_000;
const MOST_BYTES: usize = 64 << 20;
const MOST_TABS: usize = 32;

/// Which tab sends a command, and what it showed when the user gave the command.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Seen {
    /// Any name that no other tab has.
    pub tab: String,
    /// It grows with each of the tab's commands, so that one which is sent twice is done once.
    pub serial: u32,
    /// The revision that was shown. The tab's own commands since then count as seen too.
    #[cfg_attr(feature = "typescript", ts(type = "number"))]
    pub revision: u64,
    /// The [source](super::View::source) that came with that revision, if it has been asked for.
    pub source: Option<SourceText>,
}

/// A file's text.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[allow(missing_docs, reason = "the names say it")]
pub struct SourceText {
    pub path: String,
    pub text: String,
}

pub(super) struct Past {
    /// The oldest revision that is known.
    first: u64,
    /// For each later one, what the files that it changed held before.
    steps: VecDeque<Vec<File>>,
    bytes: usize,
    /// The tabs that have sent commands, the latest last.
    tabs: VecDeque<Tab>,
}

struct Tab {
    name: String,
    serial: u32,
    view: Option<OwnView>,
}

/// What a tab has seen, counting its own commands.
struct OwnView {
    /// From the revision that it showed at its last command, up to the one which that made.
    revisions: Range<u64>,
    files: Files,
}

impl Past {
    /// `done` has each tab's last serial number.
    pub fn new(revision: u64, done: BTreeMap<String, u32>) -> Self {
        let tabs =
            done.into_iter().map(|(name, serial)| Tab { name, serial, view: None }).collect();
        Self { first: revision, steps: VecDeque::new(), bytes: 0, tabs }
    }

    pub fn revision(&self) -> u64 {
        self.first + self.steps.len() as u64
    }

    pub fn done(&self) -> BTreeMap<String, u32> {
        self.tabs.iter().map(|tab| (tab.name.clone(), tab.serial)).collect()
    }

    /// Starts a revision, given what the files that it changes held before.
    pub fn add(&mut self, earlier: Vec<File>) {
        let size =
            |files: &[File]| files.iter().flat_map(|it| &it.1).map(|it| it.len()).sum::<usize>();
        self.bytes += size(&earlier);
        self.steps.push_back(earlier);
        while self.steps.len() > MOST_REVISIONS || self.bytes > MOST_BYTES {
            self.bytes -= self.steps.pop_front().map_or(0, |oldest| size(&oldest));
            self.first += 1;
        }
    }

    /// The files that have changed since a revision, as they were then.
    pub fn since(
        &self,
        revision: u64,
    ) -> Option<BTreeMap<String, Option<crate::source::Contents>>> {
        let skipped =
            revision.checked_sub(self.first).filter(|&it| it <= self.steps.len() as u64)?;
        Some(self.steps.range(skipped as usize..).rev().flatten().cloned().collect())
    }

    /// The project as a tab knew it, and whether all its files are known to have been so.
    pub fn view(&self, seen: &Seen, now: &Files) -> Option<(Files, bool)> {
        let earlier = self.since(seen.revision);
        let is_certain = earlier.is_some();
        let source = || {
            seen.source
                .as_ref()
                .map(|it| [(it.path.clone(), Some(it.text.as_bytes().into()))].into())
        };
        let shown = now.with(earlier.or_else(source)?);
        let own = self.tab(seen).and_then(|tab| tab.view.as_ref());
        let view = match own {
            Some(own) if own.revisions.start == seen.revision => own.files.clone(),
            // It has been shown other changes since, but not yet all of its own.
            Some(own)
                if own.revisions.contains(&seen.revision)
                    && let Some(base) = self.since(own.revisions.start) =>
            {
                let changes = Change::between(&now.with(base), &own.files);
                let merged = merge_onto(&changes, &shown, &Choices::new());
                shown.with(merged.into_iter().flat_map(|it| it.files))
            }
            _ => shown,
        };
        Some((view, is_certain))
    }

    fn tab(&self, seen: &Seen) -> Option<&Tab> {
        self.tabs.iter().find(|tab| tab.name == seen.tab)
    }

    pub fn has_done(&self, seen: &Seen) -> bool {
        self.tab(seen).is_some_and(|tab| tab.serial == seen.serial)
    }

    pub fn note_done(&mut self, seen: &Seen, files: Files) {
        self.tabs.retain(|tab| tab.name != seen.tab);
        self.tabs.drain(..self.tabs.len().saturating_sub(MOST_TABS));
        self.tabs.push_back(Tab {
            name: seen.tab.clone(),
            serial: seen.serial,
            view: Some(OwnView { revisions: seen.revision..self.revision(), files }),
        });
    }
}
