//! Diagnostics with lines and columns in place of spans, as `--json` prints them.

use arbory_messages::Message;
use serde::Serialize;

use super::Sources;
use crate::asset::Span;
use crate::{Diagnostic, Severity};

/// The most bytes of offending text that a [`Place`] quotes.
const LONGEST_QUOTE: usize = 200;

/// A point in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Position {
    /// The line, from 1.
    pub line: u32,
    /// The character in the line, from 1. A tab is one, and a byte-order mark none.
    pub column: u32,
}

/// A stretch of a file. `Display` writes `file:line:column`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// The file's name.
    pub file: String,
    /// Its first character.
    #[serde(flatten)]
    pub start: Position,
    /// The character after its last.
    pub end: Position,
    /// What stands there, cut short with `…` if it is long.
    pub text: String,
}

/// A [`Diagnostic`] that can be understood without its sources.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Located {
    /// Where it is, if it is in a file. Its fields are serialised among these.
    #[serde(flatten)]
    pub place: Option<Place>,
    /// `error` or `warning`.
    pub severity: &'static str,
    /// A stable name for this kind of message.
    pub code: &'static str,
    /// What is wrong.
    #[serde(serialize_with = "arbory_messages::in_english")]
    pub message: Message,
    /// What to do.
    #[serde(serialize_with = "arbory_messages::in_english")]
    pub help: Message,
    /// The name of the tree that it is in.
    pub tree: Option<String>,
    /// The id of the node that it is on.
    pub node: Option<u32>,
    /// Other places that take part.
    pub related: Vec<Related>,
}

/// Another place that takes part in a [`Located`] diagnostic.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Related {
    /// Where it is, if it is in a file.
    #[serde(flatten)]
    pub place: Option<Place>,
    /// What it is.
    #[serde(serialize_with = "arbory_messages::in_english")]
    pub message: Message,
}

impl Sources {
    /// Where a span is; none for [`Span::NONE`].
    pub fn place(&self, span: Span) -> Option<Place> {
        let file = self.file(span.file)?;
        let (text, lines) = (file.text(), file.lines());
        let start = lines.clamp(text, span.start);
        let end = lines.clamp(text, span.end).max(start);
        let cut = text.floor_char_boundary(end.min(start + LONGEST_QUOTE));
        Some(Place {
            file: file.name().into(),
            start: lines.position(text, start),
            end: lines.position(text, end),
            text: format!("{}{}", &text[start..cut], if cut < end { "…" } else { "" }),
        })
    }

    /// A diagnostic in the form that is serialised.
    pub fn locate(&self, diagnostic: &Diagnostic) -> Located {
        let related = |(span, message): &(Span, Message)| Related {
            place: self.place(*span),
            message: message.clone(),
        };
        Located {
            place: self.place(diagnostic.span),
            severity: severity_word(diagnostic.severity),
            code: diagnostic.code,
            message: diagnostic.message.clone(),
            help: diagnostic.help.clone(),
            tree: diagnostic.tree.clone(),
            node: diagnostic.node,
            related: diagnostic.related.iter().map(related).collect(),
        }
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}:{}", super::printable(&self.file), self.start.line, self.start.column)
    }
}

fn severity_word(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
    }
}
