//! The value of one token.

use std::ops::Range;

use arbory_messages::{Message, message};
use kdl::{KdlEntry, KdlValue};

use super::lex::is_newline;
use crate::asset::Literal;

pub(super) fn quote_it() -> Message {
    message!("read-quote-it")
}

/// Why a token has no value.
pub(super) struct Fault {
    /// The offending bytes of the token.
    pub bytes: Range<usize>,
    pub message: Message,
    pub help: Message,
    /// The value, if it is plain what was meant.
    pub meant: Option<Literal>,
}

fn fault(bytes: Range<usize>, message: Message, help: Message) -> Box<Fault> {
    Box::new(Fault { bytes, message, help, meant: None })
}

/// The value of a token without quotes.
pub(super) fn word(text: &str) -> Result<Literal, Box<Fault>> {
    check_characters(text)?;
    let whole = 0..text.len();
    if let Some(meant) = keyword(text) {
        let help = message!("read-bare-keyword-help", text = text);
        let fault = fault(whole, message!("read-bare-keyword", text = text), help);
        return Err(Box::new(Fault { meant: Some(meant), ..*fault }));
    }
    if let Some(name) = text.strip_prefix('#') {
        return keyword(name).ok_or_else(|| {
            let help = message!("read-not-keyword-help");
            fault(whole, message!("read-not-keyword", text = text), help)
        });
    }
    if let Some(c) = text.chars().find(|c| matches!(c, '/' | '#' | '[' | ']')) {
        return Err(fault(whole, message!("read-outside-quotes", c = c.to_string()), quote_it()));
    }
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    if unsigned.strip_prefix('.').unwrap_or(unsigned).starts_with(|c: char| c.is_ascii_digit()) {
        return number(text, unsigned);
    }
    Ok(Literal::Text(text.into()))
}

fn keyword(name: &str) -> Option<Literal> {
    Some(match name {
        "true" => Literal::Bool(true),
        "false" => Literal::Bool(false),
        "null" => Literal::Null,
        "inf" => Literal::Float(f64::INFINITY),
        "-inf" => Literal::Float(f64::NEG_INFINITY),
        "nan" => Literal::Float(f64::NAN),
        _ => return None,
    })
}

fn number(text: &str, unsigned: &str) -> Result<Literal, Box<Fault>> {
    let digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let value = match unsigned.split_once('.') {
        None if digits(unsigned) => text.parse().ok().map(KdlValue::Integer),
        Some((whole, part)) if digits(whole) && digits(part) => {
            text.parse().ok().map(KdlValue::Float)
        }
        _ => decode(text),
    };
    let help = match value {
        Some(KdlValue::Integer(int)) => return Ok(Literal::Int(int)),
        Some(KdlValue::Float(float)) if float.is_finite() => return Ok(Literal::Float(float)),
        _ if value.is_some() || digits(unsigned) => {
            let problem = message!("read-too-large", text = text);
            return Err(fault(0..text.len(), problem, message!("read-too-large-help")));
        }
        _ if text.contains(',') => {
            message!("read-number-comma")
        }
        _ if unsigned.starts_with('.') || unsigned.ends_with('.') => {
            message!("read-number-point")
        }
        _ => message!("read-number-suffix"),
    };
    Err(fault(0..text.len(), message!("read-not-a-number", text = text), help))
}

/// The value of a token in quotes, and where in the token that stands, if it does byte for byte.
pub(super) fn quoted(text: &str) -> Result<(String, Option<usize>), Box<Fault>> {
    check_characters(text)?;
    let hashes = text.len() - text.trim_start_matches('#').len();
    let content = &text[hashes + 1..text.len() - hashes - 1];
    let multi_line = content.starts_with("\"\"");
    if !multi_line && (hashes > 0 || !content.contains('\\')) {
        return Ok((content.into(), Some(hashes + 1)));
    }
    if hashes == 0 {
        check_escapes(text)?;
    }
    // After an error the crate reads on as if outside the string, where a long comment would
    // overflow its stack. So a string that could pass for one is first tried without its stars.
    let safe = !text.contains("/*") || decode(&text.replace('*', "x")).is_some();
    let opens_well = !multi_line || content[2..].starts_with(is_newline);
    match (safe && opens_well).then(|| decode(text)).flatten() {
        Some(KdlValue::String(value)) => Ok((value, None)),
        _ => {
            Err(fault(0..text.len(), message!("read-multi-line"), message!("read-multi-line-help")))
        }
    }
}

fn decode(token: &str) -> Option<KdlValue> {
    KdlEntry::parse(token).ok().map(|entry| entry.value().clone())
}

fn check_characters(text: &str) -> Result<(), Box<Fault>> {
    let forbidden = |c: char| {
        matches!(c, '\0'..='\u{8}' | '\u{e}'..='\u{1f}' | '\u{7f}' | '\u{200e}' | '\u{200f}')
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
    };
    let Some((at, c)) = text.char_indices().find(|&(_, c)| forbidden(c)) else { return Ok(()) };
    Err(fault(
        at..at + c.len_utf8(),
        message!("read-invisible", code = format!("{:04X}", u32::from(c))),
        message!("read-invisible-help", escape = c.escape_unicode().to_string()),
    ))
}

fn check_escapes(text: &str) -> Result<(), Box<Fault>> {
    let mut chars = text.char_indices();
    while let Some((at, _)) = chars.find(|&(_, c)| c == '\\') {
        let Some((_, c)) = chars.next() else { break };
        let known = match c {
            'u' => names_a_character(chars.as_str()),
            _ => c.is_whitespace() || "\"\\bfnrts".contains(c),
        };
        if !known {
            return Err(fault(
                at..at + 1 + c.len_utf8(),
                message!("read-escape", c = c.to_string()),
                message!("read-escape-help"),
            ));
        }
    }
    Ok(())
}

fn names_a_character(after_u: &str) -> bool {
    let Some(rest) = after_u.strip_prefix('{') else { return false };
    let (hex, rest) = rest.split_at(rest.bytes().take(6).take_while(u8::is_ascii_hexdigit).count());
    rest.starts_with('}') && u32::from_str_radix(hex, 16).ok().and_then(char::from_u32).is_some()
}
