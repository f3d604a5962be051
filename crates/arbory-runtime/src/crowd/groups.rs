//! Groups, and their keys.

use super::whole::Crowd;
use crate::error::Error;
use crate::model::{FromValue, Name, Scope, Value};
use crate::nodes::Host;
use crate::population::{AgentId, GroupId};
use crate::storage::{Home, MOST_GROUPS};

impl<H: Host> Crowd<H> {
    /// Makes a group without members, whose keys have their defaults.
    ///
    /// # Errors
    /// The crowd has as many groups as it can.
    pub fn spawn_group(&mut self) -> Result<GroupId, Error> {
        match self.population.groups.ids.len() < MOST_GROUPS {
            true => Ok(GroupId(self.population.groups.ids.take())),
            false => Err(Error::TooManyGroups),
        }
    }

    /// Removes a group. Its members go to [`GroupId::DEFAULT`].
    ///
    /// # Errors
    /// The group is gone, or is the default one.
    pub fn despawn_group(&mut self, group: GroupId) -> Result<(), Error> {
        self.population.despawn_group(group)
    }

    /// Moves an agent to a group, at once.
    ///
    /// # Errors
    /// The agent or the group is gone.
    pub fn join(&mut self, agent: AgentId, group: GroupId) -> Result<(), Error> {
        self.population.locate(agent)?;
        self.population.move_to_group(agent.0.index, self.population.groups.index(group)?);
        Ok(())
    }

    /// The group that an agent is in.
    ///
    /// # Errors
    /// The agent is gone.
    pub fn group_of(&self, agent: AgentId) -> Result<GroupId, Error> {
        let index = self.agent(agent).map(|it| it.row.columns.group(it.row.row))?;
        Ok(self.population.groups.ids.at(index).map_or(GroupId::DEFAULT, GroupId))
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
        self.population.stage.typed(key, self.group_value(group, key)?)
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
        let (group, index) = (
            self.population.groups.index(group)?,
            self.population.stage.shared_key(Scope::Group, key.into())?,
        );
        Ok(self.population.stage.globals.keys.value_in(group, index).clone().narrowed())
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
        let group = self.population.groups.index(group)?;
        let (index, value) =
            self.population.stage.shared_write(Scope::Group, key.into(), value.into())?;
        self.population.write_shared(Home::Group(index), group, value);
        Ok(())
    }
}
