//! The ids under which nodes compile while their source gives them none.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use arbory_runtime::kinds::Kind;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// These lie above the ids that tools write, so a provisional id is never that of a deleted node.
const PROVISIONAL: Range<u32> = 1_000_000_000..2_000_000_000;

/// A node in a list of a tree's nodes: `Root`'s branch and then the drafts, parents first.
pub(crate) struct Written<'a> {
    pub id: Option<u32>,
    pub kind: &'a str,
    /// Its parent's position in the list.
    pub parent: Option<usize>,
}

/// Whether the tree has been given ids. Every tool that writes ids writes one for `Root`.
pub(crate) fn is_numbered(nodes: &[Written<'_>]) -> bool {
    nodes.first().is_some_and(|top| top.kind == Kind::Root.word() && top.id.is_some())
}

/// Each node's own id, or else one that no other node has.
pub(crate) fn compiled_ids(nodes: &[Written<'_>]) -> Vec<u32> {
    let taken: HashSet<u32> = nodes.iter().filter_map(|node| node.id).collect();
    if is_numbered(nodes) {
        return by_place(nodes, taken);
    }
    // Saves of trees without ids rely on this count.
    let mut unused = (1..).filter(|id| !taken.contains(id));
    nodes.iter().filter_map(|node| node.id.or_else(|| unused.next())).collect()
}

/// Hashes a node's parent, its kind and its rank among such siblings without ids. So the id lasts
/// while the node is tuned, and while other parts of the tree change.
fn by_place(nodes: &[Written<'_>], mut taken: HashSet<u32>) -> Vec<u32> {
    let mut ids: Vec<u32> = Vec::with_capacity(nodes.len());
    let mut ranks: HashMap<(u32, &str), u64> = HashMap::new();
    for &Written { id, kind, parent } in nodes {
        let parent = parent.map_or(0, |parent| ids[parent]);
        ids.push(id.unwrap_or_else(|| {
            let rank = ranks.entry((parent, kind)).or_default();
            loop {
                *rank += 1;
                let hash = xxh3_64_with_seed(kind.as_bytes(), u64::from(parent) << 32 | *rank);
                let id = PROVISIONAL.start + (hash % PROVISIONAL.len() as u64) as u32;
                if taken.insert(id) {
                    break id;
                }
            }
        }));
    }
    ids
}
