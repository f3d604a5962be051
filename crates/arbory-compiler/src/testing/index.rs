//! What tests can name in a project.

use std::collections::{HashMap, HashSet};

use arbory_runtime::{Blob, Scope, TreeId, Value};

use crate::Compilation;
use crate::asset::Project;
use crate::compile::check_declarations;
use crate::expression::Declarations;
use crate::names::Names;
use crate::report::Report;

/// Built once for all of a project's tests. Whatever has errors of its own is excused.
pub(super) struct Index<'a> {
    pub trees: Names<'a, &'a Blob>,
    pub nodes: Declarations<'a>,
    /// The default of each global key for which any tree states one.
    pub global_defaults: HashMap<&'a str, &'a Value>,
    callees: HashMap<TreeId, Vec<&'a Blob>>,
}

impl<'a> Index<'a> {
    pub fn new(project: &'a Project, compilation: &'a Compilation) -> Self {
        let blobs = || compilation.trees.iter().map(|tree| &tree.blob);
        let mut trees = Names::new();
        blobs().for_each(|blob| trees.define(blob.name(), blob));
        project.trees.iter().for_each(|tree| trees.tolerate(&tree.name.value));
        project.unreadable_names.iter().for_each(|name| trees.tolerate(name));

        let by_id: HashMap<TreeId, &Blob> = blobs().map(|blob| (blob.id(), blob)).collect();
        let callees_of = |blob: &Blob| {
            blob.tree().calls().filter_map(|(_, callee)| by_id.get(&callee).copied()).collect()
        };
        let globals = blobs().flat_map(|blob| blob.tree().keys_in(Scope::Global));
        Self {
            trees,
            nodes: check_declarations(project, &mut Report::default()),
            global_defaults: globals
                .filter_map(|key| Some((key.name.as_str(), key.default.as_ref()?)))
                .collect(),
            callees: blobs().map(|blob| (blob.id(), callees_of(blob))).collect(),
        }
    }

    /// A tree, then each that it calls, directly or not.
    pub fn closure(&self, root: &'a Blob) -> Vec<&'a Blob> {
        let (mut closure, mut met, mut next) = (vec![root], HashSet::from([root.id()]), 0);
        while let Some(caller) = closure.get(next) {
            closure.extend(self.callees[&caller.id()].iter().filter(|it| met.insert(it.id())));
            next += 1;
        }
        closure
    }
}
