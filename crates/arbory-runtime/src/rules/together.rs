//! What the kinds that run several children at once share.

use crate::walk::{Agents, FinishBits, Outcome, Walk};

impl<M: Agents> Walk<'_, M> {
    /// Starts a run with no child finished.
    #[inline]
    pub(super) fn forget_finishes(&mut self, children: &[FinishBits], fresh: M) {
        if !fresh.is_empty() {
            children
                .iter()
                .flat_map(|it| [it.finished, it.failed, it.succeeded])
                .for_each(|bit| self.set_bit(bit, fresh, M::NONE));
        }
    }

    #[inline]
    pub(super) fn note_finishes(&mut self, child: &FinishBits, outcome: &Outcome<M>) {
        if !outcome.finished().is_empty() {
            self.set_bit(child.finished, M::NONE, outcome.finished());
            self.set_bit(child.failed, M::NONE, outcome.failures());
            self.set_bit(child.succeeded, M::NONE, outcome.successes());
        }
    }
}
