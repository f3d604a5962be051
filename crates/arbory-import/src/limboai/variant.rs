//! Godot's values, as its text files and GDScript's literals spell them.

use arbory_messages::{Message, message};
use arbory_runtime::limits;

use crate::report::quote;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Variant {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    /// A `String` or a `StringName`.
    Text(String),
    /// A `NodePath`.
    Path(String),
    Array(Vec<Variant>),
    /// Its keys and values, in turn.
    Dictionary(Vec<Variant>),
    /// A constructor with its arguments, as in `Vector2(1, 2)` or `Array[int]([1])`.
    Made(String, Vec<Variant>),
    /// A bare name, such as `Vector2.ZERO`.
    Word(String),
    /// A resource of this file, by its id.
    Internal(String),
    /// A resource in another file, by the id that this file has for it.
    External(String),
}

impl Variant {
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) | Self::Path(text) = self { Some(text) } else { None }
    }

    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Int(value) => Some(value as f64),
            Self::Float(value) => Some(value),
            _ => None,
        }
    }

    /// The items of a plain, typed or packed array.
    pub fn items(&self) -> Option<&[Self]> {
        match self {
            Self::Array(items) => Some(items),
            Self::Made(name, given) if name.contains("Array") => match &given[..] {
                [Self::Array(items)] => Some(items),
                items => Some(items),
            },
            _ => None,
        }
    }

    /// An id, which old files write as a number.
    pub fn id(&self) -> Option<String> {
        self.text().map(String::from).or_else(|| self.number().map(|it| it.to_string()))
    }
}

/// What is wrong, and at which byte.
pub(super) type Fault = (usize, Message);

pub(super) struct Cursor<'a> {
    text: &'a str,
    pub at: usize,
    /// Each reference to a resource that has been read, with its position.
    pub references: Vec<(usize, Variant)>,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, references: Vec::new() }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn take_while(&mut self, holds: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !holds(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    /// The next character that is neither space nor comment.
    pub fn peek(&mut self) -> Option<char> {
        loop {
            self.take_while(char::is_whitespace);
            match self.rest().chars().next()? {
                ';' | '#' => self.take_while(|c| c != '\n'),
                next => return Some(next),
            };
        }
    }

    pub fn eat(&mut self, sign: char) -> bool {
        let is_there = self.peek() == Some(sign);
        self.at += usize::from(is_there);
        is_there
    }

    pub fn expect(&mut self, sign: char) -> Result<(), Fault> {
        if self.eat(sign) { Ok(()) } else { Err(self.unexpected()) }
    }

    pub fn unexpected(&self) -> Fault {
        match self.rest().lines().next() {
            Some(line) => (self.at, message!("import-limbo-unexpected", text = quote(line))),
            None => (self.text.trim_end().len(), message!("import-limbo-cut-short")),
        }
    }

    pub fn word(&mut self) -> &'a str {
        self.peek();
        self.take_while(|c| c.is_alphanumeric() || "_.+-".contains(c))
    }

    pub fn value(&mut self) -> Result<Variant, Fault> {
        self.nested(0)
    }

    fn nested(&mut self, depth: usize) -> Result<Variant, Fault> {
        if depth > limits::DEPTH {
            return Err((self.at, message!("import-xml-deep", limit = limits::DEPTH)));
        }
        Ok(match self.peek() {
            Some('"' | '\'') => Variant::Text(self.string()?),
            _ if self.eat('&') => Variant::Text(self.string()?),
            _ if self.eat('^') => Variant::Path(self.string()?),
            _ if self.eat('[') => Variant::Array(self.values(']', depth)?),
            _ if self.eat('{') => Variant::Dictionary(self.values('}', depth)?),
            _ => self.named(depth)?,
        })
    }

    fn named(&mut self, depth: usize) -> Result<Variant, Fault> {
        let (start, word) = (self.at, self.word());
        if let Some(plain) = plain(word) {
            return Ok(plain);
        } else if !word.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            self.at = start;
            return Err(self.unexpected());
        }
        if self.rest().starts_with('[') {
            self.at += 1;
            self.values(']', depth)?;
        }
        let name = &self.text[start..self.at];
        if !self.rest().trim_start_matches(' ').starts_with('(') {
            return Ok(Variant::Word(name.into()));
        }
        self.expect('(')?;
        let given = self.values(')', depth)?;
        let value = match (name, given.first().and_then(Variant::id)) {
            ("SubResource", Some(id)) => Variant::Internal(id),
            ("ExtResource", Some(id)) => Variant::External(id),
            ("NodePath", path) => return Ok(Variant::Path(path.unwrap_or_default())),
            ("StringName" | "String", text) => return Ok(Variant::Text(text.unwrap_or_default())),
            _ => return Ok(Variant::Made(name.into(), given)),
        };
        self.references.push((start, value.clone()));
        Ok(value)
    }

    fn values(&mut self, end: char, depth: usize) -> Result<Vec<Variant>, Fault> {
        let mut values = Vec::new();
        while !self.eat(end) {
            values.push(self.nested(depth + 1)?);
            if !self.eat(',') && !self.eat(':') {
                self.expect(end)?;
                break;
            }
        }
        Ok(values)
    }

    pub fn string(&mut self) -> Result<String, Fault> {
        let Some(mark @ ('"' | '\'')) = self.peek() else { return Err(self.unexpected()) };
        let (mut text, mut rest) = (String::new(), self.rest()[1..].chars());
        while let Some(next) = rest.next() {
            if next == mark {
                self.at = self.text.len() - rest.as_str().len();
                return Ok(text);
            }
            text.extend(if next == '\\' { escaped(&mut rest) } else { Some(next) });
        }
        Err((self.at, message!("import-limbo-open-string")))
    }
}

fn escaped(rest: &mut std::str::Chars<'_>) -> Option<char> {
    Some(match rest.next()? {
        'n' => '\n',
        't' => '\t',
        'r' => '\r',
        'b' => '\u{8}',
        'f' => '\u{c}',
        letter @ ('u' | 'U') => {
            let digits: String = rest.take(if letter == 'u' { 4 } else { 6 }).collect();
            let code = u32::from_str_radix(&digits, 16).ok();
            code.and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
        }
        other => other,
    })
}

fn plain(word: &str) -> Option<Variant> {
    Some(match word {
        "null" | "nil" => Variant::Null,
        "true" | "false" => Variant::Bool(word == "true"),
        "inf" | "INF" => Variant::Float(f64::INFINITY),
        "inf_neg" | "-inf" | "-INF" => Variant::Float(f64::NEG_INFINITY),
        "nan" | "NAN" => Variant::Float(f64::NAN),
        "PI" => Variant::Float(std::f64::consts::PI),
        "TAU" => Variant::Float(std::f64::consts::TAU),
        _ if word.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) => {
            let digits = word.replace('_', "");
            match digits.strip_prefix("0x") {
                Some(hex) => Variant::Int(i64::from_str_radix(hex, 16).ok()?),
                None => {
                    digits.parse().map(Variant::Int).or(digits.parse().map(Variant::Float)).ok()?
                }
            }
        }
        _ => return None,
    })
}
