//! The files of an import, and the trees and plans that they take from each other.

use std::collections::{HashMap, HashSet};

use arbory_messages::{Message, message};

use super::document::{Document, External, Resource};
use super::finder::{Finder, Found};
use super::variant::Variant;
use crate::draft::{Draft, Origin};
use crate::report::quote;
use crate::source::{Format, Source};
use crate::{Problem, RemarkKind, formats};

#[derive(Default)]
pub(super) struct Project {
    /// By their positions among the sources.
    pub documents: HashMap<usize, Document>,
    /// The source and the id of each tree, in the order in which the draft gets them.
    pub trees: Vec<(usize, String)>,
    /// The trees that some task calls.
    pub called: HashSet<(usize, String)>,
    positions: HashMap<(usize, String), usize>,
    /// The source that holds each tree of another file, or why there is none.
    callees: HashMap<(usize, String), Result<usize, Message>>,
    plans: HashMap<(usize, String), Option<Document>>,
}

impl Project {
    /// Adds to the draft's sources the subtrees that were not among them.
    pub fn read(draft: &mut Draft, finder: &mut Finder<'_>, problems: &mut Vec<Problem>) -> Self {
        let mut project = Self::default();
        let (mut read, mut linked) = (0, 0);
        while linked < draft.sources.len() {
            for (file, source) in draft.sources.iter().enumerate().skip(read) {
                if source.format == Format::LimboAi && !draft.is_left_out(source) {
                    problems.extend(project.add(file, source).err());
                }
            }
            read = draft.sources.len();
            project.link(linked, draft, finder);
            linked += 1;
        }
        project
    }

    fn add(&mut self, file: usize, source: &Source) -> Result<(), Problem> {
        source.fault.clone().map_or(Ok(()), Err)?;
        let document = Document::read(&source.name, &source.text)?;
        for tree in document.resources.iter().filter(|it| it.class == "BehaviorTree") {
            self.positions.insert((file, tree.id.clone()), self.trees.len());
            self.trees.push((file, tree.id.clone()));
        }
        self.documents.insert(file, document);
        Ok(())
    }

    fn link(&mut self, file: usize, draft: &mut Draft, finder: &mut Finder<'_>) {
        let Some(document) = self.documents.get(&file) else { return };
        for resource in &document.resources {
            let origin = Origin { file, line: resource.line, text: "".into() };
            match resource.get("subtree").filter(|_| resource.class == "BTSubtree") {
                Some(Variant::Internal(id)) => _ = self.called.insert((file, id.clone())),
                Some(Variant::External(id)) if !self.callees.contains_key(&(file, id.clone())) => {
                    let callee = self.fetch_tree(&document.externals[id], &origin, draft, finder);
                    self.called.extend(callee.iter().map(|&it| (it, String::new())));
                    self.callees.insert((file, id.clone()), callee);
                }
                _ => {}
            }
            if let Some(Variant::External(id)) = resource.get("blackboard_plan") {
                self.plans.entry((file, id.clone())).or_insert_with(|| {
                    let found = fetch(&document.externals[id].path, &origin, draft, finder)?;
                    Document::read(&found.name, &super::decode(&found.bytes)).ok()
                });
            }
        }
    }

    fn fetch_tree(
        &self,
        External { path, uid }: &External,
        origin: &Origin,
        draft: &mut Draft,
        finder: &mut Finder<'_>,
    ) -> Result<usize, Message> {
        // Godot goes by the uid, which outlives a move. A copied file has its original's.
        let mut by_uid = self.documents.iter().filter(|it| it.1.uid == *uid && !uid.is_empty());
        if let (Some((&file, _)), None) = (by_uid.next(), by_uid.next()) {
            return Ok(file);
        }
        let missing = || message!("import-limbo-no-subtree", path = quote(path));
        let Found { name, bytes, .. } = fetch(path, origin, draft, finder).ok_or_else(missing)?;
        if let Some(file) = draft.sources.iter().position(|it| it.name == name) {
            return Ok(file);
        } else if super::is_binary(&bytes) {
            return Err(message!("import-limbo-binary-subtree", path = quote(path))
                .with_remedy(message!("import-limbo-as-text")));
        }
        let source = Source::read(&name, &bytes, formats::recognise);
        let source = source.filter(|it| it.format == Format::LimboAi).ok_or_else(missing)?;
        // The project's folder may be another way to a file that is here already.
        let is_same = |it: &Source| it.stem() == source.stem() && it.text == source.text;
        Ok(draft.sources.iter().position(is_same).unwrap_or_else(|| {
            draft.sources.push(source);
            draft.sources.len() - 1
        }))
    }

    /// The position among [`Self::trees`] of the tree that a file refers to.
    pub fn callee(&self, file: usize, reference: Option<&Variant>) -> Result<usize, Message> {
        let unset = || message!("import-lacks-port", node = quote("BTSubtree"), port = "subtree");
        match reference {
            Some(Variant::Internal(id)) => {
                self.positions.get(&(file, id.clone())).copied().ok_or_else(unset)
            }
            Some(Variant::External(id)) => {
                let callee = self.callees.get(&(file, id.clone())).ok_or_else(unset)?.clone()?;
                let path = &self.documents[&file].externals[id].path;
                let position = self.positions.get(&(callee, String::new())).copied();
                position.ok_or_else(|| message!("import-limbo-bad-subtree", path = quote(path)))
            }
            _ => Err(unset()),
        }
    }

    /// The source and the resource of the tree at this position.
    pub fn tree(&self, position: usize) -> (usize, &Resource) {
        let (file, id) = &self.trees[position];
        (*file, self.documents[file].get(id).expect("the trees are listed from the documents"))
    }

    /// A resource of the same file, or a plan in a file of its own.
    pub fn resolve(&self, file: usize, reference: &Variant) -> Option<&Resource> {
        match reference {
            Variant::Internal(id) => self.documents[&file].get(id),
            Variant::External(id) => self.plans.get(&(file, id.clone()))?.as_ref()?.get(""),
            _ => None,
        }
    }

    /// The path of a resource in another file.
    pub fn path(&self, file: usize, reference: &Variant) -> Option<&str> {
        let Variant::External(id) = reference else { return None };
        Some(&self.documents[&file].externals[id].path)
    }
}

/// Finds a file, and reports it if that took a guess.
pub(super) fn fetch(
    path: &str,
    origin: &Origin,
    draft: &mut Draft,
    finder: &mut Finder<'_>,
) -> Option<Found> {
    let found = finder.find(&draft.sources[origin.file].name, path)?;
    if found.is_guess {
        let (written, taken) = (quote(path), quote(&found.name));
        let message = message!("import-guessed-include", written = written, taken = taken);
        draft.remark(RemarkKind::Inferred, origin, message);
    }
    draft.consulted.push(found.name.clone());
    Some(found)
}
