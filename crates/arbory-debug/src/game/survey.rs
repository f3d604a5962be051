//! When the census is taken, and who hears of it.

use arbory_runtime::{AgentId, Crowd, Host};

use super::audience::{Audience, To};
use super::census::Census;
use super::roster::Names;
use super::tracer::Tracer;
use crate::journal::{Entry, Nanos, nanos};
use crate::protocol::{Limits, Trouble};

/// The least game time between two rounds of the census, and between two that are recorded.
const PERIOD: Nanos = 100_000_000;
const RECORDED_PERIOD: Nanos = 1_000_000_000;

#[derive(Default)]
pub struct Survey {
    pub census: Census,
    /// When the last round ended, and who was selected then.
    told: Option<(Nanos, Option<AgentId>)>,
    /// With the alerts that it had.
    recorded: Option<(Nanos, Vec<Trouble>)>,
}

impl Survey {
    /// Makes the census due, even if no time passes.
    pub fn hasten(&mut self) {
        self.told = None;
    }

    /// Makes the next round go to a recording.
    pub fn start_over(&mut self) {
        self.recorded = None;
    }

    /// Counts a share of the crowd, if that is due. The limits are the client's, if it watches.
    pub fn advance<H: Host>(
        &mut self,
        crowd: &mut Crowd<H>,
        (limits, selected): (Option<Limits>, Option<AgentId>),
        (names, tracer): (&Names, &Tracer),
        audience: &mut Audience,
    ) {
        let now = nanos(crowd.clock());
        let is_due = !self.census.is_between_rounds()
            || self.told.is_none_or(|(time, was)| now.abs_diff(time) >= PERIOD || was != selected);
        if !is_due || !self.census.advance(crowd, limits.unwrap_or_default(), tracer) {
            return;
        }
        self.told = Some((now, selected));
        let view = self.census.conclude(crowd, (names, selected), &tracer.profile, audience);
        let troubles: Vec<_> = view.alerts.iter().map(|it| it.trouble.clone()).collect();
        let entry = Entry::Crowd(view);
        if limits.is_some() {
            audience.tell(To::Client, &entry);
        }
        let is_recorded = self.recorded.as_ref().is_some_and(|(time, had)| {
            now.abs_diff(*time) < RECORDED_PERIOD
                && had.len() == troubles.len()
                && had.iter().all(|old| troubles.iter().any(|new| new.is_like(old)))
        });
        if !is_recorded {
            self.recorded = Some((now, troubles));
            audience.tell(To::Recording, &entry);
        }
    }
}
