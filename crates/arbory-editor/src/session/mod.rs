//! The one working copy that all tabs share, and how it stands to the disk.
//!
//! Whenever two versions differ, they are [merged](crate::merge), and neither overwrites the other.

mod disputes;
mod export;
mod journal;
mod past;
mod preview;
mod sent;
mod view;

use std::collections::BTreeSet;
use std::sync::Arc;

use arbory_messages::{Message, message, quote};

use self::disputes::Disputes;
pub use self::export::{ExportOnDisk, ExportState, ExportView};
pub use self::journal::Journal;
use self::past::Past;
pub use self::past::{Seen, SourceText};
pub use self::preview::{Preview, Reached};
use self::sent::Sent;
pub use self::view::{ConflictView, FileView, ProjectView, View};
use crate::change::Applied;
use crate::edit::Edit;
use crate::files::{File, Files};
use crate::merge::{Change, Choices, Side, merge_onto};
use crate::refused::{Refused, Result, refuse};
use crate::shipped::Shipped;
use crate::snapshot::Snapshot;
use crate::source::Contents;
use crate::workspace::{Direction, Proposal, Workspace};

/// A project that is being edited.
pub struct Session {
    workspace: Workspace,
    /// The files as they were last read or written.
    disk: Files,
    /// The paths at which the working copy differs from that.
    unsaved: BTreeSet<String>,
    disputes: Disputes,
    past: Past,
    export: ExportOnDisk,
    /// The paths that could not be read, and why.
    left_out: Vec<(String, Message)>,
    sent: Sent,
}

/// Why a tab's edit has not been made.
#[derive(Debug)]
pub enum Declined {
    /// It cannot be.
    Refused(Refused),
    /// It conflicts with what has changed since the tab's view. Send it again with the answers.
    Conflicts(Vec<ConflictView>),
    /// The tab's view is not known here. Send it again with the text that the tab showed.
    UnknownView,
}

impl From<Refused> for Declined {
    fn from(refused: Refused) -> Self {
        Self::Refused(refused)
    }
}

impl Session {
    /// Starts on the files that are on disk, with the unsaved work of the last session.
    pub fn open(mut workspace: Workspace, disk: Vec<File>, journal: Journal) -> Self {
        workspace.load(disk);
        let (disk, changes) = (workspace.now().files.clone(), journal.changes());
        let mut disputes = Disputes::with_answers(journal.choices);
        // As a step, so that work from an earlier sitting can be undone too.
        workspace.accept(Proposal::new(disk.with(disputes.merge(&changes, &disk)), None));
        let files = &workspace.now().files;
        let unsaved = files.changed_since(&disk).into_iter().map(|file| file.0).collect();
        // A tab that was left open may go on from its revision only if nothing has changed.
        let revision = journal.revision + u64::from(files.fingerprint() != journal.fingerprint);
        let (past, (export, left_out, sent)) =
            (Past::new(revision, journal.done), Default::default());
        Self { workspace, disk, unsaved, disputes, past, export, left_out, sent }
    }

    /// It grows whenever a tab would be shown something else.
    pub fn revision(&self) -> u64 {
        self.past.revision()
    }

