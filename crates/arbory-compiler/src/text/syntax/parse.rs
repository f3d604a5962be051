//! From tokens to nodes, in one pass. A node gives at most one error, and the rest of it is skipped.

mod entries;

use std::ops::Range;

use arbory_messages::{Message, message};
use arbory_runtime::limits;

use super::lex::TokenKind::*;
use super::lex::{Lexer, Token};
use super::punctuation::{conflict_markers, has_wide_brace};
use super::{Document, Extent, Health, Item, Node};
use crate::asset::{FileId, Span};
use crate::diagnostic::Diagnostic;
use crate::text::errors::Errors;

/// The braces of the tree, its `Root` and each level below, the last of which are empty.
const DEEPEST_BRACES: usize = limits::DEPTH + 2;

pub(in crate::text) fn parse(text: &str, file: FileId, errors: &mut Errors) -> Document {
    let mut lexer = Lexer::new(text);
    let next = lexer.token();
    let mut parser = Parser {
        lexer,
        next,
        previous: next,
        previous_end: 0,
        closing: Extent::default(),
        indent: if next.kind == Space { next.text.len() } else { 0 },
        file,
        errors,
        document: Document { items: vec![], disabled: vec![], well_formed: true, balanced: true },
        disabling: 0,
        garbled: false,
        too_deep: false,
        runaway: false,
        misaligned: None,
        unpaired: Vec::new(),
    };
    let conflicts = conflict_markers(text);
    if conflicts.is_empty() {
        parser.items();
    }
    // Any other error may come from reading both sides of a conflict.
    for marker in conflicts {
        let message = message!("read-conflict");
        let help = message!("read-conflict-help");
        parser.error(parser.span_of(marker), message, help);
        parser.document.balanced = false;
    }
    parser.finish()
}

/// An error has been reported, and the rest of the node cannot be read.
struct Reported;

struct Parser<'a, 'e> {
    lexer: Lexer<'a>,
    next: Token<'a>,
    /// The last token that was neither space nor comment, and where it ended.
    previous: Token<'a>,
    previous_end: usize,
    /// The last `}` that closed a block.
    closing: Extent,
    /// The width of the space that starts the current line.
    indent: usize,
    file: FileId,
    errors: &'e mut Errors,
    document: Document,
    /// How many `/-` the current token is under.
    disabling: usize,
    /// Whether part of the current item has been lost.
    garbled: bool,
    /// Whether the current item has been reported as too deep.
    too_deep: bool,
    /// Whether an unclosed string or comment, or a word with `｛` in it, may have swallowed braces.
    runaway: bool,
    /// The first `{` in the current block that was closed by a brace further to the left. If a
    /// `}` turns out to be missing, it is most likely this one's.
    misaligned: Option<Span>,
    /// The `{` that are never closed, innermost first, and whether indentation points to each.
    unpaired: Vec<(Span, bool)>,
}

