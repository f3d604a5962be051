//! Finds the bindings that an edit has changed, so that a running call gets their new values.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use super::keys::has_new_default;
use super::matching::Matching;
use crate::blob::{Expr, KeyData, Term, TreeData};
use crate::kinds::Kind;
use crate::layout::{Layout, Program};
use crate::model::{Name, Scope};
use crate::shared::Enums;
use crate::storage::Place;
use crate::walk::{Local, NodeIndex, NodeRef, ROOT};

/// The node on which a call's bindings are written.
pub(super) fn binder(call: NodeRef<'_>) -> NodeRef<'_> {
    call.parent().filter(|_| call.data().kind == Kind::Root).unwrap_or(call)
}

impl Program {
    pub(super) fn bindings_of(&self, call: NodeIndex) -> &[(alloc::string::String, Expr)] {
        binder(self.node_ref(call)).data().bindings()
    }

    fn binding_of(&self, local: &Local) -> Option<&Expr> {
        let key = Some(self.outline.key_of(local)).filter(|key| key.scope == Scope::Param)?;
        self.bindings_of(local.call)
            .iter()
            .find(|(name, _)| *name == key.name)
            .map(|(_, expr)| expr)
    }

    /// The call of the tree in which a call is written.
    fn caller_of(&self, call: NodeIndex) -> NodeIndex {
        let mut above =
            core::iter::successors(binder(self.node_ref(call)).parent(), |it| it.parent());
        above
            .find(|it| matches!(it.data().kind, Kind::Root | Kind::SubTree))
            .map_or(ROOT, |it| it.index)
    }
}

/// The parameters whose bindings are new or different, or read a key whose default or binding is, each
/// with its call. Callers come first.
pub(super) fn changed_bindings(
    [(old_layout, old), (new_layout, new)]: [(&Layout, &Program); 2],
    matching: &Matching,
    enums: &Enums,
) -> Vec<(NodeIndex, Place)> {
    let carried = old.nodes.iter().filter(|it| matching.carries_on(it.index));
    let old_calls: BTreeMap<_, _> =
        carried.filter_map(|it| Some((matching.match_of(it.index)?, it.index))).collect();
    // By call and name.
    let mut changed: BTreeSet<(NodeIndex, u64)> = BTreeSet::new();
    let mut rebound = Vec::new();
    for is in new.outline.locals.iter().filter(|it| it.call != ROOT) {
        let Some(&call) = old_calls.get(&is.call) else { continue };
        let was = old.source_of(call, new.outline.key_of(is));
        let is_same = match (was.and_then(|it| old.binding_of(it)), new.binding_of(is)) {
            (None, None) => true,
            (Some(before), Some(after)) => {
                let (trees, caller) = ([(old, call), (new, is.call)], new.caller_of(is.call));
                let trees =
                    trees.map(|(program, call)| binder(program.node_ref(call)).tree().tree());
                let is_same_key = |was: &KeyData, is: &KeyData| {
                    let [a, b] = [(old_layout, was), (new_layout, is)]
                        .map(|(layout, key)| as_shared(layout, key));
                    is.names().any(|name| name == was.name)
                        && (was.scope, was.ty) == (is.scope, is.ty)
                        && !has_new_default(a, b, enums)
                        && !changed.contains(&(caller, Name::new(&is.name).hash))
                };
                was.is_some_and(|was| was.place.ty == is.place.ty)
                    && is_same_expr([before, after], trees, is_same_key)
            }
            _ => false,
        };
        if !is_same {
            changed.insert((is.call, is.name));
            rebound.extend((!is.is_alias).then_some((is.call, is.place)));
        }
    }
    rebound
}

/// An agent key with the default that any of the agent's trees states.
fn as_shared<'a>(layout: &'a Layout, key: &'a KeyData) -> &'a KeyData {
    let shared = layout.board.key(Name::new(&key.name).hash).filter(|_| key.scope.is_agents());
    shared.map_or(key, |it| &*it.key)
}

fn is_same_expr(
    [a, b]: [&Expr; 2],
    [old, new]: [&TreeData; 2],
    is_same_key: impl Fn(&KeyData, &KeyData) -> bool,
) -> bool {
    a.terms.len() == b.terms.len()
        && a.terms.iter().zip(&b.terms).all(|terms| match terms {
            (Term::Constant(a), Term::Constant(b)) => a.same_as(b),
            (&Term::Key(a), &Term::Key(b)) => {
                is_same_key(&old.keys[a as usize], &new.keys[b as usize])
            }
            (&Term::Call(a), &Term::Call(b)) => {
                old.game_nodes[a as usize].name == new.game_nodes[b as usize].name
            }
            (a, b) => a == b,
        })
}
