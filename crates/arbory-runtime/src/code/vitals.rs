//! What a debugger hears of a window's agents, from ticks that nobody observes.

use alloc::vec::Vec;

use crate::storage::WINDOW;

pub(crate) struct Vitals {
    /// By index: whether one of the agent's actions has exited since this was last taken.
    pub exits: [bool; WINDOW],
    /// An agent's index, the position of this entry, its program's fingerprint, and an aborted node.
    aborts: Vec<(u16, u32, u64, u16)>,
}

impl Default for Vitals {
    fn default() -> Self {
        Self { exits: [false; WINDOW], aborts: Vec::new() }
    }
}

impl Vitals {
    pub fn note_abort(&mut self, index: u16, program: u64, node: u16) {
        self.aborts.push((index, self.aborts.len() as u32, program, node));
    }

    /// Takes the topmost node of each branch that was aborted, with its agent's index and its program.
    pub fn drain_aborts(&mut self) -> impl Iterator<Item = (u16, u64, u16)> {
        self.aborts.sort_unstable();
        let mut aborts = self
            .aborts
            .drain(..)
            .map(|(index, _, program, node)| (index, program, node))
            .peekable();
        // A closed child is aborted just before the parents that it closes, and is written after them.
        core::iter::from_fn(move || {
            let mut top = aborts.next()?;
            while let Some(above) =
                aborts.next_if(|it| (it.0, it.1) == (top.0, top.1) && it.2 < top.2)
            {
                top = above;
            }
            Some(top)
        })
    }
}
