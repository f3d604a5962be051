use std::fmt;

use arbory::Error;
use bevy_ecs::entity::Entity;

/// Why a save or a snapshot was not put back. `Debug` prints the same as `Display`.
#[derive(Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The save is damaged, newer or of the other sort, or the snapshot is not this world's.
    #[error(transparent)]
    Crowd(#[from] Error),
    /// The bytes do not start as the plugin's saves do.
    #[error("this is not a save of Bevy agents; those come from `save_agents` or `save_agent`")]
    NotASave,
    /// The agents would be taken off trees that are only late.
    #[error("the trees are not there yet; load after start-up, once `Agents::is_loading` is false")]
    TooEarly,
    /// An agent or a group needs this entity.
    #[error("the entity {0} is not there; spawn it again, and map the old entity to the new")]
    MissingEntity(Entity),
    /// Two agents, or two groups, would have this entity.
    #[error("two agents or two groups are mapped to the entity {0}; give each its own")]
    SharedEntity(Entity),
}

impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
