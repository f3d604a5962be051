//! Finds a plain key without a search, since games write a few for each agent on every frame.

use crate::model::Type;
use crate::storage::{Bit, Home, Mark, Place};

const ENTRIES: usize = 32;

#[derive(Clone, Copy)]
struct Entry {
    hash: u64,
    ty: Type,
    offset: u32,
    written: u32,
}

/// A cache: a key that finds both of its entries taken is left out.
#[derive(Default)]
pub(crate) struct QuickKeys([Option<Entry>; ENTRIES]);

impl QuickKeys {
    /// For a constant name, these are worked out as the game is compiled.
    #[inline(always)]
    fn entries(hash: u64) -> [usize; 2] {
        [hash as usize % ENTRIES, (hash >> 32) as usize % ENTRIES]
    }

    pub fn offer(&mut self, hash: u64, Place { ty, home, mark }: Place) {
        let free = Self::entries(hash).into_iter().find(|&entry| self.0[entry].is_none());
        // A tree must be checked against the slots that run it.
        if let (Some(entry), Home::Column(offset) | Home::Bit(Bit(offset)), Mark::Bit(written)) =
            (free, home, mark)
            && let (Ok(offset), Ok(written), false) =
                (offset.try_into(), written.0.try_into(), ty == Type::Tree)
        {
            self.0[entry] = Some(Entry { hash, ty, offset, written });
        }
    }

    /// If the key is here with exactly this type: its column, or for a bool its bit, and the bit that says
    /// that it has been written.
    #[inline(always)]
    pub fn find(&self, hash: u64, ty: Type) -> Option<(usize, Bit)> {
        self.entry(hash).filter(|it| it.0 == ty).map(|(_, offset, written)| (offset, written))
    }

    /// The same whatever its type, which comes first.
    #[inline(always)]
    pub fn entry(&self, hash: u64) -> Option<(Type, usize, Bit)> {
        let [first, second] = Self::entries(hash).map(|entry| self.0[entry].as_ref());
        let entry =
            first.filter(|it| it.hash == hash).or_else(|| second.filter(|it| it.hash == hash))?;
        Some((entry.ty, entry.offset as usize, Bit(entry.written as usize)))
    }
}
