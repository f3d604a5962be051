//! Where each linked node came from. Ticks never read this; tools do.

use core::fmt;

use super::NodeIndex;
use crate::blob::{Blob, NodeData, Target};

pub(crate) struct Origin {
    pub blob: Blob,
    /// The node's position in that blob.
    pub position: u16,
    pub parent: NodeIndex,
}

/// A node of a tree that an agent runs, at one call site.
#[derive(Clone, Copy)]
pub struct NodeRef<'a> {
    pub(crate) outline: &'a [Origin],
    pub(crate) index: NodeIndex,
}

impl<'a> NodeRef<'a> {
    fn origin(self) -> &'a Origin {
        &self.outline[usize::from(self.index)]
    }

    /// Its position among the nodes of its root tree, in written order with subtrees expanded.
    pub fn index(self) -> usize {
        self.index.into()
    }

    /// Its id in the tree that it is written in.
    pub fn id(self) -> u32 {
        self.data().id
    }

    /// The tree that the agent started.
    pub fn root(self) -> &'a Blob {
        &self.outline[0].blob
    }

    /// The tree that it is written in, which may be a subtree.
    pub fn tree(self) -> &'a Blob {
        &self.origin().blob
    }

    /// The node as that tree's blob has it: its id, name, kind and parameters.
    #[doc(hidden)]
    pub fn data(self) -> &'a NodeData {
        &self.tree().tree().nodes[usize::from(self.origin().position)]
    }

    /// Its kind as tree files spell it, such as `Sequence` or the name of one of the game's nodes.
    pub fn kind_name(self) -> &'a str {
        match self.data().target {
            Target::Game(index) => &self.tree().tree().game_nodes[index as usize].name,
            _ => self.data().kind.word(),
        }
    }

    /// The designer's name for it, or else its kind's.
    pub fn label(self) -> &'a str {
        Some(&*self.data().name).filter(|name| !name.is_empty()).unwrap_or_else(|| self.kind_name())
    }

    /// The node above it; `None` at the top. A subtree's top node is under its `SubTree`,
    /// and that of a tree in a slot under its own `Root`, which is under the `Slot`.
    pub fn parent(self) -> Option<Self> {
        (self.index != 0).then(|| Self { index: self.origin().parent, ..self })
    }

    /// How many levels it is below the `Root`.
    pub fn depth(self) -> usize {
        core::iter::successors(self.parent(), |node| node.parent()).count()
    }
}

impl fmt::Debug for NodeRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (node {} of `{}`)", self.label(), self.data().id, self.tree().name())
    }
}
