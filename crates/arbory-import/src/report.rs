//! What an import has to say: remarks if it works, and problems if it does not.

use std::fmt::{self, Display, Formatter};

use arbory_compiler::files::printable;
use serde::Serialize;

/// How every node that measures time differs.
pub(crate) const AGENT_CLOCK: &str = "its time is the agent's clock, where theirs is the wall's";

/// Something that was not carried over as it stood.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Remark {
    /// The file that it is about.
    pub file: String,
    /// The line there, from 1.
    pub line: u32,
    /// What sort of thing it is.
    pub kind: RemarkKind,
    /// What was done, and what is left to do.
    pub message: String,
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
    pub message: String,
    /// What to do.
    pub help: String,
}

impl Problem {
    pub(crate) fn new(
        code: &'static str,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        Self { code, file: None, line: None, message: message.into(), help: help.into() }
    }

    pub(crate) fn in_file(self, file: &str) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    pub(crate) fn at(self, file: &str, line: u32) -> Self {
        Self { line: Some(line), ..self.in_file(file) }
    }
}

impl Display for RemarkKind {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unconverted => "unconverted",
            Self::Changed => "changed",
            Self::Renamed => "renamed",
            Self::Inferred => "inferred",
            Self::Merged => "merged",
        })
    }
}

/// For a terminal: one line, and a second for any original text.
impl Display for Remark {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { file, line, kind, message, original } = self;
        write!(f, "{}:{line}: {kind}: {}", printable(file), printable(message))?;
        if original.is_empty() { Ok(()) } else { write!(f, "\n    {}", printable(original)) }
    }
}

/// For a terminal: the place and the message, then the help on a line of its own.
impl Display for Problem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{}:{line}: ", printable(file))?,
            (Some(file), None) => write!(f, "{}: ", printable(file))?,
            (None, _) => {}
        }
        write!(f, "{}\nhelp: {}", printable(&self.message), printable(&self.help))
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
pub(crate) fn list<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const MOST: usize = 40;
    let mut names = names.into_iter();
    let listed = names.by_ref().take(MOST).map(quote).collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => listed,
        rest => format!("{listed} and {rest} more"),
    }
}
