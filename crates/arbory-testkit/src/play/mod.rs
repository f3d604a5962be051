//! Playing one case on two engines.

mod fast;
mod show;
mod shrink;

use std::collections::BTreeMap;
use std::time::Duration;

use arbory_runtime::{Blob, Change, Entity, Status, TreeId, Value};

pub use fast::{Driver, Fast, Game};

use crate::game::{Event, Exact, World};

/// A project, and what a host does with it. `Display` writes it out for a person to read.
#[derive(Clone, Debug)]
pub struct Case {
    /// The crowd's seed.
    pub seed: u64,
    /// The trees that are registered at the start.
    pub trees: Vec<Blob>,
    /// Whether the game's nodes ask for changes to their agents' trees.
    pub nodes_ask_for_changes: bool,
    /// What the host does.
    pub steps: Vec<Step>,
}

impl Case {
    /// The world that each agent starts with.
    pub fn world(&self) -> World {
        let changeable = self.trees.iter().map(Blob::id).filter(|_| self.nodes_ask_for_changes);
        World {
            facts: self.seed,
            changeable: changeable.collect(),
            is_audited: true,
            ..World::default()
        }
    }
}

/// One thing that a host does. Agents and groups are numbered from 0 in the order in which they are
/// made, so group 0 is the default one.
#[derive(Clone, Debug)]
pub enum Step {
    /// Makes an agent that runs these trees.
    Spawn(Vec<TreeId>),
    /// Removes an agent.
    Despawn(usize),
    /// Runs a whole frame, in which every agent is ticked.
    Frame(Duration),
    /// Starts a frame in which agents are ticked by hand.
    BeginFrame(Duration),
    /// Ticks one agent.
    Tick(usize),
    /// Ends a frame.
    EndFrame,
    /// Flips these bits of an agent's [`World::facts`].
    Facts(usize, u64),
    /// Writes an agent key with a value of its type.
    Set(usize, String, Value),
    /// Writes a global key with a value of its type.
    SetGlobal(String, Value),
    /// Writes a key of a group with a value of its type.
    SetGroup(usize, String, Value),
    /// Raises an event on one agent.
    Send(usize, &'static str, Option<Value>),
    /// Raises an event on each agent of a group.
    SendToGroup(usize, &'static str, Option<Value>),
    /// Raises an event on every agent.
    Broadcast(&'static str, Option<Value>),
    /// Makes a group.
    SpawnGroup,
    /// Removes a group.
    DespawnGroup(usize),
    /// Moves an agent to a group.
    Join(usize, usize),
    /// Gives an agent its entity.
    SetEntity(usize, Entity),
    /// Starts, stops, resets or swaps a tree.
    Change(usize, Change),
    /// Says whether a tree stays finished.
    RunOnce(usize, TreeId, bool),
    /// Draws from an agent's generator into its trace, which shows any draw too many or too few.
    Draw(usize),
    /// Registers trees, in place of any with their ids.
    Update(Vec<Blob>),
    /// Removes a tree from the registry.
    Unregister(TreeId),
}

impl Step {
    /// The one agent that it concerns.
    pub fn agent(&self) -> Option<usize> {
        self.clone().agent_mut().copied()
    }

    /// Whether it changes the registry.
    pub fn is_edit(&self) -> bool {
        matches!(self, Self::Update(_) | Self::Unregister(_))
    }

    pub(crate) fn aimed_at(&self, agent: usize) -> Self {
        let mut step = self.clone();
        step.agent_mut().into_iter().for_each(|it| *it = agent);
        step
    }

    fn agent_mut(&mut self) -> Option<&mut usize> {
        match self {
            Self::Despawn(agent)
            | Self::Tick(agent)
            | Self::Facts(agent, _)
            | Self::Set(agent, ..)
            | Self::Send(agent, ..)
            | Self::Join(agent, _)
            | Self::SetEntity(agent, _)
            | Self::Change(agent, _)
            | Self::RunOnce(agent, ..)
            | Self::Draw(agent) => Some(agent),
            _ => None,
        }
    }
}

/// Something that can play a case.
pub trait Engine {
    /// Takes a step. False if it is refused.
    fn step(&mut self, step: &Step) -> bool;

    /// All that a host can see, with the calls made since it last looked.
    fn view(&mut self) -> View;

    /// The hash of its state, if it has one.
    fn hash(&self) -> Option<u64> {
        None
    }
}

/// A crowd as its host sees it.
#[derive(Debug, PartialEq)]
pub struct View {
    /// Every agent that was ever made.
    pub agents: Vec<AgentView>,
    /// The global keys, then those of each group that is still there.
    pub shared_keys: Vec<BTreeMap<String, Exact>>,
}

/// An agent as its host sees it. One that was despawned has only a trace.
#[derive(Debug, Default, PartialEq)]
pub struct AgentView {
    /// The calls since the last view.
    pub trace: Vec<Event>,
    /// Its clock.
    pub now: Duration,
    /// Its agent keys.
    pub keys: BTreeMap<String, Exact>,
    /// Its trees, in order.
    pub trees: Vec<TreeView>,
    /// Its group.
    pub group: usize,
    /// A hash of its state, if the engine has one.
    pub hash: Option<u64>,
}

/// One of an agent's trees as the host sees it.
#[derive(Debug, PartialEq)]
pub struct TreeView {
    /// Which it is.
    pub id: TreeId,
    /// Its last result.
    pub status: Option<Status>,
    /// Whether its last tick did nothing.
    pub skipped: bool,
    /// Its running nodes: the tree that each is written in, and its id there.
    pub running: Vec<(TreeId, u32)>,
}

/// Plays a case on two engines, and describes the first difference between them. Hashes are
/// compared if both have them.
pub fn compare(case: &Case, mut left: impl Engine, mut right: impl Engine) -> Result<(), String> {
    for (index, step) in case.steps.iter().enumerate() {
        let at_step = |difference: String| format!("step {index}: {difference}");
        same("being done", left.step(step), right.step(step)).map_err(at_step)?;
        // Views are most of the cost, and what a step does to one agent still shows at the next.
        let is_for_another = |next: &Step| next.agent() > step.agent() && step.agent().is_some();
        if matches!(step, Step::Facts(..) | Step::Set(..) | Step::Send(..) | Step::Spawn(_))
            || case.steps.get(index + 1).is_some_and(is_for_another)
        {
            continue;
        }
        if matches!(step, Step::Frame(_) | Step::EndFrame) {
            let hashes = left.hash().and_then(|left| Some((left, right.hash()?)));
            hashes
                .map_or(Ok(()), |(left, right)| same("the hash", left, right))
                .map_err(at_step)?;
        }
        let (left, right) = (left.view(), right.view());
        for (number, (left, right)) in left.agents.into_iter().zip(right.agents).enumerate() {
            let hashes = left.hash.zip(right.hash).unwrap_or_default();
            same("the trace", left.trace, right.trace)
                .and_then(|()| same("the trees", left.trees, right.trees))
                .and_then(|()| same("the keys", left.keys, right.keys))
                .and_then(|()| same("the clock", left.now, right.now))
                .and_then(|()| same("the group", left.group, right.group))
                .and_then(|()| same("the state", hashes.0, hashes.1))
                .map_err(|difference| at_step(format!("agent {number}: {difference}")))?;
        }
        same("the shared keys", left.shared_keys, right.shared_keys).map_err(at_step)?;
    }
    Ok(())
}

fn same<T: PartialEq + std::fmt::Debug>(what: &str, left: T, right: T) -> Result<(), String> {
    match left == right {
        true => Ok(()),
        false => Err(format!("they differ in {what}\n  left: {left:?}\n right: {right:?}")),
    }
}
