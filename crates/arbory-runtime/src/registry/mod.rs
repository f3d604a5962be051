//! The trees that a game has loaded, by id.

mod checks;
mod export;
mod tree_ref;

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::{String, ToString};
use alloc::{sync::Arc, vec, vec::Vec};
use core::fmt;

pub use export::Export;
pub use tree_ref::TreeRef;

use crate::blob::{Blob, KeyData};
use crate::error::Error;
use crate::model::{Scope, TreeId};
use crate::nodes::{Host, Nodes, RawNode};

/// The game's nodes, and the trees that use them.
///
/// Whatever is registered is sure to link: every game node is there with the signature that the
/// tree was built for, and every subtree is there and fits its calls. A change that would break
/// that is refused whole.
pub struct Registry<H: Host> {
    nodes: Nodes<H>,
    trees: BTreeMap<TreeId, Arc<Registered<H>>>,
    names: BTreeMap<String, TreeId>,
    /// Each callee with each of its callers.
    callers: BTreeSet<(TreeId, TreeId)>,
    /// For each global key, the trees that declare it.
    globals: BTreeMap<String, BTreeMap<TreeId, KeyData>>,
    /// Changes with the set of blobs, so that a crowd can tell that its programs are still good.
    fingerprint: u64,
}

pub(crate) struct Registered<H: Host> {
    pub blob: Blob,
    /// One for each of the blob's game nodes.
    pub nodes: Vec<Arc<dyn RawNode<H>>>,
}

impl<H: Host> Registry<H> {
    /// A registry without trees.
    pub fn new(nodes: Nodes<H>) -> Self {
        let (trees, names, callers, globals) = Default::default();
        Self { nodes, trees, names, callers, globals, fingerprint: 0 }
    }

    /// The game's nodes.
    pub fn nodes(&self) -> &Nodes<H> {
        &self.nodes
    }

    /// The game's nodes, to add more.
    pub fn nodes_mut(&mut self) -> &mut Nodes<H> {
        &mut self.nodes
    }

