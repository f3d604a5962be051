//! What goes wrong where no call can say so. It goes to the log, the debugger and `take_errors`.

use alloc::{collections::BTreeSet, string::ToString, vec::Vec};

use xxhash_rust::xxh3::xxh3_64;

use super::Crowd;
use super::stage::Stage;
use crate::error::{Error, closest};
use crate::nodes::Host;
use crate::state::{Fault, Name};

/// More are only logged, so that a game that never looks does not grow without end.
const MOST_KEPT: usize = 100;
/// A game that makes up names without end is told of no more than this many.
const MOST_LOGGED: usize = 10_000;

#[derive(Default)]
pub(super) struct Reports {
    kept: Vec<Error>,
    /// Those that the debugger has yet to take.
    for_debugger: Vec<Error>,
    /// The hashes of those that have been logged, since a cause often comes back in every frame.
    logged: BTreeSet<u64>,
}

impl Reports {
    pub fn add(&mut self, error: Error) {
        let message = error.to_string();
        let is_new =
            self.logged.len() < MOST_LOGGED && self.logged.insert(xxh3_64(message.as_bytes()));
        if is_new {
            log::warn!(target: "arbory", "{message}");
            self.for_debugger.extend((self.for_debugger.len() < MOST_KEPT).then(|| error.clone()));
        }
        if self.kept.len() < MOST_KEPT && !self.kept.contains(&error) {
            self.kept.push(error);
        }
    }

    /// After a load or a reload, a cause that comes back is news.
    pub fn start_afresh(&mut self) {
        self.logged.clear();
    }
}

impl<H: Host> Stage<H> {
    #[cold]
    pub fn report(&mut self, fault: Fault) {
        let events = &mut self.globals.events;
        let error = match fault {
            Fault::Misfit(slot, tree) => {
                Error::Misfit { tree: self.registry.label(tree), slot: (*slot).into() }
            }
            Fault::Overflow(event) => Error::EventOverflow { event: events.name_of(event).into() },
            Fault::UnknownEvent(event) if events.report_once(Name::new(&event).hash) => {
                let suggestion = closest(&event, events.named()).map(Into::into);
                Error::UnknownEvent { event, suggestion }
            }
            // An event that no tree names has a report of its own.
            Fault::NoEntities(event) if events.is_named(event) && events.report_once(!event) => {
                Error::NoEntities { event: events.name_of(event).into() }
            }
            Fault::UnknownEvent(_) | Fault::NoEntities(_) => return,
        };
        self.reports.add(error);
    }
}

impl<H: Host> Crowd<H> {
    /// What went wrong where no call could say so: what a load or a reload could not keep, an event
    /// that went nowhere, a change that a node asked for and that was refused, a tree that did not
    /// fit its `Slot`, or a reload after which an agent's trees cannot run together.
    ///
    /// Each error is listed once, and at most 100 are kept. Each is also a warning in the game's
    /// log, through the `log` crate with the target `arbory`, and is shown by the debugger.
    pub fn take_errors(&mut self) -> Vec<Error> {
        core::mem::take(&mut self.stage.reports.kept)
    }

    /// Reports an error of a plugin's own as the crowd's are.
    #[doc(hidden)]
    pub fn report(&mut self, error: Error) {
        self.stage.reports.add(error);
    }

    /// What has been logged since this was last called. It leaves `take_errors` to the game.
    #[doc(hidden)]
    pub fn take_errors_for_debugger(&mut self) -> Vec<Error> {
        core::mem::take(&mut self.stage.reports.for_debugger)
    }
}
