//! Diagnostics for a terminal.

use std::fmt::{self, Display, Formatter};

use arbory_messages::{Language, message};
use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode};

use super::Sources;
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
    language: Language,
}

impl Sources {
    /// A plain report of diagnostics about these files.
    pub fn report<'a>(&'a self, diagnostics: &'a [Diagnostic]) -> Report<'a> {
        Report { sources: self, diagnostics, colour: false, language: Language::English }
    }
}

impl Report<'_> {
    /// Chooses its language, which is otherwise English.
    #[must_use]
    pub fn language(self, language: Language) -> Self {
        Self { language, ..self }
    }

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
        let (style, language) = (theme.styles.help, self.language);
        let handler = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false);
        // `miette` would write the help too, but only with an English label.
        let label = message!("file-help-label").text(language);
        for diagnostic in shown {
            handler.render_report(f, &Shown::new(self.sources, diagnostic, language))?;
            let help = prose(&diagnostic.help.text(language)).replace('\n', "\n        ");
            if !help.is_empty() {
                writeln!(f, "  {}{help}", style.style(&label))?;
            }
            writeln!(f)?;
        }
        let errors = rest.iter().filter(|it| it.is_error()).count();
        let warnings = rest.len() - errors;
        let counts = [
            (errors > 0)
                .then(|| message!("file-more-errors", count = errors, number = errors.to_string())),
            (warnings > 0).then(|| {
                message!("file-more-warnings", count = warnings, number = warnings.to_string())
            }),
        ];
        let counts = counts.into_iter().flatten();
        match counts.reduce(|rest, last| message!("list-and", rest = rest, last = last)) {
            Some(counts) => {
                writeln!(f, "{}", message!("file-not-shown", counts = counts).text(language))
            }
            None => Ok(()),
        }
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
    /// Such as `error[unknown-key]`.
    heading: String,
    message: String,
    snippets: Snippets,
}

impl Shown {
    fn new(sources: &Sources, diagnostic: &Diagnostic, language: Language) -> Self {
        let mut message = prose(&diagnostic.message.text(language));
        let mut snippets = Snippets::default();
        if snippets.add(sources, diagnostic.span, None).is_none()
            && let Some(tree) = diagnostic.tree.as_deref().map(prose)
        {
            let place = match diagnostic.node {
                Some(node) => message!("file-in-node", tree = tree, node = node.to_string()),
                None => message!("file-in-tree", tree = tree),
            };
            message = format!("{message}\n{}", place.text(language));
        }
        for (span, what) in diagnostic.related.iter().take(MOST_RELATED) {
            snippets.add(sources, *span, Some(prose(&what.text(language))));
        }
        let (severity, code) = (diagnostic.severity, diagnostic.code);
        let heading = match severity {
            Severity::Error => message!("file-error", code = code),
            Severity::Warning => message!("file-warning", code = code),
        };
        Self { severity, heading: heading.text(language), message, snippets }
    }
}

impl miette::Diagnostic for Shown {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(&self.heading))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.severity {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
        })
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.snippets)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.snippets.labels.iter().cloned()))
    }
}
