//! The compiled trees of a project, as its tests need them.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::sync::{Arc, OnceLock};

use arbory_runtime::blob::KeyData;
use arbory_runtime::{Blob, Declaration, Scope, TreeId};

use super::jobs::Jobs;
use crate::Compilation;
use crate::asset::Project;
use crate::compile::Catalogue;
use crate::expression::signature;
use crate::names::Names;
use crate::report::Report;

/// Built once for all of a project's tests. Whatever has errors of its own is excused.
#[doc(hidden)]
#[derive(Debug)]
pub struct Library<'a> {
    pub catalogue: Catalogue<'a>,
    pub trees: Names<'a, &'a Blob>,
    /// The game's nodes, without their docs and defaults.
    pub signatures: HashMap<String, Arc<Declaration>>,
    by_id: HashMap<TreeId, &'a Blob>,
    /// The trees that fit each slot, and their index once a test has needed it.
    slots: HashMap<&'a str, (Vec<TreeId>, OnceLock<Jobs<'a>>)>,
    /// Each tree's agent, group and global keys, once a test has needed them.
    keys: HashMap<TreeId, OnceLock<HashMap<&'a str, &'a KeyData>>>,
    /// The agent keys on which some two trees disagree. Only those can clash.
    contested: HashSet<&'a str>,
    /// For each group or global key, a tree that states its default, if any does.
    staters: HashMap<(Scope, &'a str), TreeId>,
}

/// Something whose keys an agent has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Holding<'a> {
    Tree(TreeId),
    /// All the trees that fit this slot, with all that they call.
    Slot(&'a str),
}

/// A tree's agent, group and global keys.
pub(super) fn visible_keys(blob: &Blob) -> impl Iterator<Item = &KeyData> {
    blob.tree().keys.iter().filter(|key| !matches!(key.scope, Scope::Local | Scope::Param))
}

impl<'a> Library<'a> {
    /// `compilation` is what compiling the project gave.
    pub fn new(project: &'a Project, compilation: &'a Compilation) -> Self {
        // Compiling has reported the faults of declarations.
        let (catalogue, count) =
            (Catalogue::new(project, &mut Report::default()), project.trees.len());
        let nodes = &catalogue.definitions.nodes;
        let found = nodes.names.all().filter_map(|name| nodes.get(name).found());
        let signatures = found.map(|node| (node.name.clone(), Arc::new(signature(node)))).collect();
        let (trees, by_id, keys) = (
            Names::with_capacity(count),
            HashMap::with_capacity(count),
            HashMap::with_capacity(count),
        );
        let (slots, contested, staters) = Default::default();
        let mut library =
            Self { catalogue, trees, signatures, by_id, slots, keys, contested, staters };
        let mut claims = HashMap::new();
        for blob in compilation.trees.iter().map(|tree| &tree.blob) {
            let (tree, id) = (blob.tree(), blob.id());
            library.trees.define(blob.name(), blob);
            library.by_id.insert(id, blob);
            tree.fits.iter().for_each(|slot| library.slots.entry(slot).or_default().0.push(id));
            library.keys.insert(id, OnceLock::new());
            for key in
                tree.keys.iter().filter(|key| key.scope.spans_agents() && key.default.is_some())
            {
                library.staters.entry((key.scope, &key.name)).or_insert(id);
            }
            for key in tree.keys_in(Scope::Agent) {
                let claim: &mut &KeyData = claims.entry(&key.name).or_insert(key);
                if claim.clashes_with(key) {
                    library.contested.insert(&key.name);
                } else if claim.default.is_none() {
                    *claim = key;
                }
            }
        }
        project.trees.iter().for_each(|tree| library.trees.tolerate(&tree.name.value));
        project.unreadable_names.iter().for_each(|name| library.trees.tolerate(name));
        library
    }

