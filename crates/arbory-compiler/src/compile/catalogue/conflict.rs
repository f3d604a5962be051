//! The error for declarations that disagree.

use crate::asset::Span;
use crate::diagnostic::Diagnostic;
use crate::report::quote;

/// The error for a repeated declaration that does not agree with the first.
pub(super) fn conflict(name: &str, difference: &str, first: Span, repeat: Span) -> Diagnostic {
    let message = format!("two declarations of {} differ in their {difference}", quote(name));
    let help = "make them the same, or remove one";
    Diagnostic::error("conflicting-declaration", repeat, message, help)
        .also(first, "first declared here")
}
