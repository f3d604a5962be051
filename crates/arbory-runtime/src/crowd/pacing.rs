//! Level of detail: a tick rate for each agent, and a budget for each frame.

use core::num::{NonZeroU16, NonZeroUsize};

use super::ids::page_and_seat;
use super::page::Page;
use super::seats::Seats;
use super::{AgentId, Crowd, PAGE_SEATS};
use crate::codec::{Read, Reader, Sink, Writer};
use crate::error::Error;
use crate::nodes::Host;
use crate::state::Nanos;

#[derive(Clone, Copy, Default)]
pub(super) struct Pacing {
    frame: u64,
    clock: Nanos,
    /// The index at which the next frame's budget starts.
    pub cursor: u32,
    /// This frame's budget covers this many indices from this one, and wraps round at the third.
    window: Option<(usize, usize, usize)>,
}

/// One agent's. A page has these only once one of its agents may be left out of a frame.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    every: NonZeroU16,
    due: u64,
    last: Nanos,
}

/// A [`Pace`] as seen from between two frames, and so the same in any crowd.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Arrears {
    every: NonZeroU16,
    frames_to_sit_out: u16,
    time_owed: Nanos,
}

impl Default for Arrears {
    fn default() -> Self {
        Self { every: NonZeroU16::MIN, frames_to_sit_out: 0, time_owed: 0 }
    }
}

impl Arrears {
    pub fn write(self, out: &mut Writer<impl Sink>) {
        out.optional(Some(self).filter(|it| *it != Self::default()), |out, it| {
            out.short(it.every.get());
            out.short(it.frames_to_sit_out);
            out.long(it.time_owed);
        });
    }

    pub fn read(input: &mut Reader<'_>) -> Read<Self> {
        let arrears = input.optional(|input| {
            let every =
                NonZeroU16::new(input.short()?).ok_or_else(|| input.damaged("a tick rate is 0"))?;
            Ok(Self { every, frames_to_sit_out: input.short()?, time_owed: input.long()? })
        });
        arrears.map(Option::unwrap_or_default)
    }
}

impl Pace {
    /// If it is the turn of the agent at this index, takes it, and gives the time that it covers.
    #[inline]
    fn take_turn(&mut self, index: usize, pacing: &Pacing) -> Option<Nanos> {
        let in_budget = pacing.window.is_none_or(|(start, count, slots)| {
            index.checked_sub(start).unwrap_or(index + slots - start) < count
        });
        (in_budget && self.due <= pacing.frame).then(|| {
            self.due = pacing.frame + u64::from(self.every.get());
            pacing.clock.wrapping_sub(core::mem::replace(&mut self.last, pacing.clock))
        })
    }
    /// Takes a frame out of the time that the agent is owed.
    pub fn forgo(&mut self, dt: Nanos, pacing: &Pacing) {
        self.last = self.last.wrapping_add(dt.min(pacing.clock.wrapping_sub(self.last)));
    }
}

impl Pacing {
    fn pace(&self, arrears: Arrears) -> Pace {
        let due = self.frame + 1 + u64::from(arrears.frames_to_sit_out);
        Pace { every: arrears.every, due, last: self.clock.wrapping_sub(arrears.time_owed) }
    }
}

impl<H: Host> Page<H> {
    pub fn arrears(&self, seat: u8, pacing: &Pacing) -> Arrears {
        self.paces.get(usize::from(seat)).map_or_else(Arrears::default, |pace| Arrears {
            every: pace.every,
            frames_to_sit_out: pace.due.saturating_sub(pacing.frame + 1) as u16,
            time_owed: pacing.clock.wrapping_sub(pace.last),
        })
    }

    /// The time since an agent's last tick, if it sits frames out.
    pub fn time_owed(&self, seat: u8, pacing: &Pacing) -> Nanos {
        self.arrears(seat, pacing).time_owed
    }

    pub fn set_arrears(&mut self, seat: u8, arrears: Arrears, pacing: &Pacing) {
        if arrears != Arrears::default() {
            self.keep_paces(pacing);
        }
        if let Some(pace) = self.paces.get_mut(usize::from(seat)) {
            *pace = pacing.pace(arrears);
        }
    }

