//! A project's working texts, and their history.

use std::cell::LazyCell;
use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use super::change::Gesture;
use super::snapshot::Snapshot;
use super::{Contents, Edit, Result, Shipped};
use arbory_compiler::files::IdFactory;

/// Past this much text, the oldest steps are forgotten.
const HISTORY_BYTES: usize = 256 << 20;

/// A project's working texts, with undo and redo.
pub struct Workspace {
    now: Arc<Snapshot>,
    undo: VecDeque<Step>,
    redo: VecDeque<Step>,
    ids: IdFactory,
    sample: Vec<(String, String)>,
}

/// What some files held on the other side of a gesture.
struct Step {
    files: Vec<(String, Option<Contents>)>,
    /// The tree that was being edited, by its names on the other side and on this one.
    trees: [Option<String>; 2],
}

/// Where attention belongs after a change.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Applied {
    /// The nodes that were made or moved.
    pub select: Vec<u32>,
    /// A tree to go to.
    pub open: Option<String>,
}

impl Workspace {
    /// An empty project. `sample` is the paths and texts that [`Edit::AddSample`] adds.
    pub fn new(ids: IdFactory, sample: Vec<(String, String)>) -> Self {
        let now = Arc::default();
        Self { now, undo: VecDeque::new(), redo: VecDeque::new(), ids, sample }
    }

    /// The project as it stands.
    pub fn now(&self) -> &Arc<Snapshot> {
        &self.now
    }

    /// Takes in files that changed elsewhere; `None` for one that is gone. History that would
    /// reverse the change is forgotten.
    pub fn load(&mut self, changed: impl IntoIterator<Item = (String, Option<Contents>)>) {
        let old = self.exchange(changed);
        let paths: BTreeSet<&String> = old.iter().map(|(path, _)| path).collect();
        let touches = |step: &Step| step.files.iter().any(|(path, _)| paths.contains(path));
        for steps in [&mut self.undo, &mut self.redo] {
            steps.drain(..steps.iter().rposition(touches).map_or(0, |last| last + 1));
        }
    }

    /// Replaces or removes one file, as a step that can be undone.
    pub fn replace(&mut self, path: &str, contents: Option<Contents>) {
        let files = self.exchange([(path.into(), contents)]);
        self.record(Step { files, trees: [None, None] });
    }

    /// Puts in whole files as one step, which goes to the tree `open`.
    pub fn add(&mut self, files: Vec<(String, Contents)>, open: Option<String>) -> Applied {
        let files = self.exchange(files.into_iter().map(|(path, it)| (path, Some(it))));
        self.record(Step { files, trees: [None, open.clone()] });
        Applied { select: Vec::new(), open }
    }

    /// Makes the edits in order, as one step.
    ///
    /// # Errors
    ///
    /// If any of them cannot be made, in which case none is.
    pub fn apply(&mut self, edits: &[Edit]) -> Result<Applied> {
        self.apply_to_shipped(edits, &Shipped::default)
    }

    /// As [`apply`](Self::apply), for a project with an export. `shipped` is called only for a
    /// rename, which keeps in `was` a name that the export has.
    ///
    /// # Errors
    ///
    /// If any of the edits cannot be made, in which case none is.
    pub fn apply_to_shipped(
        &mut self,
        edits: &[Edit],
        shipped: &dyn Fn() -> Shipped,
    ) -> Result<Applied> {
        let shipped = LazyCell::new(shipped);
        let mut gesture = Gesture::new(self.now.files.clone(), &self.ids, &self.sample, &shipped);
        edits.iter().try_for_each(|edit| gesture.apply(edit))?;
        let Gesture { files, applied, edited, .. } = gesture;
        let (now, before) = (self.now.with(files), self.now.files.clone());
        let files = now.files.changed_since(&before);
        self.now = now.into();
        let after = applied.open.clone().or_else(|| edited.clone());
        self.record(Step { files, trees: [edited, after] });
        Ok(applied)
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Takes back the last step, if there is one.
    pub fn undo(&mut self) -> Applied {
        let Some(step) = self.undo.pop_back() else { return Applied::default() };
        let (reverse, applied) = self.cross(step);
        self.redo.push_back(reverse);
        applied
    }

    /// Repeats the last step that was taken back, if there is one.
    pub fn redo(&mut self) -> Applied {
        let Some(step) = self.redo.pop_back() else { return Applied::default() };
        let (reverse, applied) = self.cross(step);
        self.undo.push_back(reverse);
        applied
    }

    fn cross(&mut self, Step { files, trees: [there, here] }: Step) -> (Step, Applied) {
        let files = self.exchange(files);
        let open = there.clone().filter(|tree| self.now.has_tree(tree));
        (Step { files, trees: [here, there] }, Applied { select: Vec::new(), open })
    }

    /// Puts files in, and gives what those that differ held before.
    fn exchange(
        &mut self,
        new: impl IntoIterator<Item = (String, Option<Contents>)>,
    ) -> Vec<(String, Option<Contents>)> {
        let (mut files, mut old) = (self.now.files.clone(), Vec::new());
        for (path, contents) in new {
            let before = self.now.contents(&path).cloned();
            if before != contents {
                files.put(&path, contents);
                old.push((path, before));
            }
        }
        if !old.is_empty() {
            self.now = self.now.with(files).into();
        }
        old
    }

    fn record(&mut self, step: Step) {
        if step.files.is_empty() {
            return;
        }
        self.redo.clear();
        let mut bytes = 0;
        let too_old = self.undo.iter().rposition(|step| {
            bytes += step.files.iter().flat_map(|it| &it.1).map(|it| it.len()).sum::<usize>();
            bytes > HISTORY_BYTES
        });
        self.undo.drain(..too_old.map_or(0, |last| last + 1));
        self.undo.push_back(step);
    }
}
