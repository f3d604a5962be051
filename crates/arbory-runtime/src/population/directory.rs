//! The entity that the host has given to each agent, and the way back.

use hashbrown::HashTable;
use xxhash_rust::xxh3::xxh3_64;

use super::window::{Table, Window};
use crate::model::Entity;

/// Agents' indices by entity. Their rows hold the truth; this is made when a message first needs it.
#[derive(Default)]
pub(crate) struct Directory {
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

    pub fn find(&mut self, entity: Entity, windows: &[Window]) -> Found<'_> {
        if !core::mem::replace(&mut self.is_made, true) {
            for (first, Table { rows, .. }) in windows
                .iter()
                .flat_map(|window| window.tables.iter().map(|table| (window.first, table)))
            {
                for row in rows.live() {
                    self.change(
                        first as u32 + u32::from(rows.indices[row]),
                        Entity::NONE,
                        rows.columns.entity(row),
                    );
                }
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

/// The agents that have an entity. It borrows no window.
pub(crate) struct Found<'a> {
    entity: Entity,
    entries: hashbrown::hash_table::IterHash<'a, (Entity, u32)>,
}

impl Iterator for Found<'_> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.entries.find(|(entity, _)| *entity == self.entity).map(|(_, agent)| *agent)
    }
}
