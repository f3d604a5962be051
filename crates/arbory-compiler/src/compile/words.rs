//! The words of a tree or a test, to tell quickly whether a change of meaning can reach it.

use std::collections::BTreeSet;

use arbory_runtime::TreeId;
use xxhash_rust::xxh3::xxh3_64;

use crate::asset::{Literal, Setting};
use crate::expression::continues_name;

/// A set of words, by their hashes. Two words with one hash only cost a needless check.
#[derive(Debug, Default)]
pub struct Words(BTreeSet<u32>);

fn hash(word: &str) -> u32 {
    xxh3_64(word.as_bytes()) as u32
}

impl Words {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add_name(&mut self, name: &str) {
        self.0.insert(hash(name));
    }

    /// An id is its word in decimal.
    pub fn add_id(&mut self, id: TreeId) {
        self.add_name(&id.to_string());
    }

    /// Adds a text, which may be a name, and each word in it.
    pub fn add_text(&mut self, text: &str) {
        self.add_name(text);
        let words = text.split(|c| !continues_name(c));
        words.filter(|it| !it.is_empty()).for_each(|word| self.add_name(word));
    }

    pub fn add_setting(&mut self, setting: &Setting) {
        if let Literal::Text(text) | Literal::Expr(text) = &setting.value {
            self.add_text(text);
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains(&hash(name))
    }

    /// Whether some word is in both.
    pub fn meets(&self, other: &Self) -> bool {
        let (few, many) = if self.0.len() < other.0.len() { (self, other) } else { (other, self) };
        few.0.iter().any(|word| many.0.contains(word))
    }
}
