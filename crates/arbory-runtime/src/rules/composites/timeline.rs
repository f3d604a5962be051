//! `Timeline`: starts each child at its time, and aborts it at its end. It goes in rounds: in each, the
//! agents are split by the child whose turn is next.

use alloc::boxed::Box;

use crate::blob::Property;
use crate::code::Seconds;
use crate::linker::NodeLinker;
use crate::model::{Nanos, Topic};
use crate::rules::ordered::ranks::Ranks;
use crate::storage::{Bit, Cell, Column};
use crate::walk::{Agents, FinishBits, NO_CHILD, Node, Outcome, Rule, Walk};

pub(crate) struct Timeline {
    seconds: Option<Seconds>,
    began: Column<Nanos>,
    /// One more than `seconds`, once that has been read.
    length: Column<Nanos>,
    tracks: Box<[Track]>,
    finishes: Box<[FinishBits]>,
    ranks: Ranks,
    next: Column<u16>,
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
    Timeline {
        tracks: tracks.collect(),
        seconds: it.expr("seconds").map(|_| it.seconds("seconds")),
        began: it.run_number(Topic::DEADLINE),
        length: it.run_number(Topic::LENGTH),
        finishes: it.finish_bits(),
        ranks: Ranks::for_one_tick(it),
        next: it.linker.room.run_column(),
    }
}

impl Timeline {
    /// Ranks the children that are due, earliest first. Gives whether its own time is up.
    fn arrange<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, row: usize) -> bool {
        let children = walk.children(node);
        let Walk { env, game, .. } = walk;
        let elapsed = env.now(row).saturating_sub(env.columns.get(self.began, row));
        let length = self.seconds.as_ref().map(|seconds| {
            if env.columns.get(self.length, row) == 0 {
                let length = env.nanos(*game, seconds, row).saturating_add(1);
                env.columns.set(self.length, row, length);
            }
            env.columns.get(self.length, row) - 1
        });
        let reached = length.map_or(elapsed, |it| it.min(elapsed));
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
        self.ranks.sort_and_take(env, self.next, row);
        length == Some(reached)
    }

    /// Gives a child its turn, and gives those for which it fails.
    fn play<M: Agents>(&self, walk: &mut Walk<'_, M>, child: &Node, agents: M) -> M {
        let ordinal = usize::from(child.ordinal);
        let over = walk.with_bit(self.tracks[ordinal].is_over, agents);
        let cut = |walk: &mut Walk<'_, M>| {
            let running = walk.running(child, over - walk.ended);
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
        let time_up = walk.keep(agents, |walk, row| self.arrange(walk, node, row));
        let (mut going, mut failed) = (agents, M::NONE);
        while !going.is_empty() {
            let round = core::mem::replace(&mut going, M::NONE);
            walk.split(Cell::Column(self.next), round, |walk, position, group| {
                if position != NO_CHILD {
                    failed |= self.play(walk, walk.child(node, position.into()), group);
                    going |= group - failed - walk.ended;
                    walk.each(group, |Walk { env, .. }, row| {
                        env.columns.set(
                            self.next,
                            row,
                            self.ranks.after(env.columns, row, position),
                        );
                    });
                }
            });
        }
        let done = match self.seconds {
            Some(_) => time_up,
            None => self.finishes.iter().fold(agents, |all, it| walk.with_bit(it.finished, all)),
        };
        Outcome { passes: done - failed - walk.ended, fails: failed }
    }
}
