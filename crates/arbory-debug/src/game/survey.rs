//! When the census is taken, and who hears of it.

use arbory_runtime::{AgentId, Crowd, Host};

use super::audience::{Audience, To};
use super::census::Census;
use super::roster::Names;
use super::tokens;
use super::tracer::Tracer;
use crate::journal::{Entry, Nanos, nanos};
use crate::protocol::{Limits, Trouble};
use std::collections::BTreeSet;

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
    /// The selected agent's part in the shared tokens. A recording gets each change in that.
    claims: BTreeSet<(u16, bool)>,
}

impl Survey {
    /// Makes the census due, even if no time passes.
    pub fn hasten(&mut self) {
        self.told = None;
    }

    /// Makes the census due unless it is of this very time, so that a paused game shows its tokens as they are.
    pub fn bring_up_to(&mut self, now: Nanos) {
        self.told.take_if(|(time, _)| *time != now);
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
        let view = self.census.conclude(crowd, (names, selected), tracer, audience);
        let claims = tokens::part_of(&view.tokens, selected);
        if std::mem::replace(&mut self.claims, claims) != self.claims {
            self.start_over();
        }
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
