//! The game's events, on their way to agents.
//!
//! An event goes straight to the crowd unless an agent would miss it there. Otherwise it waits in the
//! backlog, which is delivered just before the tick.

use std::collections::HashMap;

use arbory::{Error, Name, TreeEvent};
use bevy_ecs::prelude::*;

use crate::agents::{Agents, Newcomer};
use crate::backlog::{Audience, WaitingEvent};
use crate::enrol::AgentComponents;

/// An event reaches the agents that have been spawned, whether they have started their trees or not.
impl Agents {
    /// Raises an event on an agent. If the agent waits for its trees or for a change to them, the event
    /// waits with it.
    ///
    /// # Errors
    /// The entity is no agent, or the value does not have the event's type.
    pub fn send<'e>(
        &mut self,
        entity: Entity,
        event: impl Into<TreeEvent<'e>>,
    ) -> Result<(), Error> {
        let member = self.members.get(&entity).ok_or(Error::UnknownAgent)?;
        let event = event.into();
        let must_wait =
            member.waits || member.has_orders || self.backlog.holds_back(name_of(&event));
        if let (Some(id), false) = (member.id, must_wait) {
            return self.crowd.send(id, event);
        }
        self.crowd.check_event(&event)?;
        self.put_off(Audience::Agent(entity), event, false);
        Ok(())
    }

    /// Raises an event on each of a group's agents, even those that wait for their trees. `group` is an
    /// entity with an [`AgentGroup`](crate::AgentGroup), or `None` for the default group.
    ///
    /// # Errors
    /// The entity is no group, or the value does not have the event's type.
    pub fn send_to_group<'e>(
        &mut self,
        group: impl Into<Option<Entity>>,
        event: impl Into<TreeEvent<'e>>,
    ) -> Result<(), Error> {
        let (group, event) = (group.into(), event.into());
        let id = self.group_id(group)?;
        if self.is_too_early_for(&event)? {
            self.put_off(Audience::Group(group), event, false);
            return Ok(());
        }
        // The running members are picked now, since the group may be gone by the next tick.
        if self.orders.is_empty() && !self.backlog.holds_back(name_of(&event)) {
            self.crowd.send(id, event.clone())?;
        } else {
            for member in self.crowd.members(id)? {
                let entity = self.seats[member.index()].entity;
                if self.members.get(&entity).is_some_and(|member| !member.waits) {
                    self.send(entity, event.clone())?;
                }
            }
        }
        if !self.waiting.is_empty() {
            self.put_off(Audience::Group(group), event, true);
        }
        Ok(())
    }

    /// Raises an event on every agent, even those that wait for their trees.
    ///
    /// # Errors
    /// The value does not have the event's type.
    pub fn broadcast<'e>(&mut self, event: impl Into<TreeEvent<'e>>) -> Result<(), Error> {
        let event = event.into();
        // The crowd keeps one copy for all, so running agents cannot get it sooner than new ones.
        let is_settled = self.waiting.is_empty() && self.orders.is_empty();
        if self.is_too_early_for(&event)? || !is_settled || self.backlog.holds_back(name_of(&event))
        {
            self.put_off(Audience::Everyone, event, false);
            return Ok(());
        }
        self.crowd.broadcast(event)
    }

    /// Whether the crowd would drop an event because the trees that name it may be on their way.
    fn is_too_early_for(&self, event: &TreeEvent) -> Result<bool, Error> {
        Ok(!self.crowd.check_event(event)? && self.awaits_trees())
    }

    fn put_off(&mut self, audience: Audience, event: TreeEvent, only_for_newcomers: bool) {
        let ((name, value), moment) = (event.into_parts(), self.moment);
        // While trees load, a whole frame is one moment. So a start-up system reaches the agents that
        // its `Commands` have yet to spawn.
        self.moment += u64::from(!self.awaits_trees());
        let name = name.to_string().into();
        self.backlog.push(WaitingEvent { audience, name, value, moment, only_for_newcomers });
    }

    fn hand_out(&mut self, waiting: WaitingEvent, newcomers: &HashMap<Audience, Vec<Entity>>) {
        if self.is_too_early_for(&waiting.event()) == Ok(true) {
            return self.backlog.push(waiting);
        }
        let recipients = match &waiting.audience {
            Audience::Agent(entity) => std::slice::from_ref(entity),
            many => newcomers.get(many).map_or(&[][..], Vec::as_slice),
        };
        let by_crowd = match waiting.audience {
            _ if waiting.only_for_newcomers => None,
            Audience::Agent(_) => None,
            Audience::Group(group) => self.group_id(group).ok().map(arbory::Audience::Group),
            Audience::Everyone => Some(arbory::Audience::Everyone),
        };
        if let Some(audience) = by_crowd {
            let sent = self.crowd.send(audience, waiting.event());
            self.check(sent);
        }
        for entity in recipients {
            match self.members.get_mut(entity).filter(|member| member.since <= waiting.moment) {
                Some(member) if member.waits => {
                    member.mail.get_or_insert_default().events.push(waiting.clone());
                }
                Some(member) if by_crowd.is_none() => {
                    let sent = member.id.map(|id| self.crowd.send(id, waiting.event()));
                    self.check(sent.transpose());
                }
                _ => {}
            }
        }
    }
}

fn name_of<'e>(event: &TreeEvent<'e>) -> Name<'e> {
    event.clone().into_parts().0
}

/// Delivers the backlog, and enrols each newcomer before the first event that is for it.
pub(crate) fn deliver(mut agents: ResMut<Agents>, mut components: AgentComponents) {
    agents.bypass_change_detection().moment += 1;
    if !agents.early_keys.is_empty() {
        agents.write_early_keys();
    }
    if agents.backlog.is_empty() && agents.newcomers.is_empty() {
        return;
    }
    let mut newcomers = std::mem::take(&mut agents.newcomers).into_iter().peekable();
    let mut by_audience = HashMap::<_, Vec<_>>::new();
    for waiting in agents.backlog.take() {
        while let Some(newcomer) = newcomers.next_if(|it| it.since <= waiting.moment) {
            let Newcomer { entity, group, is_put_off, .. } = newcomer;
            if is_put_off {
                agents.enrol(entity, &mut components);
            }
            for audience in [Audience::Group(group), Audience::Everyone] {
                by_audience.entry(audience).or_default().push(entity);
            }
        }
        agents.hand_out(waiting, &by_audience);
    }
    for newcomer in newcomers.filter(|it| it.is_put_off) {
        agents.enrol(newcomer.entity, &mut components);
    }
    let Agents { waiting, members, .. } = &mut *agents;
    waiting.retain(|entity| members.get(entity).is_some_and(|member| member.waits));
}
