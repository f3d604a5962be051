//! `Root`: a tree as a whole, with its tick rate and its result.

use alloc::vec::Vec;

use crate::blob::Property;
use crate::code::{Claim, Condition, Cooldown, Env, Game};
use crate::linker::{Linker, NodeLinker, longest, waking_events};
use crate::model::{Nanos, Record, Topic, TreeId};
use crate::storage::{Bit, Cell, Column, Row};
use crate::walk::{Agents, ROOT, TOP, Walk};
use alloc::boxed::Box;

pub(crate) struct Root {
    pub tree: TreeId,
    /// The last result, unless the tree is running, as an [`Outcome`](crate::walk::Outcome) has it.
    pub passes: Bit,
    pub fails: Bit,
    /// Whether the last tick did nothing.
    pub skipped: Bit,
    /// Whether it stays finished, rather than starting over.
    pub runs_once: Bit,
    pub wake: Option<Wake>,
    /// If it has constants: the id of the variant that it was started as, or 0, and the hash of that one's name.
    pub variant: Option<[Cell<u64>; 2]>,
    /// With where it keeps the time that a real tick covers.
    interval: Option<(Cooldown, Column<Nanos>)>,
    spread: Option<Condition>,
    /// Those of all the tree's nodes, in their order.
    pub claims: Box<[Claim]>,
}

/// What tells a tree that one of its waking events has come.
pub(crate) struct Wake {
    /// Is set when one is raised as the agent's own.
    pub flag: Bit,
    /// The global events, and their total count at the tree's last real tick.
    pub events: Vec<usize>,
    pub seen: Cell<u64>,
}

impl Root {
    pub fn link(it: &mut NodeLinker<'_, '_>, has_constants: bool) -> Self {
        let variant =
            has_constants.then(|| [0, 1].map(|name| it.remembered_number(Topic::VARIANT, name)));
        let interval =
            it.interval().map(|interval| (interval, Column::at(it.linker.room.bytes(Nanos::SIZE))));
        let spread = it.condition("spread");
        let Linker { room, board, globals, tick_rate, .. } = &mut *it.linker;
        *tick_rate = it.data.property(Property::Interval).map_or(0, longest);
        let wake = interval.and(waking_events(it.data).next()).map(|_| {
            let flag = room.bit(false);
            for hash in waking_events(it.data) {
                board
                    .event(hash)
                    .into_iter()
                    .for_each(|event| board.events[event].wakes.push(flag));
            }
            Wake {
                flag,
                events: waking_events(it.data).map(|hash| globals.events.declare(hash)).collect(),
                seen: room.cell(),
            }
        });
        let [passes, fails, skipped, runs_once] = [(); 4].map(|()| room.bit(false));
        let (tree, claims) = (it.tree.id, Box::default());
        Self { tree, passes, fails, skipped, runs_once, wake, interval, spread, claims, variant }
    }

    /// Whether it has had a real tick at its rate. Until then, it needs no waking.
    pub fn has_rested(&self, Row { columns, row, .. }: Row<'_>) -> bool {
        self.interval.as_ref().is_some_and(|(interval, _)| columns.cell(interval.stamp, row) != 0)
    }

    pub fn has_interval(&self) -> bool {
        self.interval.is_some()
    }

    #[inline]
    pub fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, agents: M) {
        let once = walk.with_bit(self.runs_once, agents);
        let due = if once.is_empty() {
            agents
        } else {
            let finished = walk.with_bit(self.passes, once) | walk.with_bit(self.fails, once);
            walk.lapse(&self.claims, finished);
            agents - finished
        };
        match &self.interval {
            None => {
                walk.set_bit(self.skipped, agents, agents - due);
                self.tick_for_real(walk, due);
            }
            Some(interval) => self.tick_at_rate(walk, interval, agents, due),
        }
    }

    #[inline(never)]
    fn tick_at_rate<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        (interval, spans): &(Cooldown, Column<Nanos>),
        agents: M,
        mut due: M,
    ) {
        let spread = self.spread.as_ref().map_or(M::NONE, |it| walk.passing(&it.form, &due));
        let mut resting = walk.cooling(walk.node(ROOT), interval, due - spread)
            | walk.keep(spread, |walk, row| {
                !has_its_moment_come(&mut walk.env, walk.game, interval, row)
            });
        let wake = self
            .wake
            .as_ref()
            .map(|wake| (wake, walk.env.setting.globals.events.total(&wake.events)));
        if let Some((wake, total)) = wake {
            resting = walk.env.select_counts(
                wake.seen,
                walk.origin,
                resting - walk.with_bit(wake.flag, resting),
                |seen| seen == total,
            );
            walk.set_bit(wake.flag, due - resting, M::NONE);
        }
        due -= resting;
        walk.set_bit(self.skipped, agents, agents - due);
        walk.each(due, |Walk { env, .. }, row| {
            env.columns.set(*spans, row, env.age(interval.stamp, row).unwrap_or(env.dt(row)));
            env.stamp(interval.stamp, row);
            wake.into_iter().for_each(|(wake, total)| env.columns.set_cell(wake.seen, row, total));
        });
        let setting = &walk.env.setting.with_tree_spans(*spans);
        let mut at_rate = Walk::new(
            Env { setting, ..walk.env.reborrow() },
            walk.game,
            (walk.nodes, walk.outline),
            walk.origin,
            walk.lists,
        );
        at_rate.observer = walk.observer.as_mut().map(|it| &mut **it as _);
        self.tick_for_real(&mut at_rate, due);
    }

    #[inline]
    fn tick_for_real<M: Agents>(&self, walk: &mut Walk<'_, M>, agents: M) {
        let top = walk.node(TOP);
        if top.shelter.is_some() {
            walk.raise_shields(top, agents);
        }
        let outcome = walk.visit(top, agents);
        let outcome = outcome.and(walk.catch_ends(top, agents));
        if !self.claims.is_empty() {
            walk.lapse(&self.claims, agents);
        }
        walk.set_bit(self.passes, agents, outcome.passes);
        walk.set_bit(self.fails, agents, outcome.fails);
        if !outcome.finished().is_empty() {
            let (passes, fails) = (outcome.passes.words(), outcome.fails.words());
            walk.game.finished(
                walk.env.reborrow(),
                self.tree,
                walk.origin,
                passes.as_ref(),
                fails.as_ref(),
            );
        }
    }
}

/// Whether an agent's own moment in the interval has come round since its last real tick. Multiples of
/// the golden ratio spread any run of serial numbers evenly.
fn has_its_moment_come(
    env: &mut Env<'_>,
    game: &mut dyn Game,
    interval: &Cooldown,
    row: usize,
) -> bool {
    let span = u128::from(env.span(game, interval, row));
    let Some(age) = env.age(interval.stamp, row).filter(|_| span > 0) else { return true };
    let share = env.columns.serial(row).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let shifted = u128::from(env.now(row)) + ((u128::from(share) * span) >> 64);
    shifted % span < age.into()
}
