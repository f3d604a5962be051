//! The project's trees by name and by id.

use std::collections::HashMap;

use arbory_messages::{message, quote};
use arbory_runtime::TreeId;

use crate::asset::{Project, Span, TreeAsset};
use crate::diagnostic::Diagnostic;
use crate::names::Names;
use crate::report::Report;
/// Trees are known by their positions in the project.
#[derive(Debug)]
pub struct Trees<'a> {
    pub names: Names<'a, usize>,
    /// The first tree that has each id, and whether another has it too.
    pub ids: HashMap<TreeId, (usize, bool)>,
    /// Each tree's id or, if an earlier tree has that, one that no tree has.
    pub(crate) working_ids: Vec<TreeId>,
    /// Whether each tree's name or id is at fault.
    pub(crate) faulty: Vec<bool>,
}

impl<'a> Trees<'a> {
    pub(super) fn new(project: &'a Project, report: &mut Report) -> Self {
        let count = project.trees.len();
        let (mut names, mut ids) = (Names::with_capacity(count), HashMap::with_capacity(count));
        let (mut working_ids, mut faulty, mut repeats) =
            (Vec::new(), vec![false; count], Vec::new());
        for (position, tree) in project.trees.iter().enumerate() {
            let (name, id) = (tree.name.value.as_str(), tree.compiled_id());
            let mut errors = Vec::from_iter(bad_name(tree));
            if let Some(namesake) = names.define(name, position).filter(|&it| it != position) {
                names.excuse(name);
                faulty[namesake] = true;
                errors.push(duplicate_name(&project.trees[namesake], tree));
            }
            let (holder, is_shared) = ids.entry(id).or_insert((position, false));
            if *holder != position {
                (*is_shared, faulty[*holder]) = (true, true);
                repeats.push(position);
                // A whole copy of a tree is one cause, and has been reported by name.
                if project.trees[*holder].name.value != name {
                    errors.push(duplicate_id(&project.trees[*holder], tree));
                }
            }
            working_ids.push(id);
            for error in errors {
                faulty[position] = true;
                report.enter_tree(name);
                report.add(error);
            }
        }
        let unused = (1..).filter_map(TreeId::new).filter(|id| !ids.contains_key(id));
        repeats.into_iter().zip(unused).for_each(|(tree, id)| working_ids[tree] = id);
        project.unreadable_names.iter().for_each(|name| names.tolerate(name));
        Self { names, ids, working_ids, faulty }
    }

    /// The one tree that has an id.
    pub(crate) fn only_with(&self, id: TreeId) -> Option<usize> {
        self.ids.get(&id).filter(|(_, is_shared)| !is_shared).map(|it| it.0)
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
