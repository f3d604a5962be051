//! The BBCode in Godot's descriptions and docs.

use std::collections::HashSet;

/// Only a tag that is closed somewhere is taken out, so `a[0]` stays.
pub(super) fn without_markup(text: &str) -> String {
    let mut pieces = text.split('[');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    let closed: HashSet<&str> =
        text.split("[/").skip(1).filter_map(|it| Some(it.split_once(']')?.0)).collect();
    for piece in pieces {
        match piece.split_once(']') {
            Some((tag, rest))
                if tag.trim_start_matches('/').split('=').take(1).any(|it| closed.contains(it)) =>
            {
                plain += rest;
            }
            _ => plain.extend(["[", piece]),
        }
    }
    plain
}
