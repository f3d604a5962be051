//! Checks the trees' names and ids.

use arbory_messages::{message, quote};

use crate::asset::{Project, Span, TreeAsset};
use crate::diagnostic::Diagnostic;
use crate::report::Report;
use crate::tree_index::TreeIndex;

pub(super) fn check(project: &Project, index: &TreeIndex, report: &mut Report) {
    for position in (0..project.trees.len()).filter(|&it| index.faulty[it]) {
        let tree = &project.trees[position];
        let name = &tree.name.value;
        let earlier = |first: usize| (first != position).then(|| &project.trees[first]);
        let namesake = index.names.first(name).found().and_then(earlier);
        // A whole copy of a tree is one cause, and is reported by name.
        let holder = earlier(index.ids[&tree.compiled_id()].0).filter(|it| it.name.value != *name);
        let errors = [
            bad_name(tree),
            namesake.map(|first| duplicate_name(first, tree)),
            holder.map(|first| duplicate_id(first, tree)),
        ];
        for error in errors.into_iter().flatten() {
            report.enter_tree(name);
            report.add(error);
        }
    }
}

fn id_span(tree: &TreeAsset) -> Span {
    tree.id.as_ref().map_or(tree.name.span, |id| id.span)
}

fn bad_name(tree: &TreeAsset) -> Option<Diagnostic> {
    let name = &tree.name.value;
    let message = if name.is_empty() {
        message!("check-empty-tree-name")
    } else if name.contains(char::is_control) {
        message!("check-control-in-name", name = quote(name))
    } else {
        return None;
    };
    Some(Diagnostic::error("bad-name", tree.name.span, message, message!("check-visible-name")))
}

fn duplicate_name(first: &TreeAsset, second: &TreeAsset) -> Diagnostic {
    let message = message!("check-duplicate-tree", name = quote(&second.name.value));
    Diagnostic::error(
        "duplicate-tree",
        second.name.span,
        message,
        message!("check-duplicate-tree-help"),
    )
    .also(first.name.span, message!("check-other-tree"))
}

fn duplicate_id(first: &TreeAsset, second: &TreeAsset) -> Diagnostic {
    let (a, b) = (quote(&first.name.value), quote(&second.name.value));
    let message =
        message!("check-duplicate-tree-id", id = second.compiled_id().to_string(), a = &a, b = b);
    let help = message!("check-duplicate-tree-id-help");
    Diagnostic::error("duplicate-tree-id", id_span(second), message, help)
        .also(id_span(first), message!("check-id-of", a = a))
}
