//! One version of one file, which is parsed and read at most once.

use std::sync::{Arc, OnceLock};

use super::{Refused, Result};
use arbory_compiler::Diagnostic;
use arbory_compiler::asset::{FileId, Project};
use arbory_compiler::files::{SourceFile, Sources};
use arbory_compiler::text::syntax::Document;
use arbory_compiler::text::{excuse_definitions, read_file, well_formed};

/// A file's bytes.
pub type Contents = Arc<[u8]>;

pub(crate) struct Source {
    pub contents: Contents,
    /// The id in its assets' spans.
    pub id: FileId,
    pub file: Arc<SourceFile>,
    /// Why it is not text.
    undecodable: Option<Diagnostic>,
    document: OnceLock<Result<Document>>,
    assets: OnceLock<(Project, Vec<Diagnostic>)>,
}

impl Source {
    pub fn new(path: &str, contents: Contents, id: FileId) -> Self {
        let (file, undecodable) = Sources::decoded(path, &contents, id);
        let (document, assets) = Default::default();
        Self { contents, id, file: file.into(), undecodable, document, assets }
    }

    pub fn path(&self) -> &str {
        self.file.name()
    }

    pub fn text(&self) -> &str {
        self.file.text()
    }

    /// Its nodes, or why it cannot be edited.
    pub fn document(&self) -> Result<&Document> {
        let parse = || match &self.undecodable {
            Some(error) => Err(error.into()),
            None => well_formed(self.text()).map_err(Refused::from),
        };
        self.document.get_or_init(parse).as_ref().map_err(Clone::clone)
    }

    /// What it defines, and its errors of form.
    pub fn assets(&self) -> &(Project, Vec<Diagnostic>) {
        self.assets.get_or_init(|| {
            let mut project = Project::default();
            let errors = match &self.undecodable {
                Some(error) => {
                    excuse_definitions(self.text(), &mut project);
                    vec![error.clone()]
                }
                None => read_file(self.text(), self.id, &mut project),
            };
            (project, errors)
        })
    }
}
