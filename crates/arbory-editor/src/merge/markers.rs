//! One file's merge as version control wants it, with markers round what is in conflict.

use similar::{DiffTag, TextDiff};

use super::conflict::{Conflict, Side};
use super::files::merge_group;
use super::statements::Questions;
use crate::source::Contents;

/// Merges two versions of a file that were made from `base`, and gives the conflicts. Each side of
/// the markers is a whole merge, so to keep either side of all of them gives a sound file.
///
/// If a version does not parse, every line on which the two differ is marked.
pub fn merge_file(
    path: &str,
    base: Contents,
    mine: Contents,
    theirs: Contents,
) -> (Vec<u8>, Vec<Conflict>) {
    let versions = [(path, [base, mine, theirs].map(Some))];
    let merge = |preferred| {
        let (mut files, conflicts) =
            merge_group(&versions, Questions { answer: &|_| None, preferred, open: Vec::new() });
        (files.pop().and_then(|file| file.1).unwrap_or_default(), conflicts)
    };
    let (mine, conflicts) = merge(Side::Mine);
    let theirs = if conflicts.is_empty() { mine.clone() } else { merge(Side::Theirs).0 };
    match (str::from_utf8(&mine), str::from_utf8(&theirs)) {
        (Ok(mine), Ok(theirs)) if mine != theirs => (marked(mine, theirs).into_bytes(), conflicts),
        _ => (mine.to_vec(), conflicts),
    }
}

fn marked(mine: &str, theirs: &str) -> String {
    let (diff, mut text) = (TextDiff::from_lines(mine, theirs), String::new());
    let newline = if mine.contains("\r\n") { "\r\n" } else { "\n" };
    for (tag, my_lines, their_lines) in diff.ops().iter().map(|op| op.as_tag_tuple()) {
        let (my_lines, their_lines) =
            (diff.old_slices()[my_lines].concat(), diff.new_slices()[their_lines].concat());
        if tag == DiffTag::Equal {
            text += &my_lines;
            continue;
        }
        for part in ["<<<<<<< ours", &my_lines, "=======", &their_lines, ">>>>>>> theirs"] {
            text.extend([part, if part.is_empty() || part.ends_with('\n') { "" } else { newline }]);
        }
    }
    text
}
