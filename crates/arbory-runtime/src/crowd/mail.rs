//! The host's events, and delivering what waited for the end of the frame.

use super::ids::page_and_seat;
use super::page::Page;
use super::stage::Stage;
use super::{AgentId, Crowd, GroupId};
use crate::error::Error;
use crate::interpret::apply_update;
use crate::model::Value;
use crate::nodes::Host;
use crate::state::{Bytes, Delivery, Fault, Globals, HOST, Lane, Letter, TreeEvent};

/// Whom the host sends an event to. An [`AgentId`] or a [`GroupId`] converts to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Audience {
    /// One agent.
    Agent(AgentId),
    /// Each agent of a group.
    Group(GroupId),
    /// Every agent.
    Everyone,
}

impl From<AgentId> for Audience {
    fn from(agent: AgentId) -> Self {
        Self::Agent(agent)
    }
}

impl From<GroupId> for Audience {
    fn from(group: GroupId) -> Self {
        Self::Group(group)
    }
}

impl<H: Host> Crowd<H> {
    /// Raises an event on every agent: at once between frames, and otherwise at the frame's end.
    ///
    /// # Errors
    /// The value does not have the event's type.
    pub fn broadcast<'e>(&mut self, event: impl Into<TreeEvent<'e>>) -> Result<(), Error> {
        self.send(Audience::Everyone, event)
    }

    /// Raises an event, perhaps with a value. One agent gets it at once, and several as they would a
    /// [`broadcast`](Self::broadcast). An event that no tree checks is dropped, as is a value if no
    /// tree gives the event a type. An event that no tree names is [reported](Self::take_errors).
    ///
    /// # Errors
    /// The agent or the group is gone, or the value does not have the event's type.
    pub fn send<'e>(
        &mut self,
        to: impl Into<Audience>,
        event: impl Into<TreeEvent<'e>>,
    ) -> Result<(), Error> {
        let TreeEvent { name, value } = event.into();
        let typed = value.zip(self.stage.globals.events.type_of(name.hash));
        let value = typed.map(|(value, ty)| {
            self.stage.convert(value, ty, |given| Error::WrongEventValue {
                event: name.text.into(),
                ty,
                given,
            })
        });
        let (event, value) = (name.hash, value.transpose()?);
        match to.into() {
            Audience::Agent(agent) => {
                self.locate(agent)?;
                raise(&mut self.pages, &mut self.stage, agent.0.index, event, value);
            }
            Audience::Group(group) => {
                let group = self.groups.index(group)?;
                self.post(|outbox, _| outbox.post(Delivery::ToGroup { group, event }, HOST, value));
            }
            Audience::Everyone => {
                if let Some(index) = self.stage.globals.events.find(event) {
                    self.post(|outbox, globals| outbox.broadcast(index, HOST, value, globals));
                }
            }
        }
        if self.stage.globals.events.is_unknown(event) {
            self.stage.report(Fault::UnknownEvent(name.text.into()));
        }
        Ok(())
    }

    /// Adds to the outbox, which is delivered at once unless a frame is under way.
    pub(super) fn post(&mut self, write: impl FnOnce(&mut Lane, &Globals)) {
        self.stage.fit(&mut self.outbox);
        write(&mut self.outbox, &self.stage.globals);
        if self.in_frame {
            // The host's letters must not take the room that is kept for the frame's global writes.
            self.outbox.letters.reserve(self.stage.globals.keys.len());
        } else {
            self.deliver();
        }
    }

    pub(super) fn deliver(&mut self) {
        self.stage.fit(&mut self.outbox);
        self.stage.shared_changes += u64::from(self.outbox.deliver(&mut self.stage.globals));
        if !self.outbox.letters.is_empty() {
            let mut letters = core::mem::take(&mut self.outbox.letters);
            letters.sort(&self.stage.globals.events);
            letters.deliver(|letter, operands| self.deliver_letter(letter, operands));
            self.outbox.letters = letters;
        }
    }

    /// `operands` are those of the letter's update, and any after them.
    fn deliver_letter(
        &mut self,
        Letter { delivery, value, update, .. }: Letter,
        operands: &[Value],
    ) {
        let Self { stage, pages, directory, groups, ids, outbox, .. } = self;
        stage.shared_changes +=
            u64::from(matches!(delivery, Delivery::Key { .. } | Delivery::Broadcast { .. }));
        match delivery {
            Delivery::Key { group, index } => {
                let globals = &mut stage.globals;
                let updated = update.map(|(update, _)| {
                    let so_far = globals.keys.value_in(group, index);
                    apply_update(globals.updates.get(update), so_far, operands, &mut outbox.values)
                });
                updated
                    .or(value)
                    .into_iter()
                    .for_each(|value| globals.write_key(group, index, value));
            }
            Delivery::Broadcast { index } => {
                let globals = &mut stage.globals;
                globals.events.raise(index, globals.clock, value, &globals.enums)
            }
            Delivery::ToEntity { entity, event } => {
                directory
                    .find(entity, pages)
                    .for_each(|agent| raise(pages, stage, agent, event, value.clone()));
                if directory.is_empty() {
                    stage.report(Fault::NoEntities(event));
                }
            }
            Delivery::ToGroup { group, event } if group != GroupId::DEFAULT.0.index => {
                groups
                    .members(group)
                    .iter()
                    .for_each(|&agent| raise(pages, stage, agent, event, value.clone()));
            }
            Delivery::ToGroup { group, event } => {
                for agent in ids.iter().map(|id| id.index) {
                    let (page, seat) = page_and_seat(agent);
                    if pages[page].agent(seat).1.group() == group {
                        raise(pages, stage, agent, event, value.clone());
                    }
                }
            }
        }
    }
}

fn raise<H: Host>(
    pages: &mut [Page<H>],
    stage: &mut Stage<H>,
    agent: u32,
    event: u64,
    value: Option<Value>,
) {
    let (page, seat) = page_and_seat(agent);
    let unticked = pages[page].time_owed(seat, &stage.pacing);
    if pages[page].raise(seat, (event, value), &stage.globals, unticked).is_err() {
        stage.report(Fault::Overflow(event));
    }
}
