//! The formats that can be imported.

use arbory_messages::message;

use crate::draft::Draft;
use crate::source::{Format, Include};
use crate::{Problem, behavior3, btcpp};

/// The format that a text is meant to be in, even if it is malformed or cut short.
pub(crate) fn recognise(text: &str) -> Option<Format> {
    let btcpp = btcpp::recognises(text).then_some(Format::Btcpp);
    btcpp.or_else(|| behavior3::recognises(text).then_some(Format::Behavior3))
}

/// Adds the trees and models of all the draft's sources to it.
pub(crate) fn convert(draft: &mut Draft, include: Include<'_>, problems: &mut Vec<Problem>) {
    btcpp::convert(draft, include, problems);
    behavior3::convert(draft, problems);
}

/// The problem with a file that is in none of them.
pub(crate) fn unknown(name: &str) -> Problem {
    let help = message!("import-unknown-format-help");
    Problem::new("unknown-format", message!("import-unknown-format"), help).in_file(name)
}
