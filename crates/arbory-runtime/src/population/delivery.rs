//! The host's events and shared writes, and delivering what waited for the end of the frame.

use super::ids::{Audience, GroupId};
use super::members::Population;
use super::stage::Stage;
use super::window::{Window, window_and_index};
use crate::code::apply_update;
use crate::error::Error;
use crate::messages::{Delivery, Fault, HOST, Message, Outbox};
use crate::model::{Name, TreeEvent, Value};
use crate::shared::Globals;
use crate::storage::Home;

impl Population {
    /// Adds to the outbox, which is delivered at once unless a frame is under way.
    pub fn post(&mut self, write: impl FnOnce(&mut Outbox, &Globals)) {
        self.stage.fit(&mut self.scratch);
        write(&mut self.scratch.outbox, &self.stage.globals);
        if self.in_frame {
            // The host's messages must not take the room that is kept for the frame's global writes.
            self.scratch.outbox.messages.reserve(self.stage.globals.keys.len());
        } else {
            self.deliver();
        }
    }

    /// Writes a global key, or a group's. The group means nothing to a global key.
    pub fn write_shared(&mut self, home: Home, group: u32, value: Value) {
        self.post(|outbox, _| match home {
            Home::Group(index) => outbox.post(Delivery::Key { group, index }, HOST, Some(value)),
            Home::Global(index) => outbox.write_global(index, HOST, value),
            _ => unreachable!("the key is shared"),
        });
    }

    /// An event's value as the type that trees give it; `None` if it has none or they give it none.
    pub fn event_value(
        &self,
        name: Name<'_>,
        value: Option<Value>,
    ) -> Result<Option<Value>, Error> {
        let typed = value.zip(self.stage.globals.events.type_of(name.hash));
        typed
            .map(|(value, ty)| {
                self.stage.convert(value, ty, |given| Error::WrongEventValue {
                    event: name.text.into(),
                    ty,
                    given,
                })
            })
            .transpose()
    }

    pub fn send(
        &mut self,
        to: Audience,
        TreeEvent { name, value }: TreeEvent<'_>,
    ) -> Result<(), Error> {
        let (event, value) = (name.hash, self.event_value(name, value)?);
        match to {
            Audience::Agent(agent) => {
                self.locate(agent)?;
                raise(&mut self.windows, &mut self.stage, agent.0.index, event, value);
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

    #[inline]
    pub fn deliver(&mut self) {
        if self.scratch.outbox.is_used() {
            self.deliver_all();
        }
    }

    fn deliver_all(&mut self) {
        self.scratch.outbox.deliver(&mut self.stage.globals);
        let mut messages = core::mem::take(&mut self.scratch.outbox.messages);
        messages.sort(&self.stage.globals.events);
        messages.deliver(|message, operands| self.deliver_one(message, operands));
        self.scratch.outbox.messages = messages;
    }

    /// `operands` are those of the message's update, and any after them.
    fn deliver_one(
        &mut self,
        Message { delivery, value, update, .. }: Message,
        operands: &[Value],
    ) {
        let Self { stage, windows, directory, groups, ids, scratch, .. } = self;
        match delivery {
            Delivery::Key { group, index } => {
                let globals = &mut stage.globals;
                let updated = update.map(|(update, _)| {
                    apply_update(
                        globals.updates.get(update),
                        globals.keys.value_in(group, index),
                        operands,
                        &mut scratch.values,
                    )
                });
                let (updated, fault) = updated.unzip();
                updated
                    .or(value)
                    .into_iter()
                    .for_each(|value| globals.write_key(group, index, value));
                fault.flatten().into_iter().for_each(|fault| stage.report(fault));
            }
            Delivery::Cooldown { group, index } => {
                if let Some(Value::Int(deadline)) = value {
                    stage.globals.cooldowns.extend(index, group, deadline.cast_unsigned());
                }
            }
            Delivery::Broadcast { index } => {
                let globals = &mut stage.globals;
                globals.events.raise(index, globals.clock, value, &globals.enums)
            }
            Delivery::ToEntity { entity, event } => {
                directory
                    .find(entity, windows)
                    .for_each(|agent| raise(windows, stage, agent, event, value.clone()));
                if directory.is_empty() {
                    stage.report(Fault::NoEntities(event));
                }
            }
            Delivery::ToGroup { group, event } if group != GroupId::DEFAULT.0.index => {
                groups
                    .members(group)
                    .iter()
                    .for_each(|&agent| raise(windows, stage, agent, event, value.clone()));
            }
            Delivery::ToGroup { group, event } => {
                for agent in ids.iter().map(|id| id.index) {
                    let (window, index) = window_and_index(agent);
                    let (_, columns, row) = windows[window].agent_mut(index);
                    if columns.group(row) == group {
                        raise(windows, stage, agent, event, value.clone());
                    }
                }
            }
        }
    }
}

/// Raises an event as an agent's own, unless none of its trees would see it.
fn raise(windows: &mut [Window], stage: &mut Stage, agent: u32, event: u64, value: Option<Value>) {
    let (window, index) = window_and_index(agent);
    let unticked = windows[window].arrears(index, &stage.pacing).time_owed;
    let (layout, to) = windows[window].recipient(index, &stage.globals);
    if layout
        .board
        .event(event)
        .is_some_and(|position| layout.board.events[position].raise(to, value, unticked).is_err())
    {
        stage.report(Fault::Overflow(event));
    }
}
