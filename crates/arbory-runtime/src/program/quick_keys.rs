//! Finds a plain key without a search, since games write a few for each agent on every frame.

use crate::model::Type;
use crate::state::{Home, Place};

const ENTRIES: usize = 32;

/// A cache: a key that finds both of its entries taken is left out.
#[derive(Clone, Default)]
pub(crate) struct QuickKeys([Option<(u64, Type, usize)>; ENTRIES]);

impl QuickKeys {
    /// For a constant name, these are worked out as the game is compiled.
    #[inline(always)]
    fn entries(hash: u64) -> [usize; 2] {
        [hash as usize % ENTRIES, (hash >> 32) as usize % ENTRIES]
    }

    pub fn offer(&mut self, hash: u64, Place { ty, home, .. }: Place) {
        let free = Self::entries(hash).into_iter().find(|&entry| self.0[entry].is_none());
        // A tree must be checked against the slots that run it.
        if let (Some(entry), Home::Bytes(at), false) = (free, home, ty == Type::Tree) {
            self.0[entry] = Some((hash, ty, at));
        }
    }

    /// Where the key is in an agent's block, if it is here with exactly this type.
    #[inline(always)]
    pub fn find(&self, hash: u64, ty: Type) -> Option<usize> {
        let [first, second] = Self::entries(hash);
        match (self.0[first], self.0[second]) {
            (Some((held, held_ty, at)), _) if held == hash => (held_ty == ty).then_some(at),
            (_, Some((held, held_ty, at))) if held == hash => (held_ty == ty).then_some(at),
            _ => None,
        }
    }
}
