//! The plain interpreter. It walks every tree from the top on every tick, and has no other aim than
//! to read like the rules.

mod admission;
mod agent;
mod bindings;
mod board;
mod calls;
mod claims;
mod composites;
mod decorators;
mod evaluate;
mod keys;
mod leaves;
mod log;
mod operators;
mod random;
mod reload;
mod shared;
mod shelter;
mod states;
mod timeline;
mod tree;
mod turn;
mod widths;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use arbory_runtime::{Entity, Registry};

use self::agent::Agent;
use self::keys::{Keys, Owner};
pub use self::log::{AbortCause, Deed, Logged, NodeName, Refusal};
use self::shared::{Address, HOST, Letter, Shared};
use self::tree::{Nanos, Tree};
use crate::game::{Event, Exact, World, nodes};
use crate::play::{AgentView, Case, Engine, Step, TreeView, View};

/// A crowd of agents on the plain interpreter.
///
/// It takes it that the trees which one agent runs agree on their keys.
pub struct Plain {
    /// Only says which edits are refused.
    registry: Registry<World>,
    shared: Shared,
    /// By serial number. A despawned agent stays, so that its last calls can be seen.
    agents: Vec<Agent>,
    despawned: BTreeSet<usize>,
    world: World,
    in_frame: bool,
}

impl Plain {
    /// A crowd with the case's trees and seed, and no agents.
    ///
    /// # Panics
    ///
    /// If a registry refuses the trees.
    pub fn new(case: &Case) -> Self {
        let (mut shared, mut registry) = (Shared::new(case.seed), Registry::new(nodes()));
        registry.register_all(case.trees.clone()).expect("the case's trees fit together");
        case.trees.iter().for_each(|blob| shared.register(blob));
        shared.settle();
        let (agents, despawned, in_frame) = Default::default();
        Self { registry, shared, agents, despawned, world: case.world(), in_frame }
    }

    /// Starts to write down all that happens to one agent's nodes, and why.
    pub fn keep_log(&mut self, agent: usize) {
        self.agents[agent].board.log = Some(Default::default());
    }

    /// What has been written down since this was last asked.
    pub fn take_log(&mut self, agent: usize) -> Vec<Logged> {
        let log = self.agents[agent].board.log.as_mut();
        log.map(|it| std::mem::take(&mut it.entries)).unwrap_or_default()
    }

    fn living(&self) -> Vec<usize> {
        (0..self.agents.len()).filter(|agent| !self.despawned.contains(agent)).collect()
    }

    fn begin_frame(&mut self, dt: Duration) {
        self.end_frame();
        self.deliver();
        self.shared.holders = claims::count_holders(&self.agents);
        self.in_frame = true;
        self.shared.dt = dt.as_nanos() as Nanos;
        self.shared.clock += self.shared.dt;
        self.agents.iter_mut().for_each(|agent| agent.board.clock += self.shared.dt);
    }

    fn end_frame(&mut self) {
        if std::mem::take(&mut self.in_frame) {
            claims::settle(&mut self.agents);
        }
    }

    fn deliver(&mut self) {
        self.shared.land_writes();
        self.shared.letters.sort_by_key(|letter| letter.sender);
        for Letter { address, event, value, .. } in std::mem::take(&mut self.shared.letters) {
            for Agent { board, .. } in &mut self.agents {
                let scope = match address {
                    Address::Everyone => "global",
                    Address::Group(group) if group == board.group => "agent",
                    Address::Entity(it) if it == board.entity && it != Entity::NONE => "agent",
                    _ => continue,
                };
                board.raise(&self.shared, (event.clone(), scope), value.clone());
            }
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
                agent?.despawn(shared);
                self.despawned.insert(*number);
            }
            Step::Frame(dt) => {
                self.begin_frame(*dt);
                self.living().into_iter().for_each(|it| self.agents[it].tick(&mut self.shared));
                self.end_frame();
            }
            Step::BeginFrame(dt) => self.begin_frame(*dt),
            Step::Tick(_) => agent.filter(|_| self.in_frame)?.tick(shared),
            Step::EndFrame => self.end_frame(),
            Step::Facts(_, flipped) => agent?.world.facts ^= flipped,
            Step::Set(_, key, value) => agent?.set(shared, key, value)?,
            Step::SetGlobal(key, value) => shared.set(Owner::Crowd, key, value)?,
            Step::SetGroup(group, key, value) => shared.set(Owner::Group(*group), key, value)?,
            Step::Send(_, event, value) => agent?.board.raise(
                shared,
                (event.to_string(), "agent"),
                shared.typed(event, value)?,
            ),
            Step::Broadcast(event, value) => {
                shared.post(HOST, Address::Everyone, event, shared.typed(event, value)?)
            }
            Step::SendToGroup(group, event, value) => {
                shared.written.get(&Owner::Group(*group))?;
                shared.post(HOST, Address::Group(*group), event, shared.typed(event, value)?);
            }
            Step::SpawnGroup => shared.spawn_group(),
            Step::DespawnGroup(0) => return None,
            Step::DespawnGroup(group) => {
                shared.written.remove(&Owner::Group(*group))?;
                let members = self.agents.iter_mut().filter(|it| it.board.group == *group);
                members.for_each(|it| it.join(0));
            }
            Step::Join(_, group) => {
                shared.written.get(&Owner::Group(*group))?;
                agent?.join(*group);
            }
            Step::SetEntity(_, entity) => agent?.board.entity = *entity,
            Step::Change(_, change) => agent?.change(shared, *change).then_some(())?,
            Step::RunOnce(_, tree, runs_once) => {
                agent?.trees.iter_mut().find(|it| it.id == shared.base_of(*tree))?.runs_once =
                    *runs_once;
            }
            Step::Draw(_) => {
                let Agent { board, world, .. } = agent?;
                world.trace.push(Event::Read(Exact(board.random.unit().into())));
            }
            Step::Update(blobs) => {
                self.registry.update(blobs.clone(), []).ok()?;
                blobs.iter().for_each(|blob| shared.register(blob));
                shared.settle();
                self.agents.iter_mut().for_each(|agent| agent.board.retype_events(shared));
                self.agents.iter_mut().for_each(|agent| agent.fill_constants(shared));
            }
            Step::Unregister(tree) => {
                self.registry.unregister(*tree).ok()?;
                shared.library.remove(tree)?;
                shared.settle();
                self.agents.iter_mut().for_each(|agent| agent.fill_constants(shared));
            }
        }
        Some(())
    }
}

fn view_of(tree: &Tree) -> TreeView {
    let running = tree.nodes.iter().filter(|node| node.running);
    let running = running.map(|node| match node.data.id {
        // A `Slot`'s child is written nowhere, and goes by the `Root` of its tree.
        0 => {
            let callee = &tree.sites[tree.nodes[node.children[0]].site].blob;
            (callee.id(), callee.tree().nodes[0].id)
        }
        id => (tree.sites[node.site].blob.id(), id),
    });
    let running = running.collect();
    TreeView { id: tree.id, status: tree.status, skipped: tree.skipped, running }
}

fn exact(keys: &Keys) -> BTreeMap<String, Exact> {
    keys.iter().map(|(name, value)| (name.clone(), Exact(value.clone().narrowed()))).collect()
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
                group: agent.board.group,
                hash: None,
            }
        });
        let shared_keys =
            self.shared.written.keys().map(|&owner| exact(&self.shared.keys_of(owner))).collect();
        View { agents: agents.collect(), shared_keys }
    }
}
