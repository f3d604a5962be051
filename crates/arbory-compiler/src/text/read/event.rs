//! Declarations of events.

use arbory_messages::message;

use super::declaration::read_doc;
use super::fields::{Fields, text};
use super::value::{Typed, number};
use crate::asset::{EventAsset, Literal, Setting, keep_word};
use crate::diagnostic::suggest;
use crate::text::errors::Errors;
use crate::text::syntax::Node;

pub(super) fn read(node: Node, errors: &mut Errors) -> Option<EventAsset> {
    let mut fields = Fields::new(node, "event alarm vec2 lasts=5 keep=latest", errors);
    let name = fields.text_argument(message!("read-a-name"))?;
    let mut event = EventAsset { span: name.span, ..EventAsset::new(name.value) };
    if let Some(word) = fields.optional_argument() {
        let Typed { ty, named, .. } =
            Typed::read(text(word, message!("read-a-type"), fields.errors)?, &mut fields)?;
        (event.ty, event.named) = (Some(ty), named);
    }
    if let Some(lasts) = fields.property("lasts").and_then(|it| seconds(&it, fields.errors)) {
        event.rule.lasts = lasts;
    }
    let keep = fields.word_property("keep", &[true, false], keep_word);
    event.rule.keeps_latest = keep.is_some_and(|it| it.value);
    read_doc(&mut fields);
    fields.finish();
    Some(event)
}

fn seconds(setting: &Setting, errors: &mut Errors) -> Option<f32> {
    let usage = message!("read-lasts-help");
    let help = match (&setting.value, number(&setting.value)) {
        (Literal::Text(word), _) if word == "forever" => return Some(f32::INFINITY),
        (Literal::Text(word), _) => suggest(word, ["forever"], usage),
        (_, Some(seconds)) if seconds >= 0.0 => return Some(seconds as f32),
        _ => usage,
    };
    let message = message!("read-lasts");
    errors.add("bad-value", setting.span, message, help);
    None
}
