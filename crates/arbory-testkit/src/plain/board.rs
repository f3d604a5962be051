//! All that one agent's trees share.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use arbory_runtime::blob::{KeyData, Property};

use arbory_runtime::limits::QUEUED_EVENTS;
use arbory_runtime::{Change, Entity, Scope, TreeId, Type, Value};

use super::keys::Keys;
use super::leaves::{Channel, channels};
use super::log::Log;
use super::random::Random;
use super::shared::Shared;
use super::tree::{Nanos, ROOT, Tree};
use super::widths::{Holder, Wide};

/// The copies of an event that have not been consumed.
#[derive(Clone, Default)]
pub(super) struct Inbox {
    /// Oldest first: when each was raised, and with what.
    pub waiting: Vec<(Nanos, Option<Value>)>,
    /// When the global one ahead of them was consumed.
    pub restarted: Option<Nanos>,
}

#[derive(Default)]
pub(super) struct Board {
    pub serial: u64,
    pub clock: Nanos,
    pub random: Random,
    pub group: usize,
    pub entity: Entity,
    pub keys: Keys,
    pub written: BTreeSet<String>,
    /// The keys that its trees declare.
    pub declared: BTreeMap<String, KeyData>,
    pub wide: Wide,
    /// The crowd's wide keys and events, as they were when its own were found.
    pub wide_shared: Wide,
    /// The events that its trees check.
    pub events: BTreeMap<Channel, Inbox>,
    /// How often each event has been raised.
    pub counts: BTreeMap<Channel, u64>,
    /// Those that queue.
    pub queued: BTreeSet<String>,
    /// The types of its own events whose values its trees read.
    pub event_types: BTreeMap<String, Type>,
    /// Each event that wakes a tree, and the trees that have been woken.
    pub waking: Vec<(String, TreeId)>,
    pub woken: BTreeSet<TreeId>,
    /// The moments from which shared cooldowns count.
    pub cooldowns: BTreeMap<String, Nanos>,
    pub tokens: BTreeSet<Arc<str>>,
    pub requests: Vec<Change>,
    pub log: Option<Log>,
}

impl Board {
    pub fn raise(&mut self, shared: &Shared, channel: Channel, value: Option<Value>) {
        self.woken.extend(self.waking.iter().filter(|it| it.0 == channel.0).map(|it| it.1));
        *self.counts.entry(channel.clone()).or_default() += 1;
        self.events.entry(channel).and_modify(|it| it.waiting.push((self.clock, value)));
        self.retype_events(shared);
    }

    /// Gives the values of raised events the types that they have now, and drops those that have no room.
    pub fn retype_events(&mut self, shared: &Shared) {
        for ((event, scope), raised) in &mut self.events {
            let types = if *scope == "global" { &shared.event_types } else { &self.event_types };
            let is_global = *scope == "global";
            let queues =
                if is_global { types.contains_key(event) } else { self.queued.contains(event) };
            raised.waiting.drain(
                ..raised.waiting.len().saturating_sub(if queues { QUEUED_EVENTS } else { 1 }),
            );
            raised.restarted.take_if(|_| !self.queued.contains(event));
            let keeps_bits = is_global || self.wide.contains(&Holder::Event(event.clone()));
            for (_, value) in &mut raised.waiting {
                let carried = shared.enums.carried(value.take(), types.get(event));
                *value = if keeps_bits { carried } else { carried.map(Value::narrowed) };
            }
        }
    }

    /// Gives it the keys of its new trees. `is_edited` says that this follows an edit of one of them.
    pub fn declare(
        &mut self,
        shared: &Shared,
        declared: BTreeMap<String, KeyData>,
        is_edited: bool,
    ) {
        let (old, was_written, was_wide) =
            (self.keys.clone(), self.written.clone(), self.wide.clone());
        for key in declared.values() {
            let source = key.names().find(|name| old.contains_key(*name));
            if let Some(name) = source.filter(|&name| !declared.contains_key(name)) {
                self.keys.remove(name);
                self.written.remove(name);
            }
            let kept = source.and_then(|name| {
                let value = &old[name];
                let was = self.declared.get(name).cloned().unwrap_or(KeyData::new(
                    name,
                    value.ty(),
                    Scope::Agent,
                    None,
                ));
                let is_tuned = is_edited && shared.enums.has_new_default(&was, key);
                let is_blank = self.clock == 0
                    && was.default.is_none()
                    && value.clone().narrowed() == value.ty().zero();
                (was_written.contains(name) || !(is_tuned || is_blank))
                    .then(|| shared.enums.carry(value, key.ty))?
            });
            self.written.remove(&key.name);
            if kept.is_some() && source.is_some_and(|name| was_written.contains(name)) {
                self.written.insert(key.name.clone());
            }
            if source.is_some_and(|name| was_wide.contains(&Holder::Key(Scope::Agent, name.into())))
            {
                self.wide.insert(Holder::Key(Scope::Agent, key.name.clone()));
            }
            self.keys.insert(key.name.clone(), kept.unwrap_or_else(|| key.initial()));
        }
        for (name, _) in self.declared.iter().filter(|(_, key)| key.scope == Scope::Const) {
            if !declared.contains_key(name) && !self.written.contains(name) {
                self.keys.remove(name);
            }
        }
        self.declared = declared;
    }

    /// Keeps the cooldowns and events that these trees use, and no others.
    pub fn listen_for(&mut self, shared: &Shared, trees: &[Tree]) {
        let sources = trees.iter().flat_map(|tree| &tree.sites).map(|site| site.blob.tree());
        let nodes = sources.clone().flat_map(|it| &it.nodes);
        self.cooldowns
            .retain(|name, _| nodes.clone().any(|it| it.name_given("shared") == Some(name)));

        let checks = nodes.filter(|node| node.taken_event().is_some());
        let raised = |channel: Channel| {
            let raised = self.events.get(&channel).cloned().unwrap_or_default();
            (channel, raised)
        };
        self.events = checks.clone().flat_map(channels).map(raised).collect();
        let read: Vec<_> =
            checks.filter(|it| it.argument("into").is_some()).flat_map(channels).collect();
        self.event_types =
            sources.clone().flat_map(|it| &it.events).map(|it| (it.name.clone(), it.ty)).collect();
        let keeps_latest = |event: &str| {
            sources.clone().any(|it| it.event_rule(event).is_some_and(|it| it.keeps_latest))
        };
        self.queued =
            self.event_types.keys().filter(|event| !keeps_latest(event)).cloned().collect();
        self.event_types.retain(|event, _| read.contains(&(event.clone(), "agent")));
        self.retype_events(shared);

        let throttled =
            trees.iter().filter(|it| it.nodes[ROOT].data.property(Property::Interval).is_some());
        let waking = throttled
            .flat_map(|it| it.nodes[ROOT].data.waking_events().map(|event| (event.into(), it.id)));
        self.waking = waking.collect();
        self.woken.retain(|tree| self.waking.iter().any(|it| it.1 == *tree));
    }
}
