//! Events that the game has sent, and that wait for trees to load or for agents to start.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use arbory::{Name, TreeEvent, Value};
use bevy_ecs::entity::Entity;

/// Of each event for each audience, at least this many of the newest are kept, so that a game that sends
/// on every frame to an agent that never starts does not grow without end. It is one more than an
/// agent's queue holds. So the agent gets what it would have kept anyway, and reports the overflow.
const MOST_KEPT: usize = arbory_runtime::limits::QUEUED_EVENTS + 1;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Audience {
    Agent(Entity),
    /// `None` is the default group.
    Group(Option<Entity>),
    Everyone,
}

#[derive(Clone)]
pub(crate) struct WaitingEvent {
    pub audience: Audience,
    pub name: Arc<str>,
    pub value: Option<Value>,
    /// It is not for the agents that were spawned at a later moment.
    pub moment: u64,
    /// Whether the agents that ran when it was sent have had it already.
    pub only_for_newcomers: bool,
}

impl WaitingEvent {
    pub fn event(&self) -> TreeEvent<'_> {
        TreeEvent::new(&*self.name, self.value.clone())
    }
}

/// Events in the order in which they were sent.
#[derive(Clone, Default)]
pub(crate) struct Backlog {
    events: Vec<WaitingEvent>,
    /// The names of those that running agents have yet to get.
    held_back: HashSet<Arc<str>>,
    /// How many were left when the oldest were last dropped.
    trimmed_to: usize,
}

impl Backlog {
    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    pub fn first_moment(&self) -> Option<u64> {
        self.events.first().map(|event| event.moment)
    }

    /// Whether an event of this name must wait too, so as not to overtake another.
    #[inline]
    pub fn holds_back(&self, name: Name) -> bool {
        !self.held_back.is_empty() && self.held_back.contains(&*name.to_string())
    }

    pub fn push(&mut self, event: WaitingEvent) {
        if !event.only_for_newcomers {
            self.held_back.insert(event.name.clone());
        }
        self.events.push(event);
        // Waiting until the list has doubled keeps the cost of each push constant.
        if self.events.len() >= 2 * self.trimmed_to.max(MOST_KEPT) {
            self.trim();
        }
    }

    fn trim(&mut self) {
        let mut counts = HashMap::<_, usize>::new();
        for event in &self.events {
            *counts.entry((event.audience, event.name.clone())).or_default() += 1;
        }
        self.events.retain(|event| {
            let later = counts.entry((event.audience, event.name.clone())).or_default();
            *later -= 1;
            *later < MOST_KEPT
        });
        self.trimmed_to = self.events.len();
    }

    pub fn take(&mut self) -> Vec<WaitingEvent> {
        std::mem::take(self).events
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut WaitingEvent> {
        self.events.iter_mut()
    }

    /// Drops the events that were sent to these agents alone.
    pub fn forget(&mut self, is_replaced: impl Fn(Entity) -> bool) {
        self.events.retain(|it| !matches!(it.audience, Audience::Agent(to) if is_replaced(to)));
    }

    /// Keeps every event from the agents that run now.
    pub fn leave_to_newcomers(&mut self) {
        self.events.iter_mut().for_each(|event| event.only_for_newcomers = true);
        self.held_back.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_loses_its_own_oldest_events_and_no_others() {
        let mut backlog = Backlog::default();
        let flood = (0..10_000).map(|number| ("flood", number));
        for (name, number) in [("once", -1)].into_iter().chain(flood) {
            let (audience, name, value) =
                (Audience::Everyone, name.into(), Some(Value::Int(number)));
            backlog.push(WaitingEvent {
                audience,
                name,
                value,
                moment: 0,
                only_for_newcomers: false,
            });
        }
        let kept: Vec<_> = backlog.take().into_iter().filter_map(|event| event.value).collect();
        assert!((MOST_KEPT + 1..=2 * (MOST_KEPT + 1)).contains(&kept.len()), "{}", kept.len());
        let newest = 10_001 - kept.len() as i64..10_000;
        assert_eq!(kept, [-1].into_iter().chain(newest).map(Value::Int).collect::<Vec<_>>());
    }
}
