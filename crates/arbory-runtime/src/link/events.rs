//! Where an agent keeps its events, and what sends, checks and wakes on them.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet};

use super::{Bound, Linker, behaviours::Subject};
use crate::blob::{EventRule, Expr, NodeData, Property, TreeData};
use crate::kinds::Kind;
use crate::model::{Record, Type, Value};
use crate::nodes::Host;
use crate::program::{
    BoardEvent, EventCheck, Fresh, Operand, Poll, Rate, Recipient, Seconds, Sending, Wake,
};
use crate::state::{NO_QUEUE, Name, Nanos, Stamp, nanos_from_seconds};

/// An `interval` or a `Service` above the node that is being linked.
pub(super) struct Poller {
    /// Where it keeps its [gap](Poll::gap), once a check needs that.
    gap: Option<usize>,
    span: Nanos,
}

fn event_of(node: &NodeData) -> u64 {
    Name::new(node.name_given("event").unwrap_or_default()).hash
}

fn waking_events(root: &NodeData) -> impl Iterator<Item = u64> {
    root.waking_events().map(|name| Name::new(name).hash)
}

/// The longest that a span can be.
fn longest(seconds: &Expr) -> Nanos {
    match seconds.as_constant().and_then(|it| it.clone().coerce(Type::Float)) {
        Some(Value::Float(seconds)) => nanos_from_seconds(seconds),
        _ => Nanos::MAX,
    }
}

impl<'a, H: Host> Linker<'a, H> {
    pub(super) fn lay_out_events(&mut self, trees: impl Iterator<Item = &'a TreeData> + Clone) {
        let typed = trees.clone().flat_map(|tree| &tree.events);
        self.event_types = typed.map(|it| (Name::new(&it.name).hash, it.ty)).collect();
        let latest = trees.clone().flat_map(|tree| &tree.event_rules).filter(|it| it.keeps_latest);
        let latest: BTreeSet<u64> = latest.map(|it| Name::new(&it.name).hash).collect();

        let mut events = BTreeMap::new();
        let new = |&hash: &u64| BoardEvent { hash, ..BoardEvent::default() };
        for node in trees.flat_map(|tree| &tree.nodes) {
            waking_events(node).for_each(|hash| _ = events.entry(hash).or_insert_with_key(new));
            if node.kind != Kind::CheckEvent {
                continue;
            }
            let (hash, scope) = (event_of(node), node.word("scope"));
            let (event, ty) =
                (events.entry(hash).or_insert_with_key(new), self.event_types.get(&hash));
            let queues = ty.is_some() && !latest.contains(&hash);
            if scope != Some("global") && event.own.is_none() {
                event.own = Some(self.space.reserve(Stamp::SIZE));
                event.older = queues.then(|| self.space.slot(NO_QUEUE));
            }
            if let (true, Some(_), Some(ty)) = (scope != Some("global"), node.argument("into"), ty)
            {
                let is_wide = self.widths.of_event(hash);
                event.value.get_or_insert_with(|| self.space.place(ty.zero(), is_wide));
            }
            if scope != Some("agent") && event.global.is_none() {
                event.global =
                    Some((self.globals.events.declare(hash), self.space.reserve(u64::SIZE)));
                event.restarted = queues.then(|| self.space.reserve(Stamp::SIZE));
            }
        }
        self.board.events = events.into_values().collect();
    }

    pub(super) fn sending(&mut self, it: &Subject<'_, 'a, H>) -> Sending {
        let event = event_of(it.data);
        let to = match (self.given(it, "to", Type::Entity), it.data.word("scope")) {
            (Some(entity), _) => Recipient::Entity(entity, event),
            (_, Some("global")) => Recipient::Everyone(self.globals.events.declare(event)),
            (_, Some("group")) => Recipient::Group(event),
            _ => Recipient::Own(self.board.event(event)),
        };
        let value = it.expr("value").zip(self.event_types.get(&event).copied());
        Sending {
            to,
            value: value.map(|(value, ty)| (self.exact_operand(it.bound, value, ty), ty)),
        }
    }

    pub(super) fn event_check(&mut self, it: &Subject<'_, 'a, H>) -> EventCheck {
        let (fresh, reach) = match it.expr("within") {
            Some(within) => (Fresh::Within(self.seconds(it.bound, within)), longest(within)),
            None => {
                let rule = it.data.name_given("event").and_then(|name| it.tree.event_rule(name));
                let lasts =
                    nanos_from_seconds(rule.map_or(EventRule::USUALLY_LASTS, |it| it.lasts));
                // Twice, since each poll can be late by as much as those above it take.
                let polls =
                    self.pollers.iter().fold(self.tick_rate, |sum, it| sum.saturating_add(it.span));
                (Fresh::Lasts(lasts, self.gaps()), lasts.max(polls.saturating_mul(2)))
            }
        };
        let consume = self.value(it, "consume", Type::Bool);
        let index =
            self.board.event(event_of(it.data)).expect("the board has every event that is checked");
        let event = &mut self.board.events[index];
        event.reach = event.reach.max(reach);
        event.is_consumed |= !matches!(consume, Operand::Constant(it) if !it.bool());
        EventCheck {
            event: index,
            takes_own: !it.is("scope", "global"),
            takes_global: !it.is("scope", "agent"),
            fresh,
            consume,
            into: it.data.argument("into").map(|_| it.key("into")),
        }
    }

    /// Says that what is linked until [`end_poll`](Self::end_poll) is polled this often.
    pub(super) fn begin_poll(&mut self, seconds: &Expr) {
        self.pollers.push(Poller { gap: None, span: longest(seconds) });
    }

    /// `None` if no check needs it.
    pub(super) fn end_poll(&mut self) -> Option<Poll> {
        Some(Poll { gap: self.pollers.pop()?.gap?, outer: self.gaps() })
    }

    fn gaps(&mut self) -> Box<[usize]> {
        let gap = |it: &mut Poller| *it.gap.get_or_insert_with(|| self.space.reserve(Nanos::SIZE));
        self.pollers.iter_mut().map(gap).collect()
    }

    pub(super) fn rate(&mut self, bound: &Bound<'a, H>, root: &NodeData) -> Option<Rate> {
        self.tick_rate = root.property(Property::Interval).map_or(0, longest);
        let seconds: Seconds = self.seconds(bound, root.property(Property::Interval)?);
        let interval = self.cooldown(seconds, None);
        let wake = waking_events(root).next().map(|_| {
            let (flag, seen) = (self.space.reserve(bool::SIZE), self.space.reserve(u64::SIZE));
            for hash in waking_events(root) {
                self.board
                    .event(hash)
                    .into_iter()
                    .for_each(|it| self.board.events[it].wakes.push(flag));
            }
            let events =
                waking_events(root).map(|hash| self.globals.events.declare(hash)).collect();
            Wake { flag, events, seen }
        });
        Some(Rate { interval, wake })
    }
}
