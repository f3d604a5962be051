//! Diagnostics for a terminal.

use std::fmt::{self, Display, Formatter};

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode};

use super::Sources;
use super::located::severity_word;
use super::snippet::Snippets;
use crate::{Diagnostic, Severity};

const MOST_SHOWN: usize = 100;
const MOST_RELATED: usize = 8;
/// In bytes. Messages quote names, which can be of any length.
const LONGEST_MESSAGE: usize = 800;

/// Diagnostics as a terminal shows them: the first 100 by place, and a count of the rest. Warnings
/// get only the room that errors leave. `Display` writes it, and writes nothing if there are none.
#[derive(Clone, Copy, Debug)]
pub struct Report<'a> {
    sources: &'a Sources,
    diagnostics: &'a [Diagnostic],
    colour: bool,
}

impl Sources {
    /// A plain report of diagnostics about these files.
    pub fn report<'a>(&'a self, diagnostics: &'a [Diagnostic]) -> Report<'a> {
        Report { sources: self, diagnostics, colour: false }
    }
}

impl Report<'_> {
    /// Whether to use colour and line-drawing characters.
    #[must_use]
    pub fn colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// Uses colour if standard error is a terminal that wants it.
    #[must_use]
    pub fn for_stderr(self) -> Self {
        let refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        self.colour(!refused && std::io::IsTerminal::is_terminal(&std::io::stderr()))
    }
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut sorted: Vec<&Diagnostic> = self.diagnostics.iter().collect();
        sorted.sort_by_key(|it| (it.severity, order(it)));
        let (shown, rest) = sorted.split_at_mut(self.diagnostics.len().min(MOST_SHOWN));
        shown.sort_by_key(|it| order(it));

        let theme = if self.colour { GraphicalTheme::unicode() } else { GraphicalTheme::none() };
        let handler = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false);
        for diagnostic in shown {
            handler.render_report(f, &Shown::new(self.sources, diagnostic))?;
            writeln!(f)?;
        }
        let errors = rest.iter().filter(|it| it.is_error()).count();
        let counts = [(errors, "error"), (rest.len() - errors, "warning")];
        let counts: Vec<String> = (counts.iter().filter(|(count, _)| *count > 0))
            .map(|(count, noun)| {
                format!("{count} more {noun}{}", if *count > 1 { "s" } else { "" })
            })
            .collect();
        if counts.is_empty() { Ok(()) } else { writeln!(f, "Not shown: {}.", counts.join(" and ")) }
    }
}

/// Sorts by place. What has none comes first, as a missing file may explain all the rest.
pub(super) fn order(diagnostic: &Diagnostic) -> (u32, u32) {
    (diagnostic.span.file.0.wrapping_add(1), diagnostic.span.start)
}

/// Text with every character that could steer a terminal written as an escape, such as `\u{1b}`.
pub fn printable(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        let steers = c.is_control()
            || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
            || matches!(c, '\u{2066}'..='\u{2069}' | '\u{feff}');
        if steers { out.extend(c.escape_default()) } else { out.push(c) }
    }
    out
}

/// Cuts the middle from long prose. Its line breaks may be a user's, so what follows one is
/// indented by `miette` and cannot pass for another message.
fn prose(text: &str) -> String {
    let lines = |text: &str| text.split('\n').map(printable).collect::<Vec<_>>().join("\n");
    if text.len() <= LONGEST_MESSAGE {
        return lines(text);
    }
    let head = text.floor_char_boundary(LONGEST_MESSAGE / 4);
    let tail = text.ceil_char_boundary(text.len() - LONGEST_MESSAGE / 4);
    format!("{}…{}", lines(&text[..head]), lines(&text[tail..]))
}

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct Shown {
    severity: Severity,
    code: &'static str,
    message: String,
    help: String,
    snippets: Snippets,
}

impl Shown {
    fn new(sources: &Sources, diagnostic: &Diagnostic) -> Self {
        let (mut message, mut snippets) = (prose(&diagnostic.message), Snippets::default());
        if snippets.add(sources, diagnostic.span, None).is_none()
            && let Some(tree) = &diagnostic.tree
        {
            let node = diagnostic.node.map(|id| format!(", node {id}")).unwrap_or_default();
            message += &format!("\nin tree `{}`{node}", prose(tree));
        }
        for (span, what) in diagnostic.related.iter().take(MOST_RELATED) {
            snippets.add(sources, *span, Some(prose(what)));
        }
        let (severity, code) = (diagnostic.severity, diagnostic.code);
        Self { severity, code, message, help: prose(&diagnostic.help), snippets }
    }
}

impl miette::Diagnostic for Shown {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(format!("{}[{}]", severity_word(self.severity), self.code)))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.severity {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
        })
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        (!self.help.is_empty()).then(|| Box::new(&self.help) as _)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.snippets)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.snippets.labels.iter().cloned()))
    }
}
