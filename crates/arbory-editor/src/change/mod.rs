//! Carries out edits. Each is one or more patches, and a file is parsed again after every patch.

mod declarations;
mod definitions;
mod extract;
mod ids;
mod key_names;
mod keys;
mod renaming;
mod structure;
mod trees;
mod values;
mod was;
mod wrapping;

use arbory_compiler::files::IdFactory;
use arbory_messages::{message, quote};
use serde::Serialize;
use std::collections::{BTreeMap, HashMap};

use self::definitions::Heading;
use crate::edit::Edit;
use crate::files::Files;
use crate::outline::{Outline, Tree};
use crate::patch::Patch;
use crate::refused::{Refused, Result, refuse};
use crate::shipped::Shipped;
use crate::snapshot::Snapshot;
use crate::source::Source;

/// Where attention belongs after a change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Applied {
    /// The nodes that were made or moved.
    pub select: Vec<u32>,
    /// A tree to go to.
    pub open: Option<String>,
    /// The keys of a pasted text that its new tree lacks, which [`Edit::BringKeys`] would add.
    pub missing_keys: Vec<String>,
}

/// Edits in progress, on a copy of the project that is dropped if one is refused.
pub(super) struct Gesture<'w> {
    pub files: Files,
    pub applied: Applied,
    /// The first tree that an edit named.
    pub edited: Option<String>,
    /// The ids that nodes have been given, by their trees and their keys before the gesture.
    renumbered: HashMap<(String, u32), u32>,
    ids: &'w IdFactory,
    sample: &'w [(String, String)],
    shipped: &'w Shipped,
    /// The project before the gesture.
    before: Snapshot,
}

/// Patches to several files.
#[derive(Default)]
struct Patches<'a>(BTreeMap<&'a str, Patch<'a>>);

impl<'a> Patches<'a> {
    fn of(&mut self, source: &'a Source) -> &mut Patch<'a> {
        self.0.entry(source.path()).or_insert_with(|| Patch::new(source))
    }
}

impl<'w> Gesture<'w> {
    pub fn new(
        before: Snapshot,
        ids: &'w IdFactory,
        sample: &'w [(String, String)],
        shipped: &'w Shipped,
    ) -> Self {
        let (applied, edited, renumbered) = Default::default();
        Self {
            files: before.files.clone(),
            applied,
            edited,
            renumbered,
            ids,
            sample,
            shipped,
            before,
        }
    }

    /// Lays out the changed files that are new, or that were laid out before.
    pub fn keep_layout(&mut self) {
        for (path, _) in self.files.changed_since(&self.before.files) {
            let was_laid_out = self.before.files.get(&path).is_none_or(|old| old.is_laid_out());
            if let Some(text) =
                self.files.get(&path).filter(|_| was_laid_out).and_then(|it| it.laid_out())
            {
                self.files.put(&path, Some(text.as_bytes().into()));
            }
        }
    }

