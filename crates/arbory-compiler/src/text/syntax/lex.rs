//! Splits text into tokens. Every byte after a byte-order mark belongs to exactly one.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A number, a keyword or a string without quotes, not yet checked.
    Word,
    /// A string in quotes of any sort, not yet checked.
    Quoted,
    Equals,
    OpenParen,
    CloseParen,
    OpenBrace,
    CloseBrace,
    Semicolon,
    Slashdash,
    Space,
    Newline,
    /// From `//` up to the newline.
    LineComment,
    BlockComment,
    /// From `\` through the newline, with any comments between.
    Continuation,
    /// A `\` that does not end its line.
    StrayBackslash,
    UnclosedString,
    UnclosedComment,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

#[derive(Clone)]
pub struct Lexer<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len() }
    }

    /// The next token, which is `End` for ever once the text has run out.
    pub fn token(&mut self) -> Token<'a> {
        let rest = &self.text[self.at..];
        let (kind, length) = measure(rest);
        let token = Token { kind, text: &rest[..length], start: self.at };
        self.at += length;
        token
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        Some(self.token()).filter(|token| token.kind != TokenKind::End)
    }
}

pub fn is_newline(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn is_space(c: char) -> bool {
    c.is_whitespace() && !is_newline(c)
}

fn measure(rest: &str) -> (TokenKind, usize) {
    use TokenKind::*;
    let Some(first) = rest.chars().next() else { return (End, 0) };
    match first {
        '=' => (Equals, 1),
        '(' => (OpenParen, 1),
        ')' => (CloseParen, 1),
        '{' => (OpenBrace, 1),
        '}' => (CloseBrace, 1),
        ';' => (Semicolon, 1),
        '"' => string(rest, 0),
        '\\' => continuation(rest).map_or((StrayBackslash, 1), |length| (Continuation, length)),
        '/' if rest.starts_with("/-") => (Slashdash, 2),
        '/' if rest.starts_with("//") => (LineComment, line_length(rest)),
        '/' if rest.starts_with("/*") => match block_comment(rest) {
            Some(length) => (BlockComment, length),
            None => (UnclosedComment, rest.len()),
        },
        '#' => match rest.len() - rest.trim_start_matches('#').len() {
            hashes if rest[hashes..].starts_with('"') => string(rest, hashes),
            _ => (Word, word(rest)),
        },
        _ if is_newline(first) => (Newline, newline_length(rest)),
        _ if is_space(first) => (Space, rest.len() - rest.trim_start_matches(is_space).len()),
        _ => (Word, word(rest)),
    }
}

fn line_length(rest: &str) -> usize {
    rest.find(is_newline).unwrap_or(rest.len())
}

fn newline_length(rest: &str) -> usize {
    if rest.starts_with("\r\n") { 2 } else { rest.chars().next().map_or(0, char::len_utf8) }
}

/// Takes in `/`, `#` and brackets, which KDL forbids, so that an error can show all of `hp/2`.
fn word(rest: &str) -> usize {
    let ends = |&(at, c): &(usize, char)| match c {
        '=' | '(' | ')' | '{' | '}' | ';' | '"' | '\\' => true,
        '/' => rest[at + 1..].starts_with(['/', '*']),
        _ => c.is_whitespace(),
    };
    rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at)
}

fn block_comment(rest: &str) -> Option<usize> {
    let (mut at, mut depth) = (0, 0);
    loop {
        match rest.as_bytes().get(at..at + 2)? {
            b"/*" => (at, depth) = (at + 2, depth + 1),
            b"*/" if depth == 1 => return Some(at + 2),
            b"*/" => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
}

fn continuation(text: &str) -> Option<usize> {
    let mut rest = text[1..].trim_start_matches(is_space);
    while rest.starts_with("/*") {
        rest = rest[block_comment(rest)?..].trim_start_matches(is_space);
    }
    if rest.starts_with("//") {
        rest = &rest[line_length(rest)..];
    }
    let ends_line = rest.chars().next().is_none_or(is_newline);
    ends_line.then(|| text.len() - rest.len() + newline_length(rest))
}

fn string(text: &str, hashes: usize) -> (TokenKind, usize) {
    let multi_line = text[hashes..].starts_with("\"\"\"");
    let quotes = if multi_line { "\"\"\"" } else { "\"" };
    let mut rest = &text[hashes + quotes.len()..];
    while let Some(c) = rest.chars().next().filter(|&c| multi_line || !is_newline(c)) {
        if let Some(after) = rest.strip_prefix(quotes)
            && after.bytes().take(hashes).take_while(|&byte| byte == b'#').count() == hashes
        {
            return (TokenKind::Quoted, text.len() - after.len() + hashes);
        }
        rest = &rest[c.len_utf8()..];
        if c == '\\' && hashes == 0 {
            rest = rest.strip_prefix(['"', '\\']).unwrap_or_else(|| rest.trim_start());
        }
    }
    (TokenKind::UnclosedString, text.len() - rest.len())
}
