//! The trees that a game has loaded, by id.

mod checks;
mod export;
mod resolved;
mod spelling;
mod tree_ref;
mod trees;

pub use export::Export;
pub(crate) use resolved::{Resolved, Source, is_compatible, keeps_parameters, resolve};
pub use tree_ref::TreeRef;
pub(crate) use trees::{Registered, Trees};

use alloc::collections::BTreeSet;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use crate::blob::Blob;
use crate::error::Error;
use crate::model::TreeId;
use crate::nodes::{Host, Nodes};

/// The game's nodes, and the trees that use them.
///
/// Whatever is registered is sure to link: every game node is there, with a signature that fits
/// the one that the tree was built for, and every subtree is there and fits its calls. A change that would break
/// that is refused whole.
pub struct Registry<H: Host> {
    nodes: Nodes<H>,
    pub(crate) trees: Arc<Trees>,
    /// The trees of each export that has been loaded.
    exports: Vec<BTreeSet<TreeId>>,
}

impl<H: Host> Registry<H> {
    /// A registry without trees.
    pub fn new(nodes: Nodes<H>) -> Self {
        Self { nodes, trees: Arc::default(), exports: Vec::new() }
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
        self.trees.get(tree.into())
    }

    /// A registered tree's id.
    ///
    /// # Errors
    /// No such tree is registered.
    pub fn id<'t>(&self, tree: impl Into<TreeRef<'t>>) -> Result<TreeId, Error> {
        self.trees.id(tree.into())
    }

    /// The registered trees, in the order of their ids.
    pub fn trees(&self) -> impl Iterator<Item = &Blob> {
        self.trees.blobs()
    }

    /// A registered tree, then each that it calls or that fits its slots, directly or not.
    #[doc(hidden)]
    pub fn with_subtrees<'t>(&self, tree: impl Into<TreeRef<'t>>) -> Result<Vec<&Blob>, Error> {
        Ok(self.trees.closure(self.id(tree)?)?.into_iter().map(|tree| &tree.blob).collect())
    }

    /// The registered trees that fit a slot, in the order of their ids.
    pub fn fitting(&self, slot: &str) -> impl Iterator<Item = TreeId> + use<'_, H> {
        self.trees.fitting(slot)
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
        Arc::make_mut(&mut self.trees).update(
            &self.nodes.offers,
            blobs.into_iter().collect(),
            removed.into_iter().collect(),
        )
    }
}

impl<H: Host> Clone for Registry<H> {
    fn clone(&self) -> Self {
        Self { nodes: self.nodes.clone(), trees: self.trees.clone(), exports: self.exports.clone() }
    }
}

impl<H: Host> fmt::Debug for Registry<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Registry")
            .field("nodes", &self.nodes)
            .field("trees", &self.trees.names)
            .finish()
    }
}
