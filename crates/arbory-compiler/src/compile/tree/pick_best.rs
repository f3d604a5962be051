//! Checks that a `PickBest` can read back each item that it writes.

use arbory_messages::{message, quote};
use arbory_runtime::blob::{Argument, TreeData};
use arbory_runtime::kinds::Kind;

use crate::compile::outline::Entry;
use crate::report::Report;

pub(super) fn check(tree: &TreeData, entries: &[Entry<'_>], report: &mut Report) {
    for (node, entry) in tree.nodes.iter().zip(entries) {
        if let (Kind::PickBest, Some(&Argument::Key(key))) = (node.kind, node.argument("item"))
            && let Some(key) = tree.keys.get(key as usize).filter(|it| it.scope.spans_agents())
        {
            let message =
                message!("check-shared-item", name = quote(&key.name), scope = key.scope.word());
            let help = message!("check-shared-item-help");
            report.enter_node(entry.id);
            report.error("shared-item", entry.span_of("item"), message, help);
        }
    }
}
