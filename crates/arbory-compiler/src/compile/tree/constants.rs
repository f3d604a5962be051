//! Checks that no node writes a constant.

use arbory_messages::{message, quote};
use arbory_runtime::Scope;
use arbory_runtime::blob::TreeData;

use crate::asset::{KeyAsset, Literal};
use crate::compile::outline::Entry;
use crate::diagnostic::Diagnostic;
use crate::report::Report;

pub(super) fn check(
    tree: &TreeData,
    keys: &[KeyAsset],
    entries: &[Entry<'_>],
    report: &mut Report,
) {
    for (node, entry) in tree.nodes.iter().zip(entries) {
        let written = node.written_keys().map(|key| &keys[key as usize]);
        for KeyAsset { key, span, .. } in written.filter(|it| it.key.scope == Scope::Const) {
            let settings = entry.asset.properties.iter().rev().map(|(_, setting)| setting);
            let mut settings = entry.asset.arguments.iter().chain(settings);
            let named =
                settings.find(|it| matches!(&it.value, Literal::Text(name) if *name == key.name));
            let message = message!("check-writes-constant", name = quote(&key.name));
            let (place, help) = (
                named.map_or(entry.asset.kind.span, |it| it.span),
                message!("check-writes-constant-help"),
            );
            report.enter_node(entry.id);
            report.add(
                Diagnostic::error("written-constant", place, message, help)
                    .also(*span, message!("check-the-constant")),
            );
        }
    }
}
