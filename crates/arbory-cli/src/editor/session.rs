//! The one working copy that all tabs share, and how it stands to the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use arbory_compiler::files::{Export, IdFactory};
use arbory_editor::{Applied, Contents, Edit, Problem, Snapshot, Workspace};
use arbory_runtime::blob::Manifest;
use tokio::sync::watch;

use super::folder::Folder;
use super::journal::{Journal, Unsaved, UnsavedFile};
use super::protocol::*;
use super::sent::Sent;
use super::{Refused, Result, STACK_BYTES, import};

/// The most reasons that are given for the state of an export.
const MOST_DETAILS: usize = 20;

pub struct Session {
    workspace: Workspace,
    folder: Folder,
    journal: Journal,
    /// The files that changed on disk under unsaved work, with what that work began from.
    clashes: BTreeMap<String, Option<Contents>>,
    revision: watch::Sender<u32>,
    may_offer_sample: bool,
    sent: Sent,
}

impl Session {
    pub fn open(folder: Folder, journal: Journal, may_offer_sample: bool) -> Result<Self> {
        let sample = arbory_hero::TREE_FILES.iter().map(|it| (it.name.into(), it.text.into()));
        let workspace = Workspace::new(IdFactory::for_this_user(), sample.collect());
        let Unsaved { revision, fingerprint, files } = journal.unsaved()?;
        let (clashes, revision) = (BTreeMap::new(), watch::Sender::new(revision));
        let sent = Sent::default();
        let mut session =
            Self { workspace, folder, journal, clashes, revision, may_offer_sample, sent };
        session.take_in_disk(&BTreeSet::new());
        for (path, UnsavedFile { base, text }) in files {
            let [base, text] = [base, text].map(|it| it.map(|it| Contents::from(it.into_bytes())));
            let disk = session.folder.contents(&path);
            if disk != base.as_ref() && disk != text.as_ref() {
                session.clashes.insert(path.clone(), base);
            }
            // As a step, so that work from an earlier sitting can be undone too.
            session.workspace.replace(&path, text);
        }
        // A tab that was left open may go on from its revision only if nothing has changed.
        if session.fingerprint() != fingerprint {
            session.publish()?;
        }
        Ok(session)
    }

    pub fn revision(&self) -> u32 {
        *self.revision.borrow()
    }

