//! The spaces around a nested message.
//!
//! Chinese has a space between a character and a Latin word, but none between two characters. A
//! translation cannot know which a nested message starts or ends with. So it writes the space, and
//! the space is dropped here if it is not needed.

/// A code point that Unicode sets aside for a program's own use.
const EDGE: char = '\u{fdd0}';

fn is_chinese(c: char) -> bool {
    matches!(c, '\u{3001}'..='\u{303f}' | '\u{4e00}'..='\u{9fff}' | '\u{ff01}'..='\u{ff5e}')
}

/// Marks the edges of a nested message.
pub(crate) fn mark(part: String) -> String {
    if part.is_ascii() { part } else { format!("{EDGE}{part}{EDGE}") }
}

/// Removes the marks, and each space beside one that parts two Chinese characters.
pub(crate) fn close_up(text: String) -> String {
    if !text.contains(EDGE) {
        return text;
    }
    text.split(EDGE).fold(String::new(), |mut all, part| {
        let (before, after) = (all.trim_end_matches(' '), part.trim_start_matches(' '));
        if before.ends_with(is_chinese) && after.starts_with(is_chinese) {
            all.truncate(before.len());
            return all + after;
        }
        all + part
    })
}

#[cfg(test)]
mod tests {
    use super::{close_up, mark};

    #[test]
    fn only_a_space_between_two_characters_is_dropped() {
        let around = |part: &str| close_up(format!("缺少 {} 之类", mark(part.into())));
        assert_eq!(around("名称"), "缺少名称之类");
        assert_eq!(around("树的 id"), "缺少树的 id 之类");
        assert_eq!(around("`我的 树`"), "缺少 `我的 树` 之类");
    }
}
