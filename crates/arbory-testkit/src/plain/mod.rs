//! The plain interpreter. It walks every tree from the top on every tick, and has no other aim than
//! to read like the rules.

mod admission;
mod agent;
mod calls;
mod composites;
mod decorators;
mod evaluate;
mod leaves;
mod operators;
mod random;
mod tree;
mod turn;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use arbory_runtime::{Blob, Scope, TreeId, Value};

use self::agent::Agent;
use self::leaves::channels;
use self::tree::{Library, Nanos, Tree};
use crate::game::{Event, Exact, World};
use crate::play::{AgentView, Case, Engine, Step, TreeView, View};

/// A crowd of agents on the plain interpreter.
///
/// It takes the project to be sound: it does not look for keys or calls that clash.
pub struct Plain {
    shared: Shared,
    /// By serial number. A despawned agent stays, so that its last calls can be seen.
    agents: Vec<Agent>,
    despawned: BTreeSet<usize>,
    world: World,
    in_frame: bool,
}

#[derive(Default)]
struct Shared {
    library: Library,
    seed: u64,
    dt: Nanos,
    globals: BTreeMap<String, Value>,
    /// Global writes, with their writers' serial numbers, and global events that have yet to land.
    writes: Vec<(u64, String, Value)>,
    broadcasts: Vec<String>,
    /// The events that any tree has named.
    events: BTreeSet<String>,
}

impl Shared {
    fn can_run(&self, trees: &[TreeId]) -> bool {
        let mut seen = BTreeSet::new();
        trees.iter().all(|tree| self.library.contains_key(tree) && seen.insert(tree))
    }

    fn register(&mut self, blob: &Blob) {
        for key in blob.tree().keys_in(Scope::Global) {
            self.globals.entry(key.name.clone()).or_insert_with(|| key.initial());
        }
        self.events.extend(blob.tree().nodes.iter().flat_map(channels).map(|(event, _)| event));
        self.library.insert(blob.id(), blob.clone());
    }

    fn broadcast(&mut self, event: &str) {
        self.broadcasts.extend(self.events.get(event).cloned());
    }
}

impl Plain {
    /// A crowd with the case's trees and seed, and no agents.
    pub fn new(case: &Case) -> Self {
        let mut shared = Shared { seed: case.seed, ..Shared::default() };
        case.trees.iter().for_each(|blob| shared.register(blob));
        let (agents, despawned, in_frame) = Default::default();
        Self { shared, agents, despawned, world: case.world(), in_frame }
    }

    fn living(&self) -> Vec<usize> {
        (0..self.agents.len()).filter(|agent| !self.despawned.contains(agent)).collect()
    }

    fn begin_frame(&mut self, dt: Duration) {
        self.deliver();
        self.in_frame = true;
        self.shared.dt = dt.as_nanos() as Nanos;
        self.agents.iter_mut().for_each(|agent| agent.board.clock += self.shared.dt);
    }

    fn deliver(&mut self) {
        let Shared { globals, writes, broadcasts, .. } = &mut self.shared;
        writes.sort_by_key(|(serial, ..)| *serial);
        globals.extend(writes.drain(..).map(|(_, key, value)| (key, value)));
        for event in broadcasts.drain(..) {
            self.agents.iter_mut().for_each(|it| it.board.raise((event.clone(), "global")));
        }
    }

    fn try_step(&mut self, step: &Step) -> Option<()> {
        let shared = &mut self.shared;
        let agent = step.agent().filter(|agent| !self.despawned.contains(agent));
        let agent = agent.and_then(|agent| self.agents.get_mut(agent));
        match step {
            Step::Spawn(trees) => {
                shared.can_run(trees).then_some(())?;
                let serial = self.agents.len() as u64;
                self.agents.push(Agent::new(shared, serial, trees, self.world.clone()));
            }
            Step::Despawn(number) => {
                agent?.abort(shared);
                self.despawned.insert(*number);
            }
            Step::Frame(dt) => {
                self.begin_frame(*dt);
                self.living().into_iter().for_each(|it| self.agents[it].tick(&mut self.shared));
                self.in_frame = false;
            }
            Step::BeginFrame(dt) => self.begin_frame(*dt),
            Step::Tick(_) => agent.filter(|_| self.in_frame)?.tick(shared),
            Step::EndFrame => self.in_frame = false,
            Step::Facts(_, flipped) => agent?.world.facts ^= flipped,
            Step::Set(_, key, value) => *agent?.board.keys.get_mut(key)? = value.clone(),
            Step::SetGlobal(key, value) => {
                shared.globals.get(key)?;
                shared.writes.push((u64::MAX, key.clone(), value.clone()));
            }
            Step::Send(_, event) => agent?.board.raise((event.to_string(), "agent")),
            Step::Broadcast(event) => shared.broadcast(event),
            Step::Change(_, change) => agent?.change(shared, *change).then_some(())?,
            Step::RunOnce(_, tree, runs_once) => {
                agent?.trees.iter_mut().find(|it| it.id == *tree)?.runs_once = *runs_once;
            }
            Step::Draw(_) => {
                let Agent { board, world, .. } = agent?;
                world.trace.push(Event::Read(Exact(board.random.unit().into())));
            }
            Step::Replace(blob) => {
                let mut callees = blob.tree().calls();
                callees.all(|(_, it)| shared.library.contains_key(&it)).then_some(())?;
                shared.register(blob);
            }
            Step::Unregister(tree) => {
                let mut calls = shared.library.values().flat_map(|blob| blob.tree().calls());
                calls.all(|(_, callee)| callee != *tree).then_some(())?;
                drop(calls);
                shared.library.remove(tree)?;
            }
        }
        Some(())
    }
}

fn view_of(tree: &Tree) -> TreeView {
    let running = tree.nodes.iter().filter(|node| node.running);
    let running = running.map(|node| (tree.sites[node.site].blob.id(), node.data.id)).collect();
    TreeView { id: tree.id, status: tree.status, skipped: tree.skipped, running }
}

fn exact(keys: &BTreeMap<String, Value>) -> BTreeMap<String, Exact> {
    keys.iter().map(|(name, value)| (name.clone(), Exact(value.clone()))).collect()
}

impl Engine for Plain {
    fn step(&mut self, step: &Step) -> bool {
        let is_done = self.try_step(step).is_some();
        if !self.in_frame {
            self.deliver();
        }
        is_done
    }

    fn view(&mut self) -> View {
        let agents = self.agents.iter_mut().enumerate().map(|(number, agent)| {
            let trace = std::mem::take(&mut agent.world.trace);
            if self.despawned.contains(&number) {
                return AgentView { trace, ..AgentView::default() };
            }
            let (now, keys) = (Duration::from_nanos(agent.board.clock), exact(&agent.board.keys));
            AgentView {
                trace,
                now,
                keys,
                trees: agent.trees.iter().map(view_of).collect(),
                bytes: None,
            }
        });
        View { agents: agents.collect(), globals: exact(&self.shared.globals) }
    }
}
