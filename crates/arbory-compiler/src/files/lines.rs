use std::ops::Range;

use super::Position;

/// Bytes between two stored counts of characters.
const STRIDE: usize = 256;

/// Turns offsets into lines and columns, in a time that does not depend on a line's length.
#[derive(Clone, Debug)]
pub(super) struct Lines {
    starts: Vec<u32>,
    /// How many characters start before each multiple of [`STRIDE`].
    characters: Vec<u32>,
}

impl Lines {
    pub fn new(text: &str) -> Self {
        let first = text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len();
        let ends = text.match_indices(['\n', '\r']).map(|(at, _)| at);
        let later = ends.filter(|&at| !text[at..].starts_with("\r\n")).map(|at| at + 1);
        let mut characters = vec![0];
        for (index, chunk) in text.as_bytes().chunks(STRIDE).enumerate() {
            characters.push(characters[index] + count_characters(chunk));
        }
        Self { starts: [first].into_iter().chain(later).map(|at| at as u32).collect(), characters }
    }

    /// The nearest offset that is within a line and starts a character.
    pub fn clamp(&self, text: &str, offset: u32) -> usize {
        text.floor_char_boundary(offset.max(self.starts[0]) as usize)
    }

    pub fn position(&self, text: &str, offset: usize) -> Position {
        let before = |at: usize| {
            self.characters[at / STRIDE] + count_characters(&text.as_bytes()[at - at % STRIDE..at])
        };
        let line = self.index(offset);
        let column = before(offset) - before(self.starts[line] as usize);
        Position { line: line as u32 + 1, column: column + 1 }
    }

    /// The line that holds `offset`, without its ending.
    pub fn line(&self, text: &str, offset: usize) -> Range<usize> {
        let line = self.index(offset);
        let start = self.starts[line] as usize;
        let end = self.starts.get(line + 1).map_or(text.len(), |&next| next as usize);
        start..start + text[start..end].trim_end_matches(['\n', '\r']).len()
    }

    fn index(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start as usize <= offset) - 1
    }
}

fn count_characters(bytes: &[u8]) -> u32 {
    bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count() as u32
}
