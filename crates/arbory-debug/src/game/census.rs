//! Going round the crowd, a part in each frame, for the heat map and the alerts.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

use arbory_runtime::{AgentId, AgentRef, Crowd, Host};

use super::audience::Audience;
use super::catalogue::Catalogue;
use super::flapping::Flapping;
use super::heat::{Counters, Heat};
use super::profile::Profile;
use super::remedies::{self, Evidence};
use super::roster::Names;
use super::stuck::{is_suspended, may_be_stuck};
use super::tokens;
use super::tracer::Tracer;
use crate::journal::{Nanos, nanos, seconds};
use crate::outline::Outline;
use crate::protocol::{Alert, CrowdView, Limits, NodeHeat, ProgramHeat, Remedy, Trouble};

/// A round takes at most this many frames, and has at least so many agents in each.
const MOST_FRAMES: usize = 100;
const FEWEST_AGENTS: usize = 256;
/// A search finds the rest.
const AGENTS_IN_AN_ALERT: usize = 10;

#[derive(Default)]
pub struct Census {
    /// The index at which the round goes on.
    next: usize,
    /// By program.
    tallies: BTreeMap<u64, Tally>,
    heat: Heat,
    /// By index.
    places: Vec<Place>,
    flapping: Flapping,
    /// As the last round found them.
    pub troubled: Troubled,
}

struct Tally {
    outline: Arc<Outline>,
    /// By node: in how many agents it runs. The `Root` counts them all.
    agents: Vec<u32>,
    counters: Counters,
    /// `None` for a node at which no agent counts as stuck.
    stuck: BTreeMap<u16, Option<Sufferers>>,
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
    agents: Vec<AgentId>,
    since: Option<Nanos>,
    worst: u64,
}

impl Sufferers {
    fn add(&mut self, agent: AgentId, since: Nanos, badness: u64) {
        self.agents.push(agent);
        self.since = Some(self.since.map_or(since, |it| it.min(since)));
        self.worst = self.worst.max(badness);
    }
}

/// All the agents of each alert, by index. Flapping comes first.
#[derive(Default)]
pub struct Troubled(Vec<(Trouble, Vec<AgentId>)>);

impl Troubled {
    pub fn of(&self, agent: AgentId) -> impl Iterator<Item = &Trouble> {
        self.0.iter().filter(move |(_, agents)| has(agents, agent)).map(|(trouble, _)| trouble)
    }
}

fn order(agent: &AgentId) -> (usize, u64) {
    (agent.index(), agent.to_bits())
}

fn has(sorted: &[AgentId], agent: AgentId) -> bool {
    sorted.binary_search_by_key(&order(&agent), order).is_ok()
}

impl Census {
    pub fn is_between_rounds(&self) -> bool {
        self.next == 0
    }

    pub fn hear_departures<H: Host>(
        &mut self,
        crowd: &mut Crowd<H>,
        limits: Limits,
        catalogue: &Catalogue,
    ) {
        let terms = (nanos(crowd.clock()), limits.switches);
        crowd.drain_departures(|id, agent, departure| {
            self.flapping.hear_departure((id, &agent, departure), terms, catalogue);
        });
    }

