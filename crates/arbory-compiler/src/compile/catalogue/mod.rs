//! What each name in a project stands for. The compiler, the tests and the editor all ask here.

mod blackboard;
mod conflict;
mod declarations;
mod earlier_names;
mod enums;
mod events;
mod trees;
mod variants;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

pub(super) use self::blackboard::Blackboard;
pub use self::declarations::Definitions;
pub(crate) use self::events::{Events, carried};
use crate::asset::Project;
use crate::report::Report;
use crate::tree_index::TreeIndex;
use crate::vocabulary::Vocabulary;

#[derive(Debug)]
pub struct Catalogue<'a> {
    pub project: &'a Project,
    /// The enums, and the trees as values.
    pub vocabulary: Vocabulary<'a>,
    pub definitions: Definitions<'a>,
    pub trees: Arc<TreeIndex>,
    /// By variant: the plain tree that it comes down to, if there is one.
    bases: HashMap<usize, Option<usize>>,
    /// Those of the trees that have been called so far, by position.
    blackboards: Mutex<HashMap<usize, Arc<Blackboard<'a>>>>,
}

impl<'a> Catalogue<'a> {
    /// Checks the declarations and the trees' names. Whatever is at fault is excused.
    pub fn new(project: &'a Project, trees: Arc<TreeIndex>, report: &mut Report) -> Self {
        let vocabulary = enums::vocabulary(project, trees.clone(), report);
        let definitions = Definitions::new(project, &vocabulary, report);
        trees::check(project, &trees, report);
        let bases = variants::bases(&project.trees, &trees, report);
        Self { project, vocabulary, definitions, trees, bases, blackboards: Mutex::default() }
    }

    /// For an editor, which must show and rename even what is at fault. A name's first definition
    /// counts.
    pub fn lenient(project: &'a Project, trees: Arc<TreeIndex>) -> Self {
        let mut catalogue = Self::new(project, trees, &mut Report::default());
        catalogue.vocabulary.enums.pardon_all();
        catalogue.definitions.nodes.names.pardon_all();
        catalogue.definitions.slots.names.pardon_all();
        catalogue.definitions.events.pardon_all();

        catalogue
    }

    /// A callee's keys, which for a variant are its base's. Their faults are reported when that tree is checked.
    pub(super) fn blackboard(&self, tree: usize) -> Arc<Blackboard<'a>> {
        let tree = self.base(tree).unwrap_or(tree);
        let read =
            || Blackboard::new(&self.project.trees[tree], &self.vocabulary, &mut Report::default());
        let mut known = self.blackboards.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(tree).or_insert_with(|| read().into()).clone()
    }
}
