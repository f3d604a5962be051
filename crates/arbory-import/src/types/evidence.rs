//! Sets of keys and ports that are to have one type, and what is known of each set.

use arbory_runtime::{ItemType, Type};

/// A key or a port.
pub(super) type Variable = usize;

/// What uses have shown, as bits.
pub(super) mod clue {
    /// It is given a bool.
    pub const BOOL: u16 = 1;
    /// It is given a whole number.
    pub const INT: u16 = 1 << 1;
    /// It is given a fraction.
    pub const FLOAT: u16 = 1 << 2;
    /// It is given text that is nothing else.
    pub const TEXT: u16 = 1 << 3;
    /// It is given text that looks like a bool.
    pub const LOOSE_BOOL: u16 = 1 << 4;
    /// It is given text that looks like a whole number.
    pub const LOOSE_INT: u16 = 1 << 5;
    /// It is given text that looks like a fraction.
    pub const LOOSE_FLOAT: u16 = 1 << 6;
    /// It is calculated with, or ordered.
    pub const NUMBER: u16 = 1 << 7;
    /// It is tested.
    pub const TRUTH: u16 = 1 << 8;
    /// It is matched against a whole number.
    pub const MATCHES_INT: u16 = 1 << 9;
    /// It is matched against another key.
    pub const MATCHES: u16 = 1 << 10;
    /// It is given the result of arithmetic.
    pub const COMPUTED: u16 = 1 << 11;
    /// It is a list, of items that may not be known.
    pub const LIST: u16 = 1 << 12;
    /// It is given null, or is matched against null.
    pub const NULL: u16 = 1 << 13;

    /// Those that rule text out.
    pub const NOT_TEXT: u16 = BOOL | INT | FLOAT | NUMBER | TRUTH;
}

#[derive(Clone, Copy, Default)]
pub(super) struct Evidence {
    /// A type that a model or a built-in node states.
    pub stated: Option<Type>,
    pub clues: u16,
}

impl Evidence {
    pub fn has(self, clues: u16) -> bool {
        self.clues & clues != 0
    }

    /// `None` if nothing is known.
    pub fn ty(self) -> Option<Type> {
        use clue::*;
        let is_mixed = self.has(LOOSE_BOOL) && self.has(LOOSE_INT | LOOSE_FLOAT);
        Some(match self.stated {
            Some(ty) => ty,
            None if self.has(LIST) => Type::List(ItemType::Entity),
            None if self.has(TEXT) || is_mixed && !self.has(NOT_TEXT) => Type::String,
            None if self.has(FLOAT | LOOSE_FLOAT) => Type::Float,
            None if self.has(INT | LOOSE_INT) => Type::Int,
            None if self.has(BOOL) && !self.has(COMPUTED) => Type::Bool,
            None if self.has(NUMBER) => Type::Float,
            None if self.has(BOOL | LOOSE_BOOL) => Type::Bool,
            None if self.has(MATCHES_INT) => Type::Int,
            None if self.has(TRUTH) => Type::Bool,
            None if self.has(NULL) => Type::Entity,
            None if self.has(MATCHES) => Type::Int,
            None => return None,
        })
    }

    /// Whether all the uses in `other` would still work if it took on what this requires.
    fn suits(self, other: Self) -> bool {
        use clue::*;
        let required = self.stated.or(self.has(TEXT).then_some(Type::String));
        match (required, other.stated) {
            (None, _) => true,
            (Some(ty), Some(stated)) => {
                ty == stated || self.stated.is_none() && matches!(stated, Type::List(_))
            }
            (Some(ty), _) if other.has(LIST) => matches!(ty, Type::List(_)),
            (Some(Type::Bool), _) => !other.has(TEXT | INT | FLOAT | LOOSE_FLOAT | NUMBER),
            (Some(Type::Int), _) => !other.has(TEXT | FLOAT | LOOSE_FLOAT),
            (Some(Type::Float), _) => !other.has(TEXT),
            (Some(_), _) => !other.has(NOT_TEXT),
        }
    }
}

/// A union-find forest.
#[derive(Default)]
pub(super) struct Classes {
    parents: Vec<Variable>,
    evidence: Vec<Evidence>,
}

impl Classes {
    pub fn add(&mut self, stated: Option<Type>) -> Variable {
        self.parents.push(self.parents.len());
        self.evidence.push(Evidence { stated, clues: 0 });
        self.parents.len() - 1
    }

    pub fn len(&self) -> usize {
        self.parents.len()
    }

    pub fn root(&mut self, mut variable: Variable) -> Variable {
        while self.parents[variable] != variable {
            self.parents[variable] = self.parents[self.parents[variable]];
            variable = self.parents[variable];
        }
        variable
    }

    pub fn evidence(&mut self, variable: Variable) -> &mut Evidence {
        let root = self.root(variable);
        &mut self.evidence[root]
    }

    pub fn note(&mut self, variable: Variable, clues: u16) {
        self.evidence(variable).clues |= clues;
    }

    /// Gives two variables one type, unless that would break a use of either.
    pub fn join(&mut self, a: Variable, b: Variable) {
        let (a, b) = (self.root(a), self.root(b));
        let (first, second) = (self.evidence[a], self.evidence[b]);
        let both_state = first.stated.is_some() && first.stated == second.stated;
        if both_state || first.suits(second) && second.suits(first) {
            self.parents[b] = a;
            let (stated, clues) = (first.stated.or(second.stated), first.clues | second.clues);
            self.evidence[a] = Evidence { stated, clues };
        }
    }
}
