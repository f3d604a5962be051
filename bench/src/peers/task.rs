//! The leaves of both Bevy peers. Neither has a wait that can be cut short, so actions and waits alike are
//! tasks that fail when another branch is due.

use super::script::{Scripted, Step};

/// A step, by its branch and its position there.
#[derive(Clone, Copy, Debug)]
pub struct Task(usize, usize);

/// Whether the branch at this position is due.
#[derive(Clone, Copy, Debug)]
pub struct Due(pub usize);

impl Task {
    pub fn all_of<B: Scripted>(branch: usize) -> impl Iterator<Item = Self> {
        (0..B::BRANCHES[branch].len()).map(move |position| Self(branch, position))
    }

    /// Whether it finishes in the call that starts it.
    pub fn is_instant<B: Scripted>(self) -> bool {
        matches!(B::BRANCHES[self.0][self.1], Step::Once(_))
            && self.1 + 1 < B::BRANCHES[self.0].len()
    }

    /// Once it is over, says whether it succeeded.
    #[inline]
    pub fn tick<B: Scripted>(self, body: &mut B, ticks: &mut u8) -> Option<bool> {
        let steps = B::BRANCHES[self.0];
        let (leaf, lasts) = match steps[self.1] {
            Step::Once(leaf) => (Some(leaf), 1),
            Step::Work(leaf, lasts) => (Some(leaf), lasts),
            // No time passes in the tick that starts it.
            Step::Wait(frames) => (None, frames + 1),
        };
        if *ticks > 0 && body.due() != self.0 {
            return Some(false);
        }
        if let (Some(leaf), true) = (leaf, *ticks < lasts) {
            body.call(leaf, *ticks);
        }
        *ticks += 1;
        // The peers start a finished tree over in the same frame, where the workload does so in the next. So a
        // branch's last task holds its success back for a frame.
        (*ticks == lasts + u8::from(self.1 + 1 == steps.len())).then_some(true)
    }
}
