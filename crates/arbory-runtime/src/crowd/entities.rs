//! For a host whose entities come and go between frames, as Bevy's do.

use alloc::vec::Vec;

use super::whole::Crowd;
use crate::error::Error;
use crate::model::{TreeEvent, Value};
use crate::nodes::Host;
use crate::population::{AgentId, GroupId};

impl<H: Host> Crowd<H> {
    /// Shows `replace` each entity and each list of entities in any key or waiting event, and stores
    /// what it gives. Call it between frames. It allocates only if something is replaced.
    #[doc(hidden)]
    pub fn replace_entities(&mut self, mut replace: impl FnMut(&Value) -> Option<Value>) {
        self.population.replace_entities(&mut replace);
    }

    /// As [`replace_entities`](Self::replace_entities), for what one agent holds itself.
    #[doc(hidden)]
    pub fn replace_entities_of(
        &mut self,
        id: AgentId,
        mut replace: impl FnMut(&Value) -> Option<Value>,
    ) {
        if let Ok((window, index)) = self.population.locate(id) {
            let (table, row) = self.population.windows[window].locate(index);
            self.population.windows[window].tables[table]
                .replace_entities(row..row + 1, &mut replace);
        }
    }

    /// Checks an event that must wait for an entity's agent, as [`send`](Self::send) would, and
    /// gives whether any tree has named it.
    #[doc(hidden)]
    pub fn check_event(&self, TreeEvent { name, value }: &TreeEvent) -> Result<bool, Error> {
        self.population
            .event_value(*name, value.clone())
            .map(|_| self.population.stage.globals.events.is_named(name.hash))
    }

    /// The agents that are in a group now, for an event that must wait for some of them.
    #[doc(hidden)]
    pub fn members(&self, group: GroupId) -> Result<Vec<AgentId>, Error> {
        if group == GroupId::DEFAULT {
            return Ok(self.ids().filter(|&id| self.group_of(id) == Ok(group)).collect());
        }
        let members = self.population.groups.members(self.population.groups.index(group)?);
        Ok(members.iter().filter_map(|&index| self.id_at(index as usize)).collect())
    }

    /// The name of an event that a registered tree names, given its hash.
    #[doc(hidden)]
    pub fn event_name(&self, hash: u64) -> Option<&str> {
        let events = &self.population.stage.globals.events;
        events.is_named(hash).then(|| events.name_of(hash))
    }
}
