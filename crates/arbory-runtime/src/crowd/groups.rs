//! Groups: who is in each, and their keys. An agent's header says which group it is in.

use alloc::vec::Vec;

use super::ids::{Ids, page_and_seat};
use super::{AgentId, Crowd, GroupId};
use crate::error::Error;
use crate::model::{FromValue, Scope, Value};
use crate::nodes::Host;
use crate::state::{Bytes, Delivery, HOST, MOST_GROUPS, Name};

pub(super) struct Groups {
    pub ids: Ids,
    /// By group: its agents' indices. The default group's are not listed, so that they cost nothing.
    members: Vec<Vec<u32>>,
    /// By agent: its position in its group's list, if it is in one.
    positions: Vec<u32>,
}

impl Default for Groups {
    fn default() -> Self {
        let mut ids = Ids::default();
        ids.take();
        Self { ids, members: Vec::new(), positions: Vec::new() }
    }
}

impl Groups {
    pub fn members(&self, group: u32) -> &[u32] {
        self.members.get(group as usize).map_or(&[], Vec::as_slice)
    }

    /// Each group with each of its listed members.
    pub fn roll(&self) -> impl Iterator<Item = (u32, u32)> {
        (0..).zip(&self.members).flat_map(|(group, all)| all.iter().map(move |&it| (group, it)))
    }

    pub fn enrol(&mut self, group: u32, agent: u32) {
        if group != GroupId::DEFAULT.0.index {
            self.members.resize_with(self.members.len().max(group as usize + 1), Vec::new);
            self.positions.resize(self.positions.len().max(agent as usize + 1), 0);
            self.positions[agent as usize] = self.members[group as usize].len() as u32;
            self.members[group as usize].push(agent);
        }
    }

    pub fn strike(&mut self, group: u32, agent: u32) {
        if group != GroupId::DEFAULT.0.index {
            let (members, position) =
                (&mut self.members[group as usize], self.positions[agent as usize]);
            members.swap_remove(position as usize);
            if let Some(&moved) = members.get(position as usize) {
                self.positions[moved as usize] = position;
            }
        }
    }

    pub fn strike_all(&mut self) {
        self.members.iter_mut().for_each(Vec::clear);
    }

    pub fn index(&self, group: GroupId) -> Result<u32, Error> {
        self.ids.has(group.0).then_some(group.0.index).ok_or(Error::UnknownGroup)
    }
}

impl<H: Host> Crowd<H> {
    /// Makes a group without members, whose keys have their defaults.
    ///
    /// # Errors
    /// The crowd has as many groups as it can.
    pub fn spawn_group(&mut self) -> Result<GroupId, Error> {
        match self.groups.ids.len() < MOST_GROUPS {
            true => Ok(GroupId(self.groups.ids.take())),
            false => Err(Error::TooManyGroups),
        }
    }

    /// Removes a group. Its members go to [`GroupId::DEFAULT`].
    ///
    /// # Errors
    /// The group is gone, or is the default one.
    pub fn despawn_group(&mut self, group: GroupId) -> Result<(), Error> {
        let index = self.groups.index(group)?;
        if group == GroupId::DEFAULT {
            return Err(Error::DefaultGroup);
        }
        while let Some(&agent) = self.groups.members(index).last() {
            self.move_to_group(agent, GroupId::DEFAULT.0.index);
        }
        self.outbox.letters.cancel_group(index);
        self.stage.globals.keys.clear_group(index);
        self.groups.ids.give_back(group.0);
        Ok(())
    }

    /// Moves an agent to a group, at once.
    ///
    /// # Errors
    /// The agent or the group is gone.
    pub fn join(&mut self, agent: AgentId, group: GroupId) -> Result<(), Error> {
        self.locate(agent)?;
        self.move_to_group(agent.0.index, self.groups.index(group)?);
        Ok(())
    }

    /// The group that an agent is in.
    ///
    /// # Errors
    /// The agent is gone.
    pub fn group_of(&self, agent: AgentId) -> Result<GroupId, Error> {
        let index = self.agent(agent)?.bytes.group();
        Ok(self.groups.ids.at(index).map_or(GroupId::DEFAULT, GroupId))
    }

    /// A group's key, as the Rust type that stands for the key's.
    ///
    /// # Errors
    /// The group is gone, no registered tree declares the key with group scope, or `T` is not its
    /// type.
    pub fn group_key<'k, T: FromValue>(
        &self,
        group: GroupId,
        key: impl Into<Name<'k>>,
    ) -> Result<T, Error> {
        let key = key.into();
        self.stage.typed(key, self.group_value(group, key)?)
    }

    /// A group's key, whatever its type.
    ///
    /// # Errors
    /// The group is gone, or no registered tree declares the key with group scope.
    pub fn group_value<'k>(
        &self,
        group: GroupId,
        key: impl Into<Name<'k>>,
    ) -> Result<Value, Error> {
        let (group, index) =
            (self.groups.index(group)?, self.stage.shared_key(Scope::Group, key.into())?);
        Ok(self.stage.globals.keys.value_in(group, index).clone().narrowed())
    }

    /// Writes a group's key, as [`set_global`](Self::set_global) does a global one.
    ///
    /// # Errors
    /// The group is gone, no registered tree declares the key with group scope, or the value does not
    /// fit it.
    pub fn set_group_key<'k>(
        &mut self,
        group: GroupId,
        key: impl Into<Name<'k>>,
        value: impl Into<Value>,
    ) -> Result<(), Error> {
        let group = self.groups.index(group)?;
        let (index, value) = self.stage.shared_write(Scope::Group, key.into(), value.into())?;
        self.post(|outbox, _| outbox.post(Delivery::Key { group, index }, HOST, Some(value)));
        Ok(())
    }

    pub(super) fn move_to_group(&mut self, agent: u32, group: u32) {
        let (page, seat) = page_and_seat(agent);
        let bytes = self.pages[page].agent_mut(seat).1.bytes;
        self.groups.strike(bytes.group(), agent);
        self.groups.enrol(group, agent);
        bytes.set_group(group);
    }
}
