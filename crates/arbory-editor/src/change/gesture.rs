//! Edits in progress, and how they change files.

use std::collections::{BTreeMap, HashMap};

use arbory_compiler::files::IdFactory;
use arbory_messages::{message, quote};
use serde::Serialize;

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
    /// The keys of a pasted text that its new tree lacks, which [`BringKeys`](crate::Edit::BringKeys) would add.
    pub missing_keys: Vec<String>,
}

/// Edits in progress, on a copy of the project that is dropped if one is refused.
pub(crate) struct Gesture<'w> {
    pub files: Files,
    pub applied: Applied,
    /// The first tree that an edit named.
    pub edited: Option<String>,
    /// The ids that nodes have been given, by their trees and their keys before the gesture.
    pub(super) renumbered: HashMap<(String, u32), u32>,
    pub(super) ids: &'w IdFactory,
    pub(super) sample: &'w [(String, String)],
    pub(super) shipped: &'w Shipped,
    /// The project before the gesture.
    pub(super) before: Snapshot,
}

/// Patches to several files.
#[derive(Default)]
pub(super) struct Patches<'a>(pub BTreeMap<&'a str, Patch<'a>>);

impl<'a> Patches<'a> {
    pub(super) fn of(&mut self, source: &'a Source) -> &mut Patch<'a> {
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

    /// Makes one patch to the file that holds a plain tree.
    pub(super) fn patch<T>(
        &mut self,
        name: &str,
        work: impl for<'a> FnOnce(&Outline<'a>, &mut Patch<'a>) -> Result<T>,
    ) -> Result<T> {
        self.edited.get_or_insert_with(|| name.into());
        let tree = Tree::named(&self.files, name)?;
        if tree.is_variant() {
            return refuse(message!("variant-only-constants", name = quote(name)));
        }
        let (path, mut patch) = (tree.source.path().to_owned(), Patch::new(tree.source));
        let result = work(&Outline::new(tree), &mut patch)?;
        patch.finish().map_or(Ok(()), |text| self.write(&path, &text))?;
        Ok(result)
    }

    pub(super) fn commit(&mut self, patches: Patches<'_>) -> Result {
        let mut texts = patches.0.into_iter().filter_map(|(path, it)| Some((path, it.finish()?)));
        texts.try_for_each(|(path, text)| self.write(path, &text))
    }

    /// The one way in which a file's text changes, so that no edit can leave one unreadable.
    pub(super) fn write(&mut self, path: &str, text: &str) -> Result {
        self.files.put(path, Some(text.as_bytes().into()));
        match self.files[path].document() {
            Ok(_) => Ok(()),
            Err(Refused(problem)) => {
                refuse(message!("edit-breaks-file", file = quote(path), problem = problem))
            }
        }
    }

    /// A name cannot be changed everywhere while a file that may use it cannot be edited.
    pub(super) fn check_reach(&self, name: &str) -> Result {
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

pub(super) fn undeclared<T>(name: &str) -> Result<T> {
    refuse(message!("declare-missing", name = quote(name)))
}
