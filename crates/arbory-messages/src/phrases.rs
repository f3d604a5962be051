//! Users' text as it stands in messages.

use crate::message;
use crate::message::Message;

/// A user's text made fit for a message: cut short if long, with control characters spelt out.
pub fn plain(text: &str) -> String {
    const LONGEST: usize = 80;
    let mut plain = String::new();
    for (count, c) in text.chars().enumerate() {
        match c {
            _ if count == LONGEST => return plain + "…",
            _ if c.is_control() => plain.extend(c.escape_default()),
            _ => plain.push(c),
        }
    }
    plain
}

/// A user's text in backticks.
pub fn quote(text: &str) -> String {
    format!("`{}`", plain(text))
}

/// The first few names, quoted: "`a`, `b` and `c`".
pub fn all_of<'a>(names: impl IntoIterator<Item = &'a str>) -> Message {
    list(names, |rest, last| message!("list-and", rest = rest, last = last))
}

/// The first few names, quoted: "`a`, `b` or `c`".
pub fn any_of<'a>(names: impl IntoIterator<Item = &'a str>) -> Message {
    list(names, |rest, last| message!("list-or", rest = rest, last = last))
}

fn list<'a>(
    names: impl IntoIterator<Item = &'a str>,
    join: fn(Message, Message) -> Message,
) -> Message {
    const MOST: usize = 12;
    let item = |(position, name)| match position {
        MOST => message!("list-more"),
        _ => Message::verbatim(quote(name)),
    };
    let mut items: Vec<Message> = names.into_iter().take(MOST + 1).enumerate().map(item).collect();
    let last = items.pop().unwrap_or_else(|| Message::verbatim(""));
    match items.into_iter().reduce(|rest, next| message!("list-comma", rest = rest, next = next)) {
        Some(rest) => join(rest, last),
        None => last,
    }
}
