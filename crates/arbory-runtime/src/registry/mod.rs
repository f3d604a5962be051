//! The trees that a game has loaded, by id.

mod checks;
mod export;
mod spelling;
mod tree_ref;

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::{String, ToString};
use alloc::{sync::Arc, vec, vec::Vec};
use core::fmt;

pub use export::Export;
pub use tree_ref::TreeRef;

use crate::blob::Blob;
use crate::error::Error;
use crate::model::{Declaration, TreeId};
use crate::nodes::{Host, Nodes, Resolved};

/// The game's nodes, and the trees that use them.
///
/// Whatever is registered is sure to link: every game node is there, with a signature that fits
/// the one that the tree was built for, and every subtree is there and fits its calls. A change that would break
/// that is refused whole.
pub struct Registry<H: Host> {
    nodes: Nodes<H>,
    trees: BTreeMap<TreeId, Arc<Registered<H>>>,
    names: BTreeMap<String, TreeId>,
    /// Each callee with each of its callers.
    callers: BTreeSet<(TreeId, TreeId)>,
    /// By slot: the trees that fit it, and those that have a `Slot` for it.
    fitting: Index,
    choosers: Index,
    /// By name: the trees that declare a global or group key, and those that type an event.
    sharers: Index,
    event_users: Index,
    /// The trees of each export that has been loaded.
    exports: Vec<BTreeSet<TreeId>>,
    /// Changes with the set of blobs, so that a crowd can tell that its programs are still good.
    fingerprint: u64,
}

/// Trees by a name that they use.
#[derive(Clone, Debug, Default)]
struct Index(BTreeMap<String, BTreeSet<TreeId>>);

impl Index {
    fn get(&self, name: &str) -> impl Iterator<Item = TreeId> + use<'_> {
        self.0.get(name).into_iter().flatten().copied()
    }

    fn set(&mut self, name: &str, tree: TreeId, listed: bool) {
        let trees = self.0.entry(name.into()).or_default();
        _ = if listed { trees.insert(tree) } else { trees.remove(&tree) };
    }
}

pub(crate) struct Registered<H: Host> {
    pub blob: Blob,
    /// One for each of the blob's game nodes.
    pub nodes: Vec<Resolved<H>>,
}

impl<H: Host> Registry<H> {
    /// A registry without trees.
    pub fn new(nodes: Nodes<H>) -> Self {
        let (trees, names, callers, fitting, choosers, sharers, event_users) = Default::default();
        Self {
            nodes,
            trees,
            names,
            callers,
            fitting,
            choosers,
            sharers,
            event_users,
            exports: Vec::new(),
            fingerprint: 0,
        }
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
    ///
    /// # Errors
    /// No such tree is registered.
    pub fn id<'t>(&self, tree: impl Into<TreeRef<'t>>) -> Result<TreeId, Error> {
        let tree = tree.into();
        self.get(tree).map(Blob::id).ok_or_else(|| Error::UnknownTree { tree: tree.to_string() })
    }

    /// The registered trees, in the order of their ids.
    pub fn trees(&self) -> impl Iterator<Item = &Blob> {
        self.trees.values().map(|tree| &tree.blob)
    }

