//! The turns of traced agents, which may be on any thread.

use std::collections::BTreeSet;
use std::sync::Mutex;

use arbory_runtime::monitor::{Detail, TracedTurn};
use arbory_runtime::{AgentId, AgentRef, Crowd, Host, NodeRef, Observer, Sighting};

use super::breakpoints::{Breakpoints, Hit};
use super::catalogue::Catalogue;
use super::follower::Follower;
use super::profile::{Profile, Stopwatch};
use crate::wire::lock;

#[derive(Default)]
pub struct Tracer {
    pub catalogue: Catalogue,
    pub breakpoints: Breakpoints,
    pub profile: Profile,
    pub followed: Option<(AgentId, Mutex<Follower>)>,
    /// Of this frame's, the one with the lowest index, so that threads make no difference.
    catch: Mutex<Option<Catch>>,
    traced: BTreeSet<usize>,
}

/// An agent that has set off a breakpoint.
pub struct Catch {
    pub index: usize,
    pub hit: Hit,
    /// Its record; `None` if it is the followed agent.
    pub follower: Option<Follower>,
}

impl Tracer {
    /// Tells the crowd whose turns to hand over.
    pub fn aim<H: Host>(&mut self, crowd: &mut Crowd<H>) {
        let chosen = self.breakpoints.agents().chain(self.followed.as_ref().map(|it| it.0));
        let wanted: BTreeSet<usize> =
            chosen.map(AgentId::index).chain(self.profile.sample()).collect();
        for &index in wanted.symmetric_difference(&self.traced) {
            crowd.trace(index, wanted.contains(&index));
        }
        self.traced = wanted;
        crowd.trace_all(self.breakpoints.watch_everyone());
    }

    /// Starts on an agent. Keys that breakpoints watch start from their last known values.
    pub fn follower<H: Host>(&self, index: usize, agent: &AgentRef<'_, H>) -> Follower {
        let mut follower = Follower::new(agent, self.catalogue.shape(agent));
        self.breakpoints.remind(index, &mut follower);
        follower
    }

    pub fn take_catch(&self) -> Option<Catch> {
        lock(&self.catch).take()
    }

    pub fn turn(&self, mut turn: TracedTurn<'_, '_>) {
        let (index, agent) = (turn.index(), turn.agent());
        let followed = self.followed.as_ref().filter(|(id, _)| id.index() == index);
        let mut followed = followed.map(|it| lock(&it.1)).filter(|it| it.serial == agent.serial());
        let mut passing = (followed.is_none() && self.breakpoints.concern(&agent))
            .then(|| self.follower(index, &agent));
        let mut follower = followed.as_deref_mut().or(passing.as_mut());
        follower.iter_mut().for_each(|it| it.catch_up(&agent, &self.catalogue));

        let stopwatch = self.profile.stopwatch(index);
        let mut onlookers = Onlookers { follower, stopwatch };
        turn.tick(&mut onlookers);
        if let Some(stopwatch) = onlookers.stopwatch {
            self.profile.add(stopwatch, &turn.agent());
        }

        let Some(follower) = onlookers.follower else { return };
        follower.finish_turn(&turn.agent());
        self.breakpoints.remember(index, follower);
        if let Some(hit) = self.breakpoints.check(follower, &mut turn) {
            let mut catch = lock(&self.catch);
            if catch.as_ref().is_none_or(|it| index < it.index) {
                *catch = Some(Catch { index, hit, follower: passing });
            }
        }
    }
}

struct Onlookers<'a> {
    follower: Option<&'a mut Follower>,
    stopwatch: Option<Stopwatch>,
}

impl Observer for Onlookers<'_> {
    fn see(&mut self, node: NodeRef<'_>, sighting: Sighting) {
        self.stopwatch.iter_mut().for_each(|it| it.stop(node, sighting));
        self.follower.iter_mut().for_each(|it| it.see(node, sighting));
        self.stopwatch.iter_mut().for_each(Stopwatch::restart);
    }

    fn wants_details(&self) -> bool {
        self.follower.is_some()
    }

    fn learn(&mut self, node: NodeRef<'_>, detail: Detail<'_>) {
        if let Some(follower) = &mut self.follower {
            follower.learn(node, detail);
        }
    }
}
