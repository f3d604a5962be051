//! Checks what `was` says of keys, members and the game's nodes.

use std::collections::HashMap;

use crate::asset::Span;
use crate::diagnostic::Diagnostic;
use crate::expression::{NAME_HELP, is_name};
use crate::report::{Report, quote};

/// The earlier names within one tree's keys, one enum's members or the game's nodes.
pub(super) struct EarlierNames<'a> {
    noun: &'static str,
    is_valid: fn(&str) -> bool,
    /// For each earlier name, the present one and its place.
    holders: HashMap<&'a str, (&'a str, Span)>,
}

impl<'a> EarlierNames<'a> {
    pub fn of_keys() -> Self {
        Self { noun: "key", is_valid: is_name, holders: HashMap::new() }
    }

    pub fn of_members() -> Self {
        Self { noun: "member", ..Self::of_keys() }
    }

    pub fn of_nodes() -> Self {
        let is_valid = |name: &str| !name.is_empty() && !name.contains(char::is_control);
        Self { noun: "node", is_valid, holders: HashMap::new() }
    }

    /// Notes that `name`, at `span`, was once `old`. False if that is known already, or is an error.
    pub fn add(&mut self, name: &'a str, old: &'a str, span: Span, report: &mut Report) -> bool {
        let (noun, now, was) = (self.noun, quote(name), quote(old));
        let error = match self.holders.get(old) {
            _ if !(self.is_valid)(old) => {
                let message = format!("the {noun} {now} cannot have been named {was}");
                Diagnostic::error("bad-name", span, message, NAME_HELP)
            }
            _ if name == old => {
                let message = format!("the {noun} {now} gives its own name in `was`");
                let help = "list only the names that it had before, or remove `was`";
                Diagnostic::error("ambiguous-was", span, message, help)
            }
            Some(&(holder, _)) if holder == name => return false,
            Some(&(holder, there)) => {
                let message = format!(
                    "the {noun}s {} and {now} both say that they were {was}",
                    quote(holder)
                );
                let help = format!("keep {was} in the `was` of only one of them");
                Diagnostic::error("ambiguous-was", span, message, help)
                    .also(there, format!("the other {noun}"))
            }
            None => {
                self.holders.insert(old, (name, span));
                return true;
            }
        };
        report.add(error);
        false
    }
}