    /// Counts one frame's share of the agents. Gives whether that ends the round.
    pub fn advance<H: Host>(
        &mut self,
        crowd: &mut Crowd<H>,
        limits: Limits,
        tracer: &Tracer,
    ) -> bool {
        let (slots, now) = (crowd.contexts_needed(), nanos(crowd.clock()));
        let end = slots.min(self.next + slots.div_ceil(MOST_FRAMES).max(FEWEST_AGENTS));
        let patience = ((limits.stuck_seconds * 1e9) as Nanos).max(1);
        self.places.resize(slots, Place::default());
        for index in self.next..end {
            let Some(id) = crowd.id_at(index) else { continue };
            let is_active = crowd.take_activity(id);
            let Ok(agent) = crowd.agent(id) else { continue };
            let hash = self.count(id, &agent, &tracer.catalogue);
            let place = &mut self.places[index];
            if is_active || place.hash != hash || place.since > now {
                *place = Place { hash, since: now };
            } else if let Some(over) = (now - place.since).checked_sub(patience) {
                self.list_as_stuck(id, &agent, (now - over, over + patience), &tracer.profile);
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
                let (agents, counters) = (vec![0; outline.len()], self.heat.counters(&outline));
                Tally { outline, agents, counters, stuck: BTreeMap::new() }
            });
            tally.agents[0] += 1;
            tally.counters.trees.iter().for_each(|&tree| self.heat.add(tree, id.index()));
            hash ^= program.1;
            agent.visit_running(program.0, |node| {
                tally.agents[node.index()] += 1;
                self.heat.add(tally.counters.nodes[node.index()], id.index());
                hash = hash.wrapping_mul(SPREAD) ^ node.index() as u64;
            });
        }
        hash
    }

    fn list_as_stuck<H: Host>(
        &mut self,
        id: AgentId,
        agent: &AgentRef<'_, H>,
        (since, time): (Nanos, Nanos),
        profile: &Profile,
    ) {
        for (tree, program) in agent.programs() {
            let Some(Tally { outline, stuck, .. }) = self.tallies.get_mut(&program) else {
                continue;
            };
            let running: Vec<_> = agent.running(tree).iter().map(|it| it.index() as u16).collect();
            for node in outline.deepest(&running).filter(|&it| !is_suspended(outline, it, &running))
            {
                let judge = || may_be_stuck(outline, node, || profile.has_finished(program, node));
                if let Some(sufferers) =
                    stuck.entry(node).or_insert_with(|| judge().then(Sufferers::default))
                {
                    return sufferers.add(id, since, time);
                }
            }
        }
    }

    /// What the round that has just ended found.
    pub fn conclude<H: Host>(
        &mut self,
        crowd: &Crowd<H>,
        (names, selected): (&Names, Option<AgentId>),
        Tracer { profile, catalogue, .. }: &Tracer,
        audience: &mut Audience,
    ) -> CrowdView {
        let now = nanos(crowd.clock());
        let mut found = self.flappers(now, audience);
        let mut programs = Vec::new();
        let tokens = match self.tallies.values().any(|it| it.outline.has_claims()) {
            true => tokens::list(crowd, (names, selected), catalogue, audience),
            false => Default::default(),
        };
        profile.keep_only(|program| self.tallies.contains_key(program));
        for (program, Tally { outline, agents, stuck, .. }) in mem::take(&mut self.tallies) {
            audience.introduce(&outline);
            for (node, sufferers) in stuck.into_iter().filter_map(|(node, it)| Some((node, it?))) {
                let at = outline.branch(node);
                let trouble = Trouble::Stuck { at: at.clone(), seconds: seconds(sufferers.worst) };
                found.push((trouble, Remedy::TimeLimit { at }, sufferers));
            }
            let nodes = agents.iter().map(|&agents| NodeHeat { agents, ..NodeHeat::default() });
            let (id, nodes) = (outline.program.id.clone(), nodes.collect());
            let mut heat = ProgramHeat { program: id, agents: agents[0], samples: 0, nodes };
            profile.fill_in(program, &outline, &mut heat);
            programs.push(heat);
        }

        let trees = mem::take(&mut self.heat).into_trees();
        let mut view =
            CrowdView { time: seconds(now), programs, trees, alerts: Vec::new(), tokens };
        self.troubled.0.clear();
        for (trouble, remedy, Sufferers { mut agents, since, .. }) in found {
            // One that has flapped may since have gone, or have been cured by a reload.
            let (Trouble::Flapping { first: at, .. } | Trouble::Stuck { at, .. }) = &trouble;
            let program = at.node.program.parse().ok();
            let runs_it = |agent: AgentRef<'_, H>| agent.programs().any(|it| Some(it.1) == program);
            agents.retain(|&id| crowd.agent(id).is_ok_and(runs_it));
            agents.sort_unstable_by_key(order);
            let (first, rest) = agents.split_at(agents.len().min(AGENTS_IN_AN_ALERT));
            let listed = first.iter().copied().chain(selected.filter(|&it| has(rest, it)));
            view.alerts.extend((!agents.is_empty()).then(|| Alert {
                trouble: trouble.clone(),
                count: agents.len() as u32,
                agents: listed.filter_map(|id| names.row(crowd, id)).collect(),
                since: seconds(since.unwrap_or(0)),
                ended: None,
                remedy,
            }));
            self.troubled.0.push((trouble, agents));
        }
        view.sort_alerts();
        view
    }

    fn flappers(
        &mut self,
        now: Nanos,
        audience: &mut Audience,
    ) -> Vec<(Trouble, Remedy, Sufferers)> {
        let mut pairs = BTreeMap::new();
        self.flapping.report(now, |pair, outline, agent, flap| {
            let (_, sufferers, evidence) = pairs
                .entry(pair)
                .or_insert_with(|| (outline.clone(), Sufferers::default(), Evidence::default()));
            sufferers.add(agent, flap.since, flap.most.into());
            *evidence = evidence.and(flap.evidence);
        });
        let alerts = pairs.into_iter().map(|(pair, (outline, sufferers, evidence))| {
            audience.introduce(&outline);
            let [first, second] = pair.branches.map(|node| outline.branch(node));
            let trouble = Trouble::Flapping { first, second, switches: sufferers.worst as u32 };
            (trouble, remedies::for_flapping(&outline, pair.branches, evidence), sufferers)
        });
        alerts.collect()
    }
}
