//! What a tab is shown of a session.

use std::collections::BTreeSet;

use arbory_messages::{Translated, message, quote};
use serde::Serialize;

use super::Session;
use super::export::ExportView;
use super::past::SourceText;
use crate::change::Applied;
use crate::files::Files;
use crate::merge::{Conflict, Route};
use crate::outline::{Outline, Tree};
use crate::view::types::{Definitions, KindView, Problem, TreeSummary, TreeView};
use crate::workspace::Direction;

/// The project and one tree, without what the tab has already.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// The project.
    pub project: ProjectView,
    /// If there is such a list, `project.trees` has only the trees of these files, which replace the
    /// ones that the tab has from them.
    pub changed_files: Option<Vec<String>>,
    /// The tree.
    pub tree: Option<TreeView>,
    /// The keys of all the nodes, if `tree` holds only those that differ from the tree shown.
    pub order: Option<Vec<u32>>,
    /// The tree's file. A session that has started since may ask for it back.
    pub source: Option<SourceText>,
    /// Where attention belongs.
    #[serde(flatten)]
    pub applied: Applied,
}

/// A project at one revision.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "most fields' types explain them")]
pub struct ProjectView {
    #[cfg_attr(feature = "typescript", ts(type = "number"))]
    pub revision: u64,
    /// Only those that are unsaved, in conflict or unreadable.
    pub files: Vec<FileView>,
    /// In the order of their files' paths.
    pub trees: Vec<TreeSummary>,
    pub kinds: Vec<KindView>,
    pub definitions: Definitions,
    pub problems: Vec<Problem>,
    /// Between unsaved work and the disk. The trees show my side of each until it has an answer.
    pub conflicts: Vec<ConflictView>,
    pub export: ExportView,
    pub can_undo: bool,
    pub can_redo: bool,
    /// Whether it has no trees, and no file that might hold some.
    pub is_empty: bool,
}

/// A file that needs attention.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FileView {
    /// Its path.
    pub path: String,
    /// Whether it has unsaved work.
    pub dirty: bool,
    /// Whether that conflicts with the disk.
    pub conflicted: bool,
    /// Whether it does not parse.
    pub unreadable: bool,
}

/// A question for the user, and its place.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ConflictView {
    /// What an answer names it by.
    pub id: String,
    /// What both sides have changed.
    pub message: Translated,
    /// What my side says there; empty if it says nothing.
    pub mine: String,
    /// What the other side says.
    pub theirs: String,
    /// The file that it is in.
    pub file: String,
    /// The tree that it is in, if that can be shown.
    pub tree: Option<String>,
    /// The node, or the nearest one above it that the shown tree has.
    pub node: Option<u32>,
}

impl ConflictView {
    pub(super) fn new(conflict: &Conflict, (file, way): &Route, files: &Files) -> Self {
        let top = || Some(&files.get(file)?.document().ok()?.items.get(*way.first()?)?.node);
        let tree = top()
            .and_then(|top| Tree::all_in(&files[&**file]).find(|it| std::ptr::eq(it.node, top)));
        let node = tree.and_then(|tree| {
            let node =
                way[1..].iter().try_fold(tree.node, |parent, &at| parent.children().get(at))?;
            Outline::new(tree)
                .entries
                .iter()
                .find(|it| std::ptr::eq(it.node, node))
                .map(|it| it.key)
        });
        let Conflict { id, message, mine, theirs, .. } = conflict.clone();
        Self {
            id,
            message: message.into(),
            mine,
            theirs,
            file: file.clone(),
            tree: tree.map(|it| it.name.into()),
            node,
        }
    }
}

impl Session {
    /// The project and a tree, for a tab that has those at the revision `shown`, if at all.
    pub fn view(&mut self, tree: Option<&str>, shown: Option<u64>, applied: Applied) -> View {
        let now = self.snapshot();
        let name = applied.open.as_deref().or(tree);
        let changed_files =
            shown.and_then(|it| self.past.since(it)).map(|it| Vec::from_iter(it.into_keys()));
        let trees = match &changed_files {
            Some(paths) => paths.iter().flat_map(|it| now.trees_in(it)).collect(),
            None => now.trees(),
        };
        let home = name.and_then(|it| Tree::named(&now.files, it).ok()).map(|it| it.source);
        let source = home.map(|it| SourceText { path: it.path().into(), text: it.text().into() });
        let mut view = name.and_then(|name| now.tree(name));
        let order = view
            .as_mut()
            .and_then(|it| self.sent.abridge(it, self.past.revision(), tree.zip(shown)));
        View {
            project: self.project_view(trees),
            changed_files,
            tree: view,
            order,
            source,
            applied,
        }
    }

    fn project_view(&self, trees: Vec<TreeSummary>) -> ProjectView {
        let (now, files) = (self.workspace.now(), self.files());
        let mut problems = now.problems();
        problems.extend(self.left_out.iter().map(|(path, reason)| Problem {
            severity: "warning",
            message: message!("left-out", file = quote(path), reason = reason.clone()).into(),
            help: message!("left-out-help").into(),
            file: Some(path.clone()),
            line: None,
            tree: None,
            node: None,
        }));
        // Only a file with errors can be unreadable, and so the others need not be parsed twice.
        let with_errors = files.sources().filter(|it| !it.assets().1.is_empty());
        let unreadable: BTreeSet<&str> =
            with_errors.filter(|it| it.document().is_err()).map(|it| it.path()).collect();
        let paths: BTreeSet<&str> =
            self.unsaved().chain(self.disputes.paths()).chain(unreadable.iter().copied()).collect();
        let file = |path: &str| {
            let conflicted = self.disputes.has(path);
            FileView {
                path: path.into(),
                dirty: conflicted || self.unsaved.contains(path),
                conflicted,
                unreadable: unreadable.contains(path),
            }
        };
        ProjectView {
            revision: self.revision(),
            files: paths.into_iter().map(file).collect(),
            trees,
            kinds: now.kinds(),
            definitions: now.definitions(),
            problems,
            conflicts: self
                .disputes
                .conflicts()
                .map(|it| ConflictView::new(it, &it.merged_at, files))
                .collect(),
            export: self.export.view(now.loaded()),
            can_undo: self.workspace.can_go(Direction::Undo),
            can_redo: self.workspace.can_go(Direction::Redo),
            is_empty: unreadable.is_empty() && files.project().trees.is_empty(),
        }
    }
}
