//! A leaf's way to its agent's clock, generator, events and trees.

use std::time::Duration;

use arbory::{Call, Change, To, TreeEvent, TreeId};
use bevy_ecs::entity::Entity;

use crate::host::{BevyHost, Visit};

/// The agent's clock, generator, events and trees.
///
/// Sending gives false, and raises nothing, if the trees give the event's value another type.
pub struct Mind<'a>(&'a mut dyn Faculties);

/// A [`Call`] without its lifetimes.
trait Faculties {
    fn now(&self) -> Duration;
    fn tree(&self) -> TreeId;
    fn random(&mut self) -> f32;
    fn raise(&mut self, to: To, event: TreeEvent) -> bool;
    fn request(&mut self, change: Change);
}

impl Faculties for Call<'_, '_, BevyHost> {
    fn now(&self) -> Duration {
        arbory::Check::now(self)
    }

    fn tree(&self) -> TreeId {
        Call::tree(self)
    }

    fn random(&mut self) -> f32 {
        Call::random(self)
    }

    fn raise(&mut self, to: To, event: TreeEvent) -> bool {
        self.send_to(to, event)
    }

    fn request(&mut self, change: Change) {
        Call::request(self, change);
    }
}

impl<'a> Mind<'a> {
    #[inline]
    pub(crate) fn of(visit: &'a mut Visit<'_, '_, '_>) -> Option<Self> {
        Some(Self(visit.call()?))
    }

    /// The agent's clock.
    pub fn now(&self) -> Duration {
        self.0.now()
    }

    /// The tree that the agent started and that this leaf runs in.
    pub fn tree(&self) -> TreeId {
        self.0.tree()
    }

    /// A float from 0 up to 1 from the agent's own generator, which keeps runs repeatable.
    pub fn random(&mut self) -> f32 {
        self.0.random()
    }

    /// Raises an event on this agent, at once.
    pub fn send<'e>(&mut self, event: impl Into<TreeEvent<'e>>) -> bool {
        self.0.raise(To::Own, event.into())
    }

    /// Raises an event on another agent, at the end of the frame.
    pub fn send_to<'e>(&mut self, agent: Entity, event: impl Into<TreeEvent<'e>>) -> bool {
        self.0.raise(To::Entity(agent.into()), event.into())
    }

    /// Raises an event on each agent in this one's group, at the end of the frame.
    pub fn send_to_group<'e>(&mut self, event: impl Into<TreeEvent<'e>>) -> bool {
        self.0.raise(To::Group, event.into())
    }

    /// Raises an event on every agent, at the end of the frame.
    pub fn broadcast<'e>(&mut self, event: impl Into<TreeEvent<'e>>) -> bool {
        self.0.raise(To::Everyone, event.into())
    }

    /// Asks for a change to this agent's trees, which is made after this tick.
    pub fn request(&mut self, change: Change) {
        self.0.request(change);
    }
}

impl std::fmt::Debug for Mind<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Mind").field("now", &self.now()).finish_non_exhaustive()
    }
}