impl<'a> Parser<'a, '_> {
    fn items(&mut self) {
        loop {
            self.skip_lines();
            let errors = self.errors.count();
            (self.garbled, self.too_deep) = (false, false);
            match self.next.kind {
                End => return,
                CloseBrace => self.stray_brace(),
                _ => {
                    let Some(node) = self.node(0) else { continue };
                    let health = match self.garbled {
                        true => Health::Garbled,
                        false if self.errors.count() > errors => Health::Flawed,
                        false => Health::Sound,
                    };
                    self.document.items.push(Item { node, health });
                }
            }
        }
    }

    fn finish(mut self) -> Document {
        let mut unpaired = std::mem::take(&mut self.unpaired);
        self.document.balanced &= unpaired.is_empty() && !self.runaway;
        if unpaired.iter().any(|&(_, likely)| likely) {
            unpaired.retain(|&(_, likely)| likely);
        } else {
            unpaired.truncate(1);
        }
        if !self.runaway {
            for (span, _) in unpaired {
                self.error(span, message!("read-open-brace"), message!("read-open-brace-help"));
            }
        }
        self.document
    }

    fn stray_brace(&mut self) {
        self.document.balanced = false;
        let brace = self.bump();
        if !self.runaway {
            let help = message!("read-stray-brace-help");
            self.error(self.span_of(brace), message!("read-stray-brace"), help);
        }
    }

    /// Reads a node and its terminator. It gives none if it is commented out or has no name.
    fn node(&mut self, depth: usize) -> Option<Node> {
        let disabled = self.slashdash();
        let first = self.extent_of_next();
        let mut node = self.name().ok();
        if node.as_mut().is_none_or(|node| self.rest(node, depth).is_err()) {
            self.skip_node(depth);
        }
        self.end_slashdash(disabled);
        let end = self.previous_end as u32;
        if self.next.kind == Semicolon {
            self.bump();
        }
        if let Some(node) = &mut node {
            (node.extent, node.stop) = (Extent { end, ..first }, self.previous_end as u32);
        }
        node.filter(|_| disabled.is_none())
    }

    fn name(&mut self) -> Result<Node, Reported> {
        if self.next.kind == OpenBrace {
            let help = message!("read-lone-brace-help");
            return Err(self.fail(self.span_of(self.next), message!("read-lone-brace"), help));
        }
        if let Some(mark) = self.annotation()? {
            self.misplaced_annotation(&mark);
        }
        let name = self.string(message!("read-a-node-name"))?;
        let (arguments, properties, block, extent, stop, braces) = Default::default();
        Ok(Node { head: name.span, name, arguments, properties, block, extent, stop, braces })
    }

    /// Reads what follows a node's name.
    fn rest(&mut self, node: &mut Node, depth: usize) -> Result<(), Reported> {
        let mut after_block = false;
        loop {
            self.skip_spaces();
            if self.at_end_of_node() {
                node.arguments.shrink_to_fit();
                node.properties.shrink_to_fit();
                return Ok(());
            }
            let spaced = self.next.start > self.previous_end;
            let disabled = self.slashdash();
            let read =
                if self.next.kind == OpenBrace && (disabled.is_some() || node.block.is_none()) {
                    after_block = true;
                    let open = self.extent_of_next();
                    let children = self.block(depth + 1);
                    if disabled.is_none() {
                        (node.block, node.braces) = (Some(children), [open, self.closing]);
                    }
                    Ok(())
                } else if after_block {
                    let help = message!("read-line-end-help");
                    Err(self.unexpected_with(message!("read-line-end"), help))
                } else if spaced {
                    self.entry(disabled.is_none().then_some(&mut *node))
                } else {
                    Err(self.run_together())
                };
            self.end_slashdash(disabled);
            read?;
        }
    }

    fn block(&mut self, depth: usize) -> Vec<Node> {
        let (indent, open) = (self.indent, self.span_of(self.next));
        let mut children = Vec::new();
        if depth > DEEPEST_BRACES {
            self.skip_deep_block(open);
            return children;
        }
        self.bump();
        let earlier = self.misaligned.take().filter(|_| depth > 1);
        self.skip_lines();
        while !matches!(self.next.kind, CloseBrace | End) {
            children.extend(self.node(depth));
            self.skip_lines();
        }
        if self.next.kind == End {
            self.unpaired.push(self.misaligned.map_or((open, false), |inner| (inner, true)));
            self.misaligned = earlier;
        } else {
            self.misaligned =
                earlier.or(self.misaligned).or((self.indent < indent).then_some(open));
            self.closing = self.extent_of_next();
            self.bump();
        }
        children.shrink_to_fit();
        children
    }

    fn skip_deep_block(&mut self, open: Span) {
        if !std::mem::replace(&mut self.too_deep, true) {
            self.errors.add(
                "limit",
                open,
                message!("read-deep", limit = limits::DEPTH),
                message!("read-deep-help"),
            );
        }
        (self.garbled, self.document.well_formed) = (true, false);
        self.bump();
        let mut open = 1_usize;
        while open > 0 {
            match self.bump().kind {
                OpenBrace => open += 1,
                CloseBrace => open -= 1,
                End => (open, self.runaway) = (0, true),
                _ => {}
            }
        }
    }

    fn skip_node(&mut self, depth: usize) {
        while !self.at_end_of_node() {
            match self.next.kind {
                OpenBrace => drop(self.block(depth + 1)),
                UnclosedString | UnclosedComment => drop(self.unexpected(message!("read-a-value"))),
                Word => self.runaway |= has_wide_brace(self.bump().text),
                _ => drop(self.bump()),
            }
        }
    }

    fn slashdash(&mut self) -> Option<usize> {
        let start = (self.next.kind == Slashdash).then(|| self.bump().start)?;
        self.disabling += 1;
        self.skip_lines();
        Some(start)
    }

    fn end_slashdash(&mut self, start: Option<usize>) {
        let Some(start) = start else { return };
        self.disabling -= 1;
        if self.disabling == 0 {
            self.document.disabled.push(start..self.previous_end);
        }
    }

    fn at_end_of_node(&self) -> bool {
        matches!(self.next.kind, Newline | LineComment | Semicolon | CloseBrace | End)
    }

    fn bump(&mut self) -> Token<'a> {
        let token = std::mem::replace(&mut self.next, self.lexer.token());
        match token.kind {
            Newline => self.indent = if self.next.kind == Space { self.next.text.len() } else { 0 },
            Space | LineComment | BlockComment | Continuation => {}
            _ => (self.previous, self.previous_end) = (token, token.end()),
        }
        token
    }

    fn skip_spaces(&mut self) {
        while matches!(self.next.kind, Space | BlockComment | Continuation) {
            self.bump();
        }
    }

    fn skip_lines(&mut self) {
        while matches!(self.next.kind, Space | BlockComment | Continuation | Newline | LineComment)
        {
            self.bump();
        }
    }

    fn span(&self, bytes: Range<usize>) -> Span {
        Span { file: self.file, start: bytes.start as u32, end: bytes.end as u32 }
    }

    fn extent_of_next(&self) -> Extent {
        let Span { start, end, .. } = self.span_of(self.next);
        Extent { lead: self.previous_end as u32, start, end }
    }

    fn span_of(&self, token: Token<'_>) -> Span {
        self.span(token.start..token.end())
    }

    fn error(&mut self, span: Span, message: Message, help: Message) {
        self.document.well_formed = false;
        self.errors.push(Diagnostic::error("syntax", span, message, help));
    }

    fn fail(&mut self, span: Span, message: Message, help: Message) -> Reported {
        self.garbled = true;
        self.error(span, message, help);
        Reported
    }
}
