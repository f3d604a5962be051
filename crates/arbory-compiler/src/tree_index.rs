//! A project's trees by name and by id.

use std::collections::HashMap;
use std::sync::Arc;

use arbory_runtime::TreeId;

use crate::asset::Project;
use crate::names::{Lookup, Names};

/// Trees are known by their positions in the project. It borrows nothing, so that it can serve each
/// later version whose trees have the same names and ids.
#[derive(Debug, Default)]
pub struct TreeIndex {
    /// Each tree's name and id.
    headings: Vec<(String, TreeId)>,
    unreadable_names: Vec<String>,
    pub names: Names<'static, usize>,
    /// The first tree that has each id, and whether another has it too.
    pub ids: HashMap<TreeId, (usize, bool)>,
    /// Each tree's id or, if an earlier tree has that, one that no tree has.
    pub(crate) working_ids: Vec<TreeId>,
    /// Whether each tree's name or id is at fault.
    pub(crate) faulty: Vec<bool>,
}

impl TreeIndex {
    pub fn new(project: &Project) -> Arc<Self> {
        let count = project.trees.len();
        let (mut names, mut ids) = (Names::with_capacity(count), HashMap::with_capacity(count));
        let (mut faulty, mut repeats) = (vec![false; count], Vec::new());
        let headings = project.trees.iter().map(|it| (it.name.value.clone(), it.compiled_id()));
        let headings: Vec<_> = headings.collect();
        for (position, (name, id)) in headings.iter().enumerate() {
            faulty[position] = name.is_empty() || name.contains(char::is_control);
            if let Some(first) = names.define(name.clone(), position).filter(|&it| it != position) {
                names.excuse(name.clone());
                (faulty[first], faulty[position]) = (true, true);
            }
            let (first, is_shared) = ids.entry(*id).or_insert((position, false));
            if *first != position {
                (*is_shared, faulty[*first], faulty[position]) = (true, true, true);
                repeats.push(position);
            }
        }
        let mut working_ids: Vec<TreeId> = headings.iter().map(|it| it.1).collect();
        let unused = (1..).filter_map(TreeId::new).filter(|id| !ids.contains_key(id));
        repeats.into_iter().zip(unused).for_each(|(tree, id)| working_ids[tree] = id);
        let unreadable_names = Vec::from_iter(project.unreadable_names.iter().cloned());
        unreadable_names.iter().for_each(|name| names.tolerate(name.clone()));
        Arc::new(Self { headings, unreadable_names, names, ids, working_ids, faulty })
    }

    /// The index of another version of the project, which is this one if it still holds.
    pub fn for_version(self: &Arc<Self>, project: &Project) -> Arc<Self> {
        let now = project.trees.iter().map(|it| (&it.name.value, it.compiled_id()));
        let holds = self.headings.len() == project.trees.len()
            && self.unreadable_names.iter().eq(&project.unreadable_names)
            && self.headings.iter().map(|(name, id)| (name, *id)).eq(now);
        if holds { self.clone() } else { Self::new(project) }
    }

    /// The id of the first tree that has a name.
    pub fn id_of(&self, name: &str) -> Lookup<TreeId> {
        match self.names.first(name) {
            Lookup::Found(position) => Lookup::Found(self.headings[position].1),
            Lookup::Excused => Lookup::Excused,
            Lookup::Unknown => Lookup::Unknown,
        }
    }

    /// The name of the first tree that has an id.
    pub fn name_of(&self, id: TreeId) -> Option<&str> {
        Some(&self.headings[self.ids.get(&id)?.0].0)
    }

    /// The one tree that has an id.
    pub(crate) fn only_with(&self, id: TreeId) -> Option<usize> {
        self.ids.get(&id).filter(|(_, is_shared)| !is_shared).map(|it| it.0)
    }
}
