use std::fmt;

use arbory_messages::{plain, quote};

use crate::asset::Project;
use crate::compile::Outline;
use crate::diagnostic::Diagnostic;

/// How many errors are printed.
const SHOWN: usize = 100;

/// Why trees made in code did not compile.
///
/// It prints each error with its tree, the path to its node and its remedy. `Debug` prints the
/// same, so `unwrap` and `?` in `main` read well.
#[derive(Clone, PartialEq, Eq)]
pub struct BuildError {
    errors: Vec<Diagnostic>,
    /// The place of each error that is printed; empty for one in a declaration.
    places: Vec<String>,
}

impl BuildError {
    pub(super) fn new(project: &Project, errors: Vec<Diagnostic>) -> Self {
        let places = errors.iter().take(SHOWN).map(|error| place(project, error)).collect();
        Self { errors, places }
    }

    /// Every error.
    #[doc(hidden)]
    pub fn errors(&self) -> &[Diagnostic] {
        &self.errors
    }
}

fn place(project: &Project, error: &Diagnostic) -> String {
    let Some(name) = &error.tree else { return String::new() };
    let tree = project.trees.iter().find(|tree| tree.name.value == *name);
    match tree.zip(error.node).and_then(|(tree, id)| path(&Outline::new(tree), id)) {
        Some(path) => format!("in tree {}, at {path}", quote(name)),
        None => format!("in tree {}", quote(name)),
    }
}

/// `Root > Sequence > Wait[1] "Rest"`: each node's kind, index among siblings and name.
fn path(outline: &Outline<'_>, id: u32) -> Option<String> {
    /// How many nodes are kept at each end of a long path.
    const KEPT: usize = 8;
    let nodes = &outline.nodes;
    let last = nodes.iter().rfind(|entry| entry.id == id);
    let mut entries: Vec<_> =
        std::iter::successors(last, |it| nodes.get(it.parent?)).map(Some).collect();
    if entries.len() > 2 * KEPT {
        entries.splice(KEPT..entries.len() - KEPT, [None]);
    }
    let steps = entries.into_iter().rev().map(|entry| {
        let Some(entry) = entry else { return "…".into() };
        let mut step = plain(&entry.asset.kind.value);
        let siblings = entry.parent.map_or(&[][..], |parent| &nodes[parent].asset.children);
        let index = siblings.iter().position(|sibling| std::ptr::eq(sibling, entry.asset));
        step.extend(index.filter(|_| siblings.len() > 1).map(|index| format!("[{index}]")));
        step.extend(entry.asset.name.as_ref().map(|name| format!(" \"{}\"", plain(name))));
        step
    });
    last.map(|_| steps.collect::<Vec<String>>().join(" > "))
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (error, place)) in self.errors.iter().zip(&self.places).enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { "\n" }, error.message)?;
            if !place.is_empty() {
                write!(f, "\n  {place}")?;
            }
            write!(f, "\n  help: {}", error.help)?;
        }
        match self.errors.len() - self.places.len() {
            0 => Ok(()),
            rest => write!(f, "\nand {rest} more"),
        }
    }
}

impl fmt::Debug for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for BuildError {}
