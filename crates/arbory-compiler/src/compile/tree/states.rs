//! Words what is wrong with a tree's states and transitions.

use arbory_messages::{all_of, message, quote};
use arbory_runtime::blob::{StateFault, TreeData, check_states};
use arbory_runtime::kinds::Kind;

use super::node::PLACEHOLDER;
use crate::compile::outline::Entry;
use crate::diagnostic::Diagnostic;
use crate::report::Report;

pub(super) fn check(tree: &TreeData, entries: &[Entry<'_>], report: &mut Report) {
    // Such a node has an error of its own, and may be meant as any part of a machine.
    let is_unknown = |node: usize| {
        tree.nodes[node].kind == PLACEHOLDER && entries[node].asset.kind.value != PLACEHOLDER.word()
    };
    let state_of = |node: usize| tree.nodes[node].name_given("state");
    let is_nameless =
        |node: usize| tree.nodes[node].kind == Kind::State && state_of(node).is_none();
    let has_gaps =
        |machine| tree.children_of(machine).into_iter().any(|it| is_unknown(it) || is_nameless(it));
    let kind_span = |node: usize| entries[node].asset.kind.span;
    for (node, fault) in check_states(tree) {
        let (entry, kind) = (&entries[node], quote(&entries[node].asset.kind.value));
        let mut above = std::iter::successors(entry.parent, |&it| entries[it].parent).take(2);
        let error = match (fault, state_of(node)) {
            _ if is_unknown(node) => continue,
            (StateFault::Misplaced, _) if above.any(is_unknown) => continue,
            (StateFault::Misplaced, _) => {
                let (message, help) = match tree.nodes[node].kind {
                    Kind::Go => (message!("check-stray-go"), message!("check-stray-go-help")),
                    _ => (message!("check-stray-state"), message!("check-stray-state-help")),
                };
                Diagnostic::error("misplaced-state", kind_span(node), message, help)
            }
            (StateFault::NotAState, _) => {
                let message = message!("check-not-a-state", kind = kind);
                let help = message!("check-not-a-state-help");
                Diagnostic::error("not-a-state", kind_span(node), message, help)
            }
            // Otherwise each child has its error, or their number has one.
            (StateFault::NoStates, _) => {
                let children = tree.children_of(node);
                if children.is_empty() || children.iter().any(|&it| tree.nodes[it].kind != Kind::Go)
                {
                    continue;
                }
                let help = message!("check-no-states-help");
                Diagnostic::error("no-states", kind_span(node), message!("check-no-states"), help)
            }
            (StateFault::SecondBody(first), _) if !is_unknown(first) => {
                let help = message!("check-second-body-help");
                Diagnostic::error(
                    "second-body",
                    kind_span(node),
                    message!("check-second-body"),
                    help,
                )
                .also(kind_span(first), message!("check-first-body"))
            }
            (StateFault::SameName(first), Some(name)) => {
                let message = message!("check-duplicate-state", name = quote(name));
                let help = message!("check-remove-or-rename");
                Diagnostic::error("duplicate-state", entry.subject_span(), message, help)
                    .also(entries[first].subject_span(), message!("check-also-used"))
            }
            (StateFault::NoSuchState(machine), Some(name)) if !has_gaps(machine) => {
                let states = tree.children_of(machine).into_iter();
                let states = states.filter(|&it| tree.nodes[it].kind == Kind::State);
                let names: Vec<&str> = states.filter_map(state_of).collect();
                if names.is_empty() {
                    continue;
                }
                let listed =
                    message!("check-unknown-state-help", states = all_of(names.iter().copied()));
                let help = report.suggest(name, names.iter().copied(), listed);
                let message = message!("check-unknown-state", name = quote(name));
                Diagnostic::error("unknown-state", entry.subject_span(), message, help)
            }
            _ => continue,
        };
        report.enter_node(entry.id);
        report.add(error);
    }
}
