//! How a tree differs from an earlier version, such as the last commit's.

use std::collections::HashSet;

use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::pairing::Pairing;
use super::version::{Role, Version};
use crate::outline::Tree;
use crate::snapshot::Snapshot;
use crate::source::{Contents, Source};

/// What has changed in one tree. Pins and comments are left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TreeChanges {
    /// Whether the earlier version lacks the tree, in which case nothing else is listed.
    pub is_new: bool,
    /// The nodes that are new or differ.
    pub nodes: Vec<NodeChange>,
    /// The tops of the branches that have gone.
    pub removed: Vec<Removal>,
    /// The tree's first line and its keys, where they differ.
    pub lines: Vec<Was>,
}

/// A node that is new or differs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct NodeChange {
    /// Its key.
    pub node: u32,
    /// Whether it is new.
    pub added: bool,
    /// Whether it has another parent, or another place among its siblings.
    pub moved: bool,
    /// Its values that differ.
    pub values: Vec<Was>,
}

/// Something as a file spelt it and spells it. Either is empty if it was or is not there.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[allow(missing_docs, reason = "the type's own line explains them")]
pub struct Was {
    pub before: String,
    pub now: String,
}

/// A node that has gone.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Removal {
    /// The key of the node that it stood under, unless it was a draft.
    pub parent: Option<u32>,
    /// Its first line.
    pub text: String,
    /// How many nodes went, with it.
    pub nodes: usize,
}

impl Snapshot {
    /// The path of the file that holds a tree, and the tree's id if it has one.
    pub fn home_of(&self, tree: &str) -> Option<(&str, Option<arbory_runtime::TreeId>)> {
        Tree::named(&self.files, tree).ok().map(|it| (it.source.path(), it.id()))
    }

    /// How a tree differs from its version in an `earlier` file, if both parse.
    pub fn changes(&self, tree: &str, earlier: Contents) -> Option<TreeChanges> {
        let tree = Tree::named(&self.files, tree).ok()?;
        let earlier = Source::alone(tree.source.path(), earlier);
        earlier.document().ok()?;
        let (old, new) = (Version::new([&earlier]), Version::new([tree.source]));
        let pairing = Pairing::new(&old, &new);
        let top = new
            .beneath(0)
            .find(|&it| new[it].node.is_some_and(|node| std::ptr::eq(node, tree.node)))?;
        let Some(old_top) = pairing.backward[top] else {
            return Some(TreeChanges { is_new: true, ..TreeChanges::default() });
        };

        let (mut changes, mut reordered) = (TreeChanges::default(), HashSet::new());
        for at in top..new[top].end {
            let (it, before) = (&new[at], pairing.backward[at].map(|it| &old[it]));
            reordered.extend(reordered_children(&pairing, &old, &new, at));
            if let Some(node) = it.key.filter(|_| it.role == Role::Node) {
                // A node that has been wrapped or unwrapped has not moved.
                let holder = new.upwards(at).skip(1).find_map(|above| pairing.backward[above]);
                let old_holder = before.and_then(|it| {
                    old.upwards(it.parent).find(|&it| pairing.forward[it].is_some())
                });
                let moved = before.is_some() && (holder != old_holder || reordered.contains(&at));
                let values = before.map(|before| differing_values(before, it)).unwrap_or_default();
                if before.is_none() || moved || !values.is_empty() {
                    changes.nodes.push(NodeChange { node, added: before.is_none(), moved, values });
                }
            } else if (it.role == Role::Tree && before.map(|it| it.head) != Some(it.head))
                || (matches!(it.role, Role::Line | Role::Constant)
                    && before.map(|it| it.branch) != Some(it.branch))
            {
                changes.lines.push(Was {
                    before: before.map(|it| it.summary()).unwrap_or_default(),
                    now: it.summary(),
                });
            }
        }
        for at in old.beneath(old_top).filter(|&it| pairing.forward[it].is_none()) {
            match (old[at].role, pairing.forward[old[at].parent]) {
                (Role::Line | Role::Constant, _) => {
                    changes.lines.push(Was { before: old[at].summary(), now: String::new() })
                }
                (Role::Node, Some(parent)) => {
                    let nodes =
                        (at..old[at].end).filter(|&it| pairing.forward[it].is_none()).count();
                    changes.removed.push(Removal {
                        parent: new[parent].key,
                        text: old[at].summary(),
                        nodes,
                    });
                }
                _ => {}
            }
        }
        Some(changes)
    }
}

/// The fewest children whose moving explains a statement's new order.
fn reordered_children(
    pairing: &Pairing<'_, '_>,
    old: &Version<'_>,
    new: &Version<'_>,
    parent: usize,
) -> Vec<usize> {
    let Some(before) = pairing.backward[parent] else { return Vec::new() };
    let stayed = old[before].children.iter().filter_map(|&it| pairing.forward[it]);
    let earlier: Vec<usize> = stayed.filter(|&it| new[it].parent == parent).collect();
    let mut now = earlier.clone();
    now.sort_unstable();
    let ops = capture_diff_slices(Algorithm::Myers, &earlier, &now);
    ops.iter()
        .filter(|op| op.tag() != DiffTag::Equal)
        .flat_map(|op| &now[op.new_range()])
        .copied()
        .collect()
}

fn differing_values(
    old: &super::version::Statement<'_>,
    new: &super::version::Statement<'_>,
) -> Vec<Was> {
    let gone = old.fields.iter().filter(|it| new.field(&it.part).is_none());
    let pairs = new
        .fields
        .iter()
        .chain(gone)
        .filter(|it| !it.is_id())
        .map(|it| [old, new].map(|side| side.field(&it.part)));
    let differing = pairs.filter(|[a, b]| a.map(|it| &it.meaning) != b.map(|it| &it.meaning));
    let texts =
        differing.map(|pair| pair.map(|it| it.map(|it| it.text.clone()).unwrap_or_default()));
    texts.map(|[before, now]| Was { before, now }).collect()
}
