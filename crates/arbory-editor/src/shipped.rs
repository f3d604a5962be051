//! Which names an export has, and so which a rename must keep in `was`.

use std::collections::{HashMap, HashSet};

use arbory_runtime::blob::TreeData;
use arbory_runtime::{Blob, Scope, TreeId};

use crate::outline::Tree;

/// The names in a project's export. The default has none, as before the first export.
#[derive(Default)]
pub struct Shipped {
    /// Whether there is an export that cannot be read. Any name may be in it.
    is_unknown: bool,
    trees: Vec<ShippedNames>,
    by_id: HashMap<TreeId, usize>,
    by_name: HashMap<String, usize>,
    shared_keys: HashMap<Scope, ShippedNames>,
    enums: HashMap<String, ShippedNames>,
    nodes: ShippedNames,
}

/// What an export has of one tree's keys, one enum's members or the game's nodes.
#[derive(Default)]
struct ShippedNames {
    present: HashSet<String>,
    earlier: HashSet<String>,
}

/// How a name stands in an export.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    Absent,
    Present,
    /// It is present, and something else had given it up before that export.
    Reused,
}

impl ShippedNames {
    fn add<'a>(&mut self, name: &str, earlier: impl IntoIterator<Item = &'a String>) {
        self.present.insert(name.into());
        self.earlier.extend(earlier.into_iter().cloned());
    }

    fn standing(&self, name: &str) -> Standing {
        match (self.present.contains(name), self.earlier.contains(name)) {
            (false, _) => Standing::Absent,
            (true, false) => Standing::Present,
            (true, true) => Standing::Reused,
        }
    }
}

impl Shipped {
    /// The names in an export's blobs.
    pub fn new(blobs: &[Blob]) -> Self {
        let mut shipped = Self::default();
        blobs.iter().for_each(|blob| shipped.add(blob.tree()));
        shipped
    }

    /// Stands for an export that cannot be read. A needless `was` does no harm, so every name counts.
    pub fn unknown() -> Self {
        Self { is_unknown: true, ..Self::default() }
    }

    fn add(&mut self, tree: &TreeData) {
        let mut keys = ShippedNames::default();
        for key in &tree.keys {
            keys.add(&key.name, &key.was);
            if !matches!(key.scope, Scope::Local | Scope::Param) {
                self.shared_keys.entry(key.scope).or_default().add(&key.name, &key.was);
            }
        }
        self.by_id.insert(tree.id, self.trees.len());
        self.by_name.insert(tree.name.clone(), self.trees.len());
        self.trees.push(keys);
        for it in &tree.enums {
            let names = self.enums.entry(it.name.clone()).or_default();
            names.present.extend(it.members.iter().cloned());
            it.renamed.iter().for_each(|(member, old)| names.add(member, [old]));
        }
        tree.game_nodes.iter().for_each(|node| self.nodes.add(&node.name, &node.was));
    }

    pub(crate) fn key(&self, tree: Tree<'_>, scope: Scope, name: &str) -> Standing {
        let own = tree.id().and_then(|id| self.by_id.get(&id)).or(self.by_name.get(tree.name));
        self.among(
            own.map(|&it| &self.trees[it]).into_iter().chain(self.shared_keys.get(&scope)),
            name,
        )
    }

    /// `is_declared` tells which enums the project has. An enum that the export lacks may have been
    /// renamed from any of the others.
    pub(crate) fn members(
        &self,
        of: &str,
        is_declared: impl Fn(&str) -> bool,
    ) -> impl Fn(&str) -> Standing {
        let candidates: Vec<_> = match self.enums.get(of) {
            Some(names) => vec![names],
            None => self.enums.iter().filter(|it| !is_declared(it.0)).map(|it| it.1).collect(),
        };
        move |name| self.among(candidates.iter().copied(), name)
    }

    pub(crate) fn node(&self, name: &str) -> Standing {
        self.among([&self.nodes], name)
    }

    fn among<'a>(&self, sets: impl IntoIterator<Item = &'a ShippedNames>, name: &str) -> Standing {
        let least = if self.is_unknown { Standing::Present } else { Standing::Absent };
        sets.into_iter().map(|it| it.standing(name)).fold(least, Standing::max)
    }
}
