//! The lines that a report quotes. `miette` sees only these, so it never searches a large file or
//! prints a raw control character.

use std::ops::Range;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::{Position, Sources, printable};
use crate::asset::Span;

/// The most bytes shown on each side of the offending text.
const MARGIN: usize = 60;
/// The most bytes shown of the offending text.
const LONGEST_MARK: usize = 100;

/// Quoted lines from any files, laid end to end.
#[derive(Debug, Default)]
pub(super) struct Snippets {
    text: String,
    lines: Vec<Snippet>,
    pub labels: Vec<LabeledSpan>,
}

#[derive(Debug)]
struct Snippet {
    bytes: Range<usize>,
    file: String,
    position: Position,
}

impl Snippets {
    /// Quotes the first line of `span`, unless it is in no file.
    pub fn add(&mut self, sources: &Sources, span: Span, label: Option<String>) -> Option<()> {
        let file = sources.file(span.file)?;
        let (text, lines) = (file.text(), file.lines());
        let offset = lines.clamp(text, span.start);
        let line = lines.line(text, offset);
        let start = offset.min(line.end);
        let within = |at: usize| text.floor_char_boundary(at.clamp(line.start, line.end));
        let end = within((span.end as usize).clamp(start, start + LONGEST_MARK));
        let (from, to) = (within(start.saturating_sub(MARGIN)), within(end + MARGIN));
        let show = |bytes: Range<usize>| printable(&text[bytes].replace('\t', "    "));

        let first = self.text.len();
        self.text += if from > line.start { "…" } else { "" };
        self.text += &show(from..start);
        let mark_start = self.text.len();
        self.text += &show(start..end);
        let mark = mark_start..self.text.len();
        self.text += &show(end..to);
        // The space gives a mark at the very end something to point to.
        self.text += if to < line.end {
            "…"
        } else if start == line.end {
            " "
        } else {
            ""
        };
        let (bytes, position) = (first..self.text.len(), lines.position(text, offset));
        self.lines.push(Snippet { bytes, file: printable(file.name()), position });
        self.labels.push(LabeledSpan::new_with_span(label, mark));
        self.text += "\n\n";
        Some(())
    }
}

impl SourceCode for Snippets {
    /// Refuses a span across two lines, which stops `miette` from merging them.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let holds = |line: &&Snippet| {
            line.bytes.start <= span.offset() && span.offset() + span.len() <= line.bytes.end
        };
        let line = self.lines.iter().find(holds).ok_or(MietteError::OutOfBounds)?;
        Ok(Box::new(MietteSpanContents::new_named(
            line.file.clone(),
            self.text[line.bytes.clone()].as_bytes(),
            line.bytes.clone().into(),
            line.position.line as usize - 1,
            line.position.column as usize - 1,
            1,
        )))
    }
}