    pub(super) fn tree(&self, id: TreeId) -> Option<&'a Blob> {
        self.by_id.get(&id).copied()
    }

    fn keys_of(&self, id: TreeId) -> &HashMap<&'a str, &'a KeyData> {
        self.keys[&id]
            .get_or_init(|| visible_keys(self.by_id[&id]).map(|key| (&*key.name, key)).collect())
    }

    pub(super) fn fitting(&self, slot: &str) -> &[TreeId] {
        self.slots.get(slot).map_or(&[], |(trees, _)| trees)
    }

    /// The index of the trees that fit a slot, if any do.
    pub(super) fn jobs(&self, slot: &str) -> Option<&Jobs<'a>> {
        Some(self.slots.get(slot)?.1.get_or_init(|| Jobs::new(slot, self)))
    }

    /// The keys of this name that a test can see, each with a tree that declares it.
    pub(super) fn declared(
        &self,
        holding: Holding<'a>,
        name: &str,
    ) -> Vec<(&'a Blob, &'a KeyData)> {
        match holding {
            Holding::Tree(id) => {
                self.keys_of(id).get(name).map(|&key| (self.by_id[&id], key)).into_iter().collect()
            }
            Holding::Slot(slot) => {
                let declared = self.jobs(slot).and_then(|jobs| jobs.keys.get(name));
                declared.into_iter().flatten().map(|it| (it.tree, it.key)).collect()
            }
        }
    }

    /// The keys that a test can see, in no particular order.
    pub(super) fn keys(
        &self,
        holding: Holding<'a>,
    ) -> Box<dyn ExactSizeIterator<Item = &'a KeyData> + '_> {
        match holding {
            Holding::Tree(id) => Box::new(self.keys_of(id).values().copied()),
            Holding::Slot(slot) => match self.jobs(slot) {
                Some(jobs) => Box::new(jobs.keys.values().map(|declared| declared[0].key)),
                None => Box::new(std::iter::empty()),
            },
        }
    }

    pub(super) fn is_contested(&self, key: &KeyData) -> bool {
        key.scope == Scope::Agent && self.contested.contains(&*key.name)
    }

    pub(super) fn contested_keys(&self, holding: Holding<'a>) -> Vec<(&'a Blob, &'a KeyData)> {
        match holding {
            Holding::Tree(id) => {
                let tree = self.by_id[&id];
                visible_keys(tree)
                    .filter(|key| self.is_contested(key))
                    .map(|key| (tree, key))
                    .collect()
            }
            Holding::Slot(slot) => {
                self.jobs(slot).map(|it| it.contested.clone()).unwrap_or_default()
            }
        }
    }

    /// Some trees, then the trees that they call and the slots that they have, directly or not.
    /// `versions` has what stands in for the trees that have been reloaded.
    pub(super) fn holdings(
        &self,
        roots: &[TreeId],
        versions: &BTreeMap<TreeId, &'a Blob>,
    ) -> Vec<Holding<'a>> {
        let (mut held, mut met) = (Vec::new(), HashSet::new());
        let mut waiting: VecDeque<_> = roots.iter().copied().map(Holding::Tree).collect();
        while let Some(next) = waiting.pop_front() {
            match next {
                _ if !met.insert(next) => {}
                Holding::Tree(id) => {
                    let Some(blob) = versions.get(&id).copied().or(self.tree(id)) else { continue };
                    held.push(Holding::Tree(blob.id()));
                    waiting.extend(blob.tree().calls().map(|(_, callee)| Holding::Tree(callee)));
                    waiting.extend(blob.tree().slots().map(|(_, slot)| Holding::Slot(slot)));
                }
                Holding::Slot(slot) => {
                    // The index knows the jobs as they were, so their new versions go before it.
                    let is_job =
                        |id: &&TreeId| self.jobs(slot).is_some_and(|it| it.trees.contains(id));
                    let reloaded = versions.keys().filter(is_job);
                    held.extend(reloaded.clone().map(|id| Holding::Tree(versions[id].id())));
                    held.push(next);
                    waiting.extend(reloaded.copied().map(Holding::Tree));
                }
            }
        }
        held
    }

    /// A tree, then each that it calls or that fits its slots, directly or not.
    pub fn closure(&self, root: TreeId) -> Vec<&'a Blob> {
        self.walk([root], |blob| self.all_jobs(blob).collect())
    }

    /// What must be registered to run a tree with any of its jobs.
    pub fn needed_for(&self, root: TreeId) -> Vec<&'a Blob> {
        self.walk([root], |blob| self.all_jobs(blob).chain(self.staters_for(blob)).collect())
    }

    fn all_jobs(&self, blob: &'a Blob) -> impl Iterator<Item = TreeId> {
        blob.tree().callees(|slot| self.fitting(slot).to_vec()).map(|(_, callee)| callee)
    }

    /// A game loads the whole project, so a default that any tree states for a group or global
    /// key counts. These trees state the defaults that this one leaves out.
    pub(super) fn staters_for(&self, blob: &'a Blob) -> impl Iterator<Item = TreeId> {
        let unstated = blob.tree().keys.iter().filter(|key| key.default.is_none());
        unstated.filter_map(|key| self.staters.get(&(key.scope, &key.name)).copied())
    }

    /// Some trees, then each that they call or that `also` gives for them, directly or not.
    pub(super) fn walk(
        &self,
        roots: impl IntoIterator<Item = TreeId>,
        also: impl Fn(&'a Blob) -> Vec<TreeId>,
    ) -> Vec<&'a Blob> {
        let (mut blobs, mut met, mut next) = (Vec::new(), HashSet::new(), 0);
        let mut found: Vec<TreeId> = roots.into_iter().collect();
        loop {
            let new = found.into_iter().filter(|&id| met.insert(id));
            blobs.extend(new.filter_map(|id| self.tree(id)));
            let Some(&blob) = blobs.get(next) else { return blobs };
            found = blob.tree().calls().map(|(_, callee)| callee).chain(also(blob)).collect();
            next += 1;
        }
    }
}
