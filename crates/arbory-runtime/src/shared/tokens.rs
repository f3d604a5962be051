//! How many hold each shared token, as a frame begins.
//!
//! Agents' own rows say who holds what, and this is counted from them afresh. So there is nothing to
//! give back, to save or to roll back, and no way for a run to end can leak a token.

use hashbrown::HashTable;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Token {
    /// A group's index, or `None` for the crowd.
    pub group: Option<u32>,
    pub sort: TokenSort,
    /// The hash of a name, or an entity's bits.
    pub name: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TokenSort {
    Named,
    Entity,
    Gate,
}

impl Token {
    fn hash(self) -> u64 {
        let owner = u64::from(self.group.unwrap_or(u32::MAX));
        let mixed = u128::from(self.name ^ owner.rotate_left(32)) * 0x9e37_79b9_7f4a_7c15;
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

    pub fn add_holder(&mut self, token: Token) {
        let entry = self.0.entry(token.hash(), |it| it.0 == token, |it| it.0.hash());
        entry.or_insert((token, 0)).get_mut().1 += 1;
    }
}
