//! The crowd's errors, kept for readers that come later.

use std::collections::VecDeque;

use arbory_messages::Message;
use arbory_runtime::{Crowd, Host};

use super::audience::{Audience, To};
use crate::journal::{Entry, MOST_ERRORS};
use crate::protocol::CrowdError;

#[derive(Default)]
pub struct Errors {
    latest: VecDeque<CrowdError>,
}

impl Errors {
    /// Takes in the crowd's new errors, and tells of them.
    pub fn collect<H: Host>(&mut self, crowd: &mut Crowd<H>, audience: &mut Audience) {
        for error in crowd.take_errors_for_debugger() {
            let error = CrowdError {
                number: self.latest.back().map_or(0, |last| last.number.saturating_add(1)),
                time: crowd.clock().as_secs_f64(),
                message: Message::from(&error).into(),
            };
            audience.tell(To::Both, &Entry::Error(error.clone()));
            if self.latest.len() == MOST_ERRORS {
                self.latest.pop_front();
            }
            self.latest.push_back(error);
        }
    }

    pub fn retell(&self, audience: &mut Audience) {
        self.latest.iter().for_each(|error| audience.tell(To::Both, &Entry::Error(error.clone())));
    }
}
