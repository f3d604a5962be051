//! The formats that can be imported.

use arbory_messages::message;

use crate::draft::Draft;
use crate::source::{Companions, Format, Include};
use crate::{Problem, behavior3, btcpp, limboai};

/// The format that a text is meant to be in, even if it is malformed or cut short.
pub(crate) fn recognise(text: &str) -> Option<Format> {
    // First, since its header also starts as JSON does, and its texts may quote XML.
    if limboai::is_godot(text) {
        return limboai::has_trees(text).then_some(Format::LimboAi);
    }
    let btcpp = btcpp::recognises(text).then_some(Format::Btcpp);
    btcpp.or_else(|| behavior3::recognises(text).then_some(Format::Behavior3))
}

/// Adds the trees and models of all the draft's sources to it.
pub(crate) fn convert(
    draft: &mut Draft,
    companions: &Companions,
    include: Include<'_>,
    problems: &mut Vec<Problem>,
) {
    btcpp::convert(draft, include, problems);
    behavior3::convert(draft, problems);
    limboai::convert(draft, companions, include, problems);
}

/// The problem with a file that is in none of them.
pub(crate) fn unknown(name: &str, bytes: &[u8]) -> Problem {
    if limboai::is_binary(bytes) {
        let (message, help) = (message!("import-limbo-binary"), message!("import-limbo-as-text"));
        return Problem::new("unknown-format", message, help).in_file(name);
    }
    let help = message!("import-unknown-format-help");
    Problem::new("unknown-format", message!("import-unknown-format"), help).in_file(name)
}
