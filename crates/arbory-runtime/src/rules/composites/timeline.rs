//! `Timeline`: starts each child at its time, and aborts it at its end. If its times are literals, all agents
//! take the children in one order. Otherwise it goes in rounds: in each, the agents are split by the child whose turn is next.

use alloc::boxed::Box;

use crate::blob::Property;
use crate::code::Seconds;
use crate::code::{Env, Game};
use crate::linker::NodeLinker;
use crate::model::{Nanos, Topic};
use crate::rules::ordered::ranks::Ranks;
use crate::storage::{Bit, Cell, Column};
use crate::walk::{Agents, FinishBits, NO_CHILD, Node, Outcome, Rule, Walk};
use alloc::collections::BTreeSet;
use alloc::vec::Vec;

pub(crate) struct Timeline {
    seconds: Option<Seconds>,
    began: Column<Nanos>,
    /// One more than `seconds`, once that has been read.
    length: Column<Nanos>,
    tracks: Box<[Track]>,
    finishes: Box<[FinishBits]>,
    order: Order,
    /// For this tick: how many of a fixed order's times have come, or else whose turn is next.
    next: Column<u16>,
}

enum Order {
    /// The children's times, each once and earliest first, and their turns.
    Fixed(Box<[Nanos]>, Box<[Turn]>),
    Ranked(Ranks),
}

/// A child, and how many of the times have come when it starts and when it ends.
struct Turn {
    child: usize,
    starts: u16,
    ends: Option<u16>,
}

fn fixed_order(tracks: &[Track]) -> Option<Order> {
    let fixed = |time: Option<Seconds>| match time {
        Some(Seconds::Read(_)) => None,
        Some(Seconds::Fixed(nanos)) => Some(Some(nanos)),
        None => Some(None),
    };
    let spans = tracks.iter().map(|it| Some((fixed(it.starts)?.unwrap_or(0), fixed(it.ends)?)));
    let spans: Vec<(Nanos, Option<Nanos>)> = spans.collect::<Option<_>>()?;
    let times = BTreeSet::from_iter(spans.iter().flat_map(|it| it.1.into_iter().chain([it.0])));
    let times = Box::from_iter(times);
    u16::try_from(times.len()).ok()?;
    let count = |time| times.partition_point(|&it| it <= time) as u16;
    let turn = |(child, &(starts, ends)): (_, &(_, Option<_>))| Turn {
        child,
        starts: count(starts),
        ends: ends.map(count),
    };
    let mut turns = Box::from_iter(spans.iter().enumerate().map(turn));
    turns.sort_by_key(|it| it.starts);
    Some(Order::Fixed(times, turns))
}

struct Track {
    starts: Option<Seconds>,
    ends: Option<Seconds>,
    /// Whether its end has come, in this tick.
    is_over: Bit,
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> Timeline {
    let tracks = it.children.iter().map(|child| {
        let [starts, ends] = [Property::Starts, Property::Ends]
            .map(|property| Some(it.linker.seconds(it.bound, child.property(property)?)));
        Track { starts, ends, is_over: it.linker.room.run_bit() }
    });
    let tracks: Box<[Track]> = tracks.collect();
    Timeline {
        order: fixed_order(&tracks).unwrap_or_else(|| Order::Ranked(Ranks::for_one_tick(it))),
        tracks,
        seconds: it.expr("seconds").map(|_| it.seconds("seconds")),
        began: it.run_number(Topic::DEADLINE),
        length: it.run_number(Topic::LENGTH),
        finishes: it.finish_bits(),

        next: it.linker.room.run_column(),
    }
}

impl Timeline {
    /// How far its run has come, and whether its own time is up.
    #[inline]
    fn reached(&self, env: &mut Env<'_>, game: &mut dyn Game, row: usize) -> (Nanos, bool) {
        let elapsed = env.now(row).saturating_sub(env.columns.get(self.began, row));
        let length = self.seconds.as_ref().map(|seconds| {
            if env.columns.get(self.length, row) == 0 {
                let length = env.nanos(game, seconds, row).saturating_add(1);
                env.columns.set(self.length, row, length);
            }
            env.columns.get(self.length, row) - 1
        });
        length.map_or((elapsed, false), |it| (it.min(elapsed), it <= elapsed))
    }

