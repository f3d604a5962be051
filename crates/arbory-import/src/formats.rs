//! The formats that can be imported.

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
    let help = "give BehaviorTree.CPP or Groot XML, which has `<BehaviorTree>` in `<root>`, or \
                Behavior3 JSON; save it as UTF-8, or as UTF-16 with a byte-order mark";
    Problem::new("unknown-format", "this is not a file of trees that can be imported", help)
        .in_file(name)
}
