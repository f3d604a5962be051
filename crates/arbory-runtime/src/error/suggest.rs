//! "Did you mean", for the compiler's messages and the runtime's.

use alloc::{string::String, vec::Vec};
use core::fmt;

/// The candidate that `name` is most likely a slip for, if any is close.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing costs the product of the lengths, and nobody mistypes a name this long.
    const LONGEST: usize = 64;
    let length = name.chars().count();
    let allowed = (length / 3).max(1);
    let near = |candidate: &&str| {
        length <= LONGEST && candidate.chars().count().abs_diff(length) <= allowed
    };
    let lower = name.to_lowercase();
    let scored =
        candidates.into_iter().filter(near).map(|it| (slips(&lower, &it.to_lowercase()), it));
    scored.filter(|&(slips, _)| slips <= allowed && slips < length).min().map(|(_, it)| it)
}

/// How many letters must be added, removed, changed or swapped. The crates for this need `std`.
pub fn slips(from: &str, to: &str) -> usize {
    let [from, to] = [from, to].map(|text| text.chars().collect::<Vec<_>>());
    // The rows for the beginnings of `from` that are two letters shorter, one shorter, and this one.
    let mut rows: [Vec<usize>; 3] = core::array::from_fn(|_| (0..=to.len()).collect());
    for i in 0..from.len() {
        rows.rotate_left(1);
        let [before, last, row] = &mut rows;
        row[0] = i + 1;
        for j in 0..to.len() {
            let changed = last[j] + usize::from(from[i] != to[j]);
            row[j + 1] = changed.min(row[j] + 1).min(last[j + 1] + 1);
            if i > 0 && j > 0 && (from[i], from[i - 1]) == (to[j - 1], to[j]) {
                row[j + 1] = row[j + 1].min(before[j - 1] + 1);
            }
        }
    }
    rows[2][to.len()]
}

/// The end of a message: "did you mean" if there is a suggestion, and else `otherwise`.
pub(super) fn help(suggestion: &Option<String>, otherwise: &str) -> impl fmt::Display {
    fmt::from_fn(move |f| match suggestion {
        Some(name) => write!(f, "did you mean `{name}`?"),
        None => f.write_str(otherwise),
    })
}

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn a_swap_is_one_slip_and_a_short_name_allows_only_one() {
        assert_eq!(closest("alram", ["alert", "alarm"]), Some("alarm"));
        assert_eq!(closest("Noise", ["poise", "noise"]), Some("noise"));
        assert_eq!(closest("发现敌入", ["发现敌人"]), Some("发现敌人"));
        assert_eq!(closest("hit", ["heat", "hop"]), None);
    }
}