    fn keep_paces(&mut self, pacing: &Pacing) {
        self.paces.resize(PAGE_SEATS, pacing.pace(Arrears::default()));
    }

    /// The seats whose turn it is. Fills in, by seat, the time that each one's tick covers.
    pub fn take_due_seats(&mut self, pacing: &Pacing, spans: &mut [Nanos; PAGE_SEATS]) -> Seats {
        let mut due = Seats::below(0);
        for (seat, pace) in self.paces.iter_mut().enumerate() {
            if let Some(span) = pace.take_turn(self.first as usize + seat, pacing) {
                due.insert(seat as u8);
                spans[seat] = span;
            }
        }
        due
    }

    /// The time that a tick by hand covers; `None` if the agent sits this frame out.
    #[inline]
    pub fn take_due_seat(&mut self, seat: u8, pacing: &Pacing, dt: Nanos) -> Option<Nanos> {
        let Some(pace) = self.paces.get_mut(usize::from(seat)) else { return Some(dt) };
        // So is an agent that was made in this frame.
        let is_second_tick =
            (pace.last, pace.due) == (pacing.clock, pacing.frame + u64::from(pace.every.get()));
        pace.take_turn(self.first as usize + usize::from(seat), pacing)
            .or(is_second_tick.then_some(dt))
    }
}

impl<H: Host> Crowd<H> {
    /// Has an agent ticked only once in this many frames, with the crowd or by hand. Agents are
    /// staggered by index. None loses time: its nodes' `dt` covers the frames that it sat out. One
    /// that the game leaves out when it is due has had its turn.
    ///
    /// # Errors
    /// The agent is gone.
    pub fn set_tick_every(&mut self, agent: AgentId, every: NonZeroU16) -> Result<(), Error> {
        let ((page, seat), pacing) = (self.locate(agent)?, &self.stage.pacing);
        let held = self.pages[page].arrears(seat, pacing);
        if held.every != every {
            let stagger = (agent.index() % usize::from(every.get())) as u16;
            // An agent that is waiting never waits longer for this, or a rate that keeps changing could starve it.
            let frames_to_sit_out = if held.every == NonZeroU16::MIN && held.time_owed == 0 {
                stagger
            } else {
                stagger.min(held.frames_to_sit_out)
            };
            self.pages[page].set_arrears(
                seat,
                Arrears { every, frames_to_sit_out, ..held },
                pacing,
            );
        }
        Ok(())
    }

    /// Has at most this many agents ticked in a frame, with the crowd or by hand, of those whose tick
    /// rates make them due. The next frame goes on from there. Saves and snapshots leave this setting
    /// alone.
    pub fn set_budget(&mut self, agents: Option<NonZeroUsize>) {
        self.budget = agents;
    }

    /// Ends a frame of ticks by hand: those who were due and were left out have had their turn.
    pub(super) fn pass_over_unticked(&mut self) {
        for page in self.pages.iter_mut().filter(|page| !page.paces.is_empty()) {
            page.take_due_seats(&self.stage.pacing, &mut [0; PAGE_SEATS]);
        }
    }

    /// Is called as a frame begins.
    pub(super) fn plan_pace(&mut self) {
        let pacing = &mut self.stage.pacing;
        if self.budget.is_some() {
            self.pages.iter_mut().for_each(|page| page.keep_paces(pacing));
        }
        (pacing.frame, pacing.clock) =
            (pacing.frame + 1, pacing.clock.wrapping_add(self.stage.globals.dt));
        let slots = self.ids.slots();
        pacing.window = self.budget.filter(|_| slots > 0).map(|budget| {
            let start = pacing.cursor as usize % slots;
            let mut due = (start..slots).chain(0..start).zip(1..).filter(|&(index, _)| {
                let (page, seat) = page_and_seat(index as u32);
                self.ids.at(index as u32).is_some()
                    && self.pages[page].paces[usize::from(seat)].due <= pacing.frame
            });
            let count = due.nth(budget.get() - 1).map_or(slots, |(_, count)| count);
            pacing.cursor = ((start + count) % slots) as u32;
            (start, count, slots)
        });
    }
}
