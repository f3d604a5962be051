//! Checks that trees agree on the keys that they share.

use std::collections::HashMap;

use arbory_messages::{message, plain, quote};

use super::unit::Unit;
use crate::asset::{KeyAsset, TreeAsset};
use crate::diagnostic::Diagnostic;
use crate::report::Report;
use crate::vocabulary::Vocabulary;
use arbory_runtime::Scope;

/// Checks the group and global keys. Agent keys matter only where a call joins two trees.
pub(super) fn check(units: &mut [Unit], vocabulary: &Vocabulary<'_>, report: &mut Report) {
    // For each key, the declaration that says most, and its tree.
    let (mut shared, mut faulty) = (HashMap::new(), Vec::new());
    for (position, unit) in units.iter().enumerate() {
        for asset in unit.keys.iter().filter(|it| it.key.scope.spans_agents()) {
            let this = (asset, &*unit.asset);
            let held = shared.entry((asset.key.scope, &asset.key.name)).or_insert(this);
            if held.0.key.clashes_with(&asset.key) {
                report.enter_tree(&unit.data.name);
                report.add(clash(*held, this, vocabulary));
                faulty.push(position);
            } else if held.0.key.default.is_none() {
                *held = this;
            }
        }
    }
    faulty.into_iter().for_each(|tree| units[tree].sound = false);
}

/// The error for two trees that disagree on a key that they share. It points to the second.
pub(super) fn clash(
    first: (&KeyAsset, &TreeAsset),
    second: (&KeyAsset, &TreeAsset),
    vocabulary: &Vocabulary<'_>,
) -> Diagnostic {
    if first.0.key.scope != second.0.key.scope {
        let [constant, plain] =
            if first.0.key.scope == Scope::Const { [first, second] } else { [second, first] };
        let [here, there] = [constant, plain].map(|(_, tree)| quote(&tree.name.value));
        let message = message!(
            "check-scope-clash",
            key = quote(&first.0.key.name),
            here = here,
            there = there
        );
        return Diagnostic::error(
            "key-clash",
            second.0.span,
            message,
            message!("check-scope-clash-help"),
        )
        .also(first.0.span, message!("check-also-declared"));
    }
    let same_type = first.0.key.ty == second.0.key.ty;
    let [one, other] = [first, second].map(|(asset, _)| match same_type {
        true => plain(&vocabulary.spell(&asset.key.initial())),
        false => vocabulary.spell_type(asset.key.ty),
    });
    let [here, there] = [first, second].map(|(_, tree)| quote(&tree.name.value));
    let (scope, key) = (second.0.key.scope.word(), quote(&second.0.key.name));
    let message = match same_type {
        true => message!(
            "check-default-clash",
            scope = scope,
            key = key,
            one = one,
            here = here,
            other = other,
            there = there
        ),
        false => message!(
            "check-type-clash",
            scope = scope,
            key = key,
            one = one,
            here = here,
            other = other,
            there = there
        ),
    };
    let help = if same_type {
        message!("check-default-clash-help")
    } else {
        message!("check-type-clash-help")
    };
    Diagnostic::error("key-clash", second.0.span, message, help)
        .also(first.0.span, message!("check-also-declared"))
}
