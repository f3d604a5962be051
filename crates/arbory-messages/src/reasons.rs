//! The parts of the runtime's errors that are already words, such as `Loss::reason`.
//!
//! Those fields are public strings, and a shipped game has no catalogue. So a reason is recognised
//! by its English wording in `reasons.ftl`, which a test holds to the runtime's source.

use crate::message::{Argument, Message};

const WORDINGS: &str = include_str!("../locales/en/reasons.ftl");

impl Message {
    /// The message that the runtime worded like this. Any other text stays as it is.
    pub fn of_reason(text: &str) -> Self {
        let mut wordings = WORDINGS.lines().filter_map(|line| line.split_once(" = "));
        let found = wordings.find_map(|(code, wording)| recognise(code, wording, text));
        found.unwrap_or_else(|| Self::verbatim(text))
    }
}

fn recognise(code: &'static str, wording: &'static str, text: &str) -> Option<Message> {
    let mut parts = wording.split("{ $");
    let mut rest = text.strip_prefix(parts.next()?)?;
    let mut arguments = Vec::new();
    for part in parts {
        let (name, after) = part.split_once(" }")?;
        let value;
        (value, rest) = if after.is_empty() { (rest, "") } else { rest.split_once(after)? };
        let argument = match name {
            "problem" => Argument::from(Message::of_reason(value)),
            _ => Argument::from(value),
        };
        arguments.push((name.into(), argument));
    }
    rest.is_empty().then(|| Message { code: code.into(), arguments })
}
