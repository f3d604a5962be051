//! The trees that fit a slot. A project may have thousands, and a test for each, so what they
//! declare is indexed once, and a test registers only those that can matter to it.

use std::collections::{BTreeSet, HashMap, HashSet};

use arbory_runtime::blob::{KeyData, NodeData, Term};
use arbory_runtime::{Blob, TreeId, Value};

use super::library::{Library, visible_keys};
use super::plan::{Act, Plan};

/// What the trees that fit one slot declare, with all that they call.
#[derive(Debug, Default)]
pub(super) struct Jobs<'a> {
    pub trees: HashSet<TreeId>,
    /// For each name, one declaration in each scope. It states a default if any does.
    pub keys: HashMap<&'a str, Vec<Declared<'a>>>,
    /// The agent keys among them on which some two trees of the project disagree.
    pub contested: Vec<(&'a Blob, &'a KeyData)>,
    /// For each event with a value, a job that knows of it.
    events: HashMap<&'a str, TreeId>,
}

#[derive(Debug)]
pub(super) struct Declared<'a> {
    pub tree: &'a Blob,
    pub key: &'a KeyData,
    /// The tree that fits the slot, and is `tree` or calls it.
    job: TreeId,
}

impl<'a> Jobs<'a> {
    pub fn new(slot: &str, library: &Library<'a>) -> Self {
        let (mut jobs, mut slots) = (Self::default(), HashSet::new());
        for &job in library.fitting(slot) {
            let mut waiting = vec![job];
            while let Some(id) = waiting.pop() {
                let Some(blob) = library.tree(id).filter(|_| jobs.trees.insert(id)) else {
                    continue;
                };
                jobs.add(blob, job);
                waiting.extend(blob.tree().calls().map(|(_, callee)| callee));
                let inner = blob.tree().slots().filter(|&(_, slot)| slots.insert(slot));
                waiting.extend(inner.flat_map(|(_, slot)| library.fitting(slot)));
            }
        }
        let declared = jobs.keys.values().flatten().map(|it| (it.tree, it.key));
        jobs.contested = declared.filter(|(_, key)| library.is_contested(key)).collect();
        jobs.contested.sort_by_key(|(_, key)| &key.name);
        jobs
    }

    fn add(&mut self, tree: &'a Blob, job: TreeId) {
        for key in visible_keys(tree) {
            let (known, new) =
                (self.keys.entry(&key.name).or_default(), Declared { tree, key, job });
            match known.iter_mut().find(|old| old.key.scope == key.scope) {
                Some(old) if old.key.default.is_none() && key.default.is_some() => *old = new,
                Some(_) => {}
                None => known.push(new),
            }
        }
        tree.tree().events.iter().for_each(|it| _ = self.events.entry(&it.name).or_insert(job));
    }
}

impl Plan<'_> {
    /// What the test registers. A job can run only if the test or a tree that can run names it. Of
    /// the other jobs, one is enough to declare each key and event that is in use.
    pub fn blobs<'a>(&self, library: &Library<'a>) -> Vec<&'a Blob> {
        let is_job = |id: &TreeId| library.tree(*id).is_some_and(|it| it.tree().fits.is_some());
        let mut runnable: BTreeSet<TreeId> = self.trees.iter().copied().collect();
        let mut declaring = BTreeSet::new();
        loop {
            let found = runnable.len() + declaring.len();
            let running = library
                .walk(runnable.iter().copied(), |blob| named_trees(blob).filter(is_job).collect());
            let own_keys = running.iter().flat_map(|blob| visible_keys(blob));
            let keys: HashSet<&str> = own_keys.chain(self.keys()).map(|key| &*key.name).collect();
            let roots = running.iter().map(|blob| blob.id()).chain(declaring.iter().copied());
            let blobs = library.walk(roots, |blob| library.staters_for(blob).collect());

            let slots = blobs.iter().flat_map(|blob| blob.tree().slots()).map(|(_, slot)| slot);
            for jobs in slots.collect::<HashSet<_>>().into_iter().filter_map(|it| library.jobs(it))
            {
                let declared = keys.iter().filter_map(|name| jobs.keys.get(name)).flatten();
                declaring.extend(declared.map(|it| it.job));
                declaring.extend(self.events().filter_map(|event| jobs.events.get(event)));
            }
            let declared = blobs.iter().flat_map(|blob| visible_keys(blob));
            let defaults =
                declared.filter(|key| keys.contains(&*key.name)).flat_map(|it| &it.default);
            runnable.extend(defaults.flat_map(Value::trees).filter(is_job));
            if runnable.len() + declaring.len() == found {
                return blobs;
            }
        }
    }

    /// The keys that the steps write or read.
    fn keys(&self) -> impl Iterator<Item = &KeyData> {
        let written = self.acts.iter().filter_map(|act| match act.value {
            Act::Set(key, _) => Some(key),
            _ => None,
        });
        let queries = self.acts.iter().flat_map(|act| act.value.queries());
        written.chain(queries.flat_map(|query| &query.keys))
    }

    fn events(&self) -> impl Iterator<Item = &str> {
        self.acts.iter().filter_map(|act| match act.value {
            Act::Send { event, .. } => Some(event),
            _ => None,
        })
    }
}

/// The trees that a tree's expressions and defaults name.
fn named_trees(blob: &Blob) -> impl Iterator<Item = TreeId> {
    let terms = blob.tree().nodes.iter().flat_map(NodeData::expressions).flat_map(|it| &it.terms);
    let constants = terms.filter_map(|term| match term {
        Term::Constant(value) => Some(value),
        _ => None,
    });
    let constants = constants.chain(blob.tree().variant.iter().flatten());
    constants.chain(blob.tree().keys.iter().flat_map(|key| &key.default)).flat_map(Value::trees)
}
