//! The game's events.

use super::whole::Crowd;
use crate::error::Error;
use crate::model::TreeEvent;
use crate::nodes::Host;
use crate::population::Audience;

impl<H: Host> Crowd<H> {
    /// Raises an event on every agent: at once between frames, and otherwise at the frame's end.
    ///
    /// # Errors
    ///
    /// The value does not have the event's type.
    pub fn broadcast<'e>(&mut self, event: impl Into<TreeEvent<'e>>) -> Result<(), Error> {
        self.send(Audience::Everyone, event)
    }

    /// Raises an event, perhaps with a value. One agent gets it at once, and several as they would a
    /// [`broadcast`](Self::broadcast). An event that no tree checks is dropped, as is a value if no
    /// tree gives the event a type. An event that no tree names is [reported](Self::take_errors).
    ///
    /// # Errors
    ///
    /// The agent or the group is gone, or the value does not have the event's type.
    pub fn send<'e>(
        &mut self,
        to: impl Into<Audience>,
        event: impl Into<TreeEvent<'e>>,
    ) -> Result<(), Error> {
        self.population.send(to.into(), event.into())
    }
}
