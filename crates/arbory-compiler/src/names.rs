//! Tables of what names stand for.

use std::borrow::Cow;
use std::collections::HashMap;

/// What looking a name up gave.
pub enum Lookup<T> {
    Found(T),
    /// Its definition is at fault and has been reported, so its uses are not.
    Excused,
    Unknown,
}

impl<T> Lookup<T> {
    pub fn found(self) -> Option<T> {
        if let Self::Found(meaning) = self { Some(meaning) } else { None }
    }
}

/// One set of names: a tree's keys, the game's nodes or a project's trees.
#[derive(Debug)]
pub struct Names<'a, T> {
    /// Each name's first definition, and whether its uses are excused.
    meanings: HashMap<Cow<'a, str>, (Option<T>, bool)>,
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

    pub fn with_capacity(names: usize) -> Self {
        Self { meanings: HashMap::with_capacity(names), renamed: HashMap::new() }
    }

    /// Defines a name, unless it is known already. Gives its first definition.
    pub fn define(&mut self, name: impl Into<Cow<'a, str>>, meaning: T) -> Option<T> {
        self.meanings.entry(name.into()).or_insert((Some(meaning), false)).0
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
    pub fn excuse(&mut self, name: impl Into<Cow<'a, str>>) {
        self.meanings.entry(name.into()).or_default().1 = true;
    }

    /// Lets every definition count, even one that is at fault.
    pub fn pardon_all(&mut self) {
        self.meanings.values_mut().for_each(|it| it.1 = false);
    }

    /// Excuses a name's uses if it has no definition.
    pub fn tolerate(&mut self, name: impl Into<Cow<'a, str>>) {
        self.meanings.entry(name.into()).or_default();
    }

    pub fn get(&self, name: &str) -> Lookup<T> {
        match self.meanings.get(name) {
            Some(&(Some(meaning), false)) => Lookup::Found(meaning),
            Some(_) => Lookup::Excused,
            None => Lookup::Unknown,
        }
    }

    /// A name's first definition, even if that is at fault.
    pub fn first(&self, name: &str) -> Lookup<T> {
        match self.meanings.get(name) {
            Some(&(meaning, _)) => meaning.map_or(Lookup::Excused, Lookup::Found),
            None => Lookup::Unknown,
        }
    }

    /// The defined names that pass `keep`, in no particular order.
    pub fn matching(&self, keep: impl Fn(T) -> bool) -> impl Iterator<Item = &str> {
        self.meanings
            .iter()
            .filter(move |(_, (meaning, is_excused))| !is_excused && meaning.is_some_and(&keep))
            .map(|(name, _)| &**name)
    }

    /// Every name that is defined or excused, in no particular order.
    pub fn known(&self) -> impl Iterator<Item = &str> {
        self.meanings.keys().map(|name| &**name)
    }

    /// The defined names, in no particular order.
    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.matching(|_| true)
    }
}
