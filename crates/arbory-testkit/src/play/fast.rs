//! Playing a case on the runtime.

use std::collections::BTreeSet;
use std::time::Duration;

use arbory_runtime::blob::{Expr, Op, Query, Term};
use arbory_runtime::{
    AgentId, AgentRef, Batch, Blob, Crowd, NodeRef, Registry, Scope, Sighting, TreeId,
};

use super::{AgentView, Case, Engine, Step, TreeView, View};
use crate::game::{Event, Exact, World, nodes};

/// How a [`Step::Frame`] ticks the agents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Driver {
    /// All in one call.
    Crowd,
    /// One at a time, the youngest first.
    OneByOne,
    /// One at a time, with an observer.
    Observed,
    /// In the smallest batches that there are, the last first.
    Batches,
}

/// A crowd of agents on the runtime.
pub struct Fast {
    /// The crowd.
    pub crowd: Crowd<World>,
    /// Every agent that was ever made.
    pub agents: Vec<AgentId>,
    /// By [`AgentId::index`].
    pub worlds: Vec<World>,
    /// The kinds and the game's nodes of which [`Driver::Observed`] has seen a run start.
    pub started: BTreeSet<String>,
    /// The last calls of despawned agents, whose worlds may have gone to others.
    last_calls: Vec<Vec<Event>>,
    global_keys: BTreeSet<String>,
    new_world: World,
    driver: Driver,
}

impl Fast {
    /// A crowd with the case's trees and seed, and no agents.
    ///
    /// # Panics
    ///
    /// If the registry refuses the trees.
    pub fn new(case: &Case, driver: Driver) -> Self {
        let mut registry = Registry::new(nodes());
        registry.register_all(case.trees.clone()).expect("the case's trees fit together");
        let crowd = Crowd::with_seed(registry, case.seed);
        let (agents, worlds, started, last_calls) = Default::default();
        let global_keys = case.trees.iter().flat_map(global_keys).collect();
        let new_world = case.world();
        Self { crowd, agents, worlds, started, last_calls, global_keys, new_world, driver }
    }

    fn frame(&mut self, dt: Duration) -> Option<()> {
        match self.driver {
            Driver::Crowd => return self.crowd.tick(dt, &mut self.worlds).ok(),
            Driver::Batches => {
                let worlds = &mut self.worlds[..];
                return self.crowd.tick_in_batches(dt, worlds.len(), |it| split(it, worlds)).ok();
            }
            Driver::OneByOne | Driver::Observed => {}
        }
        self.crowd.begin_frame(dt);
        for number in (0..self.agents.len()).rev() {
            self.tick(self.agents[number]);
        }
        self.crowd.end_frame();
        Some(())
    }

