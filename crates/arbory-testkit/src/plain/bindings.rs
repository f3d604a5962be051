//! Giving running calls the bindings that a reload has changed.

use std::collections::{BTreeMap, BTreeSet};

use arbory_runtime::blob::{Expr, KeyData, Term};
use arbory_runtime::{Blob, Scope};

use super::tree::Tree;
use super::turn::Turn;

/// A running `SubTree` as it was before a reload.
pub(super) struct OldCall {
    /// Its node in the new tree.
    pub node: usize,
    pub caller: Blob,
    pub callee: Blob,
    pub bindings: Vec<(String, Expr)>,
}

impl Tree {
    /// The site of the tree that a `SubTree` or the `Root` calls.
    pub fn callee_site(&self, call: usize) -> usize {
        self.nodes[self.nodes[call].children[0]].site
    }
}

pub(super) fn binding_of<'a>(bindings: &'a [(String, Expr)], key: &KeyData) -> Option<&'a Expr> {
    bindings
        .iter()
        .find(|(name, _)| *name == key.name && key.scope == Scope::Param)
        .map(|(_, expr)| expr)
}

/// The local or parameter whose place a key takes.
pub(super) fn source_in<'a>(old: &'a Blob, key: &KeyData) -> Option<(usize, &'a KeyData)> {
    let locals = old
        .tree()
        .keys
        .iter()
        .enumerate()
        .filter(|(_, it)| matches!(it.scope, Scope::Local | Scope::Param));
    key.names().find_map(|name| locals.clone().find(|(_, it)| it.name == name))
}

impl Turn<'_> {
    /// `old_keys` are the agent keys as the old trees declared them.
    pub fn bind_again(&mut self, calls: &[OldCall], old_keys: &BTreeMap<String, KeyData>) {
        let mut calls: Vec<&OldCall> = calls.iter().collect();
        calls.sort_by_key(|call| call.node);
        // By site and name.
        let mut changed: BTreeSet<(usize, String)> = BTreeSet::new();
        for old @ &OldCall { node, .. } in calls {
            let (data, site) = (self.node(node).data.clone(), self.tree.callee_site(node));
            let callee = self.tree.sites[site].blob.clone();
            for (index, key) in (0..).zip(&callee.tree().keys) {
                let was = source_in(&old.callee, key).map(|(_, was)| was);
                let is_same = match (
                    was.and_then(|was| binding_of(&old.bindings, was)),
                    binding_of(data.bindings(), key),
                ) {
                    (None, None) => true,
                    (Some(before), Some(after)) => {
                        let same_term = |terms| self.is_same_term(old, terms, old_keys, &changed);
                        was.is_some_and(|was| was.ty == key.ty)
                            && before.terms.len() == after.terms.len()
                            && before.terms.iter().zip(&after.terms).all(same_term)
                    }
                    _ => false,
                };
                if is_same {
                    continue;
                }
                changed.insert((site, key.name.clone()));
                if let Some((_, expr)) =
                    self.node(node).bindings.iter().find(|it| it.0 == index).cloned()
                {
                    let value = self.evaluate(node, &expr);
                    self.write(self.child(node, 0), index, value);
                }
            }
        }
    }

    fn is_same_term(
        &self,
        old: &OldCall,
        terms: (&Term, &Term),
        old_keys: &BTreeMap<String, KeyData>,
        changed: &BTreeSet<(usize, String)>,
    ) -> bool {
        let (before, after) = (old.caller.tree(), self.source(old.node));
        match terms {
            (Term::Constant(a), Term::Constant(b)) => a.same_as(b),
            (&Term::Call(a), &Term::Call(b)) => {
                before.game_nodes[a as usize].name == after.tree().game_nodes[b as usize].name
            }
            (&Term::Key(a), &Term::Key(b)) => {
                let (mut was, mut is) = (&before.keys[a as usize], &after.tree().keys[b as usize]);
                if was.scope != is.scope || is.names().all(|name| name != was.name) {
                    return false;
                }
                if is.scope.is_agents() {
                    (was, is) = (&old_keys[&was.name], &self.board.declared[&is.name]);
                }
                was.ty == is.ty
                    && !self.shared.enums.has_new_default(was, is)
                    && !changed.contains(&(self.tree.nodes[old.node].site, is.name.clone()))
            }
            (a, b) => a == b,
        }
    }
}
