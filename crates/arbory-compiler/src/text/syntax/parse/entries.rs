//! Names, arguments and properties, and the mistakes that people make in them.

use arbory_messages::{Message, message};

use super::{Parser, Reported};
use crate::asset::{Literal, Setting, Span, Spanned};
use crate::diagnostic::suggest;
use crate::text::syntax::Node;
use crate::text::syntax::lex::Token;
use crate::text::syntax::lex::TokenKind::*;
use crate::text::syntax::literal::{self, Fault, quote_it};
use crate::text::syntax::punctuation::{self, Lookalike, Place};

impl Parser<'_, '_> {
    /// Reads an argument or a property, and adds it to `node` if there is one.
    pub(super) fn entry(&mut self, node: Option<&mut Node>) -> Result<(), Reported> {
        let annotated = self.next.kind == OpenParen;
        let first = self.value(Place::Entry)?;
        self.skip_spaces();
        let (key, value) = match first.value {
            Literal::Text(key) if self.next.kind == Equals && !annotated => {
                self.bump();
                self.skip_spaces();
                (Some(Spanned { value: key, span: first.span }), self.value(Place::PropertyValue)?)
            }
            _ => (None, first),
        };
        if let Some(node) = node {
            node.head.end = value.span.end;
            match key {
                Some(key) => node.properties.push((key, value)),
                None => node.arguments.push(value),
            }
        }
        Ok(())
    }

    fn value(&mut self, place: Place) -> Result<Setting, Reported> {
        let start = self.next.start as u32;
        let mark = self.annotation()?;
        let mut setting = self.literal(message!("read-a-value"), place)?;
        if let Some(mark) = mark {
            if mark.value != "expr" {
                self.misplaced_annotation(&mark);
            }
            setting.span.start = start;
            if let Literal::Text(text) = setting.value {
                setting.value = Literal::Expr(text);
            }
        }
        Ok(setting)
    }

    pub(super) fn annotation(&mut self) -> Result<Option<Spanned<String>>, Reported> {
        if self.next.kind != OpenParen {
            return Ok(None);
        }
        let open = self.bump();
        self.skip_spaces();
        if matches!(self.next.kind, Word | Quoted)
            && !self.next.text.starts_with(|c: char| c.is_ascii_digit())
        {
            let mark = self.string(Message::verbatim("`expr`"))?;
            self.skip_spaces();
            if self.next.kind == CloseParen {
                self.bump();
                self.skip_spaces();
                return Ok(Some(mark));
            }
        }
        let help = quote_it().with_remedy(message!("read-parenthesis-help"));
        Err(self.fail(self.span_of(open), message!("read-parenthesis"), help))
    }

    /// KDL allows any annotation anywhere, so this leaves the file well formed.
    pub(super) fn misplaced_annotation(&mut self, mark: &Spanned<String>) {
        if self.disabling == 0 {
            let other = ["expr"].into_iter().filter(|&it| it != mark.value);
            let help = suggest(&mark.value, other, message!("read-annotation-help"));
            let message = message!("read-annotation", name = &mark.value);
            self.errors.add("unknown-annotation", mark.span, message, help);
        }
    }

    pub(super) fn string(&mut self, wanted: Message) -> Result<Spanned<String>, Reported> {
        let text = self.next.text;
        match self.literal(wanted.clone(), Place::NodeName)? {
            Setting { value: Literal::Text(value), span, .. } => Ok(Spanned { value, span }),
            Setting { span, .. } => {
                let help = message!("read-expected-help");
                Err(self.fail(span, message!("read-expected", wanted = wanted, text = text), help))
            }
        }
    }

    /// Refuses the next word if it holds punctuation that only looks like KDL's. What `/-` comments
    /// out means nothing, and is valid KDL.
    fn check_punctuation(&mut self, place: Place) -> Result<(), Reported> {
        let token = self.next;
        let is_read = token.kind == Word && self.disabling == 0;
        match is_read.then(|| punctuation::lookalike(token.text, place)).flatten() {
            Some(lookalike) => Err(self.fail_at(token, lookalike)),
            None => Ok(()),
        }
    }

