//! Checks what `was` says of keys, members and the game's nodes.

use std::collections::HashMap;

use arbory_messages::{message, quote};

use crate::asset::Span;
use crate::diagnostic::Diagnostic;
use crate::expression::{is_name, name_help};
use crate::report::Report;

/// The earlier names within one tree's keys, one enum's members or the game's nodes.
pub(super) struct EarlierNames<'a> {
    /// Chooses the variant of each message.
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
                let message = message!("check-was-invalid", noun = noun, now = now, was = was);
                Diagnostic::error("bad-name", span, message, name_help())
            }
            _ if name == old => {
                let message = message!("check-was-own", noun = noun, now = now);
                let help = message!("check-was-own-help");
                Diagnostic::error("ambiguous-was", span, message, help)
            }
            Some(&(holder, _)) if holder == name => return false,
            Some(&(holder, there)) => {
                let message = message!(
                    "check-was-shared",
                    noun = noun,
                    other = quote(holder),
                    now = now,
                    was = &was
                );
                let help = message!("check-was-shared-help", was = was);
                Diagnostic::error("ambiguous-was", span, message, help)
                    .also(there, message!("check-the-other", noun = noun))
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
