//! The built-in leaves.

use arbory_runtime::Status::{self, Running, Success};
use arbory_runtime::blob::{Argument, NodeData, Op};
use arbory_runtime::kinds::Kind;
use arbory_runtime::{To, Value};

use super::board::Inbox;
use super::composites::ranked;
use super::evaluate::{exact, nanos, number};
use super::log::Deed;
use super::operators::apply;
use super::shared::Address;
use super::tree::{Nanos, Node};
use super::turn::{Ended, Outcome, Turn};

/// An event's name, and `agent` or `global`.
pub(super) type Channel = (String, &'static str);

/// Where a node looks for its event, in order.
pub(super) fn channels(data: &NodeData) -> Vec<Channel> {
    let Some(event) = data.event() else { return Vec::new() };
    let scopes = data.word("scope").map_or(vec!["agent", "global"], |scope| vec![scope]);
    scopes.into_iter().map(|scope| (event.into(), scope)).collect()
}

impl Inbox {
    /// Drops a copy and those ahead of it. The ages of those behind it start again.
    fn consume(&mut self, found: usize, channel: &Channel, now: Nanos) {
        self.waiting.drain(..=found);
        match channel.1 {
            "global" => self.restarted = (!self.waiting.is_empty()).then_some(now),
            _ => self.waiting.iter_mut().for_each(|(raised, _)| *raised = now),
        }
    }
}

impl Turn<'_> {
    pub fn tick_leaf(&mut self, node: usize, kind: Kind, starts: bool) -> Outcome {
        match kind {
            Kind::End => return Err(Ended(node)),
            Kind::Wait if !self.is_time_up(node, starts) => return Ok(Running),
            Kind::CheckBlackboard => return Ok(self.flag(node, "expression").into()),
            Kind::CheckDistance => return Ok(self.check_distance(node)),
            Kind::CheckEvent => return Ok(self.check_event(node)),
            Kind::Go if self.node(node).data.event().is_some() => return Ok(self.check_event(node)),
            Kind::WaitEvent => return Ok(self.wait_event(node, starts)),
            Kind::PickBest => return Ok(self.pick_best(node)),
            Kind::SetBlackboard => {
                let data = self.node(node).data.clone();
                if let (Some(key), Some(Argument::Expr(value))) =
                    (self.key(node, "key"), data.argument("value"))
                {
                    self.set(node, key, value);
                }
            }
            Kind::SendEvent => self.send_event(node),
            _ => {}
        }
        Ok(Success)
    }

    fn check_distance(&mut self, node: usize) -> Status {
        let distance = self.float(node, "distance").unwrap_or_else(|| {
            let points = ["from", "to"].into_iter().filter_map(|it| self.parameter(node, it));
            let distance = apply(Op::Distance, &points.collect::<Vec<_>>());
            self.log_value(node, "distance", &distance);
            number(&distance)
        });
        let is_near = self.float(node, "less_than").is_none_or(|limit| distance < limit);
        let is_far = self.float(node, "greater_than").is_none_or(|limit| distance > limit);
        Status::from(is_near && is_far)
    }

    fn pick_best(&mut self, node: usize) -> Status {
        let [item, into] = ["item", "into"].map(|it| self.key(node, it).expect("it is required"));
        let (list, mut scores) = (self.quietly(node, "list").expect("it is required"), Vec::new());
        for (position, value) in list.items().iter().enumerate() {
            self.write(node, item, value.clone());
            if self.quietly(node, "where") != Some(false.into()) {
                scores.extend(self.quietly(node, "score").map(|it| (position, exact(&it))));
            }
        }
        let best = ranked(scores).first().copied();
        best.map(|best| self.write(node, into, list.items()[best].clone())).is_some().into()
    }

    fn send_event(&mut self, node: usize) {
        let to = match (self.parameter(node, "to"), self.word(node, "scope")) {
            (Some(Value::Entity(entity)), _) => To::Entity(entity),
            (_, "global") => To::Everyone,
            (_, "group") => To::Group,
            _ => To::Own,
        };
        let (value, data) = (self.parameter(node, "value"), self.node(node).data.clone());
        self.send(to, data.event().unwrap_or_default(), value);
    }

    pub fn send(&mut self, to: To, event: &str, value: Option<Value>) {
        let address = match to {
            To::Everyone => Address::Everyone,
            To::Group => Address::Group(self.board.group),
            To::Entity(entity) => Address::Entity(entity),
            To::Own => return self.board.raise(self.shared, (event.into(), "agent"), value),
            other => unreachable!("no script sends to {other:?}"),
        };
        self.shared.post(self.board.serial, address, event, value);
    }

    /// The longest gap between the ticks of the tree, and between the polls of the nodes above this one.
    pub fn gap_above(&self, node: usize) -> Nanos {
        let Some(parent) = self.tree.parent(node) else { return self.dt };
        let Node { memory, children, .. } = &self.tree.nodes[parent];
        let served = if children[0] == node { memory.served.1 } else { 0 };
        self.gap_above(parent).max(memory.gap).max(served)
    }

    /// The gap that a poll records, if it was due `span` after the last.
    pub fn gap(&self, last: Option<Nanos>, span: Nanos, above: Nanos) -> Nanos {
        last.map_or(span, |last| (self.board.clock - last).min(span.saturating_add(above)))
    }

    fn check_event(&mut self, node: usize) -> Status {
        let (data, source) = (self.node(node).data.clone(), self.source(node));
        let rule = data.event().and_then(|event| source.tree().event_rule(event));
        let within = match self.parameter(node, "within") {
            Some(within) => nanos(&within),
            None => {
                let lasts = nanos(&rule.map_or(1.0, |it| it.lasts).into());
                lasts.max(self.gap_above(node)).max(self.node(node).memory.gap)
            }
        };
        let (consumes, now) =
            (data.kind == Kind::Go || self.flag(node, "consume"), self.board.clock);
        for channel in channels(&data) {
            let queues = self.board.queued.contains(&channel.0);
            let inbox = self.board.events.entry(channel.clone()).or_default();
            let Inbox { waiting, restarted } = &*inbox;
            let is_fresh = |&it: &usize| now - waiting[it].0.max(restarted.unwrap_or(0)) <= within;
            let first = if queues { 0 } else { waiting.len().saturating_sub(1) };
            let Some(found) = (first..waiting.len()).find(is_fresh) else { continue };
            let value = waiting[found].1.clone();
            if consumes {
                inbox.consume(found, &channel, now);
            }
            if consumes
                && queues
                && channel.1 == "agent"
                && channels(&data).into_iter().any(|it| it.1 == "global")
            {
                let Inbox { waiting, restarted } =
                    self.board.events.entry((channel.0.clone(), "global")).or_default();
                let is_fresh =
                    |(raised, _): &(Nanos, _)| now - restarted.unwrap_or(0).max(*raised) <= within;
                if let Some(first) = waiting.iter().position(is_fresh) {
                    waiting.drain(..first);
                    *restarted = Some(now);
                }
            }
            if let Some(key) = self.key(node, "into") {
                self.write(node, key, self.received(node, &channel.0, value));
            }
            return Success;
        }
        self.log(node, |turn| {
            let ages = channels(&data).into_iter().filter_map(|channel| {
                let Inbox { waiting, restarted } = turn.board.events.get(&channel)?;
                Some(now - waiting.last()?.0.max(restarted.unwrap_or(0)))
            });
            Deed::Missed { age: ages.min(), within }
        });
        Status::Failure
    }

    fn wait_event(&mut self, node: usize, starts: bool) -> Status {
        let (channels, now, dt) = (channels(&self.node(node).data), self.board.clock, self.dt);
        let counts = [0, 1].map(|it| self.board.counts.get(&channels[it]).copied().unwrap_or(0));
        let memory = &mut self.node(node).memory;
        let follows_on = memory.succeeded.take().is_some_and(|time| now - time <= dt);
        memory.heard.take_if(|_| starts && !follows_on);
        let before = *memory.heard.get_or_insert(counts);
        for ((channel, count), before) in channels.into_iter().zip(counts).zip(before) {
            let most = if self.board.queued.contains(&channel.0) { u64::MAX } else { 1 };
            let inbox = self.board.events.entry(channel.clone()).or_default();
            let found = inbox.waiting.len().saturating_sub((count - before).min(most) as usize);
            let Some((_, value)) = inbox.waiting.get(found).cloned() else { continue };
            inbox.consume(found, &channel, now);
            if let Some(key) = self.key(node, "into") {
                self.write(node, key, self.received(node, &channel.0, value));
            }
            self.node(node).memory.succeeded = Some(now);
            return Success;
        }
        Running
    }

    /// The sender's value as the event's type, or that type's zero.
    fn received(&self, node: usize, event: &str, value: Option<Value>) -> Value {
        let source = self.source(node);
        let declared = source.tree().events.iter().find(|it| it.name == event);
        self.shared
            .enums
            .carried(value, declared.map(|it| &it.ty))
            .expect("an event whose value is read has a type")
    }
}