    fn fail_at(&mut self, token: Token<'_>, Lookalike { message, help }: Lookalike) -> Reported {
        self.fail(self.span_of(token), message, help)
    }

    fn literal(&mut self, wanted: Message, place: Place) -> Result<Setting, Reported> {
        self.check_punctuation(place)?;
        let token = self.next;
        let read = match token.kind {
            Word => literal::word(token.text).map(|value| {
                let offset = matches!(value, Literal::Text(_)).then_some(0);
                (value, offset)
            }),
            Quoted => literal::quoted(token.text).map(|(text, at)| (Literal::Text(text), at)),
            _ => return Err(self.unexpected(wanted)),
        };
        self.bump();
        if token.text.trim_end_matches('#') == "r" && self.next.kind == Quoted {
            let span = self.span(token.start..self.next.end());
            let help = message!("read-raw-string-help");
            return Err(self.fail(span, message!("read-raw-string"), help));
        }
        let (value, offset) = match read {
            Ok(read) => read,
            Err(fault) => {
                let Fault { bytes, message, help, meant } = *fault;
                let span = self.span(token.start + bytes.start..token.start + bytes.end);
                let Some(meant) = meant else { return Err(self.fail(span, message, help)) };
                self.error(span, message, help);
                (meant, None)
            }
        };
        let content_start = offset.map(|offset| (token.start + offset) as u32);
        Ok(Setting { value, span: self.span_of(token), content_start })
    }

    /// Reports a token that touches the value before it.
    pub(super) fn run_together(&mut self) -> Reported {
        // In `name="a” note="b"`, the string runs on to the next straight quote.
        if self.previous.kind == Quoted
            && let Some(lookalike) = punctuation::wrong_closing_quote(self.previous.text)
        {
            return self.fail_at(self.previous, lookalike);
        }
        match self.next.kind {
            Word | Quoted => {
                self.unexpected_with(message!("read-a-space"), message!("read-space-values"))
            }
            Equals => self.unexpected_with(message!("read-a-space"), message!("read-space-equals")),
            _ => self.unexpected_with(message!("read-a-space"), quote_it()),
        }
    }

    pub(super) fn unexpected(&mut self, wanted: Message) -> Reported {
        let help = match self.next.kind {
            Newline | LineComment | Semicolon | OpenBrace | CloseBrace | Slashdash | End => {
                message!("read-unfinished")
            }
            _ => quote_it(),
        };
        self.unexpected_with(wanted, help)
    }

    pub(super) fn unexpected_with(&mut self, wanted: Message, help: Message) -> Reported {
        if let Err(reported) = self.check_punctuation(Place::NodeName) {
            return reported;
        }
        let token = self.next;
        let span = self.span_of(token);
        let lookalike = punctuation::wrong_closing_quote(token.text);
        let (message, help) = match token.kind {
            UnclosedString if let Some(Lookalike { message, help }) = lookalike => {
                (message!("read-string-because", cause = message), help)
            }
            UnclosedString => (message!("read-open-string"), message!("read-open-string-help")),
            UnclosedComment => (message!("read-open-comment"), message!("read-open-comment-help")),
            StrayBackslash => (message!("read-backslash"), message!("read-backslash-help")),
            Newline | LineComment | End => {
                let end = Span { end: span.start, ..span };
                return self.fail(end, message!("read-expected-in-line", wanted = wanted), help);
            }
            _ => (message!("read-expected", text = token.text, wanted = wanted), help),
        };
        if matches!(token.kind, UnclosedString | UnclosedComment) {
            self.runaway |= token.text.contains(['{', '}']) || token.text.contains('\n');
            self.bump();
        }
        self.fail(span, message, help)
    }
}
