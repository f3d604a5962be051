//! Hashes by which peers find that they have fallen out of step.

use arbory::{Crowd, Error};
use bevy_ecs::entity::Entity;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::roster::for_crowd;
use crate::agents::Agents;
use crate::host::BevyHost;

impl Agents {
    /// A hash of the state of every agent that has started its trees, the groups and the globals.
    ///
    /// Equal inputs give equal hashes on any platform and any number of threads, as long as the
    /// entities are equal too. Where they may not be, use [`state_hash_by`](Self::state_hash_by).
    pub fn state_hash(&self) -> u64 {
        self.hash_of(&self.crowd)
    }

    /// As [`state_hash`](Self::state_hash), with each entity as a number that all peers know it by. A
    /// key may hold one that has despawned. This costs a save and a load.
    ///
    /// # Errors
    /// The crowd refuses that save or that load.
    pub fn state_hash_by(&self, mut number: impl FnMut(Entity) -> u64) -> Result<u64, Error> {
        let mut copy = Crowd::new(self.registry().clone());
        copy.load(&self.crowd.save()?, for_crowd(|entity| arbory::Entity::new(number(entity))))?;
        Ok(self.hash_of(&copy))
    }

    fn hash_of(&self, crowd: &Crowd<BevyHost>) -> u64 {
        xxh3_64_with_seed(&self.frame.to_le_bytes(), crowd.state_hash())
    }
}
