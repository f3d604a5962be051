//! Whose turn it is, by agents' tick rates and the frame's budget.

use core::num::{NonZeroU16, NonZeroUsize};
use core::ops::Range;

use super::tables::Indices;
use crate::error::Error;
use crate::model::Nanos;
use crate::population::{AgentId, Arrears, Pacing, Population, Stage, Window};
use crate::storage::{Mask, WINDOW};

impl Window {
    /// The indices whose turn it is. This fills in the time that each one's tick covers.
    pub fn take_turns(
        &mut self,
        range: Range<usize>,
        only: Option<&Indices>,
        pacing: &Pacing,
    ) -> Indices {
        Indices::such_that(range, |index| {
            only.is_none_or(|it| it.has(index)) && self.take_turn(index, pacing, None)
        })
    }

    /// Gives whether an agent is ticked: if it is its turn, or else for `otherwise`. It notes the time that this covers.
    #[inline]
    fn take_turn(&mut self, index: usize, pacing: &Pacing, otherwise: Option<Nanos>) -> bool {
        let span = self.paces[index].take_turn(self.first + index, pacing).or(otherwise);
        span.map(|span| self.spans[index] = span).is_some()
    }

    /// Gives whether a tick by hand takes place. A second one in a frame covers the frame again.
    #[inline]
    pub fn take_turn_by_hand(&mut self, index: u16, Stage { pacing, globals, .. }: &Stage) -> bool {
        let Some(pace) = self.paces.get(usize::from(index)) else { return true };
        self.take_turn(index.into(), pacing, pace.has_had_turn(pacing).then_some(globals.dt))
    }
}

impl Population {
    /// `stagger` is how many frames it is to sit out, if the rate is a new one.
    pub fn set_tick_every(
        &mut self,
        agent: AgentId,
        every: NonZeroU16,
        stagger: u16,
    ) -> Result<(), Error> {
        let ((window, index), pacing) = (self.locate(agent)?, &self.stage.pacing);
        let held = self.windows[window].arrears(index, pacing);
        if held.every != every {
            // An agent that is waiting never waits longer for this, or a rate that keeps changing could starve it.
            let frames_to_sit_out = if held.every == NonZeroU16::MIN && held.time_owed == 0 {
                stagger
            } else {
                stagger.min(held.frames_to_sit_out)
            };
            self.windows[window].set_arrears(
                index,
                Arrears { every, frames_to_sit_out, ..held },
                pacing,
            );
        }
        Ok(())
    }

    /// Ends a frame of ticks by hand: those who were due and were left out have had their turn.
    pub(super) fn pass_over_unticked(&mut self) {
        for window in self.windows.iter_mut().filter(|window| !window.paces.is_empty()) {
            window.take_turns(0..window.width(), None, &self.stage.pacing);
        }
    }

    /// Is called as a frame begins.
    #[inline]
    pub(super) fn plan_pace(&mut self) {
        if self.budget.is_some() {
            self.windows.iter_mut().for_each(|window| window.keep_paces(&self.stage.pacing));
        }
        let pacing = &mut self.stage.pacing;
        (pacing.frame, pacing.clock, pacing.covered) =
            (pacing.frame + 1, pacing.clock.wrapping_add(self.stage.globals.dt), None);
        if let Some(budget) = self.budget.filter(|_| self.ids.slots() > 0) {
            self.spend(budget);
        }
    }

    fn spend(&mut self, budget: NonZeroUsize) {
        let (pacing, slots) = (&mut self.stage.pacing, self.ids.slots());
        let start = pacing.cursor as usize % slots;
        let is_due = |&(index, _): &(usize, usize)| {
            self.ids.at(index as u32).is_some()
                && self.windows[index / WINDOW].paces[index % WINDOW].is_due(pacing)
        };
        let count = (start..slots)
            .chain(0..start)
            .zip(1..)
            .filter(is_due)
            .nth(budget.get() - 1)
            .map_or(slots, |(_, count)| count);
        (pacing.cursor, pacing.covered) =
            (((start + count) % slots) as u32, Some((start, count, slots)));
    }
}
