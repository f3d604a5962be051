//! The sizes past which a tree is refused.

/// Nodes in a tree with its subtrees expanded. The tree's own `Root` counts; its callees' do not.
/// All beneath a loop with `pace=at_once` counts once for each pass, here and in [`TERMS`].
pub const NODES: usize = 65_535;
/// Levels below `Root`, with subtrees expanded; also the nesting of an expression.
pub const DEPTH: usize = 256;
/// Children of one node.
pub const CHILDREN: usize = 1_024;
/// Keys, parameters and expression terms in a tree with its subtrees expanded. Without this, a
/// small file that calls a wordy subtree many times could ask for gigabytes.
pub const TERMS: usize = 16 * 1024 * 1024;
/// Members of an enum.
pub const MEMBERS: usize = 1_024;
/// Items of a list that is written out, or that `push` makes. Each `push` copies its list.
pub const LIST_ITEMS: usize = 4_096;

/// Events of one name that can wait on an agent: so many of its own, and so many global ones. One
/// more pushes the oldest out.
pub const QUEUED_EVENTS: usize = 64;

/// Bytes in a tree file.
pub const FILE_BYTES: usize = 16 * 1024 * 1024;
