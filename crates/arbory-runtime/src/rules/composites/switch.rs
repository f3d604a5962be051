//! `Switch`: runs the child that a number or an enum picks.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;

use super::cases::{ByCase, Cases};
use crate::blob::Property;

use crate::linker::NodeLinker;
use crate::model::{Type, Value};

pub(crate) enum Switch {
    Numbered {
        children: i64,
        wraps: bool,
    },
    /// The cases in order, each with its child's position; and the child for any other.
    Listed(Box<[(i64, u16)]>, Option<u16>),
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> ByCase<Switch> {
    let lists =
        (0..).zip(it.children.iter().map(|child| child.property(Property::Is)?.as_constant()));
    let mut cases = BTreeMap::new();
    for (position, list) in lists.clone() {
        for case in list.into_iter().flat_map(Value::items) {
            if let Value::Int(case) = case {
                cases.entry(*case).or_insert(position);
            }
        }
    }
    let switch = match lists.clone().any(|(_, list)| list.is_some()) {
        true => Switch::Listed(
            cases.into_iter().collect(),
            lists.clone().find(|(_, list)| list.is_none()).map(|(position, _)| position),
        ),
        false => Switch::Numbered {
            children: it.children.len() as i64,
            wraps: it.is("out_of_range", "wrap"),
        },
    };
    ByCase::link(it, switch)
}

impl Cases for Switch {
    // A member is read as its position.
    const PARAMETER: (&'static str, Type) = ("case", Type::Int);

    #[inline]
    fn pick(&self, case: i64) -> Option<u16> {
        match *self {
            Self::Numbered { children, wraps: true } => Some(case.rem_euclid(children) as u16),
            Self::Numbered { children, .. } => (0..children).contains(&case).then_some(case as u16),
            Self::Listed(ref cases, otherwise) => cases
                .binary_search_by_key(&case, |(case, _)| *case)
                .ok()
                .map(|at| cases[at].1)
                .or(otherwise),
        }
    }
}
