//! Completes a variant, whose one node calls the tree that it is a variant of.

use arbory_runtime::Scope;
use arbory_runtime::blob::{Expr, Target, Term, TreeData};

use crate::asset::KeyAsset;
use crate::compile::catalogue::Catalogue;
use crate::report::Report;

/// Gives it the constants that it changes, and its base's parameters, which it passes on. The keys that
/// this gives have the new values as their defaults.
pub(super) fn complete(
    position: usize,
    data: &mut TreeData,
    catalogue: &Catalogue<'_>,
    report: &mut Report,
) -> Vec<KeyAsset> {
    let Some(base) = catalogue.base(position) else {
        // A cycle has its error, which a call would only repeat.
        data.nodes[1].target = Target::None;
        report.excuse();
        return Vec::new();
    };
    let (mut keys, inherited) =
        (catalogue.changes_of(position, report), catalogue.blackboard(base));
    data.keys = keys.iter().map(|it| it.key.clone()).collect();
    data.variant = Some(data.keys.iter_mut().filter_map(|key| key.default.take()).collect());
    for asset in inherited.keys.iter().filter(|it| it.key.scope == Scope::Param) {
        if let Target::Tree { bindings, .. } = &mut data.nodes[1].target {
            let (terms, name) = (vec![Term::Key(data.keys.len() as u32)], &asset.key.name);
            bindings.push((name.clone(), Expr { terms, text: name.clone() }));
        }
        data.keys.push(asset.key.clone());
        keys.push(asset.clone());
    }
    data.kind = catalogue.project.trees[base].kind;
    data.fits = catalogue.fits(position).map(|slot| slot.value.clone());
    keys
}
