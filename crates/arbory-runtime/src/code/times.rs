//! Deadlines, cooldowns and polls, which are all on an agent's own clock.

use alloc::boxed::Box;

use super::env::{Env, Game};
use super::operand::Seconds;
use crate::model::{Nanos, Stamp};
use crate::storage::{Cell, Column, LANES, Mask, header, is_dense, pack_wide};

/// A span that counts from a stamp, and so is read each time that its node is asked.
#[derive(Clone, Copy)]
pub(crate) struct Cooldown {
    pub seconds: Seconds,
    pub stamp: Cell<u64>,
    /// A random span is drawn only once for each stamp. These hold that stamp, and the span.
    pub drawn: Option<[Cell<u64>; 2]>,
}

/// A span that is read as a run starts.
pub(crate) struct Timer {
    pub seconds: Seconds,
    pub deadline: Column<Nanos>,
}

/// An `interval` or a `Service` with a check beneath it, whose events must last from one poll to the next.
pub(crate) struct Poll {
    /// The time between its last two polls.
    pub gap: Cell<u64>,
    /// The gaps of those above it, which can make a poll late.
    pub outer: Box<[Cell<u64>]>,
}

impl Env<'_> {
    /// Keeps the agents that pass a test of their clock and of a cell.
    #[inline]
    pub fn select_times<M: Mask>(
        &self,
        cell: Cell<u64>,
        origin: usize,
        agents: M,
        test: impl Fn(Nanos, u64) -> bool,
    ) -> M {
        let (columns, clock) = (&*self.columns, self.setting.globals.clock);
        let Cell::Column(column) = cell else {
            return agents
                .keep(origin, |row| test(columns.now(row, clock), columns.cell(cell, row)));
        };
        let word = |first, word| {
            is_dense(word, 24).then(|| {
                let [epoch, time] =
                    [header::EPOCH, column].map(|it| columns.lanes::<u64, LANES>(it, first));
                pack_wide(|lane| test(clock.wrapping_sub(epoch(lane)), time(lane)))
            })
        };
        agents.select(origin, word, |row| test(columns.now(row, clock), columns.get(column, row)))
    }

    #[inline]
    pub fn past<M: Mask>(&self, deadline: Column<Nanos>, origin: usize, agents: M) -> M {
        self.select_times(Cell::Column(deadline), origin, agents, |now, deadline| now >= deadline)
    }

    #[inline(always)]
    pub fn set_deadline(
        &mut self,
        game: &mut dyn Game,
        deadline: Column<Nanos>,
        seconds: &Seconds,
        row: usize,
    ) {
        let span = self.nanos(game, seconds, row);
        self.columns.set(deadline, row, self.now(row).saturating_add(span));
    }

    #[inline]
    pub fn stamp(&mut self, stamp: Cell<u64>, row: usize) {
        self.columns.set_cell(stamp, row, Stamp::at(self.now(row)).0);
    }

    #[inline]
    pub fn age(&self, stamp: Cell<u64>, row: usize) -> Option<Nanos> {
        Stamp(self.columns.cell(stamp, row)).age(self.now(row))
    }

    pub fn span(&mut self, game: &mut dyn Game, cooldown: &Cooldown, row: usize) -> Nanos {
        let Some([drawn_for, drawn]) = cooldown.drawn else {
            return self.nanos(game, &cooldown.seconds, row);
        };
        let stamp = self.columns.cell(cooldown.stamp, row);
        if self.columns.cell(drawn_for, row) != stamp {
            let span = self.nanos(game, &cooldown.seconds, row);
            self.columns.set_cell(drawn_for, row, stamp);
            self.columns.set_cell(drawn, row, span);
        }
        self.columns.cell(drawn, row)
    }

    /// How long a cooldown has to go, unless it is over.
    pub fn time_left(
        &mut self,
        game: &mut dyn Game,
        cooldown: &Cooldown,
        row: usize,
    ) -> Option<Nanos> {
        let span = self.span(game, cooldown, row);
        self.age(cooldown.stamp, row).filter(|&age| age < span).map(|age| span - age)
    }

    /// Keeps the agents whose cooldowns are not over.
    pub fn cooling<M: Mask>(
        &mut self,
        game: &mut dyn Game,
        cooldown: &Cooldown,
        origin: usize,
        agents: M,
    ) -> M {
        match cooldown.seconds {
            Seconds::Fixed(0) => M::NONE,
            Seconds::Fixed(span) => {
                self.select_times(cooldown.stamp, origin, agents, |now, stamp| {
                    Stamp(stamp).is_within(span, now)
                })
            }
            Seconds::Read(_) => {
                agents.keep(origin, |row| self.time_left(game, cooldown, row).is_some())
            }
        }
    }

    /// The longest that a node beneath these polls may have gone without a tick.
    pub fn longest_gap(&self, gaps: &[Cell<u64>], row: usize) -> Nanos {
        gaps.iter().map(|&gap| self.columns.cell(gap, row)).fold(self.dt(row), Nanos::max)
    }

    /// Records a poll that was due `span` after the last. One that is later than the polls above it
    /// explain was held up by something else, and old events must not wait for that.
    pub fn note_poll(&mut self, poll: &Poll, row: usize, since_last: Option<Nanos>, span: Nanos) {
        let on_time = span.saturating_add(self.longest_gap(&poll.outer, row));
        self.columns.set_cell(poll.gap, row, since_last.map_or(span, |gap| gap.min(on_time)));
    }
}
