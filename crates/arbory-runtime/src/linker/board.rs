//! Lays out what all of an agent's trees share, and binds each tree's keys.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::context::{Bound, DENSE_JOBS, Linker};
use crate::blob::{Argument, Claims, KeyData, NodeData, TreeData};
use crate::code::BoardKey;
use crate::error::Error;
use crate::model::{Name, Scope, TreeId};
use crate::registry::Registered;
use crate::storage::{Holders, Home, Place};
use crate::walk::{Local, NodeIndex};

impl<'a> Linker<'a> {
    /// `trees` are the roots and all that they call.
    pub fn lay_out_board(
        &mut self,
        roots: &[TreeId],
        trees: impl Iterator<Item = &'a TreeData> + Clone,
    ) -> Result<(), Error> {
        let (keys, mut slots) = (shared_keys(trees.clone())?, slots_by_key(trees.clone()));
        let dense = self.dense_trees(roots);
        let (dense, sparse): (Vec<&TreeData>, Vec<_>) =
            trees.partition(|tree| dense.contains(&tree.id));
        let dense_keys: BTreeSet<&str> =
            dense.iter().flat_map(|tree| tree.agent_keys()).map(|key| &*key.name).collect();
        for (hash, key) in keys {
            let slots = slots.remove(&*key.name).into_iter().flatten().map(String::from).collect();
            self.room.is_sparse = !dense_keys.contains(&*key.name);
            let place = self.room.key(key.initial(), self.widths.of_key(&key, 0, 0));
            self.board.quick_keys.offer(hash, place);
            self.board
                .constants
                .extend((key.scope == Scope::Const).then_some(self.board.keys.len()));
            self.board.keys.push(BoardKey { hash, place, key: Arc::new(key), slots });
        }
        self.board.key_holders =
            Holders::new(self.board.keys.iter().map(|key| key.place.sparse_id()).enumerate());

        let trees = dense
            .into_iter()
            .map(|tree| (tree, false))
            .chain(sparse.into_iter().map(|tree| (tree, true)));
        self.lay_out_events(trees.clone());
        let mut tokens = BTreeMap::new();
        for (tree, is_sparse) in trees {
            self.room.is_sparse = is_sparse;
            for token in tree.nodes.iter().filter_map(NodeData::literal_token) {
                tokens.entry(String::from(token)).or_insert_with(|| self.room.cell());
            }
            for name in tree.nodes.iter().filter_map(|node| node.name_given("shared")) {
                self.board
                    .cooldowns
                    .entry(Name::new(name).hash)
                    .or_insert_with(|| self.room.cell());
            }
        }
        (self.board.tokens, self.room.is_sparse) = (tokens.into_iter().collect(), false);
        Ok(())
    }

    pub fn is_large_slot(&self, slot: &str) -> bool {
        self.trees.fitting(slot).nth(DENSE_JOBS).is_some()
    }

    /// The trees that can be reached without going through a large slot.
    fn dense_trees(&self, roots: &[TreeId]) -> BTreeSet<TreeId> {
        let (mut waiting, mut reached) = (roots.to_vec(), BTreeSet::new());
        let jobs = |slot: &str| {
            if self.is_large_slot(slot) { Vec::new() } else { self.trees.fitting(slot).collect() }
        };
        while let Some(tree) = waiting.pop() {
            if reached.insert(tree) {
                waiting.extend(
                    self.trees.callee(tree).blob.tree().callees(jobs).map(|(_, callee)| callee),
                );
            }
        }
        reached
    }

    /// Gives a tree's keys their places at one call site. `alias` gives the caller's key and whether it is
    /// wide, for a parameter that is bound to one.
    pub fn bind(
        &mut self,
        tree: &'a Registered,
        (root, call): (TreeId, NodeIndex),
        alias: impl Fn(&KeyData) -> Option<(Place, bool)>,
    ) -> Bound<'a> {
        let TreeData { keys, game_nodes, .. } = tree.blob.tree();
        self.calls += 1;
        for (key, value) in tree.blob.tree().changes() {
            self.fixed.push((Name::new(&key.name).hash, self.room.place(value.clone(), false)));
        }
        let place_of = |(position, key): (usize, &KeyData)| {
            let (name, is_wide) =
                (Name::new(&key.name).hash, self.widths.of_key(key, self.calls, position));
            let fixed =
                self.fixed.iter().find(|it| it.0 == name).filter(|_| key.scope == Scope::Const);
            if let Some(&(_, place)) = fixed {
                self.locals.push(Local { call, name, position, place, is_alias: true });
                return (place, false);
            }
            let home = match (key.scope, self.board.key(name)) {
                (Scope::Agent | Scope::Const, Some(shared)) => return (shared.place, is_wide),
                (Scope::Global, _) => Home::Global(self.globals.keys.declare(key)),
                (Scope::Group, _) => Home::Group(self.globals.keys.declare(key)),
                (scope, _) => {
                    let alias = alias(key).filter(|_| scope == Scope::Param);
                    let (place, is_wide) =
                        alias.unwrap_or_else(|| (self.room.key(key.initial(), is_wide), is_wide));
                    self.locals.push(Local {
                        call,
                        name,
                        position,
                        place,
                        is_alias: alias.is_some(),
                    });
                    return (place, is_wide);
                }
            };
            (Place::new(key.ty, home), is_wide)
        };
        let (places, wide) = keys.iter().enumerate().map(place_of).unzip();
        Bound { keys, places, wide, game_nodes, resolved: &tree.nodes, root: Some(root) }
    }
}

/// The trees' agent keys by hash, each with the default and the earlier names that any tree states.
pub(crate) fn shared_keys<'a>(
    trees: impl Iterator<Item = &'a TreeData>,
) -> Result<BTreeMap<u64, KeyData>, Error> {
    let (mut claims, mut renamed) = (Claims::default(), Vec::new());
    for tree in trees {
        for key in tree.agent_keys() {
            renamed.extend((!key.was.is_empty()).then_some(key));
            if let Some(holder) = claims.stake(key, tree) {
                return Err(Error::key_clash(key, holder, tree));
            }
        }
    }
    let mut keys: BTreeMap<_, _> =
        claims.iter().map(|&(key, _)| (Name::new(&key.name).hash, key.clone())).collect();
    for key in renamed {
        keys.entry(Name::new(&key.name).hash).and_modify(|held| held.merge_names(key));
    }
    Ok(keys)
}

/// For each agent key that is all of some `Slot`'s `run`, those slots.
fn slots_by_key<'a>(trees: impl Iterator<Item = &'a TreeData>) -> BTreeMap<&'a str, Vec<&'a str>> {
    let mut slots: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for tree in trees {
        for (node, slot) in tree.slots() {
            if let Some(Argument::Expr(run)) = tree.nodes[node].argument("run")
                && let Some(key) = run.as_key().map(|key| &tree.keys[key as usize])
                && key.scope.is_agents()
            {
                slots.entry(&*key.name).or_default().push(slot);
            }
        }
    }
    slots
}
