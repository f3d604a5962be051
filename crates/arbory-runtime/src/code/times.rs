//! Cooldowns and polls, which are all on an agent's own clock.

use alloc::boxed::Box;

use super::env::{Env, Game};
use super::operand::Seconds;
use crate::model::{Nanos, Stamp};
use crate::storage::{Cell, LANES, Mask, header, pack_signs, pack_wide};

/// A span that counts from a stamp, and so is read each time that its node is asked.
#[derive(Clone, Copy)]
pub(crate) struct Cooldown {
    pub seconds: Seconds,
    pub stamp: Cell<u64>,
    /// A random span is drawn only once for each stamp. These hold that stamp, and the span.
    pub drawn: Option<[Cell<u64>; 2]>,
}

/// An `interval` or a `Service` with a check beneath it, whose events must last from one poll to the next.
pub(crate) struct Poll {
    /// The time between its last two polls.
    pub gap: Cell<u64>,
    /// The gaps of those above it, which can make a poll late.
    pub outer: Box<[Cell<u64>]>,
}

/// Times below this, which is 146 years, can be compared by the signs of their differences.
const FAR: Nanos = 1 << 62;

/// The clocks and the cells of a word's rows.
struct Times<'a> {
    clock: Nanos,
    epochs: &'a [[u8; 8]; LANES],
    cells: &'a [[u8; 8]; LANES],
}

impl Times<'_> {
    #[inline(always)]
    fn now(&self, lane: usize) -> Nanos {
        self.clock.wrapping_sub(u64::from_le_bytes(self.epochs[lane]))
    }

    #[inline(always)]
    fn cell(&self, lane: usize) -> u64 {
        u64::from_le_bytes(self.cells[lane])
    }
}

impl Env<'_> {
    /// Keeps the agents that pass a test of their clock and of a cell. `quick` may answer for a whole word, given
    /// the clocks and the cells by lane.
    #[inline(always)]
    fn select_by_clock<M: Mask>(
        &self,
        cell: Cell<u64>,
        (origin, agents): (usize, &M),
        quick: impl Fn(&Times<'_>) -> Option<u64>,
        test: impl Fn(Nanos, u64) -> bool,
    ) -> M {
        let (columns, clock) = (&*self.columns, self.setting.globals.clock);
        match cell {
            Cell::Column(column) if agents.is_dense(10) => agents.keep_words(origin, |first, _| {
                let word = |it| {
                    columns
                        .column_from(it, first)
                        .as_chunks()
                        .0
                        .first_chunk()
                        .expect("bytes are padded")
                };
                let times = Times { clock, epochs: word(header::EPOCH), cells: word(column) };
                quick(&times)
                    .unwrap_or_else(|| pack_wide(|lane| test(times.now(lane), times.cell(lane))))
            }),
            Cell::Column(column) => {
                agents.keep(origin, |row| test(columns.now(row, clock), columns.get(column, row)))
            }
            Cell::Sparse(_) => {
                agents.keep(origin, |row| test(columns.now(row, clock), columns.cell(cell, row)))
            }
        }
    }

    /// Keeps the agents whose counts pass a test.
    #[inline]
    pub fn select_counts<M: Mask>(
        &self,
        cell: Cell<u64>,
        origin: usize,
        agents: M,
        test: impl Fn(u64) -> bool,
    ) -> M {
        self.select_by_clock(cell, (origin, &agents), |_| None, |_, count| test(count))
    }

    /// Keeps the agents whose stamps are less than `span` old, which is above 0.
    pub fn stamped_within<M: Mask>(
        &self,
        stamp: Cell<u64>,
        span: Nanos,
        origin: usize,
        agents: &M,
    ) -> M {
        let quick = |times: &Times<'_>| {
            let mut all = 0;
            let within = pack_signs(|lane| {
                let (now, stamp) = (times.now(lane), times.cell(lane));
                all |= now | stamp;
                now.wrapping_sub(stamp).wrapping_sub(span.min(FAR) - 1) & stamp.wrapping_neg()
            });
            (all < FAR / 2).then_some(within)
        };
        self.select_by_clock(stamp, (origin, agents), quick, |now, stamp| {
            Stamp(stamp).is_within(span, now)
        })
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
            Seconds::Fixed(span) => self.stamped_within(cooldown.stamp, span, origin, &agents),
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
