//! What waits for the end of the frame and cannot be kept in an outbox of a fixed size.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::limits::QUEUED_EVENTS;
use crate::model::{Entity, Value};
use crate::shared::Broadcasts;

/// The serial number under which the host writes, so that it beats every agent.
pub(crate) const HOST: u64 = u64::MAX;

pub(crate) struct Message {
    pub delivery: Delivery,
    pub value: Option<Value>,
    /// For a write that reads its own key: the update's index, and where its operands start.
    pub update: Option<(u32, u32)>,
    /// The sender's serial number, then the message's place among that sender's.
    rank: (u64, usize),
}

impl Message {
    pub fn sender(&self) -> u64 {
        self.rank.0
    }
}

/// An event is named by its hash, unless it has an index among the globals.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Delivery {
    /// A global key is the default group's.
    Key {
        group: u32,
        index: usize,
    },
    Broadcast {
        index: usize,
    },
    /// Its value is the deadline. A global one is the default group's.
    Cooldown {
        group: u32,
        index: usize,
    },
    ToGroup {
        group: u32,
        event: u64,
    },
    ToEntity {
        entity: Entity,
        event: u64,
    },
}

#[derive(Default)]
pub(crate) struct Messages {
    messages: Vec<Message>,
    /// What the writers of updates read, end to end.
    operands: Vec<Value>,
    /// For each group that has been despawned, how many messages there were by then.
    cancelled: BTreeMap<u32, usize>,
}

impl Messages {
    pub fn len(&self) -> usize {
        self.messages.len()
    }

    pub fn is_empty(&self) -> bool {
        self.messages.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Message> {
        self.messages.iter()
    }

    pub fn reserve(&mut self, count: usize) {
        self.messages.reserve(count);
    }

    pub fn push(&mut self, delivery: Delivery, sender: u64, value: Option<Value>) {
        let rank = (sender, 2 * self.len() + 1);
        self.messages.push(Message { delivery, value, update: None, rank });
    }

    /// Adds a write that was made when there were `place` messages.
    pub fn insert(&mut self, delivery: Delivery, (sender, place): (u64, usize), value: Value) {
        self.messages.push(Message {
            delivery,
            value: Some(value),
            update: None,
            rank: (sender, 2 * place),
        });
    }

    /// Adds an update, and gives the list to which its operands must then be added.
    pub fn push_update(&mut self, delivery: Delivery, sender: u64, update: u32) -> &mut Vec<Value> {
        let (rank, update) =
            ((sender, 2 * self.len() + 1), Some((update, self.operands.len() as u32)));
        self.messages.push(Message { delivery, value: None, update, rank });
        &mut self.operands
    }

    pub fn append(&mut self, other: &mut Self) {
        let (messages, operands) = (self.len(), self.operands.len() as u32);
        self.messages.extend(other.messages.drain(..).map(|message| Message {
            update: message.update.map(|(update, start)| (update, start + operands)),
            rank: (message.rank.0, message.rank.1 + 2 * messages),
            ..message
        }));
        self.operands.append(&mut other.operands);
    }

    /// Drops the messages so far to a group. A later group may get its index in the same frame.
    pub fn cancel_group(&mut self, group: u32) {
        if !self.is_empty() {
            self.cancelled.insert(group, self.len());
        }
    }

    /// Puts them in the order in which their senders were made. Events that later ones would push out
    /// are dropped: a whole group calling out at once must not cost its size squared.
    pub fn sort(&mut self, events: &Broadcasts) {
        let Self { messages, cancelled, .. } = self;
        if !cancelled.is_empty() {
            messages.retain(|message| match message.delivery {
                Delivery::Cooldown { group, .. }
                | Delivery::Key { group, .. }
                | Delivery::ToGroup { group, .. } => {
                    cancelled.get(&group).is_none_or(|&count| message.rank.1 >= 2 * count)
                }
                Delivery::Broadcast { .. } | Delivery::ToEntity { .. } => true,
            });
            cancelled.clear();
        }
        if messages.iter().any(|message| {
            matches!(message.delivery, Delivery::ToGroup { .. } | Delivery::ToEntity { .. })
        }) {
            messages.sort_unstable_by_key(|message| (message.delivery, Reverse(message.rank)));
            let (mut latest, mut room) = (None, 0_usize);
            messages.retain(|message| {
                if latest.replace(message.delivery) != Some(message.delivery) {
                    room = match message.delivery {
                        Delivery::Cooldown { .. }
                        | Delivery::Key { .. }
                        | Delivery::Broadcast { .. } => usize::MAX,
                        // One more than fits, so that the overflow is seen.
                        Delivery::ToGroup { event, .. } | Delivery::ToEntity { event, .. } => {
                            events.type_of(event).map_or(1, |_| QUEUED_EVENTS + 1)
                        }
                    };
                }
                room.checked_sub(1).map(|left| room = left).is_some()
            });
        }
        messages.sort_unstable_by_key(|message| message.rank);
    }

    /// Hands each to `deliver`, with the operands from its update's first on.
    pub fn deliver(&mut self, mut deliver: impl FnMut(Message, &[Value])) {
        for message in self.messages.drain(..) {
            let start = message.update.map_or(0, |(_, start)| start as usize);
            deliver(message, &self.operands[start..]);
        }
        self.operands.clear();
    }
}