    /// A registered tree, then each that it calls or that fits its slots, directly or not.
    #[doc(hidden)]
    pub fn with_subtrees<'t>(&self, tree: impl Into<TreeRef<'t>>) -> Result<Vec<&Blob>, Error> {
        Ok(self.closure(self.id(tree)?)?.into_iter().map(|tree| &tree.blob).collect())
    }

    /// The registered trees that fit a slot, in the order of their ids.
    pub fn fitting(&self, slot: &str) -> impl Iterator<Item = TreeId> + use<'_, H> {
        self.fitting.get(slot)
    }

    /// Adds a tree whose id is new. Its subtrees must be registered already; to add trees in any
    /// order, use [`register_all`](Self::register_all).
    ///
    /// # Errors
    /// As [`update`](Self::update), or the id is taken.
    pub fn register(&mut self, blob: Blob) -> Result<(), Error> {
        self.register_all([blob])
    }

    /// Adds trees whose ids are new, all or none.
    ///
    /// # Errors
    /// As [`update`](Self::update), or an id is taken.
    pub fn register_all(&mut self, blobs: impl IntoIterator<Item = Blob>) -> Result<(), Error> {
        let blobs: Vec<Blob> = blobs.into_iter().collect();
        let taken = |blob: &Blob| Some(Error::id_taken(blob, self.get(blob.id())?));
        Error::gather(blobs.iter().filter_map(taken).collect())?;
        self.update(blobs, [])
    }

    /// Adds a tree, in place of any with its id. See [`update`](Self::update).
    ///
    /// # Errors
    /// As [`update`](Self::update).
    pub fn replace(&mut self, blob: Blob) -> Result<(), Error> {
        self.update([blob], [])
    }

    /// Removes a tree that no other calls. See [`update`](Self::update).
    ///
    /// # Errors
    /// The tree is not registered, or another calls it.
    pub fn unregister<'t>(&mut self, tree: impl Into<TreeRef<'t>>) -> Result<(), Error> {
        self.update([], [self.id(tree)?])
    }

    /// Adds or replaces some trees and removes others, all or none.
    ///
    /// At its next tick, an agent that runs a changed tree, or one that calls it, moves to the new
    /// one. It keeps its keys and its place, and aborts only what no longer fits. An agent stops a
    /// tree that was removed. A blob that is the same as the one it replaces disturbs nobody.
    ///
    /// # Errors
    /// Afterwards a tree would lack a game node or a subtree that fits its calls, or two trees would
    /// share a name or disagree on a shared key or an event. Every such fault is listed.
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
            let resolve = |wanted| self.nodes.resolve(&tree.name, Some(tree.kind), wanted);
            // Again with the enums, so that the error can show their members.
            let explained = || Declaration { enums: tree.enums.clone(), ..wanted.clone() };
            let node = resolve(wanted)
                .or_else(|_| self.nodes.resolve(&tree.name, Some(tree.kind), &explained()));
            node.map_err(|error| errors.push(error)).ok()
        });
        Registered { nodes: nodes.collect(), blob }
    }

    fn insert(&mut self, registered: Registered<H>) {
        self.names.insert(registered.blob.name().into(), registered.blob.id());
        self.index(&registered.blob, true);
        self.trees.insert(registered.blob.id(), Arc::new(registered));
    }

    fn remove(&mut self, id: TreeId) {
        let Some(registered) = self.trees.remove(&id) else { return };
        self.names.remove(registered.blob.name());
        self.index(&registered.blob, false);
    }

    /// Enters a tree under all that it refers to, or strikes it out.
    fn index(&mut self, blob: &Blob, listed: bool) {
        let (tree, id) = (blob.tree(), blob.id());
        for call in tree.calls().map(|(_, callee)| (callee, id)) {
            _ = if listed { self.callers.insert(call) } else { self.callers.remove(&call) };
        }
        tree.fits.iter().for_each(|slot| self.fitting.set(slot, id, listed));
        tree.slots().for_each(|(_, slot)| self.choosers.set(slot, id, listed));
        let shared = tree.keys.iter().filter(|key| key.scope.spans_agents());
        shared.for_each(|key| self.sharers.set(&key.name, id, listed));
        tree.events.iter().for_each(|event| self.event_users.set(&event.name, id, listed));
        self.fingerprint ^= blob.hash();
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// The registered tree that stands for one of another time: that of its id, or else of its name.
    pub(crate) fn successor_of(&self, old: &Blob) -> Option<TreeId> {
        self.get(old.id()).or_else(|| self.get(old.name())).map(Blob::id)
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
            let callees = tree.blob.tree().callees(|slot| self.fitting(slot).collect());
            let new = callees.filter(|(_, callee)| met.insert(*callee));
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
            fitting: self.fitting.clone(),
            choosers: self.choosers.clone(),
            sharers: self.sharers.clone(),
            event_users: self.event_users.clone(),
            exports: self.exports.clone(),
            fingerprint: self.fingerprint,
        }
    }
}

impl<H: Host> fmt::Debug for Registry<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Registry").field("nodes", &self.nodes).field("trees", &self.names).finish()
    }
}
