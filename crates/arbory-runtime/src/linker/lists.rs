//! Finds the terms that make lists and strings, and names each new list so that a full one can be reported.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;

use super::context::Bound;
use crate::blob::{Term, Typing};
use crate::model::Type;

/// Whether a term of this type gives a value that no key or literal keeps.
pub(super) fn makes_value(term: &Term, ty: Type) -> bool {
    match term {
        Term::Op(op) => op.edits_list(),
        Term::Call(_) => matches!(ty, Type::String | Type::List(_)),
        Term::Constant(_) | Term::Key(_) => false,
    }
}

/// For each term that makes a list, by its index, the name of the key or the function that it starts
/// from. Of the two sides of a `? :`, the first counts.
pub(super) fn edited_keys(
    terms: &[Term],
    typings: &[Typing],
    bound: &Bound<'_>,
) -> BTreeMap<usize, Arc<str>> {
    let (mut sources, mut edited) = (BTreeMap::new(), BTreeMap::new());
    let lists = typings.iter().enumerate().filter(|(_, it)| matches!(it.ty, Type::List(_)));
    for (index, typing) in lists {
        let source = match terms[index] {
            Term::Key(key) => &*bound.keys[key as usize].name,
            Term::Call(function) => &bound.game_nodes[function as usize].name,
            // A blob can hold a literal list, which has no name.
            _ => sources.remove(&index).unwrap_or("[…]"),
        };
        if matches!(terms[index], Term::Op(op) if op.edits_list()) {
            edited.insert(index, source.into());
        }
        if let Some((user, _)) = typing.user {
            sources.entry(user).or_insert(source);
        }
    }
    edited
}
