//! Punctuation from word processors, input methods and merges. KDL would read it as part of a word.

use arbory_messages::{Message, message};

use super::lex::{Lexer, Token, TokenKind};

/// Each of these may open or close a text in some language or program.
const QUOTES: [char; 20] = [
    '“', '”', '„', '‟', '‘', '’', '‚', '«', '»', '‹', '›', '「', '」', '『', '』', '＂', '＇', '`',
    '´', '″',
];
/// These may also end a word, as in `dogs’`.
const APOSTROPHES: [char; 4] = ['\'', '’', '＇', '´'];
const SEMICOLONS: [char; 3] = ['；', '﹔', '\u{37e}'];
const EQUALS: [char; 2] = ['＝', '﹦'];
const OPENING_BRACES: [char; 2] = ['｛', '﹛'];
const CLOSING_BRACES: [char; 2] = ['｝', '﹜'];

/// Where a word stands. The later places allow more, since they may hold prose.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    NodeName,
    /// An argument, or a property's name.
    Entry,
    PropertyValue,
}

/// A character that was typed in place of one of KDL's.
pub(super) struct Lookalike {
    pub message: Message,
    pub help: Message,
}

/// The first mistake of this sort in a word without quotes.
pub(super) fn lookalike(word: &str, place: Place) -> Option<Lookalike> {
    if is_single_quoted(word) && place != Place::NodeName {
        // It is right as an expression, so only whatever reads it as text can refuse it.
        return None;
    }
    if let Some((typed, meant)) = wide_sign(word, place) {
        return Some(Lookalike {
            message: message!("read-lookalike", typed = typed, meant = meant),
            help: message!("read-lookalike-help", meant = meant),
        });
    }
    stray_quote(word, place).map(wrong_quote)
}

/// The mistake in a string that a straight quote opens, if another sort of quote seems to close it.
pub(super) fn wrong_closing_quote(string: &str) -> Option<Lookalike> {
    let mut quotes = string.chars().filter(|c| QUOTES.contains(c) && !APOSTROPHES.contains(c));
    quotes.next().filter(|_| quotes.next().is_none()).map(wrong_quote)
}

pub(super) fn has_wide_brace(word: &str) -> bool {
    word.contains(OPENING_BRACES) || word.contains(CLOSING_BRACES)
}

fn is_single_quoted(word: &str) -> bool {
    word.len() > 1 && word.starts_with('\'') && word.ends_with('\'')
}

fn wrong_quote(quote: char) -> Lookalike {
    let what = match quote {
        '\'' => message!("read-single-quote"),
        '`' => message!("read-backtick"),
        '“' | '”' | '„' | '‟' | '‘' | '’' | '‚' => {
            message!("read-curly-quote", quote = quote.to_string())
        }
        _ => message!("read-other-quote", quote = quote.to_string()),
    };
    Lookalike {
        message: message!("read-wrong-quote", what = what),
        help: message!("read-wrong-quote-help"),
    }
}

/// A quote that wraps the word, or that stands at one end of it with no partner.
fn stray_quote(word: &str, place: Place) -> Option<char> {
    let is_quote = |c: char| c == '\'' || QUOTES.contains(&c);
    let mut inner = word.chars();
    let (first, last) = (inner.next()?, inner.next_back());
    let is_paired = inner.as_str().contains(is_quote);
    if is_quote(first) {
        let is_stray = last.is_some_and(is_quote) || place == Place::NodeName;
        // In `“it’s fine”` the word ends at the space, and the apostrophe closes nothing.
        let is_closed = match APOSTROPHES.contains(&first) || first == '‘' {
            true => is_paired,
            false => inner.as_str().contains(|c| is_quote(c) && !APOSTROPHES.contains(&c)),
        };
        return (is_stray || !is_closed).then_some(first);
    }
    last.filter(|&last| is_quote(last) && !APOSTROPHES.contains(&last) && !is_paired)
}

/// A full-width sign where it cannot be prose, with the sign that was meant.
fn wide_sign(word: &str, place: Place) -> Option<(&str, &'static str)> {
    let starts =
        [("（expr）", "(expr)"), ("／／", "//"), ("＃true", "#true"), ("＃false", "#false")];
    if let Some(&found) = starts.iter().find(|(typed, _)| word.starts_with(typed)) {
        return Some(found);
    }
    let is_paired = word.matches(OPENING_BRACES).count() == word.matches(CLOSING_BRACES).count();
    // As in `name=你好｛名字｝`.
    let is_template = place != Place::NodeName && is_paired && !word.starts_with(OPENING_BRACES);
    word.char_indices().find_map(|(at, c)| {
        let (typed, rest) = word[at..].split_at(c.len_utf8());
        // As in `note=先攻击；再逃跑`.
        let is_prose = place != Place::NodeName && rest.starts_with(|c: char| !c.is_ascii());
        let meant = match c {
            _ if SEMICOLONS.contains(&c) && !is_prose => ";",
            _ if EQUALS.contains(&c) && place != Place::PropertyValue => "=",
            _ if OPENING_BRACES.contains(&c) && !is_template => "{",
            _ if CLOSING_BRACES.contains(&c) && !is_template => "}",
            _ => return None,
        };
        Some((typed, meant))
    })
}

/// The first marker of each conflict that a merge has left, outside strings and comments. A
/// conflict that has been half resolved may start with any of its markers.
pub(super) fn conflict_markers(text: &str) -> Vec<Token<'_>> {
    const MARKERS: [&str; 4] = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];
    let (mut markers, mut starts_line, mut is_inside) = (Vec::new(), true, false);
    if !MARKERS.iter().any(|marker| text.contains(marker)) {
        return markers;
    }
    for token in Lexer::new(text) {
        let rest = &text[token.start..];
        if let Some(&marker) = MARKERS.iter().find(|it| starts_line && rest.starts_with(**it)) {
            if !is_inside || marker == MARKERS[0] {
                markers.push(Token { text: marker, ..token });
            }
            is_inside = marker != MARKERS[3];
        }
        starts_line = match token.kind {
            TokenKind::Newline | TokenKind::Continuation => true,
            kind => starts_line && kind == TokenKind::Space,
        };
    }
    markers
}
