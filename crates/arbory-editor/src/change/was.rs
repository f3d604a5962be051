//! What a rename does to `was`.

use std::collections::{HashMap, HashSet};

use crate::shipped::Standing;
use crate::spelling::string;

/// A key, a member or a game node, before and after an edit.
pub(super) struct Named<'a> {
    pub old: &'a str,
    pub new: &'a str,
    /// Its earlier names before the edit, the latest first.
    pub was: Vec<&'a str>,
}

/// The earlier names that each has after the edit. All are of one tree, one enum or the game's nodes.
pub(super) fn after<'a>(
    all: &[Named<'a>],
    standing: impl Fn(&str) -> Standing,
) -> Vec<Vec<&'a str>> {
    let given_up: HashSet<&str> = all.iter().flat_map(|it| &it.was).copied().collect();
    // If another has given the name up since the export, then the export's name is that one's.
    let has_shipped = |it: &Named<'_>| match standing(it.old) {
        Standing::Absent => false,
        Standing::Present => !given_up.contains(it.old),
        Standing::Reused => true,
    };
    let renamed = all.iter().filter(|it| it.old != it.new && has_shipped(it));
    let taken: HashMap<&str, &str> = renamed.map(|it| (it.old, it.new)).collect();
    let names_of = |it: &Named<'a>| {
        let latest = (taken.get(it.old) == Some(&it.new)).then_some(it.old);
        // Only one can have had a name, and the latest saves matter most.
        let kept = it.was.iter().copied().filter(|&old| old != it.new && !taken.contains_key(old));
        let mut seen = HashSet::new();
        latest.into_iter().chain(kept).filter(|&old| seen.insert(old)).collect()
    };
    all.iter().map(names_of).collect()
}

/// The value of a `was` property, unless there are no names for it.
pub(super) fn spelt(names: &[&str]) -> Option<String> {
    (!names.is_empty()).then(|| string(&names.join(" ")))
}
