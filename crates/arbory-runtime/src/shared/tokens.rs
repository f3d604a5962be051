//! How many hold each shared token, as a frame begins.
//!
//! Agents' own rows say who holds what, and this is counted from them afresh. So there is nothing to
//! give back, to save or to roll back, and no way for a run to end can leak a token.

use hashbrown::HashTable;

/// It is two whole words, so that it stays in registers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Token {
    /// Its group and its sort.
    kind: u64,
    name: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TokenSort {
    Named,
    Entity,
    Gate,
}

impl Token {
    /// `group` is `None` for the crowd. `name` is the hash of a name, or an entity's bits.
    #[inline]
    pub fn new(group: Option<u32>, sort: TokenSort, name: u64) -> Self {
        Self { kind: group.map_or(0, |it| u64::from(it) + 1) << 31 | sort as u64, name }
    }

    #[inline]
    fn hash(self) -> u64 {
        let mixed = u128::from(self.name ^ self.kind) * 0x9e37_79b9_7f4a_7c15;
        (mixed >> 64) as u64 ^ mixed as u64
    }
}

#[derive(Default)]
pub(crate) struct Tokens(HashTable<(Token, u64)>);

impl Tokens {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub fn holders(&self, token: Token) -> u64 {
        self.0.find(token.hash(), |it| it.0 == token).map_or(0, |it| it.1)
    }

    #[inline(always)]
    pub fn add_holder(&mut self, token: Token) {
        let entry = self.0.entry(token.hash(), |it| it.0 == token, |it| it.0.hash());
        entry.or_insert((token, 0)).get_mut().1 += 1;
    }
}
