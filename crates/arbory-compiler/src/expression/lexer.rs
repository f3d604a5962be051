//! Splits an expression into tokens.

use std::ops::Range;
use std::str::CharIndices;

use arbory_messages::{Message, message, quote};

use super::Problem;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Name(&'a str),
    /// Its text, since its sign decides whether it is in range.
    Number(&'a str),
    Text(String),
    Symbol(&'static str),
    End,
}

/// Longer symbols come before their prefixes.
const SYMBOLS: &[&str] = &[
    "<=", ">=", "==", "!=", "&&", "||", "<", ">", "!", "+", "-", "*", "/", "%", "?", ":", "(", ")",
    "[", "]", ",", ".",
];

/// What other languages write, and what to write here. Longer texts come before their prefixes.
const HABITS: &[(&str, Help)] = &[
    ("===", || message!("expr-equality")),
    ("!==", || message!("write", text = "!=")),
    ("<>", || message!("write", text = "!=")),
    ("~=", || message!("write", text = "!=")),
    ("=<", || message!("write", text = "<=")),
    ("=>", || message!("write", text = ">=")),
    ("**", || message!("expr-no-powers")),
    ("=", || message!("expr-assignment")),
    ("^", || message!("expr-no-powers")),
    ("&", || message!("write", text = "&&")),
    ("|", || message!("write", text = "||")),
    ("\"", || message!("expr-double-quote")),
    ("#", || message!("expr-hash")),
    ("{", || message!("expr-braces")),
    ("$", || message!("expr-dollar")),
];

type Help = fn() -> Message;

fn starts_name(c: char) -> bool {
    c == '_' || unicode_ident::is_xid_start(c)
}

pub fn continues_name(c: char) -> bool {
    unicode_ident::is_xid_continue(c)
}

/// Whether an expression would read this text as one name.
pub fn is_name(text: &str) -> bool {
    text.starts_with(starts_name) && text.chars().all(continues_name)
}

/// The tokens and their places. The last is [`Token::End`].
pub(super) fn tokens(text: &str) -> Result<Vec<(Token<'_>, Range<usize>)>, Box<Problem>> {
    let mut tokens = Vec::new();
    let mut end = 0;
    loop {
        let rest = text[end..].trim_start();
        let start = text.len() - rest.len();
        let Some(first) = rest.chars().next() else {
            tokens.push((Token::End, end..end));
            return Ok(tokens);
        };
        let (token, length) = if starts_name(first) {
            let length = rest.find(|c| !continues_name(c)).unwrap_or(rest.len());
            (Token::Name(&rest[..length]), length)
        } else if rest.strip_prefix('.').unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit()) {
            let length = number_length(rest);
            (Token::Number(&rest[..length]), length)
        } else if first == '\'' {
            quoted(rest, start)?
        } else {
            symbol(rest, first, start)?
        };
        end = start + length;
        tokens.push((token, start..end));
    }
}

/// The places of the names that can only be keys, even in an expression that has errors.
#[cfg(feature = "kdl")]
pub fn key_places(text: &str) -> Vec<Range<usize>> {
    let (mut places, mut from) = (Vec::new(), 0);
    while from < text.len() {
        let rest = &text[from..];
        let (sound, skipped) = match tokens(rest) {
            Ok(all) => (all, rest.len()),
            Err(problem) => (tokens(&rest[..problem.at.start]).unwrap_or_default(), problem.at.end),
        };
        for (index, (token, at)) in sound.iter().enumerate() {
            let is_field = index > 0 && sound[index - 1].0 == Token::Symbol(".");
            if matches!(token, Token::Name(_))
                && !is_field
                && !is_owner(&sound[index + 1..])
                && sound[index + 1].0 != Token::Symbol("(")
            {
                places.push(from + at.start..from + at.end);
            }
        }
        from += skipped;
    }
    places
}

/// Whether the name before these tokens is an enum's, or `tree`.
#[cfg(feature = "kdl")]
fn is_owner(after: &[(Token<'_>, Range<usize>)]) -> bool {
    matches!(after, [(Token::Symbol("."), _), (Token::Name(name), _), ..] if !["x", "y", "z"].contains(name))
}

/// Takes in trailing letters too, so that `1.5f` is one bad number rather than two tokens.
fn number_length(text: &str) -> usize {
    let mut previous = ' ';
    let ends = |c: char| {
        let signs_exponent = matches!((previous, c), ('e' | 'E', '+' | '-'));
        previous = c;
        !(continues_name(c) || c == '.' || signs_exponent)
    };
    text.find(ends).unwrap_or(text.len())
}

fn symbol(rest: &str, first: char, start: usize) -> Result<(Token<'static>, usize), Box<Problem>> {
    let symbol = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol));
    let habit = HABITS.iter().find(|(habit, _)| rest.starts_with(habit));
    let (length, help) = match (symbol, habit) {
        (Some(symbol), _) if habit.is_none_or(|(habit, _)| habit.len() < symbol.len()) => {
            return Ok((Token::Symbol(symbol), symbol.len()));
        }
        (_, Some(&(habit, help))) => (habit.len(), help()),
        _ if first.is_ascii() => (1, message!("expr-stray-help")),
        _ => (first.len_utf8(), message!("expr-ascii")),
    };
    let message = message!("expr-stray", text = quote(&rest[..length]));
    Err(Problem::syntax(start..start + length, message, help).into())
}

fn quoted(rest: &str, start: usize) -> Result<(Token<'static>, usize), Box<Problem>> {
    let mut text = String::new();
    let mut chars = rest.char_indices();
    chars.next();
    while let Some((at, c)) = chars.next() {
        match c {
            '\'' => return Ok((Token::Text(text), at + 1)),
            '\\' => text.push(escape(&mut chars).ok_or_else(|| {
                let message = message!("expr-escape", text = quote(&rest[at..chars.offset()]));
                let help = message!("expr-escape-help");
                Problem::syntax(start + at..start + chars.offset(), message, help)
            })?),
            _ => text.push(c),
        }
    }
    let help = message!("expr-open-text-help");
    Err(Problem::syntax(start..start + rest.len(), message!("expr-open-text"), help).into())
}

/// Reads what follows a backslash.
fn escape(chars: &mut CharIndices<'_>) -> Option<char> {
    match chars.next()?.1 {
        c @ ('\'' | '"' | '\\') => Some(c),
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        '0' => Some('\0'),
        'u' => {
            let (digits, _) = chars.as_str().strip_prefix('{')?.split_once('}')?;
            let c = char::from_u32(u32::from_str_radix(digits, 16).ok()?)?;
            chars.nth(digits.len() + 1);
            Some(c)
        }
        _ => None,
    }
}
