//! One tree on its way from asset to blob.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use arbory_runtime::TreeId;
use arbory_runtime::blob::{Blob, BlobError, Term, TreeData};

use super::links::{Link, Role};
use super::outline::{Entry, Place};
use super::words::Words;
use crate::asset::{KeyAsset, TreeAsset};
use crate::diagnostic::Diagnostic;
use crate::report::Report;

/// What could be made of a tree alone.
pub(super) struct Checked {
    pub asset: Arc<TreeAsset>,
    /// One for each of `data.keys`.
    pub keys: Vec<KeyAsset>,
    /// One for each of `data.nodes`.
    pub nodes: Vec<Place>,
    /// Its own id and those that it calls are working ids, which are never repeated.
    pub data: TreeData,
    pub diagnostics: Vec<Diagnostic>,
    pub is_sound_alone: bool,
    /// How much of the project's allowance it took, unless that ran out.
    pub copied: Option<usize>,
    /// The trees that its `SubTree`s call.
    pub calls: Vec<TreeId>,
    pub links: Vec<Link>,
    /// Whether it may write a group or global float, or send a float.
    pub shares_floats: OnceLock<bool>,
    /// Its blob, and the hash of its source.
    pub finished: OnceLock<Result<(Blob, u64), BlobError>>,
}

/// A tree in one version of a project.
pub(super) struct Unit {
    pub checked: Box<Checked>,
    /// The words in its keys' types and defaults, and all the words that it depends on.
    pub words: [Words; 2],
    /// Whether no fault has been found in it, or in a tree that it calls.
    pub sound: bool,
    /// Whether it or a tree that it calls may differ from the last version's.
    pub is_outdated: bool,
    pub has_call_fault: bool,
    /// Its warnings that depend only on it and on the trees that it calls, once they are known.
    pub traps: Option<Traps>,
}

pub(super) struct Traps {
    pub warnings: Vec<Diagnostic>,
    /// For each key, what the tree does with it.
    pub usages: Vec<Usage>,
    /// The keys that it never mentions.
    pub unmentioned: Vec<usize>,
}

/// What a tree does with a key, itself or through the subtrees that it binds the key to.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub mentioned: bool,
    pub read: bool,
    pub written: bool,
    /// Written by one of the game's nodes that also reads it. Unlike a `SetBlackboard`, that cannot
    /// be worked out again at the end of the frame.
    pub updated: bool,
}

impl Unit {
    pub fn new(words: [Words; 2], checked: Checked) -> Self {
        let checked = Box::new(checked);
        Self { checked, words, sound: false, is_outdated: true, has_call_fault: false, traps: None }
    }
}

impl Deref for Unit {
    type Target = Checked;

    fn deref(&self) -> &Checked {
        &self.checked
    }
}

impl Checked {
    /// The node at this position, as it was written.
    pub fn entry(&self, node: usize) -> Entry<'_> {
        Entry::at(node, &self.nodes, &self.asset)
    }

    /// Puts the diagnostics that follow down to the node at this position.
    pub fn blame(&self, node: usize, report: &mut Report) -> Entry<'_> {
        report.enter_tree(&self.asset.name.value);
        report.enter_node(self.nodes[node].id);
        self.entry(node)
    }

    /// Its `Slot` nodes' positions, with their slots.
    pub fn slots(&self) -> impl Iterator<Item = (usize, &str)> {
        self.links.iter().filter(|it| it.role == Role::Slot).map(|it| (it.position, &*it.name))
    }
}

/// How many values a term of one of this tree's expressions takes.
pub(super) fn operands_of(term: &Term, tree: &TreeData) -> usize {
    match term {
        Term::Constant(_) | Term::Key(_) => 0,
        Term::Call(condition) => tree.game_nodes[*condition as usize].parameters.len(),
        Term::Op(op) => op.arity(),
    }
}
