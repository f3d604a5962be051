//! A project at one moment.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::source::{Contents, Source};
use arbory_compiler::asset::{FileId, Project};
use arbory_compiler::files::{Loaded, Sources};

/// Files by their paths within the project, with `/` between folders.
pub(crate) type Files = BTreeMap<String, Arc<Source>>;

/// A project at one moment. It shares unchanged files, and the work of reading them, with the last.
pub struct Snapshot {
    pub(crate) files: Files,
    loaded: OnceLock<Loaded>,
}

impl Snapshot {
    pub(crate) fn new(mut files: Files) -> Self {
        for (id, (path, source)) in (0..).map(FileId).zip(&mut files) {
            if source.id != id {
                *source = Arc::new(Source::new(path, source.contents.clone(), id));
            }
        }
        Self { files, loaded: OnceLock::new() }
    }

    /// Each file's path and bytes, sorted by path.
    pub fn files(&self) -> impl Iterator<Item = (&str, &Contents)> {
        self.files.iter().map(|(path, source)| (path.as_str(), &source.contents))
    }

    /// A file's bytes.
    pub fn contents(&self, path: &str) -> Option<&Contents> {
        self.files.get(path).map(|source| &source.contents)
    }

    /// Whether a file is there but does not parse, so that no edit will touch it.
    pub fn is_unreadable(&self, path: &str) -> bool {
        self.files.get(path).is_some_and(|source| source.document().is_err())
    }

    /// Whether a file with these bytes could be edited.
    pub fn parses(contents: &Contents) -> bool {
        Source::new("", contents.clone(), FileId(0)).document().is_ok()
    }

    /// The project, compiled.
    pub fn loaded(&self) -> &Loaded {
        self.loaded.get_or_init(|| {
            let (mut all, mut errors) = (Project::default(), Vec::new());
            for (project, own_errors) in self.files.values().map(|source| source.assets()) {
                all.absorb(project.clone());
                errors.extend_from_slice(own_errors);
            }
            let files = self.files.values().map(|source| source.file.clone());
            Loaded::from_read(Sources::from_files(files.collect()), all, errors)
        })
    }
}

/// Replaces, adds or removes a file.
pub(crate) fn put(files: &mut Files, path: &str, contents: Option<Contents>) {
    let id = files.remove(path).map_or(FileId(0), |old| old.id);
    files.extend(contents.map(|it| (path.into(), Arc::new(Source::new(path, it, id)))));
}
