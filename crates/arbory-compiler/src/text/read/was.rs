//! The `was` property, which lists earlier names.

use super::fields::{Fields, text};
use crate::asset::{Setting, Spanned};
use crate::text::errors::Errors;

/// The earlier names that a statement gives, the latest first.
pub(super) fn read(fields: &mut Fields<'_>) -> Vec<String> {
    fields.property("was").map(|setting| names(setting, fields.errors)).unwrap_or_default()
}

pub(super) fn names(setting: Setting, errors: &mut Errors) -> Vec<String> {
    const HELP: &str = "write `was=hp` or, for several names, `was=\"hp life\"`";
    let Some(Spanned { value, span }) = text(setting, "`was`", errors) else { return Vec::new() };
    if value.trim().is_empty() {
        errors.add("bad-value", span, "`was` needs an earlier name", HELP);
    } else if let Some(separator) = value.chars().find(|c| ",|;".contains(*c)) {
        let message = format!("`was` takes spaces between its names, not `{separator}`");
        errors.add("bad-list", span, message, HELP);
    }
    value.split_whitespace().map(String::from).collect()
}
