//! The registered trees, without the type of the game's host.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use super::resolved::{Resolved, resolve};
use super::tree_ref::TreeRef;
use crate::blob::Blob;
use crate::error::Error;
use crate::model::{Declaration, Name, TreeId};
use crate::nodes::Offers;

#[derive(Clone, Default)]
pub(crate) struct Trees {
    pub(super) trees: BTreeMap<TreeId, Arc<Registered>>,
    pub(super) names: BTreeMap<String, TreeId>,
    /// By the hashes of their names.
    variants: BTreeMap<u64, TreeId>,
    /// Each callee with each of its callers.
    pub(super) callers: BTreeSet<(TreeId, TreeId)>,
    /// By slot: the trees that fit it, and those that have a `Slot` for it.
    fitting: Index,
    pub(super) choosers: Index,
    /// By name: the trees that declare a global or group key, and those that type an event.
    pub(super) sharers: Index,
    pub(super) event_users: Index,
    /// Changes with the set of blobs, so that a crowd can tell that its programs are still good.
    fingerprint: u64,
}

/// Trees by a name that they use.
#[derive(Clone, Debug, Default)]
pub(super) struct Index(BTreeMap<String, BTreeSet<TreeId>>);

impl Index {
    pub fn get(&self, name: &str) -> impl Iterator<Item = TreeId> + use<'_> {
        self.0.get(name).into_iter().flatten().copied()
    }

    fn set(&mut self, name: &str, tree: TreeId, listed: bool) {
        let trees = self.0.entry(name.into()).or_default();
        _ = if listed { trees.insert(tree) } else { trees.remove(&tree) };
    }
}

pub(crate) struct Registered {
    pub blob: Blob,
    /// One for each of the blob's game nodes.
    pub nodes: Vec<Resolved>,
}

impl Trees {
    pub fn get(&self, tree: TreeRef<'_>) -> Option<&Blob> {
        let id = match tree {
            TreeRef::Id(id) => id,
            TreeRef::Name(name) => *self.names.get(name)?,
        };
        self.trees.get(&id).map(|tree| &tree.blob)
    }

    pub fn by_id(&self, tree: TreeId) -> Option<&Blob> {
        self.get(tree.into())
    }

    pub fn id(&self, tree: TreeRef<'_>) -> Result<TreeId, Error> {
        self.get(tree).map(Blob::id).ok_or_else(|| Error::UnknownTree { tree: tree.to_string() })
    }

    /// In the order of their ids.
    pub fn blobs(&self) -> impl Iterator<Item = &Blob> {
        self.trees.values().map(|tree| &tree.blob)
    }

    pub fn fitting(&self, slot: &str) -> impl Iterator<Item = TreeId> + use<'_> {
        self.fitting.get(slot)
    }

    /// Adds or replaces some trees and removes others, all or none.
    pub fn update(
        &mut self,
        offers: &Offers,
        blobs: Vec<Blob>,
        removed: Vec<TreeId>,
    ) -> Result<(), Error> {
        let mut edits: BTreeMap<_, _> = removed.into_iter().map(|id| (id, None)).collect();
        let mut errors = Vec::new();
        for blob in blobs {
            let registered = Self::resolve(offers, blob.clone(), &mut errors);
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

    fn resolve(offers: &Offers, blob: Blob, errors: &mut Vec<Error>) -> Registered {
        let tree = blob.tree();
        let nodes = tree.game_nodes.iter().filter_map(|wanted| {
            let resolve_as =
                |wanted: &Declaration| resolve(offers, &tree.name, Some(tree.kind), wanted);
            // Again with the enums, so that the error can show their members.
            let explained = || Declaration { enums: tree.enums.clone(), ..wanted.clone() };
            let node = resolve_as(wanted).or_else(|_| resolve_as(&explained()));
            node.map_err(|error| errors.push(error)).ok()
        });
        Registered { nodes: nodes.collect(), blob }
    }

    fn insert(&mut self, registered: Registered) {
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
        if tree.variant.is_some() {
            let name = Name::new(&tree.name).hash;
            _ = if listed { self.variants.insert(name, id) } else { self.variants.remove(&name) };
        }
        self.fingerprint ^= blob.hash();
    }

    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// The registered tree that stands for one of another time: that of its id, or else of its name.
    pub fn successor_of(&self, old: &Blob) -> Option<TreeId> {
        self.by_id(old.id()).or_else(|| self.get(old.name().into())).map(Blob::id)
    }

    /// The variant whose name has this hash.
    pub fn named(&self, hash: u64) -> Option<&Blob> {
        self.by_id(*self.variants.get(&hash)?)
    }

    /// A tree, then the one that it is a variant of, and so on. It ends at any that is not registered.
    pub fn lineage(&self, tree: TreeId) -> impl Iterator<Item = &Blob> {
        core::iter::successors(self.by_id(tree), |it| self.by_id(it.tree().parent()?))
    }

    /// The tree that an agent runs when it is started as this one.
    pub fn base_of(&self, tree: TreeId) -> TreeId {
        self.lineage(tree).last().map_or(tree, Blob::id)
    }

    /// A tree that a registered one calls.
    pub fn callee(&self, id: TreeId) -> &Registered {
        &self.trees[&id]
    }

    /// A tree, then each that it calls, directly or not.
    pub fn closure(&self, root: TreeId) -> Result<Vec<&Registered>, Error> {
        let mut met = BTreeSet::from([self.id(root.into())?]);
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
    pub fn label(&self, tree: TreeId) -> String {
        self.by_id(tree).map_or_else(|| tree.to_string(), |blob| blob.name().into())
    }
}
