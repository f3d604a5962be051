//! Timers, which make waiting cheap.
//!
//! A deadline is exact, and on its agent's own clock. Beside it is an alarm of two bytes, on the crowd's clock, that
//! rings no later than it. Only agents whose alarms have rung are looked at. No result depends on an alarm, so saves
//! leave it out, and 0 is always right.

use super::env::{Env, Game};
use super::operand::Seconds;
use crate::model::Nanos;
use crate::storage::{Column, Mask};

/// An alarm counts in steps of 4 ms from the start of an era, which lasts 137 s. All ring as the next era begins.
const STEP_BITS: u32 = 22;
const ERA_BITS: u32 = STEP_BITS + i16::BITS - 1;

pub(crate) fn era_of(clock: Nanos) -> u64 {
    clock >> ERA_BITS
}

/// The alarm for a while after the crowd's time.
#[inline(always)]
fn alarm_in(span: Nanos, clock: Nanos) -> i16 {
    ((clock % (1 << ERA_BITS)).saturating_add(span) >> STEP_BITS).min(i16::MAX as u64) as i16
}

/// A span that is read as a run starts.
pub(crate) struct Timer {
    pub seconds: Seconds,
    pub deadline: Column<Nanos>,
    pub alarm: Column<i16>,
}

impl Timer {
    #[inline(always)]
    pub fn start(&self, env: &mut Env<'_>, game: &mut dyn Game, row: usize) {
        let span = env.nanos(game, &self.seconds, row);
        env.columns.set(self.deadline, row, env.now(row).saturating_add(span));
        env.columns.set(self.alarm, row, alarm_in(span, env.setting.globals.clock));
    }

    /// Keeps the agents whose time may be up.
    #[inline(always)]
    pub fn ringing<M: Mask>(&self, env: &Env<'_>, origin: usize, agents: &M) -> M {
        let step = alarm_in(0, env.setting.globals.clock);
        env.columns.select(self.alarm, origin, agents, |alarm| alarm <= step)
    }

    /// Whether an agent's time is up. If it is not, this sets its alarm again.
    #[inline(always)]
    pub fn is_up(&self, env: &mut Env<'_>, row: usize) -> bool {
        let left = env.columns.get(self.deadline, row).saturating_sub(env.now(row));
        if left > 0 {
            env.columns.set(self.alarm, row, alarm_in(left, env.setting.globals.clock));
        }
        left == 0
    }
}
