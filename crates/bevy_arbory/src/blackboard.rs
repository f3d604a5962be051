//! How the game's systems reach agents' keys.

use arbory::{Error, FromValue, GroupId, Name, Value};
use bevy_ecs::entity::Entity;

use crate::agents::{Agents, Mail};

impl Agents {
    /// An agent's key. An entity that has despawned reads as `None`.
    ///
    /// # Errors
    /// The entity is no agent or still waits for its first tree, it has no such key, or `T` is not
    /// its type.
    pub fn get<'k, T: FromValue>(
        &self,
        entity: Entity,
        key: impl Into<Name<'k>>,
    ) -> Result<T, Error> {
        Ok(self.despawns.hide(self.agent(entity)?.get(key)?))
    }

    /// Writes an agent's key, or overrides a constant. An enum's member or a tree may be given by its name. If the agent
    /// waits for its trees, the value waits with it.
    ///
    /// # Errors
    /// The entity is no agent, it has no such key, or the value does not fit it.
    pub fn set<'k>(
        &mut self,
        entity: Entity,
        key: impl Into<Name<'k>>,
        value: impl Into<Value>,
    ) -> Result<(), Error> {
        let (key, value) = (key.into(), value.into());
        match self.mailbox(entity)? {
            Some(mail) => _ = mail.keys.insert(key.to_string(), value),
            None => self.crowd.agent_mut(self.id_of(entity)?)?.set(key, value)?,
        }
        Ok(())
    }

    /// Takes back the game's write to a constant, which then follows the agent's variant again.
    ///
    /// # Errors
    /// The entity is no agent or still waits for its first tree, or it has no such constant.
    pub fn clear_override<'k>(
        &mut self,
        entity: Entity,
        constant: impl Into<Name<'k>>,
    ) -> Result<(), Error> {
        self.crowd.agent_mut(self.id_of(entity)?)?.clear_override(constant)
    }

    /// A global key.
    ///
    /// # Errors
    /// No registered tree declares the key with this scope, or `T` is not its type.
    pub fn global<'k, T: FromValue>(&self, key: impl Into<Name<'k>>) -> Result<T, Error> {
        Ok(self.despawns.hide(self.crowd.global(key)?))
    }

    /// Writes a global key. While the trees are loading, the value waits for them.
    ///
    /// # Errors
    /// No registered tree declares the key with this scope, or the value does not fit it.
    pub fn set_global<'k>(
        &mut self,
        key: impl Into<Name<'k>>,
        value: impl Into<Value>,
    ) -> Result<(), Error> {
        self.set_shared(None, key.into(), value.into())
    }

    /// Writes a group's key, or without a group a global one.
    pub(crate) fn set_shared(
        &mut self,
        group: Option<GroupId>,
        key: Name,
        value: Value,
    ) -> Result<(), Error> {
        let written = match group {
            Some(group) => self.crowd.set_group_key(group, key, value.clone()),
            None => self.crowd.set_global(key, value.clone()),
        };
        match written {
            Err(Error::UnknownKey { .. }) if self.awaits_trees() => {
                self.early_keys.insert((group, key.to_string()), value);
            }
            // An earlier write that still waits must not land on top of this one.
            Ok(()) if !self.early_keys.is_empty() => {
                self.early_keys.remove(&(group, key.to_string()));
            }
            _ => return written,
        }
        Ok(())
    }

    /// Makes the writes whose keys have come. The rest wait on, unless no more trees are on their way.
    pub(crate) fn write_early_keys(&mut self) {
        for ((group, key), value) in std::mem::take(&mut self.early_keys) {
            match self.set_shared(group, Name::new(&key), value) {
                Ok(()) | Err(Error::UnknownGroup) => {}
                Err(error) => self.crowd.report(error),
            }
        }
    }

    fn mailbox(&mut self, entity: Entity) -> Result<Option<&mut Mail>, Error> {
        let member = self.members.get_mut(&entity).ok_or(Error::UnknownAgent)?;
        Ok(member.waits.then(|| &mut **member.mail.get_or_insert_default()))
    }
}
