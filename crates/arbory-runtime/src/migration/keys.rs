//! Which old key gives each new key its value.

use alloc::{collections::BTreeMap, vec::Vec};

use crate::blob::KeyData;
use crate::model::{Scope, TreeId, Value};
use crate::nodes::Host;
use crate::portrait::Sitter;
use crate::program::{Layout, Local, Matching, NodeIndex, Program};
use crate::state::{Block, Enums, Name, Place};

pub(super) struct KeyMove {
    from: Place,
    to: Place,
    /// Whether a key that was never written takes the new default.
    is_tuned: bool,
    /// Whether it does so before the agent's clock first moves, if it is zero. So starting two trees
    /// one after the other gives what starting them together does.
    is_unstated: bool,
}

pub(super) fn has_new_default(old: &KeyData, new: &KeyData, enums: &Enums) -> bool {
    enums.carry(&old.initial(), new.ty).is_none_or(|old| !old.is_identical(&new.initial()))
}

/// `is_edited` says that this follows an edit. Other changes of an agent's trees leave its keys alone.
pub(super) fn of_agent<H: Host>(
    [old, new]: [&Layout<H>; 2],
    is_edited: bool,
    enums: &Enums,
) -> impl Iterator<Item = KeyMove> {
    new.board.keys.iter().filter_map(move |is| {
        let was = old.board.source_of(&is.key)?;
        Some(KeyMove {
            from: was.place,
            to: is.place,
            is_tuned: is_edited && is.is_declared && has_new_default(&was.key, &is.key, enums),
            is_unstated: was.key.default.is_none(),
        })
    })
}

impl<H: Host> Program<H> {
    pub(super) fn key_of(&self, local: &Local) -> &KeyData {
        &self.callee(local.call).tree().keys[local.position]
    }

    /// Whether a local is a parameter that its call binds.
    pub(super) fn is_bound(&self, local: &Local) -> bool {
        let key = self.key_of(local);
        key.scope == Scope::Param
            && self.bindings_of(local.call).iter().any(|(name, _)| *name == key.name)
    }

    /// The local of a call that a key of another version of the callee takes over from.
    pub(super) fn source_of(&self, call: NodeIndex, key: &KeyData) -> Option<&Local> {
        let locals = self.locals_of(call);
        key.names()
            .map(|name| Name::new(name).hash)
            .find_map(|name| locals.iter().find(|it| it.name == name))
    }
}

/// Each local of the new program that takes over from one of the old, after that one.
pub(super) fn local_pairs<'a, H: Host>(
    [old, new]: [&'a Program<H>; 2],
    matching: &Matching,
) -> Vec<[&'a Local; 2]> {
    let mut calls: Vec<NodeIndex> = old.locals.iter().map(|it| it.call).collect();
    calls.dedup();
    let pairs_in = |call| {
        let locals = matching.like_heir_of(call).map_or(&[][..], |heir| new.locals_of(heir));
        locals.iter().filter_map(move |is| Some([old.source_of(call, new.key_of(is))?, is]))
    };
    calls.into_iter().flat_map(pairs_in).collect()
}

pub(super) fn of_locals<H: Host>(
    [old, new]: [&Program<H>; 2],
    matching: &Matching,
    enums: &Enums,
) -> impl Iterator<Item = KeyMove> {
    // A parameter that has lost its binding goes back to its default.
    let is_kept = move |[was, is]: &[&Local; 2]| {
        !was.is_alias && !is.is_alias && (new.is_bound(is) || !old.is_bound(was))
    };
    local_pairs([old, new], matching).into_iter().filter(is_kept).map(move |[was, is]| KeyMove {
        from: was.place,
        to: is.place,
        is_tuned: has_new_default(old.key_of(was), new.key_of(is), enums),
        is_unstated: false,
    })
}

impl KeyMove {
    pub fn apply<H: Host>(
        &self,
        from: &Sitter<'_, H>,
        to: &mut Block<'_>,
        is_newborn: bool,
        remade: &BTreeMap<TreeId, TreeId>,
    ) {
        let value = match self.from.exact_value(from.bytes, from.heap, from.globals) {
            Value::Tree(Some(tree)) => remade.get(&tree).copied().unwrap_or(tree).into(),
            value => value,
        };
        let is_written = self.from.is_written(from.bytes);
        let is_blank =
            || is_newborn && self.is_unstated && value.clone().narrowed() == value.ty().zero();
        if (is_written || !(self.is_tuned || is_blank()))
            && let Some(value) = from.globals.enums.carry(&value, self.to.ty)
        {
            to.write(if is_written { self.to } else { self.to.unmarked() }, value);
        }
    }
}
