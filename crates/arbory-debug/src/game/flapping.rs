//! Finding agents that keep switching between two branches, without tracing them.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use arbory_runtime::monitor::{Departure, Leaving};
use arbory_runtime::{AgentId, AgentRef, Host};

use super::catalogue::Catalogue;
use super::remedies::Evidence;
use crate::journal::Nanos;
use crate::outline::Outline;

const WINDOW: Nanos = 1_000_000_000;
/// An agent is still listed for this long after it last flapped, so that a burst can be read.
const LINGER: Nanos = 3 * WINDOW;
/// For frames that take no time.
const MOST_SWITCHES_KEPT: usize = 1000;

/// Two branches of one program, in written order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair {
    pub program: u64,
    pub branches: [u16; 2],
}

#[derive(Clone, Copy)]
struct Switch {
    agent: AgentId,
    pair: Pair,
    left: u16,
    evidence: Evidence,
    time: Nanos,
}

/// An agent's recent switches between one pair.
struct Rally {
    outline: Arc<Outline>,
    times: VecDeque<Nanos>,
    last_left: u16,
    evidence: Evidence,
    flap: Option<Flap>,
}

#[derive(Clone, Copy)]
pub struct Flap {
    pub since: Nanos,
    pub most: u32,
    pub evidence: Evidence,
    last: Nanos,
}

#[derive(Default)]
pub struct Flapping {
    /// By index. Most agents switch seldom, and need no more than this.
    last_switches: Vec<Option<Switch>>,
    rallies: BTreeMap<(Pair, AgentId), Rally>,
    /// Room for an aborted node and those above it.
    path: Vec<usize>,
}

impl Flapping {
    pub fn hear_departure<H: Host>(
        &mut self,
        (id, agent, departure): (AgentId, &AgentRef<'_, H>, Departure<'_>),
        (time, limit): (Nanos, u32),
        catalogue: &Catalogue,
    ) {
        let Some([left, entered]) = self.branches(agent, departure) else { return };
        let Some(program) = agent.programs().find(|it| it.0 == departure.node.root().id()) else {
            return;
        };
        let pair = Pair { program: program.1, branches: [left.min(entered), left.max(entered)] };
        let gave_way = (departure.way == Leaving::Aborted).then_some(left);
        let evidence = Evidence { gave_way, was_outranked: departure.way == Leaving::Displaced };
        let switch = Switch { agent: id, pair, left, evidence, time };
        if self.last_switches.len() <= id.index() {
            self.last_switches.resize(id.index() + 1, None);
        }
        let last = self.last_switches[id.index()].replace(switch);
        let last = last.filter(|last| last.agent == id && is_within(WINDOW, last.time, time));
        if last.is_none() && limit > 0 {
            return;
        }
        // The last one may have been between other branches, and is in no rally if it came alone.
        for switch in last.into_iter().chain([switch]) {
            let Some(program) = agent.programs().find(|it| it.1 == switch.pair.program) else {
                continue;
            };
            let rally = self.rallies.entry((switch.pair, id)).or_insert_with(|| Rally {
                outline: catalogue.outline(agent, program),
                times: VecDeque::new(),
                last_left: 0,
                evidence: Evidence::default(),
                flap: None,
            });
            rally.add(switch, limit);
        }
    }

    /// The branch that was left, and the one that runs or has run in its place.
    fn branches<H: Host>(
        &mut self,
        agent: &AgentRef<'_, H>,
        Departure { node: left, way, branches }: Departure<'_>,
    ) -> Option<[u16; 2]> {
        if branches.is_some() && way != Leaving::PassedOver {
            return branches;
        }
        self.path.clear();
        let mut above = Some(left);
        while let Some(node) = above.filter(|it| it.index() != 0) {
            self.path.push(node.index());
            above = node.parent();
        }
        // The running nodes come from the top down, so they use up the path as far as they share it.
        let (mut fork, mut rival) = (0, None);
        agent.visit_running(left.root().id(), |node| {
            if self.path.pop_if(|next| *next == node.index()).is_some() {
                (fork, rival) = (node.index(), None);
            } else if let Some(parent) = node.parent().filter(|it| it.index() == fork) {
                rival = (!parent.data().kind.traits().runs_together).then_some(node.index());
            }
        });
        match way {
            // To finish, and then to start a branch that goes on running, is no switch.
            Leaving::PassedOver => branches.filter(|_| self.path.len() > 1),
            _ => Some([*self.path.last()? as u16, rival? as u16]),
        }
    }

    /// The agents that flap, pair by pair. Each is listed at least once.
    pub fn report(&mut self, now: Nanos, mut list: impl FnMut(Pair, &Arc<Outline>, AgentId, Flap)) {
        self.rallies.retain(|&(pair, agent), rally| {
            rally.flap.into_iter().for_each(|flap| list(pair, &rally.outline, agent, flap));
            rally.flap.take_if(|flap| !is_within(LINGER, flap.last, now));
            rally.times.back().is_some_and(|&last| is_within(LINGER, last, now))
        });
    }
}

/// A rollback can put `then` in the future.
fn is_within(span: Nanos, then: Nanos, now: Nanos) -> bool {
    now.checked_sub(then).is_some_and(|age| age < span)
}

impl Rally {
    fn add(&mut self, Switch { left, evidence, time, .. }: Switch, limit: u32) {
        if (self.times.back(), self.last_left) == (Some(&time), left) {
            return;
        }
        self.times.retain(|&then| is_within(WINDOW, then, time));
        self.evidence = self.evidence.and(evidence);
        // To leave one branch twice, it must have gone back, when the other finished.
        if let Some(&last) = self.times.back().filter(|_| self.last_left == left) {
            self.times.push_back(last);
        }
        self.times.push_back(time);
        self.times.drain(..self.times.len().saturating_sub(MOST_SWITCHES_KEPT));
        self.last_left = left;

        let switches = self.times.len() as u32;
        if switches > limit {
            let flap = self.flap.get_or_insert(Flap { since: time, most: 0, evidence, last: time });
            (flap.most, flap.evidence, flap.last) = (flap.most.max(switches), self.evidence, time);
        }
    }
}
