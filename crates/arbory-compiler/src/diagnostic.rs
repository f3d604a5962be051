//! The one type of message that the terminal, JSON and the editor all show.

use arbory_messages::{Message, did_you_mean};
pub use arbory_runtime::closest;

use crate::asset::Span;

/// How bad a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The input cannot be used.
    Error,
    /// The input works, but probably not as was meant.
    Warning,
}

/// Something wrong with the input: where, what, and what to do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How bad it is.
    pub severity: Severity,
    /// A stable name for this kind of message, such as `unknown-key`.
    pub code: &'static str,
    /// What is wrong.
    pub message: Message,
    /// What to do.
    pub help: Message,
    /// The offending text; [`Span::NONE`] if the asset was not read from a file.
    pub span: Span,
    /// Other places that take part, each with what it is.
    pub related: Vec<(Span, Message)>,
    /// The name of the tree that it is in.
    pub tree: Option<String>,
    /// The id of the node that it is on.
    pub node: Option<u32>,
}

impl Diagnostic {
    /// An error.
    pub fn error(code: &'static str, span: Span, message: Message, help: Message) -> Self {
        Self {
            severity: Severity::Error,
            code,
            message,
            help,
            span,
            related: Vec::new(),
            tree: None,
            node: None,
        }
    }

    /// A warning.
    pub fn warning(code: &'static str, span: Span, message: Message, help: Message) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, span, message, help) }
    }

    /// Points to another place as well.
    #[must_use]
    pub fn also(mut self, span: Span, what: Message) -> Self {
        self.related.push((span, what));
        self
    }

    /// Whether it is an error.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// The help for an unknown name: "did you mean" if a candidate is close, else `otherwise`.
pub fn suggest<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    otherwise: Message,
) -> Message {
    closest(name, candidates).map_or(otherwise, did_you_mean)
}
