//! Merges comments. They never conflict: what either side has written is kept.

use std::collections::HashMap;

use super::statements::{BASE, Statements};
use super::version::{Comments, Place, Role};

/// The comments of each statement. `parents` has those of the statements that stay, and gains a
/// deleted file in which the other side has written a comment.
pub(super) fn merged_comments(
    all: &Statements<'_>,
    parents: &mut [Option<usize>],
) -> Vec<Comments> {
    let own = |it: usize| match [0, 1, 2].map(|version| all.get(it, version).map(|it| &it.comments))
    {
        _ if parents[it].is_none() => Comments::default(),
        [base, Some(mine), Some(theirs)] => std::array::from_fn(|at| {
            merged_lines(base.map_or(&[], |it| &it[at]), &mine[at], &theirs[at])
        }),
        _ => all.any(it).comments.clone(),
    };
    let mut merged: Vec<Comments> = all.all().map(own).collect();

    // A side that deletes or moves a statement may leave its comments on another. So they are
    // counted, to keep each as often as it should be.
    let mut counts: HashMap<String, [isize; 3]> = HashMap::new();
    for (version, statements) in all.versions.iter().enumerate() {
        let texts = statements.statements.iter().flat_map(|it| it.comments.iter().flatten());
        texts
            .filter(|it| !it.is_empty())
            .for_each(|it| counts.entry(words(it)).or_default()[version] += 1);
    }
    let mut kept: HashMap<String, isize> = HashMap::new();
    for at_home in [true, false] {
        for (it, comments) in merged.iter_mut().enumerate() {
            let old = all.get(it, BASE).into_iter().flat_map(|it| it.comments.iter().flatten());
            let mut keeps = |text: &String| match counts.get(&words(text)) {
                Some(&[base, mine, theirs])
                    if old.clone().any(|it| words(it) == words(text)) == at_home =>
                {
                    let count = kept.entry(words(text)).or_default();
                    let has_room = *count < mine.max(theirs).max(mine + theirs - base);
                    *count += isize::from(has_room);
                    has_room
                }
                _ => true,
            };
            comments.iter_mut().for_each(|lines| lines.retain(&mut keeps));
        }
    }
    for (version, it) in
        [1, 2].into_iter().flat_map(|version| all.all().map(move |it| (version, it)))
    {
        let texts = all.get(it, version).into_iter().flat_map(|it| it.comments.iter().flatten());
        for text in texts.filter(|it| !it.is_empty()) {
            let ([base, mine, theirs], count) =
                (counts[&words(text)], kept.entry(words(text)).or_default());
            let wanted = if mine == base {
                theirs
            } else if theirs == base {
                mine
            } else {
                mine.min(theirs).max((mine + theirs - base).min(mine.max(theirs)))
            };
            if *count < wanted {
                *count += 1;
                let can_hold =
                    |&above: &usize| parents[above].is_some() || all.any(above).role == Role::File;
                let holder = all.upwards(it, version).find(can_hold).unwrap_or(0);
                parents[holder].get_or_insert(0);
                let place = if holder == it && all.any(it).role != Role::File {
                    Place::Above
                } else {
                    Place::Below
                };
                merged[holder][place as usize].push(text.clone());
            }
        }
    }
    merged
}

/// What a comment is known by. One of several lines may be indented anew.
pub(super) fn words(comment: &str) -> String {
    comment.split_whitespace().collect()
}

fn merged_lines(base: &[String], mine: &[String], theirs: &[String]) -> Vec<String> {
    if mine == base {
        return theirs.into();
    }
    let kept = mine.iter().filter(|it| theirs.contains(it) || !base.contains(it));
    let added = theirs.iter().filter(|it| !mine.contains(it) && !base.contains(it));
    kept.chain(added).cloned().collect()
}
