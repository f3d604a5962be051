//! Gives nodes their ids before an edit that would change the keys of nodes without one.

use std::collections::HashMap;

use arbory_compiler::text::numbering::{Origin, numbered};
use arbory_runtime::kinds::Kind;

use super::gesture::Gesture;
use crate::edit::{Edit, Slot};
use crate::outline::{Entry, Tree};
use crate::refused::Result;

impl Gesture<'_> {
    /// Numbers the edit's tree if need be, and gives the edit with the keys that nodes then have.
    pub(super) fn prepare(&mut self, edit: &Edit) -> Result<Edit> {
        let mut edit = edit.clone();
        let (tree, keys, must_number): (_, Vec<&mut u32>, _) = match &mut edit {
            Edit::Add { tree, at, .. } | Edit::Paste { tree, at, .. } => {
                (tree, at.parent.iter_mut().collect(), true)
            }
            Edit::Move { tree, nodes, to: Slot { parent, .. } } => {
                (tree, nodes.iter_mut().chain(parent).collect(), true)
            }
            Edit::Delete { tree, nodes }
            | Edit::Duplicate { tree, nodes }
            | Edit::Wrap { tree, nodes, .. }
            | Edit::Unwrap { tree, nodes }
            | Edit::Extract { tree, nodes, .. } => (tree, nodes.iter_mut().collect(), true),
            Edit::Pin { tree, node, at } => (tree, vec![node], at.is_some()),
            Edit::ChangeKind { tree, nodes, kind } => {
                // A provisional id depends on the kind, and counting starts at `Root`.
                let is_unsteady = self.patch(tree, |it, _| Ok(has_provisional_ids(it.tree)))?;
                (tree, nodes.iter_mut().collect(), is_unsteady || kind == Kind::Root.word())
            }
            Edit::Set { tree, node, .. } if *node != Edit::NEW_NODE => (tree, vec![node], false),
            Edit::SetEnabled { tree, nodes, .. } => (tree, nodes.iter_mut().collect(), false),
            _ => return Ok(edit),
        };
        if must_number {
            self.number(tree)?;
        }
        let selects = self.applied.select.is_empty();
        for key in keys {
            if *key == Edit::NEW_NODE {
                *key = self.applied.select.first().copied().unwrap_or(*key);
            } else if let Some(&id) = self.renumbered.get(&(tree.clone(), *key)) {
                *key = id;
                // Otherwise the page would keep a selection of a key that is gone.
                if selects {
                    self.applied.select.push(id);
                }
            }
        }
        Ok(edit)
    }

    /// Numbers every tree that has new nodes, so that none is exported under a provisional id.
    pub(super) fn number_new_nodes(&mut self) -> Result {
        let files = self.files.clone();
        let trees = files.sources().flat_map(|source| Tree::all_in(source));
        trees.filter(|&tree| has_provisional_ids(tree)).try_for_each(|tree| self.number(tree.name))
    }

    /// Writes an id on each node. A counted node keeps its key, which a running game may know.
    fn number(&mut self, tree: &str) -> Result {
        let changed = self.patch(tree, |outline, patch| {
            let (mut ids, mut changed) = (outline.new_ids(), HashMap::new());
            for &Entry { node, key, origin, .. } in &outline.entries {
                let id = match origin {
                    Origin::Stated => continue,
                    Origin::Counted => key,
                    Origin::Provisional | Origin::Repeated(_) => {
                        *changed.entry(key).or_insert(ids.draw())
                    }
                };
                patch.set_property(node, "id", Some(&id.to_string()));
            }
            for (key, line) in outline.tree.pins() {
                if let Some(id) = changed.get(&key) {
                    patch.swap(line.arguments[0].span, &id.to_string());
                }
            }
            Ok(changed)
        })?;
        self.renumbered.extend(changed.into_iter().map(|(key, id)| ((tree.into(), key), id)));
        Ok(())
    }
}

fn has_provisional_ids(tree: Tree<'_>) -> bool {
    numbered(tree.node).iter().any(|node| node.origin == Origin::Provisional)
}
