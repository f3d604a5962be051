//! Finds which key each new list is made from, so that a full one can be reported by name.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;

use crate::blob::{KeyData, Term, Typing};
use crate::model::Type;

/// For each term that makes a list, by its index, the name of the key that it starts from. Of the
/// two sides of a `? :`, the first counts.
pub(super) fn edited_keys(
    terms: &[Term],
    typings: &[Typing],
    keys: &[KeyData],
) -> BTreeMap<usize, Arc<str>> {
    let (mut sources, mut edited) = (BTreeMap::new(), BTreeMap::new());
    let lists = typings.iter().enumerate().filter(|(_, it)| matches!(it.ty, Type::List(_)));
    for (index, typing) in lists {
        let source = match terms[index] {
            Term::Key(key) => &*keys[key as usize].name,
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