    /// The project as it stands.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.workspace.now().clone()
    }

    /// Whether the disk has all the work.
    pub fn is_saved(&self) -> bool {
        self.unsaved.is_empty() && self.disputes.is_empty()
    }

    /// The paths that saving would write or remove.
    pub fn unsaved(&self) -> impl Iterator<Item = &str> {
        self.unsaved.iter().map(String::as_str)
    }

    /// Every path in the working copy or on disk, some of them twice.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        let left_out = self.left_out.iter().map(|it| &*it.0);
        self.files().sources().map(|it| it.path()).chain(self.unsaved()).chain(left_out)
    }

    fn files(&self) -> &Files {
        &self.workspace.now().files
    }

    /// Takes in files that have changed on disk, and merges the unsaved work into them.
    pub fn disk_changed(&mut self, changed: Vec<File>) {
        if changed.is_empty() {
            return;
        }
        let (before, changes) = (self.files().clone(), self.changes());
        let paths: Vec<String> =
            changed.iter().map(|it| it.0.clone()).chain(self.unsaved.iter().cloned()).collect();
        self.disk = self.disk.with(changed);
        let on_disk = paths.iter().map(|path| (path.clone(), self.disk.contents(path).cloned()));
        let mut files: std::collections::BTreeMap<_, _> = on_disk.collect();
        files.extend(self.disputes.merge(&changes, &self.disk));
        self.workspace.load(files);
        self.publish(&before, paths);
    }

    /// Notes what could not be read from the disk.
    pub fn set_left_out(&mut self, left_out: Vec<(String, Message)>) {
        if std::mem::replace(&mut self.left_out, left_out) != self.left_out {
            self.past.add(Vec::new());
        }
    }

    /// Notes what the export's folder holds.
    pub fn set_export(&mut self, export: ExportOnDisk, shipped: Shipped) {
        (self.export, self.workspace.shipped) = (export, shipped);
        self.past.add(Vec::new());
    }

    /// Makes a tab's edits as one step. If the project has changed since the tab's view, they are
    /// made on that view and merged, with these answers to any conflicts.
    ///
    /// # Errors
    ///
    /// If they have not been made. Nothing has changed then.
    pub fn edit(
        &mut self,
        edits: &[Edit],
        seen: &Seen,
        choices: &Choices,
    ) -> std::result::Result<Applied, Declined> {
        if self.has_done(seen) {
            return Ok(Applied::default());
        }
        let now = self.files().clone();
        let (view, is_certain) = self.past.view(seen, &now).ok_or(Declined::UnknownView)?;
        let is_current = is_certain && view.changed_since(&now).is_empty();
        let (proposal, view) =
            match self.workspace.propose(if is_current { &now } else { &view }, edits) {
                outcome if is_current => {
                    outcome.map(|it| (it.files.clone(), it)).map(|(view, it)| (it, view))?
                }
                // A tab may act on a reply before it is shown, and so on a node that its view lacks.
                Err(refused) if is_certain => {
                    (self.workspace.propose(&now, edits).map_err(|_| refused)?, view)
                }
                outcome => self.merge_edit(
                    edits,
                    outcome?,
                    &view,
                    seen.source.as_ref().filter(|_| !is_certain),
                    choices,
                )?,
            };
        let applied = self.accept(proposal)?;
        self.past.note_done(seen, view);
        Ok(applied)
    }

    /// Brings an edit that was made on a `view` to the project as it is, and gives that view after it.
    /// If there is a `source`, it is the only file of the view that is known.
    fn merge_edit(
        &self,
        edits: &[Edit],
        on_view: Proposal,
        view: &Files,
        source: Option<&SourceText>,
        choices: &Choices,
    ) -> std::result::Result<(Proposal, Files), Declined> {
        let changes = Change::between(view, &on_view.files);
        let is_unseen =
            |it: &&Change| it.base.is_some() && source.is_some_and(|seen| seen.path != it.path);
        if let Some(unseen) =
            changes.iter().find(is_unseen).filter(|_| edits.iter().any(Edit::replaces_whole))
        {
            return Err(Refused(message!("edit-unseen-file", file = quote(&unseen.path))).into());
        }
        let now = self.files();
        if changes.iter().all(|it| it.base.as_ref() == now.contents(&it.path)) {
            // Made afresh, a rename also reaches the uses that other files have gained.
            let proposal = self.workspace.propose(now, edits)?;
            let changed = proposal.files.changed_since(now).into_iter();
            let in_view = changed.filter(|(path, before)| before.as_ref() == view.contents(path));
            let view = view.with(
                in_view.map(|(path, _)| (path.clone(), proposal.files.contents(&path).cloned())),
            );
            return Ok((proposal, view));
        }
        let merged = merge_onto(&changes, now, choices);
        let conflicts = merged.iter().flat_map(|it| &it.conflicts);
        let conflicts: Vec<_> =
            conflicts.map(|it| ConflictView::new(it, &it.theirs_at, now)).collect();
        if !conflicts.is_empty() {
            return Err(Declined::Conflicts(conflicts));
        }
        let (files, view) =
            (now.with(merged.into_iter().flat_map(|it| it.files)), on_view.files.clone());
        Ok((Proposal { files, ..on_view }, view))
    }

    /// Makes edits on the project as it stands, as one step.
    ///
    /// # Errors
    ///
    /// If any of them cannot be made, in which case none is.
    pub fn apply(&mut self, edits: &[Edit]) -> Result<Applied> {
        self.accept(self.workspace.propose(self.files(), edits)?)
    }

    /// Adds whole files as one step, which goes to the tree `open`.
    ///
    /// # Errors
    ///
    /// If one of them is in conflict.
    pub fn add(
        &mut self,
        files: Vec<(String, Contents)>,
        open: Option<String>,
        seen: &Seen,
    ) -> Result<Applied> {
        let files = self.files().with(files.into_iter().map(|(path, it)| (path, Some(it))));
        let applied = self.accept(Proposal::new(files, open))?;
        self.past.note_done(seen, self.files().clone());
        Ok(applied)
    }

    /// Whether a tab's command has been done already. It is sent again if its reply is lost.
    pub fn has_done(&self, seen: &Seen) -> bool {
        self.past.has_done(seen)
    }

    /// Undoes or redoes a step for a tab.
    ///
    /// # Errors
    ///
    /// If the same thing has been changed elsewhere since.
    pub fn go(&mut self, direction: Direction, seen: &Seen) -> Result<Applied> {
        if self.has_done(seen) {
            return Ok(Applied::default());
        }
        // A step that is refused is forgotten, which may leave nothing to undo.
        let proposal =
            self.workspace.propose_going(direction).inspect_err(|_| self.past.add(Vec::new()))?;
        let applied = proposal.map(|it| self.accept(it)).transpose()?;
        self.past.note_done(seen, self.workspace.now().files.clone());
        Ok(applied.unwrap_or_default())
    }

    /// Answers a conflict with the disk, as a step that can be undone.
    ///
    /// # Errors
    ///
    /// If there is no such conflict, or to keep my side would overwrite a file that does not parse.
    pub fn settle(&mut self, conflict: &str, keep: Side) -> Result {
        let (before, files) =
            (self.files().clone(), self.disputes.settle(conflict, keep, &self.disk)?);
        self.workspace.accept(Proposal::new(before.with(files), None));
        self.publish(&before, Vec::new());
        Ok(())
    }

    /// Saves each file that it can. `write` is given a path, what the disk should hold there, and what
    /// it is to hold.
    ///
    /// # Errors
    ///
    /// If some file is still unsaved. The others have been saved.
    pub fn save(
        &mut self,
        mut write: impl FnMut(&str, Option<&Contents>, Option<&Contents>) -> Result,
    ) -> Result {
        let (files, mut reasons) = (self.files().clone(), self.disputes.reasons());
        let mut paths: Vec<String> =
            self.unsaved.iter().filter(|it| !self.disputes.has(it)).cloned().collect();
        // A file is removed last, in case what it held has gone to another.
        paths.sort_by_key(|path| files.get(path).is_none());
        for path in paths {
            let written = match self.disk.get(&path) {
                Some(old) if old.document().is_err() => {
                    refuse(message!("save-unreadable", file = quote(&path)))
                }
                old => write(&path, old.map(|it| &it.contents), files.contents(&path)),
            };
            match written {
                Ok(()) => {
                    self.disk.put(&path, files.contents(&path).cloned());
                    self.unsaved.remove(&path);
                }
                Err(Refused(reason)) => reasons.push(reason),
            }
        }
        self.past.add(Vec::new());
        match (reasons.len(), reasons.into_iter().next()) {
            (count, Some(first)) => {
                refuse(message!("save-incomplete", count = count, first = first))
            }
            (_, None) => Ok(()),
        }
    }

    /// The unsaved work, with what it began from.
    fn changes(&self) -> Vec<Change> {
        let change = |path: &String| {
            let [base, mine] = [&self.disk, self.files()].map(|it| it.contents(path).cloned());
            Change { path: path.clone(), base, mine }
        };
        let undisputed = self.unsaved.iter().filter(|path| !self.disputes.has(path));
        undisputed.map(change).chain(self.disputes.changes()).collect()
    }

    fn accept(&mut self, proposal: Proposal) -> Result<Applied> {
        let before = self.files().clone();
        self.disputes.take_in(&before, &proposal.files, &self.disk)?;
        let applied = self.workspace.accept(proposal);
        self.publish(&before, Vec::new());
        Ok(applied)
    }

    /// Starts a revision. `paths` may have changed on disk.
    fn publish(&mut self, before: &Files, paths: Vec<String>) {
        let changed = self.files().changed_since(before);
        for path in changed.iter().map(|it| it.0.clone()).chain(paths) {
            match self.files().contents(&path) == self.disk.contents(&path) {
                true => self.unsaved.remove(&path),
                false => self.unsaved.insert(path),
            };
        }
        self.past.add(changed);
    }
}
