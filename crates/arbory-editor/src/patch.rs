//! Changes to one file's text that keep its comments, line endings and indentation.
//!
//! A *snippet* is some statements as they would stand at the left margin, with `\n` between lines.

use std::ops::Range;

use arbory_compiler::asset::Span;
use arbory_compiler::text::syntax::TokenKind::*;
use arbory_compiler::text::syntax::{Extent, Lexer, Node, Token, is_newline};
use arbory_compiler::text::well_formed;

use crate::source::Source;
use crate::spelling::string;

const DEFAULT_INDENT: &str = "    ";

/// Replacements of stretches of a file that do not overlap.
pub(crate) struct Patch<'a> {
    pub source: &'a Source,
    text: &'a str,
    newline: &'static str,
    /// One level of indentation.
    unit: &'a str,
    changes: Vec<(Range<usize>, String)>,
}

/// The lines that a statement stands on.
struct Berth {
    /// The start of its first line, if only space comes before it there.
    line: Option<usize>,
    /// Its start, or that of the comments just before it and on the lines just above.
    first: usize,
    /// The start of that line, if only space comes before it there.
    heading: Option<usize>,
    /// Its end, after any `;` and space.
    after: usize,
    /// Its end, after any comment that ends its line too.
    after_remark: usize,
}

impl<'a> Patch<'a> {
    pub fn new(source: &'a Source) -> Self {
        let text = source.text();
        let is_crlf = text.find('\n').is_some_and(|at| text[..at].ends_with('\r'));
        let mut patch = Self {
            source,
            text,
            newline: if is_crlf { "\r\n" } else { "\n" },
            unit: DEFAULT_INDENT,
            changes: Vec::new(),
        };
        let items = source.document().into_iter().flat_map(|document| &document.items);
        let firsts = items.filter_map(|item| item.node.children().first());
        let mut indents = firsts.filter_map(|first| patch.own_indent(first.extent));
        patch.unit = indents.find(|indent| !indent.is_empty()).unwrap_or(DEFAULT_INDENT);
        patch
    }

    /// The new text, unless nothing has been changed.
    pub fn finish(mut self) -> Option<String> {
        self.changes.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
        let (mut text, mut copied) = (String::with_capacity(self.text.len()), 0);
        for (bytes, new) in &self.changes {
            debug_assert!(copied <= bytes.start, "two changes overlap");
            text.extend([&self.text[copied..bytes.start.max(copied)], new]);
            copied = copied.max(bytes.end);
        }
        (!self.changes.is_empty()).then(|| text + &self.text[copied..])
    }

    pub fn splice(&mut self, bytes: Range<usize>, new: impl Into<String>) {
        self.changes.push((bytes, new.into()));
    }

