//! The error for declarations that disagree.

use arbory_messages::{Message, message, quote};

use crate::asset::Span;
use crate::diagnostic::Diagnostic;

/// The error for a repeated declaration that does not agree with the first.
pub(super) fn conflict(name: &str, difference: Message, first: Span, repeat: Span) -> Diagnostic {
    let message = message!("check-conflict", name = quote(name), difference = difference);
    let help = message!("check-conflict-help");
    Diagnostic::error("conflicting-declaration", repeat, message, help)
        .also(first, message!("check-first-declared"))
}
