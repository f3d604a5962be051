//! The `was` property, which lists earlier names.

use arbory_messages::{Message, message};

use super::fields::{Fields, text};
use crate::asset::{Setting, Spanned};
use crate::text::errors::Errors;

/// The earlier names that a statement gives, the latest first.
pub(super) fn read(fields: &mut Fields<'_>) -> Vec<String> {
    fields.property("was").map(|setting| names(setting, fields.errors)).unwrap_or_default()
}

pub(super) fn names(setting: Setting, errors: &mut Errors) -> Vec<String> {
    let help = message!("read-empty-was-help");
    let Some(Spanned { value, span }) = text(setting, Message::verbatim("`was`"), errors) else {
        return Vec::new();
    };
    if value.trim().is_empty() {
        errors.add("bad-value", span, message!("read-empty-was"), help);
    } else if let Some(separator) = value.chars().find(|c| ",|;".contains(*c)) {
        let message = message!("read-was-separator", separator = separator.to_string());
        errors.add("bad-list", span, message, help);
    }
    value.split_whitespace().map(String::from).collect()
}