    pub fn text_of(&self, span: Span) -> &'a str {
        &self.text[bytes(span)]
    }

    /// Replaces a part of a statement's first line.
    pub fn swap(&mut self, span: Span, new: &str) {
        let kept =
            self.tokens(bytes(span)).filter(|it| matches!(it.kind, BlockComment | Continuation));
        let kept: String = kept.map(|token| format!(" {}", token.text)).collect();
        self.splice(bytes(span), format!("{new}{kept}"));
    }

    /// Removes an argument or a property, and the space before it.
    pub fn erase(&mut self, span: Span) {
        let start = self.text[..span.start as usize].trim_end_matches([' ', '\t']).len();
        self.swap(Span { start: start as u32, ..span }, "");
    }

    /// Adds a value after another part of a statement's first line.
    pub fn add_after(&mut self, span: Span, new: &str) {
        self.splice(span.end as usize..span.end as usize, format!(" {new}"));
    }

    /// Leaves a node with this one value for a property, or with none.
    pub fn set_property(&mut self, node: &Node, name: &str, mut value: Option<&str>) {
        for (key, old) in node.properties.iter().filter(|(key, _)| key.value == name) {
            match value.take() {
                Some(value) => self.swap(old.span, value),
                None => self.erase(Span { end: old.span.end, ..key.span }),
            }
        }
        let Some(value) = value else { return };
        let subject = node.arguments.last().map_or(node.name.span, |last| last.span);
        let place = match name {
            "id" => subject,
            "name" | "tree" => node.property("id").map_or(subject, |id| id.span),
            _ => node.head,
        };
        self.add_after(place, &format!("{}={value}", string(name)));
    }

    /// Gives each statement in the blocks along a path a line of its own, outermost block first.
    pub fn spread(&mut self, path: &[&Node]) {
        let Some(first) = path.first() else { return };
        let mut outer = self.indent_at(first.extent.start as usize).to_owned();
        for (depth, node) in path.iter().enumerate().filter(|(_, node)| node.block.is_some()) {
            let inner = self.inner_indent(node, &outer);
            node.children().iter().for_each(|child| self.break_before(child.extent, &inner));
            self.break_before(node.braces[1], &outer);
            let next = path.get(depth + 1).and_then(|next| self.own_indent(next.extent));
            outer = next.map_or(inner, String::from);
        }
    }

    fn break_before(&mut self, extent: Extent, indent: &str) {
        if self.own_indent(extent).is_none() {
            let before = self.text[..extent.start as usize].trim_end_matches([' ', '\t']);
            let is_adjacent = before.len() == extent.lead as usize;
            let before = before.strip_suffix(';').filter(|_| is_adjacent).unwrap_or(before);
            self.splice(before.len()..extent.start as usize, format!("{}{indent}", self.newline));
        }
    }

    /// Puts a snippet in a block that has been spread: ahead of a child, or else last.
    pub fn insert(&mut self, parent: &Node, ahead_of: Option<&Node>, snippet: &str) {
        let outer = self.indent_at(parent.extent.start as usize);
        let (inner, newline) = (self.inner_indent(parent, outer), self.newline);
        let lines = format!("{inner}{}{newline}", self.placed(snippet, &inner));
        let close = parent.braces[1];
        let (at, new) = match ahead_of {
            _ if parent.block.is_none() => {
                (parent.extent.end as usize, format!(" {{{newline}{lines}{outer}}}"))
            }
            Some(child) => {
                (self.berth(child).heading.unwrap_or(child.extent.start as usize), lines)
            }
            None => (close.start as usize - self.own_indent(close).map_or(0, str::len), lines),
        };
        self.splice(at..at, new);
    }

    /// Adds a snippet to the end of the file, after a blank line.
    pub fn append(&mut self, snippet: &str) {
        let ended = Lexer::new(self.text).last().is_none_or(|token| token.kind == Newline);
        let gap = if ended { "\n" } else { "\n\n" };
        let end = self.text.len();
        self.splice(end..end, self.placed(&format!("{gap}{snippet}\n"), ""));
    }

    /// Replaces a statement with a snippet, below any comments that were in it.
    pub fn rewrite(&mut self, node: &Node, snippet: &str) {
        let whole = node.extent.start as usize..node.extent.end as usize;
        let lines: String =
            self.comments(whole.clone()).iter().map(|it| format!("{it}\n")).collect();
        let new = self.placed(&(lines + snippet), self.indent_at(whole.start));
        self.splice(whole, new);
    }

    /// Replaces a statement with a first line and a block. Each line of that gets the comments of the old
    /// child or argument whose place it has, and the other comments go above.
    pub fn rewrite_lines(&mut self, node: &Node, head: &str, lines: &[(Option<Span>, String)]) {
        let whole = node.extent.start as usize..node.extent.end as usize;
        let mut others = self.comments(whole.clone());
        let mut claim = |bytes: Range<usize>| {
            let own = self.comments(bytes);
            own.iter().for_each(|it| {
                _ = others.iter().position(|other| other == it).map(|at| others.remove(at))
            });
            own
        };
        let line = |(old, text): &(Option<Span>, String)| {
            let child = node.children().iter().find(|it| Some(it.name.span) == *old);
            let (above, beside) = match (child.map(|it| (it, self.berth(it))), old) {
                (Some((child, berth)), _) => (
                    claim(berth.first..child.stop as usize),
                    claim(child.stop as usize..berth.after_remark),
                ),
                (None, Some(old)) => {
                    let next =
                        node.arguments.iter().map(|it| it.span.start).find(|&it| it > old.start);
                    (claim(old.end as usize..next.unwrap_or(node.head.end) as usize), Vec::new())
                }
                (None, None) => Default::default(),
            };
            let own = [text.clone()].into_iter().chain(beside).collect::<Vec<_>>().join(" ");
            above.into_iter().chain([own]).collect::<Vec<_>>().join("\n")
        };
        let block = lines.iter().map(line).collect::<Vec<_>>().join("\n");
        let block =
            if lines.is_empty() { block } else { format!(" {{\n{}\n}}", self.nested(&block)) };
        let above: String = others.iter().map(|it| format!("{it}\n")).collect();
        self.splice(
            whole.clone(),
            self.placed(&format!("{above}{head}{block}"), self.indent_at(whole.start)),
        );
    }

    /// Removes a statement, and leaves the comments that were in it.
    pub fn delete(&mut self, node: &Node) {
        let (berth, start) = (self.berth(node), node.extent.start as usize);
        let comments = self.comments(start..node.stop as usize);
        if comments.is_empty() {
            return self.vacate(berth.line, start, berth.after);
        }
        let end = if self.newline_at(berth.after).is_some() { "" } else { "\n" };
        let indent = self.indent_at(start);
        let new = self.placed(&(comments.join("\n") + end), indent);
        self.splice(start..berth.after, new + if end.is_empty() { "" } else { indent });
    }

    /// Removes a statement and the comments on it, and gives them as a snippet.
    pub fn cut(&mut self, node: &Node) -> String {
        let berth = self.berth(node);
        self.vacate(berth.heading, berth.first, berth.after_remark);
        self.copy(node)
    }

    /// A statement and the comments on it, as a snippet.
    pub fn copy(&self, node: &Node) -> String {
        let (berth, end) = (self.berth(node), node.extent.end as usize);
        let start = berth.heading.unwrap_or(berth.first);
        let snippet = dedent(&self.text[start..end], self.indent_at(berth.first));
        match self.comments(end..berth.after_remark).join(" ") {
            remarks if remarks.is_empty() => snippet,
            remarks => format!("{snippet} {remarks}"),
        }
    }

    /// Whether a node has braces with nothing at all between them.
    pub fn is_hollow(&self, node: &Node) -> bool {
        let [open, close] = node.braces;
        node.block.is_some() && self.text[open.end as usize..close.start as usize].trim().is_empty()
    }

    pub fn remove_braces(&mut self, node: &Node) {
        let [open, close] = node.braces;
        let gap = &self.text[open.lead as usize..open.start as usize];
        // Braces may be all that keeps a `\` from joining the next line to this one.
        if gap.trim().is_empty() {
            self.splice(open.lead as usize..close.end as usize, "");
        }
    }

    /// A snippet as it would stand one level in.
    pub fn nested(&self, snippet: &str) -> String {
        format!("{}{}", self.unit, reline(snippet, "\n", self.unit))
    }

    /// A snippet with this file's line endings.
    pub fn placed(&self, snippet: &str, indent: &str) -> String {
        reline(snippet, self.newline, indent)
    }

    /// Removes some bytes, with their lines if nothing else is on them.
    fn vacate(&mut self, line: Option<usize>, start: usize, end: usize) {
        match line.zip(self.newline_at(end)) {
            Some((line, next_line)) => self.splice(line..next_line, ""),
            None => self.splice(start..end, ""),
        }
    }

    fn berth(&self, node: &Node) -> Berth {
        let Extent { lead, start, .. } = node.extent;
        let line = self.own_indent(node.extent).map(|indent| start as usize - indent.len());
        let gap = self.tokens(lead as usize..start as usize).filter(|token| token.kind != Space);
        let gap: Vec<Token<'_>> = gap.collect();
        let is_comment = |it: &Token<'_>| matches!(it.kind, LineComment | BlockComment);
        let line_start = |tokens: &[Token<'_>]| {
            tokens.len() - tokens.iter().rev().take_while(|it| is_comment(it)).count()
        };
        let mut top = line_start(&gap);
        let follows_newline = |at: usize| at > 0 && gap[at - 1].kind == Newline;
        while follows_newline(top)
            && let higher = line_start(&gap[..top - 1])
            && higher < top - 1
            && follows_newline(higher)
        {
            top = higher;
        }
        let first = gap.get(top).map_or(start as usize, |it| it.start);
        let heading = follows_newline(top).then(|| gap[top - 1].end());

        let after = self.skip_space(node.stop as usize);
        let mut rest = self.tokens(after..self.text.len()).filter(|it| it.kind != Space).peekable();
        let remark = std::iter::from_fn(|| rest.next_if(is_comment)).last();
        let ends_line = rest.next().is_none_or(|it| matches!(it.kind, Newline | CloseBrace));
        let after_remark =
            remark.filter(|_| ends_line).map_or(after, |it| self.skip_space(it.end()));
        Berth { line, first, heading, after, after_remark }
    }

    /// The comments among some bytes, each in a form that can stand on lines of its own.
    pub fn comments(&self, bytes: Range<usize>) -> Vec<String> {
        self.trivia(bytes).into_iter().flatten().collect()
    }

    /// As [`comments`](Self::comments), with `None` for each end of a line.
    pub fn trivia(&self, bytes: Range<usize>) -> Vec<Option<String>> {
        let disabled = self.source.document().map_or(&[][..], |document| &document.disabled);
        let (mut trivia, mut skipped_to) = (Vec::new(), 0);
        for token in self.tokens(bytes) {
            let comment = match token.kind {
                _ if token.start < skipped_to => continue,
                Newline => None,
                LineComment | BlockComment => Some(token.text.into()),
                Continuation if token.text.trim() != "\\" => Some(token.text[1..].trim().into()),
                Slashdash => {
                    let found = disabled.binary_search_by_key(&token.start, |it| it.start);
                    skipped_to = found.map_or(token.end(), |index| disabled[index].end);
                    let text = &self.text[token.start..skipped_to];
                    Some(standing_alone(text, self.indent_at(token.start)))
                }
                _ => continue,
            };
            trivia.push(comment);
        }
        trivia
    }

    /// Some bytes of a statement, as they would stand in a snippet of it.
    pub fn part_of(&self, node: &Node, bytes: Range<usize>) -> String {
        let text = &self.text[bytes];
        let (space, rest) = text.split_at(text.len() - text.trim_start_matches([' ', '\t']).len());
        match rest.contains(is_newline) {
            true => format!("{space}{}", dedent(rest, self.indent_at(node.extent.start as usize))),
            false => text.into(),
        }
    }

    fn inner_indent(&self, parent: &Node, outer: &str) -> String {
        let stated = parent.children().iter().find_map(|child| self.own_indent(child.extent));
        stated.map_or_else(|| format!("{outer}{}", self.unit), String::from)
    }

    /// The space before something, if it is the first thing on its line.
    fn own_indent(&self, Extent { lead, start, .. }: Extent) -> Option<&'a str> {
        let last =
            self.tokens(lead as usize..start as usize).filter(|it| it.kind != Space).last()?;
        (last.kind == Newline).then(|| &self.text[last.end()..start as usize])
    }

    /// The space that starts the line that holds a byte.
    fn indent_at(&self, at: usize) -> &'a str {
        let line = self.text[..at].rsplit(is_newline).next().unwrap_or_default();
        &line[..line.len() - line.trim_start().len()]
    }

    fn skip_space(&self, at: usize) -> usize {
        self.token_at(at).filter(|token| token.kind == Space).map_or(at, |token| token.end())
    }

    /// The start of the next line, if this is the end of one.
    fn newline_at(&self, at: usize) -> Option<usize> {
        self.token_at(at).filter(|token| token.kind == Newline).map(|token| token.end())
    }

    fn token_at(&self, at: usize) -> Option<Token<'a>> {
        self.tokens(at..self.text.len()).next()
    }

    fn tokens(&self, bytes: Range<usize>) -> impl Iterator<Item = Token<'a>> + use<'a> {
        let offset = bytes.start;
        Lexer::new(&self.text[bytes]).map(move |it| Token { start: it.start + offset, ..it })
    }
}

