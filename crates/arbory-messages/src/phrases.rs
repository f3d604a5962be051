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

/// The help for a name that is close to a known one.
pub fn did_you_mean(name: &str) -> Message {
    message!("did-you-mean", name = quote(name))
}

/// How many of a user's names are listed.
const FEW: usize = 12;

/// The first few names, quoted: "`a`, `b` and `c`".
pub fn all_of<'a>(names: impl IntoIterator<Item = &'a str>) -> Message {
    list(names, FEW, |rest, last| message!("list-and", rest = rest, last = last))
}

/// The first few names, quoted: "`a`, `b` or `c`".
pub fn any_of<'a>(names: impl IntoIterator<Item = &'a str>) -> Message {
    list(names, FEW, or)
}

/// As [`any_of`], but all of them. It is for Arbory's own words.
pub fn choices(words: &[&str]) -> Message {
    list(words.iter().copied(), words.len(), or)
}

/// The items with commas between them, if there are any.
pub fn joined(items: impl IntoIterator<Item = Message>) -> Option<Message> {
    items.into_iter().reduce(|rest, next| message!("list-comma", rest = rest, next = next))
}

fn or(rest: Message, last: Message) -> Message {
    message!("list-or", rest = rest, last = last)
}

fn list<'a>(
    names: impl IntoIterator<Item = &'a str>,
    most: usize,
    join: fn(Message, Message) -> Message,
) -> Message {
    let item = |(position, name)| match position == most {
        true => message!("list-more"),
        false => Message::verbatim(quote(name)),
    };
    let mut items: Vec<Message> = names.into_iter().take(most + 1).enumerate().map(item).collect();
    let last = items.pop().unwrap_or_else(|| Message::verbatim(""));
    match joined(items) {
        Some(rest) => join(rest, last),
        None => last,
    }
}
