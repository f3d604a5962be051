//! What some nodes do as their runs start, whatever their kinds.

use core::sync::atomic::AtomicU8;
use core::sync::atomic::Ordering::Relaxed;

use super::steps::{Agents, Node, Walk};

/// A debugger's flags share a byte with that for latches, so they add no test to a tick.
pub(crate) struct OnStart(AtomicU8);

impl OnStart {
    const LATCHES: u8 = 1;
    /// A debugger hears of it as an action, or as one of its parent's branches.
    pub const ACTION: u8 = 2;
    pub const BRANCH: u8 = 4;

    pub fn new(latches: bool) -> Self {
        Self(AtomicU8::new(if latches { Self::LATCHES } else { 0 }))
    }

    #[inline(always)]
    pub fn has(&self, flags: u8) -> bool {
        self.0.load(Relaxed) & flags != 0
    }

    pub fn set(&self, flag: u8, is_set: bool) {
        _ = if is_set { self.0.fetch_or(flag, Relaxed) } else { self.0.fetch_and(!flag, Relaxed) };
    }
}

impl<M: Agents> Walk<'_, M> {
    #[inline(always)]
    pub(super) fn start(&mut self, node: &Node, fresh: &M) {
        if node.on_start.has(u8::MAX) && !fresh.is_empty() {
            self.start_some(node, fresh);
        }
    }

    #[inline(never)]
    fn start_some(&mut self, node: &Node, &fresh: &M) {
        if node.on_start.has(OnStart::ACTION | OnStart::BRANCH) {
            self.note_starts(node, &fresh);
        }
        self.each(fresh, |walk, row| {
            node.latches
                .iter()
                .for_each(|(operand, place)| walk.env.assign(walk.game, operand, *place, row));
        });
    }

    #[cold]
    fn note_starts(&mut self, node: &Node, &fresh: &M) {
        // A node counts as running only after its first tick.
        let opening = self.without_bit(self.node(node.parent).running, fresh);
        let (indices, origin) = (self.env.setting.indices, self.origin);
        let Some(vitals) = &mut self.env.scratch.vitals else { return };
        if node.on_start.has(OnStart::ACTION) {
            fresh.rows(origin).for_each(|row| vitals.actions[usize::from(indices[row])] = true);
        }
        if node.on_start.has(OnStart::BRANCH) {
            let agents = fresh.rows(origin).map(|row| (indices[row], opening.has(row - origin)));
            vitals.note_starts((self.outline.fingerprint, node.parent), node.index, agents);
        }
    }
}
