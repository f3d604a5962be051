//! What the agents of a crowd share. It does not change while they are ticked.
//!
//! Entries are only ever added, so the indices in an old program stay good after a reload.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::broadcasts::{BroadcastRecord, Broadcasts};
use super::cooldowns::{CooldownRecord, Cooldowns};
use super::enums::Enums;
use super::keys::{KeyRecord, SharedKeys};
use super::tokens::Tokens;
use super::updates::Updates;
use crate::blob::{Argument, TreeData};
use crate::model::{Name, Nanos, Value, seconds_from_nanos};

/// The crowd's clock, its global and group keys, and its global events.
#[derive(Default)]
pub(crate) struct Globals {
    pub clock: Nanos,
    /// The length of the current frame.
    pub dt: Nanos,
    pub dt_in_seconds: f32,
    pub keys: SharedKeys,
    pub events: Broadcasts,
    pub cooldowns: Cooldowns,
    pub tokens: Tokens,
    pub enums: Enums,
    pub updates: Updates,
    /// The labels of the shared keys and events that a clock flows into, in some registered tree.
    pub wide: BTreeSet<u64>,
}

/// All of the [`Globals`] that play changes, by name rather than by index.
#[derive(Default)]
pub(crate) struct GlobalsRecord {
    pub clock: Nanos,
    pub dt: Nanos,
    pub keys: Vec<KeyRecord>,
    pub events: Vec<BroadcastRecord>,
    pub cooldowns: Vec<CooldownRecord>,
}

impl Globals {
    pub fn set_time(&mut self, clock: Nanos, dt: Nanos) {
        if dt != self.dt {
            self.dt_in_seconds = seconds_from_nanos(dt);
        }
        (self.clock, self.dt) = (clock, dt);
    }

    /// Takes in the enums and the events of a tree that has just been registered.
    ///
    /// Linking would be too late: a broadcast also reaches trees that start later in its frame.
    pub fn announce(&mut self, tree: &TreeData) {
        self.enums.learn(&tree.enums);
        for event in &tree.events {
            self.events.announce(Name::new(&event.name).hash, event.ty, &self.enums);
        }
        self.mention_events(tree, true);
    }

    /// Counts the events that a tree names, as it is registered or as it leaves.
    pub fn mention_events(&mut self, tree: &TreeData, is_added: bool) {
        let named = tree.nodes.iter().flat_map(|node| &node.arguments).filter_map(|it| match it {
            Some(Argument::Event(name)) => Some(&**name),
            _ => None,
        });
        named
            .chain(tree.nodes[0].waking_events())
            .for_each(|name| self.events.mention(name, is_added));
    }

    /// Lands a write to a global key, or to a group's.
    pub fn write_key(&mut self, group: u32, index: usize, value: Value) {
        if let Some((current, carried)) = self.keys.forwarded(index, &value, &self.enums) {
            self.keys.write(group, current, carried);
        }
        self.keys.write(group, index, value);
    }

    pub fn record(&self, record: &mut GlobalsRecord) {
        (record.clock, record.dt) = (self.clock, self.dt);
        record.keys.clear();
        record.keys.extend(self.keys.records());
        record.events.clear();
        record.events.extend(self.events.records());
        record.cooldowns.clear();
        record.cooldowns.extend(self.cooldowns.records(self.clock));
    }

    pub fn restore(&mut self, record: &GlobalsRecord) {
        self.set_time(record.clock, record.dt);
        self.keys.restore(&record.keys, &self.enums);
        self.events.restore(&record.events, &self.enums);
        self.cooldowns.restore(&record.cooldowns);
    }
}
