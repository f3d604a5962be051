//! The entity that the host has given to each agent, and the way back.

use hashbrown::HashTable;
use xxhash_rust::xxh3::xxh3_64;

use super::page::Page;
use super::{AgentId, Crowd, PAGE_SEATS};
use crate::error::Error;
use crate::model::Entity;
use crate::nodes::Host;

/// Agents' indices by entity. Pages hold the truth; this is made when a letter first needs it.
#[derive(Default)]
pub(super) struct Directory {
    entries: HashTable<(Entity, u32)>,
    is_made: bool,
}

fn hash(entity: Entity) -> u64 {
    xxh3_64(&entity.0.to_le_bytes())
}

impl Directory {
    pub fn forget(&mut self) {
        self.entries.clear();
        self.is_made = false;
    }

    pub fn find<H: Host>(&mut self, entity: Entity, pages: &[Page<H>]) -> Found<'_> {
        if !core::mem::replace(&mut self.is_made, true) {
            for (first, page) in (0..).step_by(PAGE_SEATS).zip(pages) {
                (first..)
                    .zip(&page.entities)
                    .for_each(|(agent, &it)| self.change(agent, Entity::NONE, it));
            }
        }
        Found { entity, entries: self.entries.iter_hash(hash(entity)) }
    }

    /// Whether no agent has an entity. It knows only once [`find`](Self::find) has been called.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn change(&mut self, agent: u32, old: Entity, new: Entity) {
        if self.is_made {
            _ = self.entries.find_entry(hash(old), |it| *it == (old, agent)).map(|it| it.remove());
            if new != Entity::NONE {
                self.entries.insert_unique(hash(new), (new, agent), |(entity, _)| hash(*entity));
            }
        }
    }
}

/// The agents that have an entity. It borrows no page.
pub(super) struct Found<'a> {
    entity: Entity,
    entries: hashbrown::hash_table::IterHash<'a, (Entity, u32)>,
}

impl Iterator for Found<'_> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.entries.find(|(entity, _)| *entity == self.entity).map(|(_, agent)| *agent)
    }
}

impl<H: Host> Crowd<H> {
    /// Says which of the host's entities an agent is. Its expressions read that as `self`, and
    /// events that are sent to that entity reach it. An agent starts with none.
    ///
    /// # Errors
    /// The agent is gone.
    pub fn set_entity(&mut self, agent: AgentId, entity: Entity) -> Result<(), Error> {
        let (page, seat) = self.locate(agent)?;
        let old = self.pages[page].set_entity(seat, entity);
        self.directory.change(agent.0.index, old, entity);
        Ok(())
    }

    /// The entity that an agent was given.
    ///
    /// # Errors
    /// The agent is gone.
    pub fn entity_of(&self, agent: AgentId) -> Result<Entity, Error> {
        self.locate(agent).map(|(page, seat)| self.pages[page].entity(seat))
    }
}
