//! What goes wrong where no call can say so.

use arbory::Error;

use crate::Agents;

impl Agents {
    /// What went wrong where no call could say so, as [`Crowd::take_errors`](arbory::Crowd::take_errors)
    /// lists it. Each error has been logged already, so a game need not call this.
    pub fn take_errors(&mut self) -> Vec<Error> {
        self.crowd.take_errors()
    }

    /// Reports a result's error.
    pub(crate) fn check<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.crowd.report(error)).ok()
    }

    /// Reports a problem for which the runtime has no [`Error`].
    pub(crate) fn report(&mut self, message: String) {
        self.crowd.report(Error::Plugin(message));
    }

    /// Reports such a problem unless it has been reported before: a crowd would say it thousands of times.
    pub(crate) fn complain(&mut self, message: impl ToString) {
        let message = message.to_string();
        if !self.complaints.contains(&message) {
            self.complaints.insert(message.clone());
            self.report(message);
        }
    }
}
