//! Why something was not done.

use arbory_compiler::Diagnostic;
use arbory_messages::Message;

/// Why something was not done, and what to do about it. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refused(pub Message);

pub(crate) type Result<T = ()> = std::result::Result<T, Refused>;

impl Refused {
    /// TEMP
    pub fn raw(text: impl ToString) -> Self {
        Self(Message::verbatim(text.to_string()))
    }
}

impl From<&Diagnostic> for Refused {
    fn from(error: &Diagnostic) -> Self {
        Self::raw(format!("{}; {}", error.message, error.help))
    }
}

impl From<Vec<Diagnostic>> for Refused {
    fn from(errors: Vec<Diagnostic>) -> Self {
        errors.first().map_or_else(|| Self(Message::verbatim("")), Self::from)
    }
}

pub(crate) fn refuse<T>(reason: impl Into<String>) -> Result<T> {
    Err(Refused::raw(reason.into()))
}
