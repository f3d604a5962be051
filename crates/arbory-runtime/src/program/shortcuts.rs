//! The commonest parameters of the game's nodes, literals and the agent's own keys, in a table that
//! takes a few instructions to read.

use super::{Operand, SiteArgument};
use crate::model::Type;
use crate::state::{Home, Place, Word};

/// The last stands for all later slots, and is never filled.
const ENTRIES: usize = 8;
// Offsets that no block reaches.
const NONE: u32 = u32::MAX;
const LITERAL: u32 = u32::MAX - 1;

/// Where a slot is in any site's table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shortcut(u8);

impl Shortcut {
    pub fn to(slot: usize) -> Self {
        Self(slot.min(ENTRIES - 1) as u8)
    }

    #[inline(always)]
    fn entry(self) -> usize {
        usize::from(self.0) % ENTRIES
    }
}

pub(crate) struct Shortcuts {
    offsets: [u32; ENTRIES],
    /// Each output's size; 0 for any other. A handle of another node's must not write beyond a key.
    outputs: [u8; ENTRIES],
    literals: [i64; ENTRIES],
}

impl Shortcuts {
    pub const NONE: Self =
        Self { offsets: [NONE; ENTRIES], outputs: [0; ENTRIES], literals: [0; ENTRIES] };

    /// `declared` is each parameter's type. An output whose key has another must be widened.
    pub fn of(arguments: &[SiteArgument], declared: impl Iterator<Item = Type>) -> Self {
        let mut table = Self::NONE;
        let offset = |at: usize| u32::try_from(at).unwrap_or(NONE);
        for (slot, (argument, ty)) in arguments.iter().zip(declared).enumerate().take(ENTRIES - 1) {
            match *argument {
                SiteArgument::Input(Operand::Key(Place { home: Home::Bytes(at), .. }), _) => {
                    table.offsets[slot] = offset(at);
                }
                SiteArgument::Input(Operand::Constant(word), _) if fits_literal(ty) => {
                    (table.offsets[slot], table.literals[slot]) = (LITERAL, word.int());
                }
                SiteArgument::Output(Place { home: Home::Bytes(at), ty: held, .. })
                    if held == ty =>
                {
                    table.offsets[slot] = offset(at);
                    table.outputs[slot] = Place::size_of(ty).unwrap_or(0) as u8;
                }
                _ => {}
            }
        }
        table
    }

    #[inline(always)]
    pub fn read(&self, input: Shortcut, ty: Type, block: &[u8]) -> Option<Word> {
        let (offset, size) = (self.offsets[input.entry()], Place::size_of(ty)?);
        match block.get(offset as usize..(offset as usize).wrapping_add(size)) {
            Some(bytes) => Some(Word::load(ty, bytes, 0)),
            None if offset == LITERAL => Some(self.literals[input.entry()].into()),
            None => {
                core::hint::cold_path();
                None
            }
        }
    }

    /// The offset of an output's key.
    #[inline(always)]
    pub fn output(&self, output: Shortcut, ty: Type) -> Option<usize> {
        let fits = usize::from(self.outputs[output.entry()]) == Place::size_of(ty)?;
        fits.then_some(self.offsets[output.entry()] as usize)
    }
}

fn fits_literal(ty: Type) -> bool {
    Place::size_of(ty).is_some_and(|size| size <= size_of::<i64>())
}
