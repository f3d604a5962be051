//! Tables of what names stand for.

use std::collections::HashMap;

/// What looking a name up gave.
pub enum Lookup<T> {
    Found(T),
    /// Its definition is at fault and has been reported, so its uses are not.
    Excused,
    Unknown,
}

/// One set of names: a tree's keys, the game's nodes or a project's trees.
#[derive(Debug)]
pub struct Names<'a, T> {
    meanings: HashMap<&'a str, Option<T>>,
    /// For each earlier name, the present one.
    renamed: HashMap<&'a str, &'a str>,
}

impl<T: Copy> Default for Names<'_, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a, T: Copy> Names<'a, T> {
    pub fn new() -> Self {
        Self { meanings: HashMap::new(), renamed: HashMap::new() }
    }

    /// Defines a name, unless it is known already.
    pub fn define(&mut self, name: &'a str, meaning: T) {
        self.meanings.entry(name).or_insert(Some(meaning));
    }

    /// Notes a name's earlier names. They stand for nothing, and serve only to explain errors.
    pub fn note_earlier(&mut self, name: &'a str, earlier: &'a [String]) {
        earlier.iter().for_each(|old| _ = self.renamed.entry(old).or_insert(name));
    }

    /// What is now called by another name than this.
    pub fn present_name(&self, old: &str) -> Option<&'a str> {
        self.renamed.get(old).copied()
    }

    /// Excuses a name's uses, even if it has a definition.
    pub fn excuse(&mut self, name: &'a str) {
        self.meanings.insert(name, None);
    }

    /// Excuses a name's uses if it has no definition.
    pub fn tolerate(&mut self, name: &'a str) {
        self.meanings.entry(name).or_insert(None);
    }

    pub fn get(&self, name: &str) -> Lookup<T> {
        match self.meanings.get(name) {
            Some(&Some(meaning)) => Lookup::Found(meaning),
            Some(None) => Lookup::Excused,
            None => Lookup::Unknown,
        }
    }

    /// The defined names that pass `keep`, in no particular order.
    pub fn matching(&self, keep: impl Fn(T) -> bool) -> impl Iterator<Item = &'a str> {
        self.meanings
            .iter()
            .filter(move |(_, meaning)| meaning.is_some_and(&keep))
            .map(|(name, _)| *name)
    }

    /// The defined names, in no particular order.
    pub fn all(&self) -> impl Iterator<Item = &'a str> {
        self.matching(|_| true)
    }
}
