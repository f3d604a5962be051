//! Finds English in what should be Chinese, for the tests of the other crates.

use crate::catalogue::Language;
use crate::message::Message;

/// Names, units and the tree files' own words, which Chinese uses as they are.
const TERMS: &str = "Arbory BehaviorTree CPP Behavior Groot behavior js JSON XML KDL UTF MiB KiB GiB \
    NaN Windows shell id blob else bool int float vec entity string tree true false none agent \
    local param group global condition instant action decorator composite success failure running \
    optional enter run exit abort tick Godot GDScript LimboAI";

/// The Latin words outside backticks that are not terms, and not in the user's own `input`.
pub fn english_in<'a>(chinese: &'a str, input: &str) -> Vec<&'a str> {
    let words = |text: &'a str| text.split(|c: char| !c.is_ascii_alphabetic());
    let is_in =
        |text: &str, word| text.split(|c: char| !c.is_ascii_alphabetic()).any(|it| it == word);
    // `list of int` is how a type is spelt.
    let prose = chinese.split('`').step_by(2).flat_map(|text| text.split("list of "));
    let is_english =
        |word: &&'a str| word.len() > 1 && !is_in(TERMS, *word) && !is_in(input, *word);
    prose.flat_map(words).filter(is_english).collect()
}

/// Checks a message that a tool gave for `input`.
///
/// # Panics
/// Its Chinese holds English, or lacks an argument.
#[track_caller]
pub fn assert_translated(message: &Message, input: &str) {
    let chinese = message.text(Language::Chinese);
    let english = english_in(&chinese, input);
    assert!(english.is_empty() && !chinese.contains("{$"), "{english:?} in: {chinese}");
}

#[cfg(test)]
mod tests {
    use super::english_in;

    #[test]
    fn only_arborys_own_prose_counts() {
        assert_eq!(
            english_in("树 guard 的 id 是 `not set`，类型是 list of int", "tree guard"),
            [""; 0]
        );
        assert_eq!(english_in("`Wait` 缺少 its child", "tree guard"), ["its", "child"]);
    }
}
