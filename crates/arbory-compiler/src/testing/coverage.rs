use std::collections::HashSet;

use arbory_runtime::{Blob, NodeRef, Observer, Sighting, TreeId};

use crate::Compilation;
use crate::asset::{NodeAsset, Project};
use crate::compile::Outline;

/// The nodes that tests have reached: those that began a run, at any call site.
///
/// A node that was only ever asked, and answered closed or disabled, has not been reached.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    reached: HashSet<(TreeId, u32)>,
}

/// A node that no test reached.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Unreached<'a> {
    /// The tree that it is written in.
    pub tree: &'a Blob,
    /// Its id in that tree.
    pub id: u32,
    /// The node as it was written.
    pub node: &'a NodeAsset,
}

impl Coverage {
    /// How many nodes there are to reach: those below the `Root` of each tree that compiled.
    pub fn total(compilation: &Compilation) -> usize {
        compilation.trees.iter().map(|tree| tree.blob.tree().nodes.len() - 1).sum()
    }

    /// Those of them that have not been reached, in the order written.
    pub fn unreached<'a>(
        &self,
        project: &'a Project,
        compilation: &'a Compilation,
    ) -> Vec<Unreached<'a>> {
        let nodes = compilation.trees.iter().flat_map(|tree| {
            let below_root = Outline::new(&project.trees[tree.asset]).nodes.into_iter().skip(1);
            below_root.map(|it| Unreached { tree: &tree.blob, id: it.id, node: it.asset })
        });
        nodes.filter(|node| !self.reached.contains(&(node.tree.id(), node.id))).collect()
    }
}

impl Observer for Coverage {
    fn see(&mut self, node: NodeRef<'_>, sighting: Sighting) {
        if sighting == Sighting::Started {
            self.reached.insert((node.tree().id(), node.data().id));
        }
    }
}
