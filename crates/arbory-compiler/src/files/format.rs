//! Formatting a project's files.

use arbory_runtime::TreeId;

use super::sources::too_large;
use super::write::{Change, write_all};
use super::{IdFactory, OutOfIds, Sources};
use crate::Diagnostic;
use crate::asset::{FileId, Span};
use crate::text::{Draft, Refusal, Trees};

/// The new texts of the files that formatting changes. Nothing is written until [`Self::write`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Formatted<'a> {
    sources: &'a Sources,
    /// Each file that changes, with its new text.
    pub changes: Vec<(FileId, String)>,
    /// Why files were left alone, [`Sources::errors`] included.
    pub errors: Vec<Diagnostic>,
}

/// What formatting would do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FormatCheck {
    /// The files that it would change.
    pub unformatted: Vec<FileId>,
    /// Why files would be left alone, [`Sources::errors`] included.
    pub errors: Vec<Diagnostic>,
}

impl Sources {
    /// Lays out every file that has no syntax error, and fills in its ids.
    pub fn format(&self, ids: &IdFactory) -> Formatted<'_> {
        self.format_with(|trees| ids.take(trees.ids_wanted(), trees.ids_in_use()))
    }

    /// Finds the files that [`format`](Self::format) would change, without using up any ids.
    pub fn check_format(&self) -> FormatCheck {
        let Formatted { changes, errors, .. } = self.format_with(|trees| {
            let stand_ins = (0..=u64::MAX >> 1).rev().filter_map(TreeId::new);
            let unused = stand_ins.filter(|id| !trees.ids_in_use().contains(id));
            Ok(unused.take(trees.ids_wanted()).collect())
        });
        FormatCheck { unformatted: changes.into_iter().map(|(file, _)| file).collect(), errors }
    }

    fn format_with(
        &self,
        fresh_ids: impl FnOnce(&Trees<'_>) -> Result<Vec<TreeId>, OutOfIds>,
    ) -> Formatted<'_> {
        let mut errors = self.errors().to_vec();
        let drafts = self.drafts(&mut errors);
        let mut trees = self.trees(&drafts);
        let changes = fresh_ids(&trees).map_err(|error| Box::new(error.into())).and_then(|ids| {
            trees.give_ids(ids);
            format_all(&drafts, &trees)
        });
        let changes = changes.map_err(|error| errors.push(*error)).unwrap_or_default();
        Formatted { sources: self, changes, errors }
    }

    /// The files without syntax errors, in order.
    pub(super) fn drafts(&self, errors: &mut Vec<Diagnostic>) -> Vec<Draft<'_>> {
        let readable = self.files().filter(|(_, file)| file.readable);
        let drafts = readable.map(|(id, file)| Draft::new(file.text(), id));
        drafts.filter_map(|draft| draft.map_err(|found| errors.extend(found)).ok()).collect()
    }

    /// The trees in `drafts`, and those that the other files seem to hold.
    pub(super) fn trees<'a>(&self, drafts: &'a [Draft<'_>]) -> Trees<'a> {
        let mut trees = Trees::default();
        for (id, file) in self.files() {
            match drafts.binary_search_by_key(&id, |draft| draft.file) {
                Ok(index) => trees.add(&drafts[index]),
                Err(_) => trees.add_unreadable(file.text()),
            }
        }
        trees
    }
}

/// Gives up on all if one is refused, since the others may call its trees by their new ids.
fn format_all(
    drafts: &[Draft<'_>],
    trees: &Trees<'_>,
) -> Result<Vec<(FileId, String)>, Box<Diagnostic>> {
    let mut changes = Vec::new();
    for draft in drafts {
        let text = draft.format(trees).map_err(|refusal| match refusal {
            Refusal::TooLarge => too_large(draft.file, "once formatted, the file would be"),
            Refusal::Unfaithful => Diagnostic::error(
                "formatter-bug",
                Span { file: draft.file, start: 0, end: 0 },
                "formatting would change this file's meaning or comments, so nothing was changed",
                "this is a bug in Arbory; please report it with the file",
            ),
        })?;
        if text != draft.text {
            changes.push((draft.file, text));
        }
    }
    Ok(changes)
}

impl Formatted<'_> {
    /// Writes the changes to the files that came from disk: all of them, or none.
    ///
    /// Each keeps its permissions, and a symbolic link stays one.
    ///
    /// # Errors
    ///
    /// If a file cannot be written, or has changed since it was read.
    pub fn write(&self) -> Result<(), Vec<Diagnostic>> {
        let changes = self.changes.iter().filter_map(|(id, text)| {
            let file = self.sources.file(*id)?;
            let (old, new) = (Some(file.text().as_bytes()), text.as_bytes());
            Some(Change { path: file.path()?, old, new })
        });
        write_all(&changes.collect::<Vec<_>>()).map_err(|error| vec![*error])
    }
}
