//! Takes a statement apart, and reports whatever is missing from it or left over.

use std::ops::RangeInclusive;
use std::vec;

use arbory_messages::{Message, choices, message, quote};

use crate::asset::{Literal, Setting, Span, Spanned};
use crate::diagnostic::suggest;
use crate::text::errors::Errors;
use crate::text::syntax::Node;

pub(super) struct Fields<'e> {
    pub errors: &'e mut Errors,
    pub word: Spanned<String>,
    pub head: Span,
    arguments: vec::IntoIter<Setting>,
    properties: Vec<(Spanned<String>, Setting)>,
    block: Option<Vec<Node>>,
    /// The properties that have been asked for.
    known: Vec<&'static str>,
    /// A well-formed statement of this sort.
    example: &'static str,
}

impl<'e> Fields<'e> {
    pub fn new(node: Node, example: &'static str, errors: &'e mut Errors) -> Self {
        let Node { name: word, arguments, properties, block, head, .. } = node;
        let (arguments, known) = (arguments.into_iter(), Vec::new());
        Self { errors, word, head, arguments, properties, block, known, example }
    }

    pub fn missing(&mut self, what: Message) {
        let message = message!("read-needs", word = &self.word.value, what = what);
        self.errors.add("missing-value", self.head, message, self.usage());
    }

    fn usage(&self) -> Message {
        message!("read-write-like", example = self.example)
    }

    pub fn optional_argument(&mut self) -> Option<Setting> {
        self.arguments.next()
    }

    pub fn argument(&mut self, what: Message) -> Option<Setting> {
        let argument = self.arguments.next();
        if argument.is_none() {
            self.missing(what);
        }
        argument
    }

    pub fn text_argument(&mut self, what: Message) -> Option<Spanned<String>> {
        text(self.argument(what.clone())?, what, self.errors)
    }

    pub fn other_arguments(&mut self) -> Vec<Setting> {
        std::mem::take(&mut self.arguments).collect()
    }

    pub fn property(&mut self, name: &'static str) -> Option<Setting> {
        self.known.push(name);
        let mut given = self.properties.extract_if(.., |(key, _)| key.value == name);
        let (_, first) = given.next()?;
        for (key, _) in given {
            let message = message!("read-given-twice", name = name);
            self.errors.add("repeated-property", key.span, message, message!("read-remove-one"));
        }
        Some(first)
    }

    pub fn has_property(&self, name: &str) -> bool {
        self.properties.iter().any(|(key, _)| key.value == name)
    }

    pub fn text_property(&mut self, name: &'static str) -> Option<Spanned<String>> {
        text(self.property(name)?, Message::verbatim(quote(name)), self.errors)
    }

    pub fn word_property<T: Copy>(
        &mut self,
        name: &'static str,
        all: &[T],
        spell: fn(T) -> &'static str,
    ) -> Option<Spanned<T>> {
        one_of(self.property(name)?, Message::verbatim(quote(name)), all, spell, self.errors)
    }

    pub fn other_properties(&mut self) -> Vec<(Spanned<String>, Setting)> {
        std::mem::take(&mut self.properties)
    }

    pub fn block(&mut self) -> Option<Vec<Node>> {
        self.block.take()
    }

    /// Reports all that has not been taken.
    pub fn finish(mut self) {
        let (word, usage) = (&self.word.value, self.usage());
        if let Some(first) = self.arguments.next() {
            let end = self.arguments.next_back().map_or(first.span.end, |last| last.span.end);
            let message = message!("read-extra-values", word = word);
            self.errors.add("extra-value", Span { end, ..first.span }, message, usage.clone());
        }
        for (key, _) in &self.properties {
            let otherwise = match self.known.as_slice() {
                [] => usage.clone(),
                known => message!("read-it-takes", choices = choices(known)),
            };
            let help = suggest(&key.value, self.known.iter().copied(), otherwise);
            let message = message!("read-no-property", property = &key.value, word = word);
            self.errors.add("unknown-property", key.span, message, help);
        }
        if let Some(child) = self.block.iter().flatten().next() {
            let message = message!("read-no-children", word = word);
            self.errors.add("extra-value", child.name.span, message, usage);
        }
    }
}

pub(super) fn text(
    setting: Setting,
    what: Message,
    errors: &mut Errors,
) -> Option<Spanned<String>> {
    if let Some(error) = setting.stray_quotes() {
        errors.push(error);
        return None;
    }
    if let Literal::Text(value) = setting.value {
        return Some(Spanned { value, span: setting.span });
    }
    let help = message!("read-not-text-help");
    errors.add("bad-value", setting.span, message!("read-not-text", what = what), help);
    None
}

pub(super) fn whole_number(
    setting: &Setting,
    what: Message,
    range: RangeInclusive<u64>,
    errors: &mut Errors,
) -> Option<Spanned<u64>> {
    if let Literal::Int(int) = setting.value
        && let Some(value) = u64::try_from(int).ok().filter(|value| range.contains(value))
    {
        return Some(Spanned { value, span: setting.span });
    }
    let message = message!(
        "read-not-whole",
        least = range.start().to_string(),
        most = range.end().to_string(),
        what = what
    );
    errors.add("bad-value", setting.span, message, message!("read-not-whole-help"));
    None
}

/// Reads one of a fixed choice of words.
pub(super) fn one_of<T: Copy>(
    setting: Setting,
    what: Message,
    all: &[T],
    spell: fn(T) -> &'static str,
    errors: &mut Errors,
) -> Option<Spanned<T>> {
    if let Some(error) = setting.stray_quotes() {
        errors.push(error);
        return None;
    }
    let words: Vec<&str> = all.iter().map(|&it| spell(it)).collect();
    let Literal::Text(word) = &setting.value else {
        let help = message!("read-write-choice", choices = choices(&words));
        errors.add("bad-value", setting.span, message!("read-not-word", what = what), help);
        return None;
    };
    let found = all.iter().find(|&&it| spell(it) == word);
    if found.is_none() {
        unknown_word(word, setting.span, what, &words, errors);
    }
    found.map(|&value| Spanned { value, span: setting.span })
}

pub(super) fn unknown_word(
    word: &str,
    span: Span,
    what: Message,
    known: &[&str],
    errors: &mut Errors,
) {
    let help = suggest(
        word,
        known.iter().copied(),
        message!("read-write-choice", choices = choices(known)),
    );
    errors.add("unknown-word", span, message!("read-cannot-be", what = what, word = word), help);
}
