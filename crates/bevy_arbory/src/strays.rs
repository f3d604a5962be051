//! Events that agents send to entities that run no trees yet, such as one that a leaf has just spawned.
//! The crowd knows no such entity, and drops them.

use arbory::{TreeEvent, Value};
use bevy_ecs::{entity::EntityHashMap, prelude::*};

use crate::Agents;
use crate::agents::Member;

#[derive(Default)]
pub(crate) struct Strays(Vec<Stray>);

struct Stray {
    /// Its serial number.
    sender: u64,
    to: Entity,
    /// The hash of its name.
    event: u64,
    value: Option<Value>,
}

impl Strays {
    /// Keeps an event unless the crowd will deliver it.
    pub fn note(
        &mut self,
        members: &EntityHashMap<Member>,
        sender: u64,
        to: arbory::Entity,
        event: u64,
        value: &Option<Value>,
    ) {
        let to = Option::from(to).filter(|to| members.get(to).is_none_or(|member| member.waits));
        self.0.extend(to.map(|to| Stray { sender, to, event, value: value.clone() }));
    }

    /// Sends them again after the leaves' commands, to the entities that then wait to start.
    pub fn forward(mut self, commands: &mut Commands) {
        if self.0.is_empty() {
            return;
        }
        commands.queue(move |world: &mut World| {
            let mut agents = world.resource_mut::<Agents>();
            self.0.retain(|it| agents.members.get(&it.to).is_some_and(|member| member.waits));
            if self.0.is_empty() {
                return;
            }
            self.0.sort_by_key(|stray| stray.sender);
            let named = |it: Stray| Some((String::from(agents.crowd.event_name(it.event)?), it));
            for (name, stray) in self.0.into_iter().filter_map(named).collect::<Vec<_>>() {
                let sent = agents.send(stray.to, TreeEvent::new(&name, stray.value));
                agents.check(sent);
            }
        });
    }
}
