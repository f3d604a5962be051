use std::path::Path;
use std::sync::Arc;

use super::report::order;
use super::{Located, Report, Sources};
use crate::asset::Project;
use crate::text::{excuse_definitions, read_file};
use crate::{Compilation, Diagnostic, compile};

/// A project that has been read and compiled, as far as its errors allow.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// Its files.
    pub sources: Sources,
    /// What they say.
    pub project: Arc<Project>,
    /// The trees that compiled.
    pub compilation: Compilation,
    /// Every error and warning from finding, reading and compiling, sorted by place.
    pub diagnostics: Vec<Diagnostic>,
}

/// How far reading has got.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The name of the file that has just been read.
    pub file: &'a str,
    /// How many files have been.
    pub done: usize,
    /// How many there are.
    pub total: usize,
}

impl Sources {
    /// Reads the files without compiling them. The errors include [`Sources::errors`].
    pub fn read(&self) -> (Project, Vec<Diagnostic>) {
        self.read_with_progress(|_| {})
    }

    fn read_with_progress(&self, mut tell: impl FnMut(Progress<'_>)) -> (Project, Vec<Diagnostic>) {
        let (mut project, mut errors) = (Project::default(), self.errors().to_vec());
        for (id, file) in self.files() {
            if file.readable {
                errors.extend(read_file(file.text(), id, &mut project));
            } else {
                excuse_definitions(file.text(), &mut project);
            }
            tell(Progress {
                file: file.name(),
                done: id.0 as usize + 1,
                total: self.files().len(),
            });
        }
        errors.sort_by_key(order);
        (project, errors)
    }
}

impl Loaded {
    /// Finds, reads and compiles the tree files under `paths`; see [`Sources::from_paths`].
    pub fn from_paths(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Self::new(Sources::from_paths(paths))
    }

    /// Reads and compiles `sources`.
    pub fn new(sources: Sources) -> Self {
        Self::with_progress(sources, |_| {})
    }

    /// Reads and compiles `sources`, calling `progress` after each file is read.
    pub fn with_progress(sources: Sources, progress: impl FnMut(Progress<'_>)) -> Self {
        let (project, errors) = sources.read_with_progress(progress);
        let compilation = compile(&project);
        Self::from_parts(sources, project.into(), errors, compilation)
    }

    /// Joins what has been read from `sources`, with its `errors`, and what compiling that gave.
    pub fn from_parts(
        sources: Sources,
        project: Arc<Project>,
        errors: Vec<Diagnostic>,
        compilation: Compilation,
    ) -> Self {
        let mut diagnostics = errors;
        diagnostics.extend_from_slice(&compilation.diagnostics);
        diagnostics.sort_by_key(order);
        Self { sources, project, compilation, diagnostics }
    }

    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The diagnostics, for a terminal.
    pub fn report(&self) -> Report<'_> {
        self.sources.report(&self.diagnostics)
    }

    /// The diagnostics, for serialising.
    pub fn located(&self) -> impl Iterator<Item = Located> {
        self.diagnostics.iter().map(|diagnostic| self.sources.locate(diagnostic))
    }
}
