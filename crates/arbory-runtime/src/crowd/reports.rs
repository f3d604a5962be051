//! What goes wrong where no call can say so.

use alloc::vec::Vec;

use super::whole::Crowd;
use crate::error::Error;
use crate::nodes::Host;

impl<H: Host> Crowd<H> {
    /// What went wrong where no call could say so: what a load or a reload could not keep, an event
    /// that went nowhere, a change that a node asked for and that was refused, a tree that did not
    /// fit its `Slot`, or a reload after which an agent's trees cannot run together.
    ///
    /// Each error is listed once, and at most 100 are kept. Each is also a warning in the game's
    /// log, through the `log` crate with the target `arbory`, and is shown by the debugger.
    pub fn take_errors(&mut self) -> Vec<Error> {
        core::mem::take(&mut self.population.stage.reports.kept)
    }

    /// Reports an error of a plugin's own as the crowd's are.
    #[doc(hidden)]
    pub fn report(&mut self, error: Error) {
        self.population.stage.reports.add(error);
    }

    /// What has been logged since this was last called. It leaves `take_errors` to the game.
    #[doc(hidden)]
    pub fn take_errors_for_debugger(&mut self) -> Vec<Error> {
        core::mem::take(&mut self.population.stage.reports.for_debugger)
    }
}