    /// A registered tree, by id or name.
    pub fn get<'t>(&self, tree: impl Into<TreeRef<'t>>) -> Option<&Blob> {
        let id = match tree.into() {
            TreeRef::Id(id) => id,
            TreeRef::Name(name) => *self.names.get(name)?,
        };
        self.trees.get(&id).map(|tree| &tree.blob)
    }

    /// A registered tree's id.
    pub fn id<'t>(&self, tree: impl Into<TreeRef<'t>>) -> Result<TreeId, Error> {
        let tree = tree.into();
        self.get(tree).map(Blob::id).ok_or_else(|| Error::UnknownTree { tree: tree.to_string() })
    }

    /// The registered trees, in the order of their ids.
    pub fn trees(&self) -> impl Iterator<Item = &Blob> {
        self.trees.values().map(|tree| &tree.blob)
    }

    /// A registered tree, then each that it calls, directly or not.
    pub fn with_subtrees<'t>(&self, tree: impl Into<TreeRef<'t>>) -> Result<Vec<&Blob>, Error> {
        Ok(self.closure(self.id(tree)?)?.into_iter().map(|tree| &tree.blob).collect())
    }

    /// Adds a tree whose id is new. Its subtrees must be registered already; to add trees in any
    /// order, use [`register_all`](Self::register_all).
    pub fn register(&mut self, blob: Blob) -> Result<(), Error> {
        self.register_all([blob])
    }

    /// Adds trees whose ids are new, all or none.
    pub fn register_all(&mut self, blobs: impl IntoIterator<Item = Blob>) -> Result<(), Error> {
        let blobs: Vec<Blob> = blobs.into_iter().collect();
        let taken = |blob: &Blob| Some(Error::id_taken(blob, self.get(blob.id())?));
        Error::gather(blobs.iter().filter_map(taken).collect())?;
        self.update(blobs, [])
    }

    /// Adds a tree, in place of any with its id. See [`update`](Self::update).
    pub fn replace(&mut self, blob: Blob) -> Result<(), Error> {
        self.update([blob], [])
    }

    /// Removes a tree that no other calls. See [`update`](Self::update).
    pub fn unregister<'t>(&mut self, tree: impl Into<TreeRef<'t>>) -> Result<(), Error> {
        self.update([], [self.id(tree)?])
    }

    /// Adds or replaces some trees and removes others, all or none.
    ///
    /// At its next tick, an agent that runs a changed tree, or one that calls it, aborts that tree
    /// and starts the new one over; it keeps its keys. An agent stops a tree that was removed. A
    /// blob that is the same as the one it replaces disturbs nobody.
    pub fn update(
        &mut self,
        blobs: impl IntoIterator<Item = Blob>,
        removed: impl IntoIterator<Item = TreeId>,
    ) -> Result<(), Error> {
        let mut edits: BTreeMap<_, _> = removed.into_iter().map(|id| (id, None)).collect();
        let mut errors = Vec::new();
        for blob in blobs {
            let registered = self.resolve(blob.clone(), &mut errors);
            if let Some(Some(twin)) = edits.insert(blob.id(), Some(registered)) {
                errors.push(Error::id_taken(&blob, &twin.blob));
            }
        }
        self.check(&edits, &mut errors);
        Error::gather(errors)?;
        edits.keys().for_each(|&id| self.remove(id));
        edits.into_values().flatten().for_each(|tree| self.insert(tree));
        Ok(())
    }

    fn resolve(&self, blob: Blob, errors: &mut Vec<Error>) -> Registered<H> {
        let tree = blob.tree();
        let nodes = tree.game_nodes.iter().filter_map(|wanted| {
            let node = self.nodes.resolve(&tree.name, Some(tree.kind), wanted);
            node.map_err(|error| errors.push(error)).ok()
        });
        Registered { nodes: nodes.collect(), blob }
    }

    fn insert(&mut self, registered: Registered<H>) {
        let tree = registered.blob.tree();
        self.names.insert(tree.name.clone(), tree.id);
        self.callers.extend(tree.calls().map(|(_, callee)| (callee, tree.id)));
        for key in tree.keys_in(Scope::Global) {
            self.globals.entry(key.name.clone()).or_default().insert(tree.id, key.clone());
        }
        self.fingerprint ^= registered.blob.hash();
        self.trees.insert(tree.id, Arc::new(registered));
    }

    fn remove(&mut self, id: TreeId) {
        let Some(registered) = self.trees.remove(&id) else { return };
        let tree = registered.blob.tree();
        self.names.remove(&tree.name);
        for (_, callee) in tree.calls() {
            self.callers.remove(&(callee, id));
        }
        for key in tree.keys_in(Scope::Global) {
            self.globals.get_mut(&key.name).map(|trees| trees.remove(&id));
        }
        self.fingerprint ^= registered.blob.hash();
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    pub(crate) fn global_keys(&self) -> impl Iterator<Item = &KeyData> {
        self.globals.values().flat_map(BTreeMap::values)
    }

    /// A tree that a registered one calls.
    pub(crate) fn callee(&self, id: TreeId) -> &Registered<H> {
        &self.trees[&id]
    }

    /// A tree, then each that it calls, directly or not.
    pub(crate) fn closure(&self, root: TreeId) -> Result<Vec<&Registered<H>>, Error> {
        let mut met = BTreeSet::from([self.id(root)?]);
        let (mut closure, mut next) = (vec![self.callee(root)], 0);
        while let Some(&tree) = closure.get(next) {
            let new = tree.blob.tree().calls().filter(|(_, callee)| met.insert(*callee));
            closure.extend(new.map(|(_, callee)| self.callee(callee)));
            next += 1;
        }
        Ok(closure)
    }

    /// A tree's name for a message, or its id if it is not registered.
    pub(crate) fn label(&self, tree: TreeId) -> String {
        self.get(tree).map_or_else(|| tree.to_string(), |blob| blob.name().into())
    }
}

impl<H: Host> Clone for Registry<H> {
    fn clone(&self) -> Self {
        Self {
            nodes: self.nodes.clone(),
            trees: self.trees.clone(),
            names: self.names.clone(),
            callers: self.callers.clone(),
            globals: self.globals.clone(),
            fingerprint: self.fingerprint,
        }
    }
}

impl<H: Host> fmt::Debug for Registry<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Registry").field("nodes", &self.nodes).field("trees", &self.names).finish()
    }
}
