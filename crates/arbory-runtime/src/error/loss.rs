use alloc::string::String;
use core::fmt;

/// Something that an agent had, and that a load or a reload could not keep.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Loss {
    /// The name of the tree that it was in. It is empty for a global or group key.
    pub tree: String,
    /// What sort of thing it is.
    pub kind: LossKind,
    /// The key's or the tree's name, or the node's label.
    pub name: String,
    /// The node's id, for a run or for memory.
    pub node: Option<u32>,
    /// Why it is lost, and any remedy.
    pub reason: String,
}

/// What a [`Loss`] is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum LossKind {
    /// A tree is stopped.
    Tree,
    /// A key's value is dropped.
    Key,
    /// What a node remembers between its runs is dropped, such as a cooldown or a count.
    Memory,
    /// A running node is aborted. If it is still there, it can start again.
    Run,
    /// An agent's variant is gone, so it runs the plain tree. Where the variant's name is not known, its id stands in.
    Variant,
}

impl Loss {
    pub(crate) fn of_key(tree: &str, name: &str, reason: String) -> Self {
        Self { tree: tree.into(), kind: LossKind::Key, name: name.into(), node: None, reason }
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tree, kind, name, node, reason } = self;
        match kind {
            LossKind::Tree => return write!(f, "tree `{name}` is stopped: {reason}"),
            LossKind::Variant => write!(f, "the variant {name}")?,
            LossKind::Key => write!(f, "the value of the key `{name}`")?,
            LossKind::Memory => write!(f, "the memory of `{name}`")?,
            LossKind::Run => write!(f, "the run of `{name}`")?,
        }
        node.iter().try_for_each(|id| write!(f, " (node {id})"))?;
        if !tree.is_empty() {
            write!(f, " in tree `{tree}`")?;
        }
        write!(f, " is {}: {reason}", if *kind == LossKind::Run { "aborted" } else { "dropped" })
    }
}
