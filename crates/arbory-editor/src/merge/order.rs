//! Merges two changes to the order of a list.

use std::collections::HashSet;

use arbory_messages::message;

use super::conflict::Side;
use super::statements::{Questions, SIDES, Statements, of};
use super::version::Role;

/// An item's rank in the base, in my version and in theirs, wherever it has one.
pub(super) type Ranks = [Option<usize>; 3];

/// Past this, comparing each pair would be slow, and two changes count as a conflict.
const MOST_COMPARED: usize = 2048;

/// The items' positions in the merged order. `choose` is asked if the two changes contradict.
pub(super) fn merged_order(items: &[Ranks], choose: impl FnOnce() -> Side) -> Vec<usize> {
    let sorted = |version: usize, common_only: bool| {
        let counts = |&it: &usize| {
            items[it][version].is_some() && !(common_only && items[it].contains(&None))
        };
        let mut all: Vec<usize> = (0..items.len()).filter(counts).collect();
        all.sort_by_key(|&it| items[it][version]);
        all
    };
    let [base, mine, theirs] = [0, 1, 2].map(|version| sorted(version, true));
    let mut order = match () {
        () if mine == base => theirs,
        () if theirs == base || theirs == mine => mine,
        () => both_changes(&base, items)
            .unwrap_or_else(|| if choose() == Side::Mine { mine } else { theirs }),
    };

    // Each other item follows what it follows on its own side, and mine go first.
    let mut placed: HashSet<usize> = order.iter().copied().collect();
    for version in [1, 2] {
        let mut previous = None;
        for it in sorted(version, false) {
            if placed.insert(it) {
                let after =
                    order.iter().rposition(|&other| Some(other) == previous).map_or(0, |at| at + 1);
                let unknown =
                    order[after..].iter().take_while(|&&other| items[other][version].is_none());
                order.insert(after + unknown.count(), it);
            }
            previous = Some(it);
        }
    }
    order.extend((0..items.len()).filter(|it| !placed.contains(it)));
    order
}

/// The order in which two items are swapped if either side has swapped them, if there is one.
fn both_changes(base: &[usize], items: &[Ranks]) -> Option<Vec<usize>> {
    let precedes = |a: usize, b: usize| {
        let [base, mine, theirs] = [0, 1, 2].map(|version| items[a][version] < items[b][version]);
        if mine == base { theirs } else { mine }
    };
    let mut order = vec![None; Some(base.len()).filter(|&it| it <= MOST_COMPARED)?];
    for &it in base {
        *order.get_mut(base.iter().filter(|&&other| precedes(other, it)).count())? = Some(it);
    }
    order.into_iter().collect()
}

/// Puts the children that a statement has after the merge in order.
pub(super) fn order_children(
    all: &Statements<'_>,
    parent: usize,
    children: &[usize],
    questions: &mut Questions<'_>,
) -> Vec<usize> {
    let members: HashSet<usize> = children.iter().copied().collect();
    // A wrapper stands where its child stood, and an unwrapped child where its wrapper stood.
    let rank = |child: usize, version: usize| {
        let own = |it: usize| {
            let top = all
                .upwards(it, version)
                .find(|&above| all.parent(above, version) == Some(parent))?;
            all.positions[it][version].filter(|_| top == child || !members.contains(&top))
        };
        let (maker, first) = (all.first_with(child), all.positions[child][all.first_with(child)]?);
        let mut wrapped = all.versions[maker].beneath(first).map(|at| all.numbers[maker][at]);
        if all.has(child, version) { own(child) } else { wrapped.find_map(own) }
    };
    let ranks: Vec<Ranks> =
        children.iter().map(|&it| [0, 1, 2].map(|version| rank(it, version))).collect();
    let choose = || {
        let list = |side| {
            Vec::from_iter(
                all.children(parent, of(side))
                    .filter_map(|it| Some(all.get(it, of(side))?.summary())),
            )
        };
        match all.any(parent).role {
            // Nothing that runs depends on the order of these.
            Role::Project | Role::File | Role::Tree | Role::Section => Side::Mine,
            _ => {
                let message = message!("merge-both-ordered", what = all.title(parent));
                questions.ask(all, parent, message, SIDES.map(|side| list(side).join("\n")))
            }
        }
    };
    merged_order(&ranks, choose).into_iter().map(|it| children[it]).collect()
}
