//! Why something was not done.

use arbory_compiler::Diagnostic;
use arbory_messages::Message;

/// Why something was not done, and what to do about it. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refused(pub Message);

pub(crate) type Result<T = ()> = std::result::Result<T, Refused>;

impl From<Refused> for Message {
    fn from(Refused(reason): Refused) -> Self {
        reason
    }
}

impl From<arbory_runtime::Error> for Refused {
    fn from(error: arbory_runtime::Error) -> Self {
        Self(Message::from(&error))
    }
}

impl From<&Diagnostic> for Refused {
    fn from(error: &Diagnostic) -> Self {
        Self(error.message.clone().with_remedy(error.help.clone()))
    }
}

impl From<Vec<Diagnostic>> for Refused {
    fn from(errors: Vec<Diagnostic>) -> Self {
        errors.first().map_or_else(|| Self(Message::verbatim("")), Self::from)
    }
}

pub(crate) fn refuse<T>(reason: Message) -> Result<T> {
    Err(Refused(reason))
}
