//! The value of one token.

use std::ops::Range;

use kdl::{KdlEntry, KdlValue};

use super::lex::is_newline;
use crate::asset::Literal;

pub(super) const QUOTE_IT: &str =
    "put an expression or text in double quotes, as in `seconds=\"hp / 2\"`";

/// Why a token has no value.
pub(super) struct Fault {
    /// The offending bytes of the token.
    pub bytes: Range<usize>,
    pub message: String,
    pub help: String,
    /// The value, if it is plain what was meant.
    pub meant: Option<Literal>,
}

fn fault(bytes: Range<usize>, message: impl Into<String>, help: impl Into<String>) -> Fault {
    Fault { bytes, message: message.into(), help: help.into(), meant: None }
}

/// The value of a token without quotes.
pub(super) fn word(text: &str) -> Result<Literal, Fault> {
    check_characters(text)?;
    let whole = 0..text.len();
    if let Some(meant) = keyword(text) {
        let help = format!("write `#{text}`, or `\"{text}\"` for the text");
        let fault = fault(whole, format!("`{text}` needs a `#` before it"), help);
        return Err(Fault { meant: Some(meant), ..fault });
    }
    if let Some(name) = text.strip_prefix('#') {
        return keyword(name).ok_or_else(|| {
            let help = "the keywords are #true, #false, #null, #inf, #-inf and #nan, \
                        and a comment starts with `//`";
            fault(whole, format!("`{text}` is not a keyword"), help)
        });
    }
    if let Some(c) = text.chars().find(|c| matches!(c, '/' | '#' | '[' | ']')) {
        return Err(fault(whole, format!("`{c}` cannot stand outside quotes"), QUOTE_IT));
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

fn number(text: &str, unsigned: &str) -> Result<Literal, Fault> {
    let digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let value = match unsigned.split_once('.') {
        None if digits(unsigned) => text.parse().ok().map(KdlValue::Integer),
        Some((whole, part)) if digits(whole) && digits(part) => {
            text.parse().ok().map(KdlValue::Float)
        }
        _ => decode(text),
    };
    let (problem, help) = match value {
        Some(KdlValue::Integer(int)) => return Ok(Literal::Int(int)),
        Some(KdlValue::Float(float)) if float.is_finite() => return Ok(Literal::Float(float)),
        _ if value.is_some() || digits(unsigned) => ("too large", "use a smaller number"),
        _ if text.contains(',') => {
            ("not a number", "write a fraction with a point, and put only spaces between values")
        }
        _ if unsigned.starts_with('.') || unsigned.ends_with('.') => {
            ("not a number", "write a digit on both sides of the point, as in `0.5` or `2.0`")
        }
        _ => (
            "not a number",
            "write a number with no unit or suffix, or put an expression or text in double quotes",
        ),
    };
    Err(fault(0..text.len(), format!("`{text}` is {problem}"), help))
}

/// The value of a token in quotes, and where in the token that stands, if it does byte for byte.
pub(super) fn quoted(text: &str) -> Result<(String, Option<usize>), Fault> {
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
        _ => Err(fault(
            0..text.len(),
            "this multi-line string is not laid out as KDL requires",
            "end the line after the opening `\"\"\"`, put the closing `\"\"\"` on a line of its \
             own, and indent each line between at least as far as that",
        )),
    }
}

fn decode(token: &str) -> Option<KdlValue> {
    KdlEntry::parse(token).ok().map(|entry| entry.value().clone())
}

fn check_characters(text: &str) -> Result<(), Fault> {
    let forbidden = |c: char| {
        matches!(c, '\0'..='\u{8}' | '\u{e}'..='\u{1f}' | '\u{7f}' | '\u{200e}' | '\u{200f}')
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
    };
    let Some((at, c)) = text.char_indices().find(|&(_, c)| forbidden(c)) else { return Ok(()) };
    Err(fault(
        at..at + c.len_utf8(),
        format!("the invisible character U+{:04X} is not allowed", u32::from(c)),
        format!("delete it, or inside a string write `{}`", c.escape_unicode()),
    ))
}

fn check_escapes(text: &str) -> Result<(), Fault> {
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
                format!("`\\{c}` does not start a valid escape"),
                r#"write `\\` for a backslash; the others are \" \n \r \t \b \f \s and \u{e9}"#,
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