fn bytes(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}

/// A `/-` and what it comments out. A property or a block cannot stand without its node.
fn standing_alone(disabled: &str, indent: &str) -> String {
    if well_formed(disabled).is_ok() {
        return dedent(disabled, indent);
    }
    let lines = disabled.split(is_newline).filter(|line| !line.is_empty());
    lines.map(|line| format!("// {}", line.trim())).collect::<Vec<_>>().join("\n")
}

/// Makes a snippet of text that was indented. Strings and block comments stay as they are.
pub(crate) fn dedent(text: &str, indent: &str) -> String {
    let (mut snippet, mut starts_line) = (String::new(), true);
    for token in Lexer::new(text) {
        snippet.push_str(match token.kind {
            Newline => "\n",
            Space if starts_line => token.text.strip_prefix(indent).unwrap_or_default(),
            _ => token.text,
        });
        starts_line = matches!(token.kind, Newline | Continuation);
    }
    snippet
}

/// Indents a snippet's lines but the first.
fn reline(snippet: &str, newline: &str, indent: &str) -> String {
    let (mut text, mut starts_line) = (String::new(), false);
    for token in Lexer::new(snippet) {
        match token.kind {
            Newline => text.push_str(newline),
            _ => text.extend([if starts_line { indent } else { "" }, token.text]),
        }
        starts_line = matches!(token.kind, Newline | Continuation);
    }
    text
}