    /// Ranks the children that are due, earliest first. Gives whether its own time is up.
    fn arrange<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        (node, ranks): (&Node, &Ranks),
        row: usize,
    ) -> bool {
        let children = walk.children(node);
        let Walk { env, game, .. } = walk;
        let (reached, is_up) = self.reached(env, *game, row);
        for ((child, track), bits) in children.zip(&self.tracks).zip(&self.finishes) {
            if env.columns.bit(bits.finished, row) {
                continue;
            }
            let starts = track.starts.map_or(0, |it| env.nanos(*game, &it, row));
            if starts <= reached || env.columns.bit(child.running, row) {
                let is_over = track.ends.is_some_and(|it| env.nanos(*game, &it, row) <= reached);
                env.columns.set_bit(track.is_over, row, is_over);
                env.scratch.scores.push((-(starts as f64), child.ordinal));
            }
        }
        ranks.sort_and_take(env, self.next, row);
        is_up
    }

    /// Gives those whose time is up, and those for which a child has failed.
    fn play_in_order<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        (node, times, turns): (&Node, &[Nanos], &[Turn]),
        agents: M,
    ) -> (M, M) {
        let time_up = walk.keep(agents, |Walk { env, game, .. }, row| {
            let (reached, is_up) = self.reached(env, *game, row);
            env.columns.set(self.next, row, times.partition_point(|&it| it <= reached) as u16);
            is_up
        });
        let having_come = |walk: &Walk<'_, M>, count: u16, agents: M| match agents.is_empty() {
            true => agents,
            false => walk.env.columns.select(self.next, walk.origin, &agents, |it| it >= count),
        };
        let mut failed = M::NONE;
        for &Turn { child, starts, ends } in turns {
            let left =
                walk.without_bit(self.finishes[child].finished, agents - failed - walk.ended);
            let child = walk.child(node, child);
            let running = walk.running(child, left);
            let due = running | having_come(walk, starts, left - running);
            if !due.is_empty() {
                let over = ends.map_or(M::NONE, |ends| having_come(walk, ends, due));
                failed |= self.play(walk, child, due, over);
            }
        }
        (time_up, failed)
    }

    /// The same, where each agent has its own order.
    fn play_by_rank<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        (node, ranks): (&Node, &Ranks),
        agents: M,
    ) -> (M, M) {
        let time_up = walk.keep(agents, |walk, row| self.arrange(walk, (node, ranks), row));
        let (mut going, mut failed) = (agents, M::NONE);
        while !going.is_empty() {
            let round = core::mem::replace(&mut going, M::NONE);
            walk.split(Cell::Column(self.next), round, |walk, position, group| {
                if position != NO_CHILD {
                    let over = walk.with_bit(self.tracks[usize::from(position)].is_over, group);
                    failed |= self.play(walk, walk.child(node, position.into()), group, over);
                    going |= group - failed - walk.ended;
                    walk.each(group, |Walk { env, .. }, row| {
                        env.columns.set(self.next, row, ranks.after(env.columns, row, position));
                    });
                }
            });
        }
        (time_up, failed)
    }

    /// Gives a child its turn, and gives those for which it fails. For those that are `over`, its end has come.
    fn play<M: Agents>(&self, walk: &mut Walk<'_, M>, child: &Node, agents: M, over: M) -> M {
        let ordinal = usize::from(child.ordinal);
        let cut = |walk: &mut Walk<'_, M>| {
            let running = walk.running(child, over - walk.ended);
            if running.is_empty() {
                return running;
            }
            let exposed = running - walk.spared(child, running);
            walk.dismiss(child, exposed);
            exposed
        };
        let ended = cut(walk);
        let given = walk.visit(child, agents - ended);
        // One whose whole time fell between two ticks has now had its one tick.
        let finished = ended | cut(walk) | given.finished();
        walk.set_bit(self.finishes[ordinal].finished, M::NONE, finished);
        given.failures()
    }
}

impl Rule for Timeline {
    const OUTRUNS: bool = true;

    fn tick<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        node: &Node,
        agents: M,
        fresh: M,
    ) -> Outcome<M> {
        walk.forget_finishes(&self.finishes, fresh);
        walk.each(fresh, |Walk { env, .. }, row| {
            env.columns.set(self.began, row, env.now(row));
            env.columns.set(self.length, row, 0);
        });
        let (time_up, failed) = match &self.order {
            Order::Fixed(times, turns) => self.play_in_order(walk, (node, times, turns), agents),
            Order::Ranked(ranks) => self.play_by_rank(walk, (node, ranks), agents),
        };
        let done = match self.seconds {
            Some(_) => time_up,
            None => self.finishes.iter().fold(agents, |all, it| walk.with_bit(it.finished, all)),
        };
        Outcome { passes: done - failed - walk.ended, fails: failed }
    }
}
