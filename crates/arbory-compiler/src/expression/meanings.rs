//! What the names in an expression stand for, as the checker finds them. Editors ask this.

use std::ops::Range;

use arbory_runtime::Type;

use super::checker::{Meaning, check};
use super::{Environment, parser};
use crate::report::Report;

impl Environment<'_> {
    /// An expression's type, and the places of its names other than keys. Errors of type hide only
    /// what depends on them.
    pub fn meanings(
        &mut self,
        text: &str,
        wanted: Option<Type>,
    ) -> (Option<Type>, Vec<(Range<usize>, Meaning)>) {
        let Ok(steps) = parser::parse(text) else { return (None, Vec::new()) };
        let mut meanings = Vec::new();
        let checked = check(steps, wanted, self, &mut Report::default(), Some(&mut meanings));
        (checked.ok().map(|(_, ty)| ty), meanings)
    }
}
