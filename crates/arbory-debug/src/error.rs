use std::{fmt, io};

use arbory_messages::{Message, message};

use crate::wire::VERSION;

/// Why the debugger could not do something. `Debug` prints the same as `Display`.
#[non_exhaustive]
pub enum Error {
    /// A request makes no sense here.
    Refused(String),
    /// The system would not do something.
    #[non_exhaustive]
    Io {
        /// What was tried, with the path if there was one.
        attempt: String,
        /// What the system said.
        cause: io::Error,
        #[doc(hidden)]
        worded: Message,
    },
    /// A tool's request makes no sense here, or its text does not compile.
    #[doc(hidden)]
    Declined(Message),
    /// A file does not start as a recording does.
    #[doc(hidden)]
    NotARecording,
    /// Another release made the game or the recording.
    #[doc(hidden)]
    OtherVersion(u32),
    /// The request needs a running game.
    #[doc(hidden)]
    NotLive,
}

impl Error {
    pub(crate) fn io(attempt: Message) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Io { attempt: attempt.to_string(), cause, worded: attempt }
    }

    /// The same as data, which a tool can word in its user's language.
    #[doc(hidden)]
    pub fn message(&self) -> Message {
        match self {
            Self::Refused(text) => Message::verbatim(text),
            Self::Io { worded, cause, .. } => {
                message!("debug-cannot", attempt = worded.clone(), cause = Message::from(cause))
            }
            Self::Declined(message) => message.clone(),
            Self::NotARecording => message!("debug-not-a-recording"),
            Self::OtherVersion(version) => message!(
                "debug-other-version",
                theirs = version.to_string(),
                ours = VERSION.to_string(),
                older = if *version > VERSION { "tool" } else { "game" },
            ),
            Self::NotLive => message!("debug-not-live"),
        }
    }
}

impl std::error::Error for Error {}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.message(), f)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
