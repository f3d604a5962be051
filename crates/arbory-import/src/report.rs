//! What an import has to say: remarks if it works, and problems if it does not.

use std::fmt::{self, Display, Formatter};

use arbory_compiler::files::printable;
use arbory_messages::{Language, Message, joined, message};
use serde::Serialize;

/// How every node that measures time differs.
pub(crate) fn agent_clock() -> Message {
    message!("import-agent-clock")
}

/// Something that was not carried over as it stood.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Remark {
    /// The file that it is about.
    pub file: String,
    /// The line there, from 1.
    pub line: u32,
    /// What sort of thing it is.
    pub kind: RemarkKind,
    /// What was done, and what is left to do.
    #[serde(serialize_with = "arbory_messages::in_english")]
    pub message: Message,
    /// The start of the text that it is about; empty if the message says enough.
    pub original: String,
}

/// What sort of thing a [`Remark`] is, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RemarkKind {
    /// It has no counterpart. A marked node holds its text, and someone must rewrite it.
    Unconverted,
    /// It was converted, but behaves differently in the way that the message says.
    Changed,
    /// It has another name.
    Renamed,
    /// The files did not say, so it was worked out from its uses.
    Inferred,
    /// It is a copy of something else, which stands for both.
    Merged,
}

/// Why a file was left out, or why nothing was imported.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// A stable name for this kind of problem, such as `malformed`.
    pub code: &'static str,
    /// The file that it is in, if it is in one.
    pub file: Option<String>,
    /// The line there, from 1.
    pub line: Option<u32>,
    /// What is wrong.
    #[serde(serialize_with = "arbory_messages::in_english")]
    pub message: Message,
    /// What to do.
    ///
    /// It is boxed to keep the readers' `Result`s small.
    #[serde(serialize_with = "arbory_messages::in_english")]
    pub help: Box<Message>,
}

impl Problem {
    pub(crate) fn new(code: &'static str, message: Message, help: Message) -> Self {
        Self { code, file: None, line: None, message, help: help.into() }
    }

    pub(crate) fn in_file(self, file: &str) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    pub(crate) fn at(self, file: &str, line: u32) -> Self {
        Self { line: Some(line), ..self.in_file(file) }
    }

    /// For a terminal: its place, what is wrong, and a line of help.
    pub fn text(&self, language: Language) -> String {
        let place = match (&self.file, self.line) {
            (Some(file), Some(line)) => format!("{}:{line}: ", printable(file)),
            (Some(file), None) => format!("{}: ", printable(file)),
            (None, _) => String::new(),
        };
        let help = message!("labelled-help", help = &*self.help);
        format!(
            "{place}{}\n{}",
            printable(&self.message.text(language)),
            printable(&help.text(language))
        )
    }
}

impl Remark {
    /// For a terminal: its place, its kind and its message, and then any original text.
    pub fn text(&self, language: Language) -> String {
        let Self { file, line, kind, message, original } = self;
        let said = message!("import-remark", kind = kind.label(), message = message);
        let head = format!("{}:{line}: {}", printable(file), printable(&said.text(language)));
        if original.is_empty() { head } else { format!("{head}\n    {}", printable(original)) }
    }
}

impl RemarkKind {
    /// Its name for people.
    pub fn label(self) -> Message {
        match self {
            Self::Unconverted => message!("import-unconverted"),
            Self::Changed => message!("import-changed"),
            Self::Renamed => message!("import-renamed"),
            Self::Inferred => message!("import-inferred"),
            Self::Merged => message!("import-merged"),
        }
    }
}

impl Display for RemarkKind {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.label().fmt(f)
    }
}

impl Display for Remark {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(Language::English))
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(Language::English))
    }
}

impl std::error::Error for Problem {}

/// A user's text on one line, cut short if it is long.
pub(crate) fn brief(text: &str) -> String {
    const LONGEST: usize = 200;
    let cut = text.floor_char_boundary(LONGEST);
    let words: Vec<&str> = text[..cut].split_whitespace().collect();
    words.join(" ") + if cut < text.len() { "…" } else { "" }
}

/// A user's name or value within a message.
pub(crate) fn quote(text: &str) -> String {
    format!("`{}`", brief(text))
}

/// The first few of some names, and a count of the rest.
pub(crate) fn list<'a>(names: impl IntoIterator<Item = &'a str>) -> Message {
    list_if_any(names).unwrap_or_else(|| Message::verbatim(""))
}

pub(crate) fn list_if_any<'a>(names: impl IntoIterator<Item = &'a str>) -> Option<Message> {
    const MOST: usize = 40;
    let mut names = names.into_iter();
    let listed = names.by_ref().take(MOST).map(|name| Message::verbatim(quote(name)));
    let listed = joined(listed)?;
    Some(match names.count() {
        0 => listed,
        rest => message!("import-and-more", listed = listed, rest = rest.to_string()),
    })
}