    pub fn revisions(&self) -> watch::Receiver<u32> {
        self.revision.subscribe()
    }

    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.workspace.now().clone()
    }

    pub fn is_saved(&self) -> bool {
        self.dirty().is_empty()
    }

    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    pub fn carry_out(&mut self, command: &Command) -> Result<(Applied, Option<ImportView>)> {
        let (before, mut report) = (self.standing(), None);
        let outcome = match command {
            Command::Edit { edits } => {
                self.workspace.apply_to_shipped(edits, &|| self.folder.shipped())
            }
            Command::Import { files } => self.import(files).map(|(applied, view)| {
                report = Some(view);
                applied
            }),
            Command::Undo => Ok(self.workspace.undo()),
            Command::Redo => Ok(self.workspace.redo()),
            Command::Save => self.save().map(|()| Applied::default()),
            Command::Export => self.export().map(|()| Applied::default()),
            Command::Settle { file, keep } => self.settle(file, *keep).map(|()| Applied::default()),
        };
        // A refused save may still have found a clash, and a refused export has saved.
        if outcome.is_ok() || !before.is_same(&self.standing()) {
            self.publish().map_err(|Refused(error)| {
                Refused::raw(format!("{error}; until then, work that is not saved could be lost"))
            })?;
        }
        Ok((outcome?, report))
    }

    fn import(&mut self, uploads: &[Upload]) -> Result<(Applied, ImportView)> {
        let left_out = self.folder.left_out.keys().map(String::as_str);
        let taken = self.paths().into_iter().chain(left_out);
        let (files, view) = import::convert(uploads, self.workspace.now(), taken)?;
        let open = view.files.iter().find_map(|file| file.trees.first().cloned());
        Ok((self.workspace.add(files, open), view))
    }

    /// Takes in what has changed on disk, and tells the tabs if anything has.
    pub fn refresh(&mut self, suspects: &BTreeSet<PathBuf>) {
        if self.take_in_disk(suspects) {
            // The next command reports a journal that cannot be written.
            self.publish().ok();
        }
    }

    fn take_in_disk(&mut self, suspects: &BTreeSet<PathBuf>) -> bool {
        let left_out = self.folder.left_out.clone();
        let changed = self.folder.refresh(suspects);
        let any = !changed.is_empty() || left_out != self.folder.left_out;
        let mut clean = Vec::new();
        for (path, before) in changed {
            let base = self.clashes.remove(&path).unwrap_or(before);
            let (mine, disk) = (self.workspace.now().contents(&path), self.folder.contents(&path));
            if mine == base.as_ref() {
                clean.push((path, disk.cloned()));
            } else if disk != mine && disk != base.as_ref() {
                self.clashes.insert(path, base);
            }
        }
        self.workspace.load(clean);
        any
    }

    fn save(&mut self) -> Result {
        let suspects = self.dirty().iter().map(|path| self.folder.root().join(path)).collect();
        self.take_in_disk(&suspects);
        if let Some(path) = self.clashes.keys().next() {
            return Err(Refused::raw(format!(
                "`{path}` has changed on disk under unsaved work; choose which to keep, then save"
            )));
        }
        let (now, dirty) = (self.snapshot(), self.dirty());
        self.folder
            .save(&dirty.iter().map(|path| (&**path, now.contents(path))).collect::<Vec<_>>())
    }

    fn export(&mut self) -> Result {
        self.save()?;
        let folder = self.folder.export()?;
        if !self.workspace.now().loaded().has_errors() {
            self.workspace.apply(&[Edit::FillIds])?;
            self.save()?;
        }
        let export = Export::new(self.workspace.now().loaded()).map_err(|errors| {
            Refused::raw(format!("saved, but not exported: {}", Refused::from(errors)))
        })?;
        Ok(export.write(&folder).map(drop)?)
    }

    fn settle(&mut self, path: &str, keep: Keep) -> Result {
        if self.clashes.remove(path).is_none() {
            return Err(Refused::raw(format!("`{path}` has no clash to settle")));
        }
        if keep == Keep::Disk {
            self.workspace.replace(path, self.folder.contents(path).cloned());
        }
        Ok(())
    }

    /// Every path in the working copy or on disk.
    fn paths(&self) -> BTreeSet<&str> {
        let working = self.workspace.now().files().map(|(path, _)| path);
        working.chain(self.folder.paths()).chain(self.clashes.keys().map(String::as_str)).collect()
    }

    fn is_dirty(&self, path: &str) -> bool {
        self.workspace.now().contents(path) != self.folder.contents(path)
    }

    fn dirty(&self) -> Vec<String> {
        self.paths().into_iter().filter(|path| self.is_dirty(path)).map(String::from).collect()
    }

    fn standing(&self) -> Standing {
        Standing { now: self.snapshot(), dirty: self.dirty(), clashes: self.clashes.len() }
    }

    fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.workspace.now().files().for_each(|file| file.hash(&mut hasher));
        self.clashes.keys().for_each(|path| path.hash(&mut hasher));
        hasher.finish()
    }

    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// Journals the unsaved work under a new revision, and announces that.
    fn publish(&mut self) -> Result {
        let unsaved_file = |path: String| {
            let base = self.clashes.get(&path).map_or(self.folder.contents(&path), Option::as_ref);
            let file =
                UnsavedFile { base: text(base), text: text(self.workspace.now().contents(&path)) };
            (path, file)
        };
        let files = self.dirty().into_iter().map(unsaved_file).collect();
        let (revision, fingerprint) = (self.revision().wrapping_add(1), self.fingerprint());
        let kept = self.journal.keep_unsaved(&Unsaved { revision, fingerprint, files });
        self.revision.send_replace(revision);
        kept
    }

    pub fn file(&self, path: &str) -> Option<FileTexts> {
        let (mine, disk) = (self.workspace.now().contents(path), self.folder.contents(path));
        mine.or(disk)?;
        Some(FileTexts {
            text: text(mine).unwrap_or_default(),
            disk: text(disk).unwrap_or_default(),
        })
    }

    /// The project and a tree, for a tab that was sent that tree at the revision `shown`, if at all.
    pub fn reply(&mut self, tree: Option<&str>, shown: Option<u32>, applied: Applied) -> Reply {
        let reply = self.full_reply(tree, applied);
        self.sent.abridge(reply, tree.map(String::from).zip(shown))
    }

    fn full_reply(&self, tree: Option<&str>, Applied { select, open, .. }: Applied) -> Reply {
        let now = self.workspace.now();
        let file = |path: &str| FileView {
            path: path.into(),
            dirty: self.is_dirty(path),
            clash: self.clashes.contains_key(path),
            unreadable: now.is_unreadable(path),
        };
        let view = || open.as_deref().or(tree).and_then(|tree| now.tree(tree));
        // Compiling takes longest, so the tree's view is made meanwhile.
        let (mut problems, tree) = thread::scope(|scope| {
            let viewing = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, view);
            (now.problems(), viewing.ok().and_then(|it| it.join().ok()).unwrap_or_else(view))
        });
        problems.extend(self.folder.left_out.iter().map(|(path, reason)| Problem {
            severity: "warning",
            message: format!("`{path}` is left out: {reason}"),
            help: "put a readable copy of it in the project's folder".into(),
            file: Some(path.clone()),
            line: None,
            tree: None,
            node: None,
        }));
        let trees = now.trees();
        // A file that does not parse may hold trees.
        let has_trees = !trees.is_empty() || now.files().any(|(path, _)| now.is_unreadable(path));
        let project = ProjectView {
            revision: self.revision(),
            folder: self.folder.root().display().to_string(),
            files: self.paths().into_iter().map(file).collect(),
            trees,
            kinds: now.kinds(),
            definitions: now.definitions(),
            functions: Snapshot::functions(),
            problems,
            export: self.export_view(),
            can_undo: self.workspace.can_undo(),
            can_redo: self.workspace.can_redo(),
            offers_sample: self.may_offer_sample && !has_trees,
        };
        Reply { project, tree, order: None, select, open, import: None }
    }

    fn export_view(&self) -> ExportView {
        let blocked = |Refused(reason)| (ExportState::Blocked, vec![reason.to_string()]);
        let (state, mut detail) = self.export_state().unwrap_or_else(blocked);
        detail.truncate(MOST_DETAILS);
        ExportView {
            folder: self.folder.root().join("export").display().to_string(),
            state,
            detail,
        }
    }

    fn export_state(&self) -> Result<(ExportState, Vec<String>)> {
        let (folder, loaded) = (self.folder.export()?, self.workspace.now().loaded());
        if loaded.has_errors() {
            let errors = loaded.diagnostics.iter().filter(|it| it.is_error()).take(MOST_DETAILS);
            return Ok((ExportState::Blocked, errors.map(|it| it.message.to_string()).collect()));
        } else if !folder.join(Manifest::FILE_NAME).exists() {
            return Ok((ExportState::None, Vec::new()));
        }
        let detail: Vec<String> = match Export::new(loaded) {
            Ok(export) => export.check(&folder)?.iter().map(ToString::to_string).collect(),
            Err(without_ids) => {
                let trees = without_ids.into_iter().filter_map(|error| error.tree);
                trees
                    .map(|tree| format!("tree `{tree}` is new, and exporting gives it an id"))
                    .collect()
            }
        };
        Ok((if detail.is_empty() { ExportState::Fresh } else { ExportState::Stale }, detail))
    }
}

/// Enough of a session to tell whether a command has changed it.
struct Standing {
    now: Arc<Snapshot>,
    dirty: Vec<String>,
    clashes: usize,
}

impl Standing {
    fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.now, &other.now)
            && (&self.dirty, self.clashes) == (&other.dirty, other.clashes)
    }
}

fn text(contents: Option<&Contents>) -> Option<String> {
    contents.map(|bytes| String::from_utf8_lossy(bytes).into_owned())
}
