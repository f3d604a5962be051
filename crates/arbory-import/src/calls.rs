//! How trees call each other: their order, cycles, copies, and the size that they come to.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use arbory_messages::{Message, message};
use arbory_runtime::limits;

use crate::RemarkKind;
use crate::draft::{Draft, Kind, Node, Tree, append};
use crate::expr::Expr;
use crate::report::quote;

/// Why a call that closes a cycle is not converted.
pub(crate) fn recursion() -> Message {
    message!("import-recursion")
}

/// Each tree after all that it calls, but for the calls that close a cycle.
pub(crate) fn callees_first(callees: &[Vec<usize>]) -> Vec<usize> {
    let (mut order, mut seen) = (Vec::new(), vec![false; callees.len()]);
    for start in 0..callees.len() {
        if std::mem::replace(&mut seen[start], true) {
            continue;
        }
        let mut path = vec![(start, callees[start].iter())];
        while let Some((tree, rest)) = path.last_mut() {
            if let Some(&next) = rest.find(|&&callee| !seen[callee]) {
                seen[next] = true;
                path.push((next, callees[next].iter()));
            } else {
                order.push(*tree);
                path.pop();
            }
        }
    }
    order
}

/// Breaks the cycles and merges the copies. Gives the trees that are left, callees first.
pub(crate) fn settle(draft: &mut Draft) -> Vec<usize> {
    let callees: Vec<Vec<usize>> = draft.trees.iter().map(|it| it.callees().collect()).collect();
    let mut order = callees_first(&callees);
    let mut stands_for = vec![None; draft.trees.len()];
    let (mut shapes, mut notes) = (HashMap::new(), HashMap::new());
    order.retain(|&index| {
        draft.trees[index].edit(|node, _| {
            if let Kind::Call(callee, sharing) = node.kind {
                match stands_for[callee] {
                    Some(callee) => node.kind = Kind::Call(callee, sharing),
                    None => node.give_up(recursion()),
                }
            }
        });
        let first = *shapes.entry(shape(&draft.trees[index])).or_insert(index);
        stands_for[index] = Some(first);
        if first != index {
            merge(draft, first, index, notes.entry(first).or_default());
        }
        first == index
    });
    order
}

/// All that decides how a tree behaves, and its names.
fn shape(tree: &Tree) -> String {
    let mut shape = format!("{:?} {:?} {:?}", tree.name, tree.helpers, tree.declared);
    for Node { kind, name, arguments, enabled, weight, children, marks, origin, .. } in tree.nodes()
    {
        let mut arguments: Vec<_> = arguments.iter().collect();
        arguments.sort_by_key(|it| &it.0);
        let has_gaps =
            !marks.is_empty() || format!("{arguments:?}{enabled:?}").contains("Unconverted");
        let original = has_gaps.then_some(&origin.text);
        let _ = write!(
            shape,
            "{:?}",
            (kind, name, arguments, enabled, weight, children.len(), original)
        );
    }
    shape
}

/// Gives the first of two equal trees what only the copy has. `known` holds the notes that the
/// first has, each with its place in the tree.
fn merge(draft: &mut Draft, first: usize, copy: usize, known: &mut HashSet<(usize, String)>) {
    let Ok([kept, copy]) = draft.trees.get_disjoint_mut([first, copy]) else { return };
    let is_first_copy = known.is_empty();
    let mut place = 0;
    let mut add = |note: &mut String, other: &str| {
        place += 1;
        if is_first_copy {
            known.insert((place, note.clone()));
        }
        if known.insert((place, other.into())) {
            append(note, other);
        }
    };
    kept.is_main |= copy.is_main;
    add(&mut kept.note, &copy.note);
    let mut notes = copy.nodes().map(|node| &node.note);
    kept.edit(|node, _| add(&mut node.note, notes.next().map_or("", String::as_str)));
    let (name, file) = (quote(&kept.name), quote(&draft.sources[kept.origin.file].name));
    let origin = copy.origin.clone();
    drop(notes);
    let message = message!("import-same-tree", name = name, file = file);
    draft.remark(RemarkKind::Merged, &origin, message);
}

/// Slows loops to one pass a tick, the largest first, until no tree is past the limit on nodes.
pub(crate) fn fit_loops(trees: &mut [Tree], order: &[usize]) {
    // The most nodes that one loop in each tree may count as.
    let mut allowances = vec![limits::NODES; trees.len()];
    let mut sizes = vec![0; trees.len()];
    for _ in 0..=limits::NODES.ilog2() + 1 {
        for &tree in order {
            sizes[tree] = fit(&mut trees[tree].top, allowances[tree], &sizes);
        }
        let mut too_large: Vec<bool> = sizes.iter().map(|&size| size >= limits::NODES).collect();
        if !too_large.contains(&true) {
            return;
        }
        for &tree in order.iter().rev() {
            if too_large[tree] {
                allowances[tree] /= 2;
                trees[tree].callees().for_each(|callee| too_large[callee] = true);
            }
        }
    }
}

/// How many nodes a branch counts as, once its loops are within the allowance.
fn fit(node: &mut Node, allowance: usize, sizes: &[usize]) -> usize {
    let called = node.callee().map_or(0, |callee| sizes[callee]);
    let children = node.children.iter_mut().map(|child| fit(child, allowance, sizes));
    let mut size = children.fold(called, usize::saturating_add);
    if let (Kind::BuiltIn(_), Some(Expr::Word("at_once")), Some(&Expr::Int(passes))) =
        (&node.kind, node.argument("pace"), node.argument("times"))
    {
        match size.checked_mul(passes.try_into().unwrap_or(usize::MAX)) {
            Some(unrolled) if unrolled <= allowance => size = unrolled,
            _ => {
                node.arguments.retain(|(name, _)| name != "pace");
                let difference = message!("import-too-many-passes", passes = passes.to_string());
                node.marks.push((RemarkKind::Changed, difference));
            }
        }
    }
    size.saturating_add(1)
}
