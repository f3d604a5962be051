//! The game's nodes, or a project's slots, by name.

use std::borrow::Cow;

use arbory_runtime::Declaration;
use arbory_runtime::blob::Op;

use crate::names::{Lookup, Names};

#[derive(Debug, Default)]
pub struct Declarations<'a> {
    /// Each one's position in `all`.
    pub names: Names<'a, usize>,
    pub all: Vec<Cow<'a, Declaration>>,
}

impl<'a> Declarations<'a> {
    /// Defines a name, unless it is known already.
    pub fn define(&mut self, name: &'a str, declaration: Cow<'a, Declaration>) {
        self.names.define(name, self.all.len());
        self.all.push(declaration);
    }

    /// Whether a call of this function's name is a call of the game's own condition or function.
    pub fn hide(&self, function: Op) -> bool {
        function.gives_way()
            && match self.get(function.word()) {
                Lookup::Found(declaration) => declaration.result().is_some(),
                Lookup::Excused => true,
                Lookup::Unknown => false,
            }
    }

    pub fn get(&self, name: &str) -> Lookup<&Declaration> {
        match self.names.get(name) {
            Lookup::Found(position) => Lookup::Found(&self.all[position]),
            Lookup::Excused => Lookup::Excused,
            Lookup::Unknown => Lookup::Unknown,
        }
    }
}
