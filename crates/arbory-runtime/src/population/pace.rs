//! When each agent's next tick is due.

use core::num::NonZeroU16;

use crate::codec::{Read, Reader, Sink, Writer};
use crate::model::Nanos;

#[derive(Clone, Copy, Default)]
pub(crate) struct Pacing {
    pub frame: u64,
    pub clock: Nanos,
    /// The index at which the next frame's budget starts.
    pub cursor: u32,
    /// This frame's budget covers this many indices from this one, and wraps round at the third.
    pub covered: Option<(usize, usize, usize)>,
}

/// One agent's. A window has these only once one of its agents may be left out of a frame.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    every: NonZeroU16,
    due: u64,
    last: Nanos,
}

/// A [`Pace`] as seen from between two frames, and so the same in any crowd.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Arrears {
    pub every: NonZeroU16,
    pub frames_to_sit_out: u16,
    pub time_owed: Nanos,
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
    pub fn arrears(&self, pacing: &Pacing) -> Arrears {
        let frames_to_sit_out = self.due.saturating_sub(pacing.frame + 1) as u16;
        Arrears {
            every: self.every,
            frames_to_sit_out,
            time_owed: pacing.clock.wrapping_sub(self.last),
        }
    }

    #[inline]
    pub fn is_due(&self, pacing: &Pacing) -> bool {
        self.due <= pacing.frame
    }

    /// So has an agent that was made in this frame.
    pub fn has_had_turn(&self, pacing: &Pacing) -> bool {
        (self.last, self.due) == (pacing.clock, pacing.frame + u64::from(self.every.get()))
    }

    /// If it is the turn of the agent at this index, takes it, and gives the time that it covers.
    #[inline]
    pub fn take_turn(&mut self, index: usize, pacing: &Pacing) -> Option<Nanos> {
        let in_budget = pacing.covered.is_none_or(|(start, count, slots)| {
            index.checked_sub(start).unwrap_or(index + slots - start) < count
        });
        (in_budget && self.is_due(pacing)).then(|| {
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
    pub fn pace(&self, arrears: Arrears) -> Pace {
        let due = self.frame + 1 + u64::from(arrears.frames_to_sit_out);
        Pace { every: arrears.every, due, last: self.clock.wrapping_sub(arrears.time_owed) }
    }
}
