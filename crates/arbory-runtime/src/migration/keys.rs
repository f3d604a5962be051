//! Which old key gives each new key its value.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use super::matching::Matching;
use crate::blob::KeyData;
use crate::code::BoardKey;
use crate::layout::{Layout, Program};
use crate::messages::Recipient;
use crate::model::{Name, Scope, TreeId, Type, Value};
use crate::shared::Enums;
use crate::storage::{Holders, KeptKey, Place, Row};
use crate::walk::{Local, NodeIndex};

pub(crate) struct KeyMoves {
    /// The agent's keys, and the locals of the trees that have changed.
    moves: Vec<KeyMove>,
    holders: Holders,
    /// The positions of the old board's keys that no new one takes over, and that the agent keeps.
    leaving: Vec<usize>,
    /// The new board's keys that may take over from kept ones: a position, and the hashes of names to look for.
    arriving: Vec<(usize, Vec<u64>)>,
    /// Whether this follows an edit. Other changes of an agent's trees leave its keys alone.
    is_edited: bool,
    /// The new ids of the trees that were remade.
    remade: BTreeMap<TreeId, TreeId>,
}

pub(super) struct KeyMove {
    from: Place,
    heir: Heir,
    /// Whether the two defaults differ, so that even a key that has never been touched has something to carry.
    changes_default: bool,
}

#[derive(Clone, Copy)]
struct Heir {
    place: Place,
    /// Whether a key that was never written takes the new default.
    is_tuned: bool,
    /// Whether it does so before the agent's clock first moves, if it is zero. So starting two trees
    /// one after the other gives what starting them together does.
    is_unstated: bool,
}

pub(super) fn has_new_default(old: &KeyData, new: &KeyData, enums: &Enums) -> bool {
    enums.carry(&old.initial(), new.ty).is_none_or(|old| !old.is_identical(&new.initial()))
}

fn remade_trees([old, new]: [&Layout; 2]) -> BTreeMap<TreeId, TreeId> {
    let by_name: BTreeMap<&str, TreeId> = new.blobs().map(|it| (it.name(), it.id())).collect();
    let mut remade: BTreeMap<_, _> =
        old.blobs().filter_map(|it| Some((it.id(), *by_name.get(it.name())?))).collect();
    new.blobs().for_each(|it| _ = remade.remove(&it.id()));
    remade
}

impl KeyMoves {
    /// `moves` are those of the locals.
    pub(super) fn new(
        [old, new]: [&Layout; 2],
        mut moves: Vec<KeyMove>,
        is_edited: bool,
        enums: &Enums,
    ) -> Self {
        let (mut taken_over, mut arriving) = (BTreeSet::new(), Vec::new());
        for (position, is) in new.board.keys.iter().enumerate() {
            let names: Vec<u64> = is
                .key
                .names()
                .map(|name| Name::new(name).hash)
                .take_while(|&it| old.board.key(it).is_none())
                .collect();
            arriving.extend((!names.is_empty()).then_some((position, names)));
            if let Some(was) = old.board.source_of(&is.key) {
                let changes_default = has_new_default(&was.key, &is.key, enums);
                let heir = Heir {
                    place: is.place,
                    is_tuned: is_edited && changes_default,
                    is_unstated: was.key.default.is_none(),
                };
                moves.push(KeyMove { from: was.place, heir, changes_default });
                taken_over.insert(was.hash);
            }
        }
        let source =
            |it: &KeyMove| it.from.sparse_id().filter(|_| it.heir.is_tuned || !it.changes_default);
        Self {
            holders: Holders::new(moves.iter().map(source).enumerate()),
            leaving: (0..old.board.keys.len())
                .filter(|&it| !taken_over.contains(&old.board.keys[it].hash))
                .collect(),
            remade: if is_edited { remade_trees([old, new]) } else { BTreeMap::new() },
            moves,
            arriving,
            is_edited,
        }
    }

