//! A message, before it is put into words.

use std::borrow::Cow;
use std::fmt;

use fluent_bundle::{FluentArgs, FluentValue};
use serde::{Deserialize, Serialize, Serializer};

use crate::catalogue::Language;
use crate::spacing;

/// Makes a [`Message`] from its code in `locales/`, and its arguments.
///
/// The code must be a literal, so that a test can find it.
#[macro_export]
macro_rules! message {
    ($code:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Message {
            code: $code.into(),
            arguments: [$((stringify!($name).into(), $crate::Argument::from($value))),*].into(),
        }
    };
}

/// Something to tell a user. `Display` writes it in English.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Message {
    /// Its name in the Fluent files.
    pub code: Cow<'static, str>,
    /// What it speaks of.
    pub arguments: Vec<(Cow<'static, str>, Argument)>,
}

/// A value in a [`Message`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Argument {
    /// Text that is the same in every language, such as a name or an id. It can also choose a variant.
    Text(String),
    /// A count, which can choose a plural and is written as `1,024`.
    Count(u64),
    /// A part that is translated too.
    Message(Message),
}

impl Message {
    /// Text that Arbory did not write, such as an error of the system's.
    pub fn verbatim(text: impl fmt::Display) -> Self {
        message!("verbatim", text = text.to_string())
    }

    /// This problem, and then what to do about it.
    #[must_use]
    pub fn with_remedy(self, remedy: Self) -> Self {
        message!("with-remedy", problem = self, remedy = remedy)
    }

    /// Its words in a language.
    pub fn text(&self, language: Language) -> String {
        let value = |argument: &Argument| match argument {
            Argument::Text(text) => FluentValue::from(text.clone()),
            Argument::Count(count) => FluentValue::from(count),
            Argument::Message(part) => FluentValue::from(spacing::mark(part.text(language))),
        };
        let arguments = self.arguments.iter().map(|(name, argument)| (&**name, value(argument)));
        spacing::close_up(language.format(&self.code, &arguments.collect::<FluentArgs<'_>>()))
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(Language::English))
    }
}

impl std::error::Error for Message {}

/// For `serialize_with`, in JSON that must be the same in every locale.
///
/// # Errors
/// The serializer's.
pub fn in_english<S: Serializer>(message: &Message, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(message)
}

impl From<String> for Argument {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Argument {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<&String> for Argument {
    fn from(text: &String) -> Self {
        Self::Text(text.clone())
    }
}

impl From<usize> for Argument {
    fn from(count: usize) -> Self {
        Self::Count(count as u64)
    }
}

impl From<u64> for Argument {
    fn from(count: u64) -> Self {
        Self::Count(count)
    }
}

impl From<&Message> for Argument {
    fn from(part: &Message) -> Self {
        Self::Message(part.clone())
    }
}

impl From<Message> for Argument {
    fn from(part: Message) -> Self {
        Self::Message(part)
    }
}

/// A message in every language. The page is sent this, so that it can switch without asking again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Translated {
    /// In English.
    pub en: String,
    /// In Chinese.
    pub zh: String,
}

impl From<&Message> for Translated {
    fn from(message: &Message) -> Self {
        Self { en: message.text(Language::English), zh: message.text(Language::Chinese) }
    }
}

impl From<Message> for Translated {
    fn from(message: Message) -> Self {
        Self::from(&message)
    }
}
