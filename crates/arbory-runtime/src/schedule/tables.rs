//! Ticking a window: each of its tables in one walk, with the narrowest mask that covers it.
//!
//! The order of calls depends on agents' indices, trees and state, and never on where their rows happen to be.

use core::ops::Range;

use super::tracer::{TracedTurn, Tracer};
use crate::code::{Env, Game, Setting};
use crate::layout::Layout;
use crate::population::{Stage, Table, Window};
use crate::storage::{LANES, Listed, Mask, Single, WINDOW, WINDOW_WORDS, Words, header};
use crate::walk::{Agents, Lists, Observer};

/// A walk keeps several masks on the stack for each level. So the agents of a tree with more levels than the
/// first of these go [`NARROW`] indices at a time, and with more than the second one at a time.
const DEEP: [usize; 2] = [24, 96];
/// The rows of so many indices fit four words, wherever they start.
const NARROW: usize = 192;

/// A set of a window's indices.
pub(crate) type Indices = Words<WINDOW_WORDS>;

/// What every window of a frame reads.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub stage: &'a Stage,
    pub tracer: Option<&'a dyn Tracer>,
    pub has_bindings: bool,
    /// Whether an agent that is due and is not chosen stays due.
    pub keeps_turns: bool,
}

impl Window {
    /// Ticks the agents in a range of indices whose turn it is, or only those of them that are `chosen`.
    pub fn tick(
        &mut self,
        frame: Frame<'_>,
        range: Range<usize>,
        chosen: Option<&Indices>,
        game: &mut dyn Game,
    ) {
        let stage = frame.stage;
        stage.fit(&mut self.scratch);
        if self.paces.is_empty() && frame.tracer.is_none() && !stage.layouts.any_retired() {
            self.tick_tables(frame, range, chosen, game);
        } else {
            self.tick_carefully(frame, range, chosen, game);
        }
        self.hear_all_requests(stage, game);
    }

    #[inline(never)]
    fn tick_carefully(
        &mut self,
        frame: Frame<'_>,
        range: Range<usize>,
        chosen: Option<&Indices>,
        game: &mut dyn Game,
    ) {
        let (stage, all) = (frame.stage, Indices::between(range.start, range.end));
        let mut due = if self.paces.is_empty() {
            all
        } else {
            self.take_turns(range.clone(), chosen.filter(|_| frame.keeps_turns), &stage.pacing)
        } & *chosen.unwrap_or(&all);
        if stage.layouts.any_retired() {
            for index in due.rows(0) {
                if self.is_taken(index) {
                    self.catch_up(stage, index as u16, game);
                }
            }
        }
        let listed = stage
            .tracing
            .traced
            .range((self.first + range.start) as u32..(self.first + range.end) as u32);
        if frame.tracer.is_some() && (stage.tracing.traces_all || listed.clone().next().is_some()) {
            let mut traced = if stage.tracing.traces_all { all } else { Indices::NONE };
            listed.for_each(|&index| traced.insert_if(index as usize - self.first, true));
            for index in (traced & due).rows(0) {
                if self.is_taken(index) {
                    self.tick_alone(frame, index as u16, game, None);
                }
            }
            due -= traced;
        }
        self.tick_tables(frame, range, (!(all - due).is_empty()).then_some(&due), game);
    }

    /// Ticks one agent. An observer comes before a debugger.
    #[inline]
    pub fn tick_alone(
        &mut self,
        Frame { stage, tracer, has_bindings, .. }: Frame<'_>,
        index: u16,
        game: &mut dyn Game,
        observer: Option<&mut dyn Observer>,
    ) {
        let tracer = tracer.filter(|_| {
            observer.is_none()
                && (stage.tracing.traces_all
                    || stage.tracing.traced.contains(&(self.first as u32 + u32::from(index))))
        });
        self.with_turn(stage, (index, true), game, |turn| {
            if has_bindings {
                let agent = Listed { rows: &[turn.row as u16], indices: &[index] };
                turn.game.fill_keys(turn.env.reborrow(), agent, (&[1], turn.row));
            }
            match tracer {
                Some(tracer) => tracer.turn(TracedTurn { turn, stage }),
                None => turn.tick(observer),
            }
        });
    }

    #[inline]
    fn tick_tables(
        &mut self,
        frame: Frame<'_>,
        range: Range<usize>,
        chosen: Option<&Indices>,
        game: &mut dyn Game,
    ) {
        let is_whole = range.len() == self.width();
        for &table in &self.order {
            let Table { layout, rows } = &mut self.tables[usize::from(table)];
            // A crowd with one window stays in the cache.
            if self.first > 0 && is_whole && rows.indices.len() <= 4 * LANES {
                rows.prefetch();
            }
            let step = match layout.depth {
                depth if depth > DEEP[1] => 1,
                depth if depth > DEEP[0] => NARROW,
                _ => WINDOW,
            };
            let mut start = range.start;
            while start < range.end {
                let end = range.end.min(start + step);
                let span = if is_whole && step == WINDOW {
                    0..rows.indices.len()
                } else {
                    rows.first_from(start)..rows.first_from(end)
                };

                let setting = &Setting::new(
                    (&layout.code, &layout.board, &frame.stage.globals),
                    self.first,
                    &rows.indices,
                    &self.spans,
                );

                let env = Env { columns: &mut rows.columns, scratch: &mut self.scratch, setting };
                let part =
                    Part { layout, rows: span.clone(), chosen, has_bindings: frame.has_bindings };
                match span.end - span.start / LANES * LANES {
                    _ if span.is_empty() => {}
                    _ if span.len() == 1 => part.tick(env, game, span.start, Single::<false>(true)),
                    rows if rows <= LANES => part.tick_words::<1>(env, game),
                    rows if rows <= 4 * LANES => part.tick_words::<4>(env, game),
                    _ => part.tick_words::<WINDOW_WORDS>(env, game),
                }
                start = end;
            }
        }
    }
}

/// Some consecutive rows of a table.
struct Part<'a> {
    layout: &'a Layout,
    rows: Range<usize>,
    chosen: Option<&'a Indices>,
    has_bindings: bool,
}

impl Part<'_> {
    #[inline(never)]
    fn tick_words<const N: usize>(&self, env: Env<'_>, game: &mut dyn Game)
    where
        Words<N>: Agents,
    {
        let origin = self.rows.start / LANES * LANES;
        self.tick(
            env,
            game,
            origin,
            Words::<N>::between(self.rows.start - origin, self.rows.end - origin),
        );
    }

    #[inline]
    fn tick<M: Agents>(&self, mut env: Env<'_>, game: &mut dyn Game, origin: usize, rows: M) {
        let (mut agents, indices) =
            (env.columns.with_bit(header::LIVE, origin, &rows), env.setting.indices);
        if let Some(chosen) = self.chosen {
            // Where no index is missing, each is its own row.
            let is_full = usize::from(indices[self.rows.end - 1]) == self.rows.end - 1;
            agents = match is_full && !M::IS_SINGLE {
                true => agents.keep_words(origin, |first, _| chosen.0[first / LANES]),
                false => agents.keep(origin, |row| chosen.has(indices[row].into())),
            };
        }
        if !agents.is_empty() {
            let lists = &mut Lists::new();
            if self.has_bindings {
                game.fill_keys(
                    env.reborrow(),
                    lists.of(&agents, origin, indices).0,
                    (agents.words().as_ref(), origin),
                );
            }
            self.layout.tick(env, game, (origin, agents, lists), None);
        }
    }
}