    /// Each of an agent's kept keys that a key of the new layout takes over, after that key.
    pub fn arrivals<'a>(
        &'a self,
        new: &'a Layout,
        kept: &'a [KeptKey],
    ) -> impl Iterator<Item = (&'a BoardKey, &'a KeptKey)> {
        let find =
            |&name: &u64| kept.binary_search_by_key(&name, |it| it.hash).ok().map(|at| &kept[at]);
        let arriving = if kept.is_empty() { &[] } else { &self.arriving[..] };
        arriving.iter().filter_map(move |(position, names)| {
            Some((&new.board.keys[*position], names.iter().find_map(find)?))
        })
    }

    /// The hashes of the new layout's keys that would lose bits of an agent's kept ones.
    pub fn too_narrow(&self, new: &Layout, kept: &[KeptKey]) -> Vec<u64> {
        self.arrivals(new, kept)
            .filter(|(is, was)| was.is_wide() && is.key.ty == Type::Float && !is.place.is_wide())
            .map(|(is, _)| is.hash)
            .collect()
    }

    pub(super) fn apply(
        &self,
        [old, new]: [&Layout; 2],
        from: Row<'_>,
        mut kept: Vec<KeptKey>,
        mut to: Recipient<'_>,
    ) {
        let (is_newborn, enums) = (from.now() == 0, &from.globals.enums);
        let held = |place| (self.followed(from.exact_value(place)), from.is_written(place));
        for it in
            self.holders.held(from.columns.extras(from.row)).map(|position| &self.moves[position])
        {
            it.heir.inherit(held(it.from), is_newborn, &mut to);
        }
        if !self.remade.is_empty() {
            kept.iter_mut().for_each(|it| it.value = self.followed(it.value.clone()));
        }
        let mut taken_over = Vec::new();
        for (is, was) in self.arrivals(new, &kept) {
            let is_tuned = self.is_edited
                && enums
                    .carry(&was.key.ty.zero(), is.key.ty)
                    .is_none_or(|zero| !zero.is_identical(&is.key.initial()));
            Heir { place: is.place, is_tuned, is_unstated: true }.inherit(
                (was.value.clone(), was.is_written),
                is_newborn,
                &mut to,
            );
            taken_over.push(was.hash);
        }
        taken_over.sort_unstable();
        kept.retain(|it| taken_over.binary_search(&it.hash).is_err());
        if !(kept.is_empty() && self.leaving.is_empty()) {
            let extras = to.columns.extras_mut(to.row);
            match extras.kept.capacity() {
                0 => extras.kept = kept,
                _ => extras.kept.append(&mut kept),
            }
            extras.kept.reserve_exact(self.leaving.len());
            for BoardKey { hash, key, place, .. } in
                self.leaving.iter().map(|&position| &old.board.keys[position])
            {
                let (value, is_written) = held(*place);
                // Only an override is the agent's own.
                if is_written || key.scope != Scope::Const {
                    extras.keep(KeptKey { hash: *hash, key: key.clone(), is_written, value });
                }
            }
        }
    }

    fn followed(&self, mut value: Value) -> Value {
        value.follow_trees(&|tree| self.remade.get(&tree).copied());
        value
    }
}

impl Program {
    /// Whether a local is a parameter that its call binds.
    pub(super) fn is_bound(&self, local: &Local) -> bool {
        let key = self.outline.key_of(local);
        key.scope == Scope::Param
            && self.bindings_of(local.call).iter().any(|(name, _)| *name == key.name)
    }

    /// The local of a call that a key of another version of the callee takes over from.
    pub(super) fn source_of(&self, call: NodeIndex, key: &KeyData) -> Option<&Local> {
        let locals = self.outline.locals_of(call);
        key.names()
            .map(|name| Name::new(name).hash)
            .find_map(|name| locals.iter().find(|it| it.name == name))
    }
}

/// Each local of the new program that takes over from one of the old, after that one.
pub(super) fn local_pairs<'a>(
    [old, new]: [&'a Program; 2],
    matching: &Matching,
) -> Vec<[&'a Local; 2]> {
    let mut calls: Vec<NodeIndex> = old.outline.locals.iter().map(|it| it.call).collect();
    calls.dedup();
    let pairs_in = |call| {
        let locals =
            matching.like_heir_of(call).map_or(&[][..], |heir| new.outline.locals_of(heir));
        locals.iter().filter_map(move |is| Some([old.source_of(call, new.outline.key_of(is))?, is]))
    };
    calls.into_iter().flat_map(pairs_in).collect()
}

pub(super) fn moves_of_locals(
    [old, new]: [&Program; 2],
    matching: &Matching,
    enums: &Enums,
) -> impl Iterator<Item = KeyMove> {
    // A parameter that has lost its binding goes back to its default.
    let is_kept = move |[was, is]: &[&Local; 2]| {
        !was.is_alias && !is.is_alias && (new.is_bound(is) || !old.is_bound(was))
    };
    local_pairs([old, new], matching).into_iter().filter(is_kept).map(move |[was, is]| {
        let is_tuned = has_new_default(old.outline.key_of(was), new.outline.key_of(is), enums);
        KeyMove {
            from: was.place,
            heir: Heir { place: is.place, is_tuned, is_unstated: false },
            changes_default: is_tuned,
        }
    })
}

impl Heir {
    fn inherit(self, (value, is_written): (Value, bool), is_newborn: bool, to: &mut Recipient<'_>) {
        let is_blank =
            || is_newborn && self.is_unstated && value.clone().narrowed() == value.ty().zero();
        if (is_written || !(self.is_tuned || is_blank()))
            && let Some(value) = to.globals.enums.carry(&value, self.place.ty)
        {
            to.columns.write(
                if is_written { self.place } else { self.place.unmarked() },
                to.row,
                value,
            );
        }
    }
}