    pub fn apply(&mut self, edit: &Edit) -> Result {
        match &self.prepare(edit)? {
            Edit::Add { tree, at, kind } => self.add(tree, *at, kind).map(drop),
            Edit::Wrap { tree, nodes, kind } => self.wrap(tree, nodes, kind),
            Edit::Move { tree, nodes, to } => self.relocate(tree, nodes, *to),
            Edit::Delete { tree, nodes } => self.delete(tree, nodes),
            Edit::Unwrap { tree, nodes } => self.unwrap(tree, nodes),
            Edit::Duplicate { tree, nodes } => self.duplicate(tree, nodes),
            Edit::Paste { tree, at, text } => self.paste(tree, *at, text),
            Edit::BringKeys { tree, text } => self.bring_keys(tree, text),
            Edit::ChangeKind { tree, nodes, kind } => {
                nodes.iter().try_for_each(|&node| self.change_kind(tree, node, kind))
            }
            Edit::SetEnabled { tree, nodes, enabled } => self.set_enabled(tree, nodes, *enabled),
            Edit::Set { tree, node, property, text, expr } => {
                let is_new = *node == Edit::NEW_NODE && !self.applied.select.is_empty();
                let nodes = if is_new { self.applied.select.clone() } else { vec![*node] };
                nodes
                    .into_iter()
                    .try_for_each(|node| self.set(tree, node, property, text.as_deref(), *expr))
            }
            Edit::Pin { tree, node, at } => self.pin(tree, *node, *at),
            Edit::Extract { tree, nodes, name } => self.extract(tree, nodes, name),
            Edit::CreateTrees { name, count, kind, fits } => {
                self.create_trees(name, *count, kind, fits.as_deref())
            }
            Edit::SetFit { tree, slot } => self.set_fit(tree, slot.as_deref()),
            Edit::RenameTree { tree, name } => self.rename_tree(tree, name),
            Edit::SetTreeKind { tree, kind } => self.set_tree_kind(tree, kind),
            Edit::DuplicateTree { tree, name } => self.duplicate_tree(tree, name),
            Edit::DeleteTree { tree } => self.delete_tree(tree),
            Edit::SetKey { tree, key, name, r#type, scope, default, tree_only } => self.set_key(
                tree,
                key.as_deref(),
                keys::NewKey { name, ty: r#type, scope, default, tree_only: *tree_only },
            ),
            Edit::DeleteKey { tree, key } => self.delete_key(tree, key),
            Edit::Declare { sort, name, doc, parameters } => {
                self.declare(&declarations::Form { sort, name, doc, parameters })
            }
            Edit::Redeclare { was, sort, name, doc, parameters } => self.redeclare(
                was.as_ref().unwrap_or(name),
                &declarations::Form { sort, name, doc, parameters },
            ),
            Edit::Undeclare { name } => self.undeclare(name),
            Edit::SetEnum { was, name, doc, members } => {
                self.set_enum(&Heading { was: was.as_deref(), name, doc }, members)
            }
            Edit::SetEvent { was, name, doc, r#type, lasts, keep } => {
                let heading = Heading { was: was.as_deref(), name, doc };
                self.set_event(&heading, r#type, lasts.as_deref(), keep.as_deref())
            }
            Edit::SetSlot { was, name, doc, parameters } => {
                self.set_slot(&Heading { was: was.as_deref(), name, doc }, parameters)
            }
            Edit::Undefine { sort, name } => self.undefine(sort, name),
            Edit::DeleteTest { file, name } => self.delete_test(file, name),
            Edit::SaveRun { tree, name, run } => self.save_run(tree, name, run),
            Edit::AddSample => self.add_sample(),
            Edit::FillIds => self.number_new_nodes().and_then(|()| self.fill_ids()),
        }
    }

    /// Makes one patch to the file that holds a tree.
    fn patch<T>(
        &mut self,
        name: &str,
        work: impl for<'a> FnOnce(&Outline<'a>, &mut Patch<'a>) -> Result<T>,
    ) -> Result<T> {
        self.edited.get_or_insert_with(|| name.into());
        let tree = Tree::named(&self.files, name)?;
        let (path, mut patch) = (tree.source.path().to_owned(), Patch::new(tree.source));
        let result = work(&Outline::new(tree), &mut patch)?;
        patch.finish().map_or(Ok(()), |text| self.write(&path, &text))?;
        Ok(result)
    }

    fn commit(&mut self, patches: Patches<'_>) -> Result {
        let mut texts = patches.0.into_iter().filter_map(|(path, it)| Some((path, it.finish()?)));
        texts.try_for_each(|(path, text)| self.write(path, &text))
    }

    /// The one way in which a file's text changes, so that no edit can leave one unreadable.
    fn write(&mut self, path: &str, text: &str) -> Result {
        self.files.put(path, Some(text.as_bytes().into()));
        match self.files[path].document() {
            Ok(_) => Ok(()),
            Err(Refused(problem)) => {
                refuse(message!("edit-breaks-file", file = quote(path), problem = problem))
            }
        }
    }

    /// A name cannot be changed everywhere while a file that may use it cannot be edited.
    fn check_reach(&self, name: &str) -> Result {
        match self.files.naming(name).find(|it| it.document().is_err() && it.text().contains(name))
        {
            Some(source) => refuse(message!(
                "rename-unreadable",
                file = quote(source.path()),
                name = quote(name)
            )),
            None => Ok(()),
        }
    }
}
