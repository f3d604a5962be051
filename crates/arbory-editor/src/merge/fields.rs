//! Merges the values on a statement's first line.

use std::collections::HashSet;

use arbory_messages::{message, quote};

use super::conflict::Side;
use super::order::merged_order;
use super::statements::{BASE, Questions, Statements};
use super::version::{Field, Part, Role, hash};

/// The merged first line of a statement.
pub(super) fn merged_fields(
    all: &Statements<'_>,
    it: usize,
    questions: &mut Questions<'_>,
) -> Vec<Field> {
    let [base, Some(mine), Some(theirs)] = [0, 1, 2].map(|version| all.get(it, version)) else {
        return all.any(it).fields.clone();
    };
    let only_theirs = theirs.fields.iter().filter(|field| mine.field(&field.part).is_none());
    let mut merge = |part: &Part| {
        let [old, my, their] = [base, Some(mine), Some(theirs)].map(|it| it?.field(part));
        let [old_says, i_say, they_say] = [old, my, their].map(|it| it.map(|it| &it.meaning));
        // Any id will do for a node that had none, and pins are pointed at their nodes later.
        let is_free = match mine.role {
            Role::Node => old.is_none() && my.is_some_and(Field::is_id),
            Role::Pin => *part == Part::Argument(0),
            _ => false,
        };
        let side = match () {
            () if i_say == they_say && my.map(|it| &it.text) != old.map(|it| &it.text) => {
                Side::Mine
            }
            () if i_say == old_says => Side::Theirs,
            () if they_say == old_says || is_free => Side::Mine,
            () => {
                let about = all.pinned_by(it).unwrap_or(it);
                let (what, said) = (
                    all.title(about),
                    [my, their].map(|it| it.map(|it| it.text.clone()).unwrap_or_default()),
                );
                let message = match part {
                    _ if mine.role == Role::Pin => message!("merge-pin", what = what),
                    Part::Property(name, _) => {
                        message!("merge-property", name = quote(name), what = what)
                    }
                    _ => message!("merge-both-changed", what = what),
                };
                questions.ask(all, about, message, said)
            }
        };
        let gap =
            if my.map(|it| &it.gap) == old.map(|it| &it.gap) { their.or(my) } else { my.or(their) };
        Some(Field {
            gap: gap?.gap.clone(),
            ..if side == Side::Mine { my } else { their }?.clone()
        })
    };
    let fields: Vec<Field> =
        mine.fields.iter().chain(only_theirs).filter_map(|it| merge(&it.part)).collect();

    // A new value goes where the side that it came from has it.
    let rank = |field: &Field| {
        let is_new = base.is_none_or(|it| it.field(&field.part).is_none());
        let is_same = |it: &Field| it.part == field.part && (!is_new || it.text == field.text);
        [base, Some(mine), Some(theirs)].map(|it| it?.fields.iter().position(is_same))
    };
    let order = merged_order(&Vec::from_iter(fields.iter().map(rank)), || Side::Mine);
    let mut fields =
        with_arguments_in_place(order.into_iter().map(|at| fields[at].clone()).collect());
    // An id that one side has just written goes where tools write it.
    let id = fields.iter().position(Field::is_id).filter(|_| mine.id.and(theirs.id).is_none());
    if let Some((first, id)) =
        fields.iter().position(|it| matches!(it.part, Part::Property(..))).zip(id)
    {
        fields[first..=id].rotate_right(1);
    }
    fields
}

/// An argument is known by how many come before it, so those must all be there, and in order.
fn with_arguments_in_place(mut fields: Vec<Field>) -> Vec<Field> {
    let is_placed = |it: &Field| it.part <= Part::Values;
    let placed = fields.iter().filter(|it| is_placed(it)).map(|it| &it.part);
    let indices =
        placed.clone().filter_map(|it| if let Part::Argument(at) = it { Some(*at) } else { None });
    let missing =
        (0..indices.clone().max().unwrap_or(0)).filter(|&at| !indices.clone().any(|it| it == at));
    let blank = |at| Field {
        part: Part::Argument(at),
        gap: " ".into(),
        text: "\"\"".into(),
        meaning: String::new(),
    };
    let blanks: Vec<Field> = missing.map(blank).collect();
    if !blanks.is_empty() || !placed.is_sorted() {
        fields.extend(blanks);
        fields.sort_by_key(|it| (!is_placed(it), is_placed(it).then(|| it.part.clone())));
    }
    fields
}

/// Gives a new id to each of their new nodes whose id one of mine has, and points pins at their nodes.
/// `statements` are all that is in one tree after the merge.
pub(super) fn separate_ids(all: &Statements<'_>, statements: &[usize], fields: &mut [Vec<Field>]) {
    let nodes = statements.iter().copied().filter(|&it| all.any(it).role == Role::Node);
    let id_of = |fields: &[Field]| {
        Some(fields.iter().find(|it| it.is_id())?.text.rsplit('=').next()?.trim().to_owned())
    };
    let is_theirs =
        |it: &usize| !all.has(*it, BASE) && !all.has(*it, 1) && all.any(*it).id.is_some();
    let mut taken: HashSet<String> =
        nodes.clone().filter(|it| !is_theirs(it)).filter_map(|it| id_of(&fields[it])).collect();
    let theirs: HashSet<String> =
        nodes.clone().filter(is_theirs).filter_map(|it| id_of(&fields[it])).collect();
    for it in nodes.filter(is_theirs) {
        let Some(id) = id_of(&fields[it]).filter(|id| taken.contains(id)) else { continue };
        // Not random, so that everyone who makes this merge gets the same file.
        let mut draws = (0_u64..)
            .map(|draw| (1_000_000 + hash((&id, all.any(it).head, draw)) % 9_000_000).to_string());
        let new =
            draws.find(|new| !theirs.contains(new) && taken.insert(new.clone())).unwrap_or(id);
        fields[it].iter_mut().filter(|it| it.is_id()).for_each(|it| it.text = format!("id={new}"));
    }
    for &pin in statements {
        let Some(id) = all.pinned_by(pin).and_then(|node| id_of(&fields[node])) else { continue };
        fields[pin]
            .iter_mut()
            .filter(|it| it.part == Part::Argument(0))
            .for_each(|it| it.text.clone_from(&id));
    }
}
