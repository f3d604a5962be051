//! `CheckEvent`: succeeds if a fresh event is waiting, and takes the oldest.

use alloc::boxed::Box;
use core::time::Duration;

use crate::blob::EventRule;
use crate::code::{Env, Game, Operand, Seconds, Setting};
use crate::limits::QUEUED_EVENTS;
use crate::linker::{NodeLinker, event_of, longest};
use crate::messages::{Fault, Waiting};
use crate::model::{Nanos, Type, nanos_from_seconds};
use crate::storage::{Cell, Place, Word};
use crate::walk::{Agents, Detail, Node, Outcome, Rule, Walk};

pub(crate) struct CheckEvent {
    /// The event's position in the board's list.
    event: usize,
    takes_own: bool,
    takes_global: bool,
    fresh: Fresh,
    consume: Operand,
    into: Option<Place>,
}

/// How old an event it takes.
enum Fresh {
    Within(Seconds),
    /// As long as it lasts, or as any of these [gaps](crate::code::Poll::gap).
    Lasts(Nanos, Box<[Cell<u64>]>),
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> CheckEvent {
    let (fresh, reach) = match it.expr("within") {
        Some(within) => (Fresh::Within(it.seconds("within")), longest(within)),
        None => {
            let rule = it.data.event().and_then(|name| it.tree.event_rule(name));
            let lasts = nanos_from_seconds(rule.map_or(EventRule::USUALLY_LASTS, |it| it.lasts));
            // Twice, since each poll can be late by as much as those above it take.
            (
                Fresh::Lasts(lasts, it.linker.gaps()),
                lasts.max(it.linker.longest_poll().saturating_mul(2)),
            )
        }
    };
    let consume = it.given("consume", Type::Bool).unwrap_or(Operand::Constant(true.into()));
    let event = it
        .linker
        .board
        .event(event_of(it.data))
        .expect("the board has every event that is checked");
    let inbox = &mut it.linker.board.events[event];
    inbox.reach = inbox.reach.max(reach);
    inbox.is_consumed |= consume.as_constant().is_none_or(Word::bool);
    let into = it.data.argument("into").map(|_| it.key("into"));
    CheckEvent {
        event,
        takes_own: !it.is("scope", "global"),
        takes_global: !it.is("scope", "agent"),
        fresh,
        consume,
        into,
    }
}

impl CheckEvent {
    /// Leaves out agents on which it is sure that none waits, which is most of them.
    fn candidates<M: Agents>(&self, env: &mut Env<'_>, origin: usize, agents: M) -> M {
        let Setting { board, globals, .. } = env.setting;
        let (inbox, mut candidates) = (&board.events[self.event], M::NONE);
        let oldest = match &self.fresh {
            Fresh::Within(seconds) if seconds.draws() => return agents,
            _ if M::IS_OBSERVED || self.consume.draws() => return agents,
            Fresh::Within(Seconds::Fixed(within)) => *within,
            Fresh::Lasts(lasts, gaps) if gaps.is_empty() && env.setting.is_even() => {
                globals.dt.max(*lasts)
            }
            _ => Nanos::MAX,
        };
        let within = |env: &Env<'_>, stamp, age: Nanos, agents: M| match agents.is_empty() {
            true => agents,
            false => env.stamped_within(stamp, age.saturating_add(1), origin, &agents),
        };
        if let Some(own) = inbox.own.filter(|_| self.takes_own) {
            let reach = inbox.reach.max(globals.dt);
            candidates = match inbox.is_recent {
                Some(bit) if oldest == reach && env.setting.is_even() => {
                    let marked = env.columns.with_bit(bit, origin, &agents);
                    let recent = within(env, own, reach, marked);
                    env.columns.update_mask(bit, origin, marked, recent);
                    recent
                }
                _ => within(env, own, oldest, agents),
            };
        }
        if let Some((index, consumed)) = inbox.global.filter(|_| self.takes_global)
            && let event = globals.events.get(index)
            && let Some((raised_at, _)) = event.latest.back()
        {
            candidates |= match inbox.restarted {
                _ if globals.clock.saturating_sub(*raised_at) <= oldest => {
                    env.select_counts(consumed, origin, agents, |count| count != event.count)
                }
                Some(restarted) => within(env, restarted, oldest, agents),
                None => M::NONE,
            };
        }
        candidates
    }

    /// Gives the age up to which it looked, if it finds none.
    fn take(&self, env: &mut Env<'_>, game: &mut dyn Game, row: usize) -> Result<(), Nanos> {
        let within = match &self.fresh {
            Fresh::Within(seconds) => env.nanos(game, seconds, row),
            Fresh::Lasts(lasts, gaps) => env.longest_gap(gaps, row).max(*lasts),
        };
        let (inbox, consumes) =
            (&env.setting.board.events[self.event], env.read(game, &self.consume, row).bool());
        let own = self.takes_own.then(|| inbox.find_own(env.row(row), within)).flatten();
        let found = own
            .or_else(|| self.takes_global.then(|| inbox.find_global(env.row(row), within))?)
            .ok_or(within)?;
        if matches!(found, Waiting::Global(later) if later + 1 == QUEUED_EVENTS)
            && inbox.global_age(QUEUED_EVENTS, env.row(row)).is_some_and(|age| age <= within)
        {
            env.scratch.outbox.report(Fault::Overflow(inbox.hash));
        }
        if let Some(into) = self.into {
            env.receive(into, row, (inbox, found));
        }
        if consumes {
            inbox.consume(found, env.recipient(row));
            if self.takes_global && own.is_some() {
                inbox.restart_global(env.recipient(row), within);
            }
        }
        Ok(())
    }

    fn tell_expired<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        node: &Node,
        row: usize,
        within: Nanos,
    ) {
        let (inbox, agent) = (&walk.env.setting.board.events[self.event], walk.env.row(row));
        let (own, global) = (
            inbox.own_age(agent).filter(|_| self.takes_own),
            inbox.global_age(0, agent).filter(|_| self.takes_global),
        );
        if let Some(age) = own.into_iter().chain(global).min() {
            let [age, within] = [age, within].map(Duration::from_nanos);
            walk.tell(node, Detail::Expired { age, within });
        }
    }
}

impl Rule for CheckEvent {
    #[inline]
    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M, _: M) -> Outcome<M> {
        let candidates = self.candidates(&mut walk.env, walk.origin, agents);
        let found = walk.keep(candidates, |walk, row| {
            let taken = self.take(&mut walk.env, walk.game, row);
            if let (Err(within), true) = (taken, walk.wants_details()) {
                self.tell_expired(walk, node, row, within);
            }
            taken.is_ok()
        });
        Outcome::judged(agents, found)
    }
}
