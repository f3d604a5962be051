//! Going round the crowd, a part in each frame, for the heat map and the alerts.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

use arbory_runtime::{AgentId, AgentRef, Crowd, Host};

use super::audience::Audience;
use super::catalogue::Catalogue;
use super::flapping::{self, Flapping};
use super::profile::Profile;
use super::roster::Names;
use crate::journal::{Nanos, nanos, seconds};
use crate::outline::Outline;
use crate::protocol::{Alert, CrowdView, Limits, NodeHeat, ProgramHeat, Remedy, Trouble};

/// A round takes at most this many frames, and has at least so many agents in each.
const MOST_FRAMES: usize = 100;
const FEWEST_AGENTS: usize = 256;
const AGENTS_IN_AN_ALERT: usize = 10;

#[derive(Default)]
pub struct Census {
    /// The index at which the round goes on.
    next: usize,
    /// By program.
    tallies: BTreeMap<u64, Tally>,
    /// By index.
    places: Vec<Place>,
    flapping: Flapping,
}

struct Tally {
    outline: Arc<Outline>,
    /// By node: in how many agents it runs. The `Root` counts them all.
    agents: Vec<u32>,
    stuck: BTreeMap<u16, Sufferers>,
}

/// Where an agent was last found.
#[derive(Clone, Copy, Default)]
struct Place {
    /// Of its id and its running nodes.
    hash: u64,
    since: Nanos,
}

#[derive(Default)]
struct Sufferers {
    count: u32,
    some: Vec<AgentId>,
    since: Option<Nanos>,
    worst: u64,
}

impl Sufferers {
    fn add(&mut self, agent: AgentId, since: Nanos, badness: u64) {
        self.count += 1;
        self.some.extend((self.some.len() < AGENTS_IN_AN_ALERT).then_some(agent));
        self.since = Some(self.since.map_or(since, |it| it.min(since)));
        self.worst = self.worst.max(badness);
    }
}

impl Census {
    pub fn is_between_rounds(&self) -> bool {
        self.next == 0
    }

    pub fn hear_aborts<H: Host>(
        &mut self,
        crowd: &mut Crowd<H>,
        limits: Limits,
        catalogue: &Catalogue,
    ) {
        let terms = (nanos(crowd.clock()), limits.switches);
        crowd.drain_aborts(|id, agent, node| {
            self.flapping.hear_abort((id, &agent, node), terms, catalogue);
        });
    }

    /// Counts one frame's share of the agents. Gives whether that ends the round.
    pub fn advance<H: Host>(
        &mut self,
        crowd: &mut Crowd<H>,
        limits: Limits,
        catalogue: &Catalogue,
    ) -> bool {
        let (slots, now) = (crowd.contexts_needed(), nanos(crowd.clock()));
        let end = slots.min(self.next + slots.div_ceil(MOST_FRAMES).max(FEWEST_AGENTS));
        let patience = ((limits.stuck_seconds * 1e9) as Nanos).max(1);
        self.places.resize(slots, Place::default());
        for index in self.next..end {
            let Some(id) = crowd.id_at(index) else { continue };
            let has_exited = crowd.take_exit(id);
            let Ok(agent) = crowd.agent(id) else { continue };
            let hash = self.count(id, &agent, catalogue);
            let place = &mut self.places[index];
            if has_exited || place.hash != hash || place.since > now {
                *place = Place { hash, since: now };
            } else if let Some(over) = (now - place.since).checked_sub(patience) {
                self.list_as_stuck(id, &agent, now - over, over + patience);
            }
        }
        self.next = if end == slots { 0 } else { end };
        self.is_between_rounds()
    }

    /// Adds an agent to the heat map. Gives its [`Place::hash`].
    fn count<H: Host>(
        &mut self,
        id: AgentId,
        agent: &AgentRef<'_, H>,
        catalogue: &Catalogue,
    ) -> u64 {
        const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;
        let mut hash = id.to_bits();
        for program in agent.programs() {
            let tally = self.tallies.entry(program.1).or_insert_with(|| {
                let outline = catalogue.outline(agent, program);
                Tally { agents: vec![0; outline.len()], outline, stuck: BTreeMap::new() }
            });
            tally.agents[0] += 1;
            hash ^= program.1;
            agent.visit_running(program.0, |node| {
                tally.agents[node.index()] += 1;
                hash = hash.wrapping_mul(SPREAD) ^ node.index() as u64;
            });
        }
        hash
    }

    /// A `Wait` will end by itself, and a loop of instants is getting on with them.
    fn list_as_stuck<H: Host>(
        &mut self,
        id: AgentId,
        agent: &AgentRef<'_, H>,
        since: Nanos,
        time: Nanos,
    ) {
        for (tree, program) in agent.programs() {
            let Some(Tally { outline, stuck, .. }) = self.tallies.get_mut(&program) else {
                continue;
            };
            let running: Vec<_> = agent.running(tree).iter().map(|it| it.index() as u16).collect();
            let may_never_end = |&node: &u16| outline.kind(node).traits().may_wait;
            if let Some(node) = outline.deepest(&running).find(may_never_end) {
                return stuck.entry(node).or_default().add(id, since, time);
            }
        }
    }

    /// What the round that has just ended found.
    pub fn conclude<H: Host>(
        &mut self,
        crowd: &Crowd<H>,
        names: &Names,
        profile: &Profile,
        audience: &mut Audience,
    ) -> CrowdView {
        let alert = |trouble, remedy, sufferers: &Sufferers| Alert {
            trouble,
            count: sufferers.count,
            agents: sufferers.some.iter().filter_map(|&id| names.row(crowd, id)).collect(),
            since: seconds(sufferers.since.unwrap_or(0)),
            remedy,
        };
        let now = nanos(crowd.clock());
        let mut view = CrowdView { time: seconds(now), programs: Vec::new(), alerts: Vec::new() };

        let mut flappers = BTreeMap::new();
        self.flapping.report(now, |pair, outline, agent, flap| {
            let entry =
                flappers.entry(pair).or_insert_with(|| (outline.clone(), Sufferers::default()));
            entry.1.add(agent, flap.since, flap.most.into());
        });
        for (pair, (outline, sufferers)) in flappers {
            audience.introduce(&outline);
            let [first, second] = pair.branches.map(|node| outline.branch(node));
            let trouble = Trouble::Flapping { first, second, switches: sufferers.worst as u32 };
            view.alerts.push(alert(
                trouble,
                flapping::remedy(&outline, pair.branches[0]),
                &sufferers,
            ));
        }

        profile.keep_only(|program| self.tallies.contains_key(program));
        for (program, Tally { outline, agents, stuck }) in mem::take(&mut self.tallies) {
            audience.introduce(&outline);
            for (node, sufferers) in stuck {
                let at = outline.branch(node);
                let trouble = Trouble::Stuck { at: at.clone(), seconds: seconds(sufferers.worst) };
                view.alerts.push(alert(trouble, Remedy::TimeLimit { at }, &sufferers));
            }
            let mut heat = ProgramHeat {
                program: outline.program.id.clone(),
                agents: agents[0],
                samples: 0,
                nodes: agents
                    .iter()
                    .map(|&agents| NodeHeat { agents, ..NodeHeat::default() })
                    .collect(),
            };
            profile.fill_in(program, &outline, &mut heat);
            view.programs.push(heat);
        }
        view.sort_alerts();
        view
    }
}