    fn tick(&mut self, id: AgentId) -> Option<()> {
        let world = &mut self.worlds[id.index()];
        let mut observer = |node: NodeRef<'_>, sighting| {
            if sighting == Sighting::Started && !self.started.contains(node.kind_name()) {
                self.started.insert(node.kind_name().into());
            }
        };
        let status = match self.driver {
            Driver::Observed => self.crowd.tick_agent_observed(id, world, &mut observer),
            _ => self.crowd.tick_agent(id, world),
        };
        status.ok().map(drop)
    }

    fn spawn(&mut self, trees: &[TreeId]) -> Option<()> {
        let id = self.crowd.spawn_with(trees.iter().copied()).ok()?;
        self.worlds.resize_with(self.worlds.len().max(id.index() + 1), World::default);
        self.worlds[id.index()] = self.new_world.clone();
        self.agents.push(id);
        self.last_calls.push(Vec::new());
        Some(())
    }

    fn try_step(&mut self, step: &Step) -> Option<()> {
        let crowd = &mut self.crowd;
        let id = step.agent().and_then(|agent| self.agents.get(agent).copied());
        let id = id.filter(|&id| crowd.agent(id).is_ok());
        let world = id.map(|id| &mut self.worlds[id.index()]);
        match step {
            Step::Spawn(trees) => self.spawn(trees)?,
            Step::Despawn(number) => {
                let world = world?;
                crowd.despawn(id?, world).ok()?;
                assert_eq!(world.entered, [], "a despawn left actions without their exits");
                self.last_calls[*number] = std::mem::take(&mut world.trace);
            }
            Step::Frame(dt) => self.frame(*dt)?,
            Step::BeginFrame(dt) => crowd.begin_frame(*dt),
            Step::Tick(_) => self.tick(id?)?,
            Step::EndFrame => crowd.end_frame(),
            Step::Facts(_, flipped) => world?.facts ^= flipped,
            Step::Set(_, key, value) => {
                crowd.agent_mut(id?).ok()?.set(&**key, value.clone()).ok()?
            }
            Step::SetGlobal(key, value) => crowd.set_global(&**key, value.clone()).ok()?,
            Step::Send(_, event) => crowd.agent_mut(id?).ok()?.send(*event),
            Step::Broadcast(event) => crowd.broadcast(*event),
            Step::Change(_, change) => crowd.change(id?, *change, world?).ok()?,
            Step::RunOnce(_, tree, once) => {
                crowd.agent_mut(id?).ok()?.run_once(*tree, *once).ok()?
            }
            Step::Draw(_) => {
                let bound = |bound: f32| Term::Constant(bound.into());
                let terms = vec![bound(0.0), bound(1.0), Term::Op(Op::Random)];
                let expr = Expr { terms, text: "random(0, 1)".into() };
                let (query, world) = (Query { keys: vec![], game_nodes: vec![], expr }, world?);
                let drawn = crowd.evaluate(id?, &query, world).ok()?;
                world.trace.push(Event::Read(Exact(drawn)));
            }
            Step::Replace(blob) => {
                crowd.registry_mut().replace(blob.clone()).ok()?;
                self.global_keys.extend(global_keys(blob));
            }
            Step::Unregister(tree) => crowd.registry_mut().unregister(*tree).ok()?,
        }
        Some(())
    }
}

fn global_keys(blob: &Blob) -> impl Iterator<Item = String> {
    blob.tree().keys_in(Scope::Global).map(|key| key.name.clone())
}

fn split(mut batch: Batch<'_, World>, worlds: &mut [World]) {
    let Some(second) = batch.split_off() else { return batch.tick(worlds) };
    let (first_worlds, second_worlds) = worlds.split_at_mut(batch.slots());
    split(second, second_worlds);
    split(batch, first_worlds);
}

fn view_of(agent: &AgentRef<'_, World>, trace: Vec<Event>) -> AgentView {
    let tree = |id| TreeView {
        id,
        status: agent.status(id),
        skipped: agent.was_skipped(id),
        running: agent.running(id).iter().map(|it| (it.tree().id(), it.data().id)).collect(),
    };
    AgentView {
        trace,
        now: agent.now(),
        keys: agent.keys().map(|(name, value)| (name.into(), Exact(value))).collect(),
        trees: agent.trees().map(tree).collect(),
        bytes: Some(agent.bytes().into()),
    }
}

impl Engine for Fast {
    fn step(&mut self, step: &Step) -> bool {
        self.try_step(step).is_some()
    }

    fn view(&mut self) -> View {
        let agents =
            self.agents.iter().zip(&mut self.last_calls).map(|(&id, last_calls)| {
                match self.crowd.agent(id) {
                    Ok(agent) => {
                        view_of(&agent, std::mem::take(&mut self.worlds[id.index()].trace))
                    }
                    Err(_) => {
                        AgentView { trace: std::mem::take(last_calls), ..AgentView::default() }
                    }
                }
            });
        let global =
            |key: &String| Some((key.clone(), Exact(self.crowd.global_value(&**key).ok()?)));
        View {
            agents: agents.collect(),
            globals: self.global_keys.iter().filter_map(global).collect(),
        }
    }
}
