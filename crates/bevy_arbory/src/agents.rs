//! The resource that holds every agent's state.

use std::collections::{BTreeMap, HashSet};
use std::num::NonZeroU16;
use std::num::NonZeroUsize;
use std::ops::DerefMut;

use arbory::{
    AgentId, AgentRef, Change, Crowd, Error, GroupId, Nodes, Registry, Status, TokenClaim, TreeId,
    Value,
};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;

use crate::agent::{Agent, Setup, Tree};
use crate::backlog::Backlog;
use crate::despawned::Despawns;
use crate::host::{BevyHost, Seat};

/// Triggered on an agent after a tick in which one of its trees finished.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TreeFinished {
    /// The agent.
    pub entity: Entity,
    /// The tree.
    pub tree: TreeId,
    /// Its result.
    pub status: Status,
}

/// Every agent's keys, events and trees, by entity, and the groups' and the global keys.
#[derive(Resource)]
pub struct Agents {
    pub(crate) crowd: Crowd<BevyHost>,
    pub(crate) members: EntityHashMap<Member>,
    pub(crate) groups: EntityHashMap<GroupId>,
    /// The entities whose `Agent` the crowd does not run yet, oldest first.
    pub(crate) waiting: Vec<Entity>,
    /// What must wait for a tick, since it may exit actions.
    pub(crate) orders: Vec<(Entity, Order)>,
    /// By the agent's index.
    pub(crate) seats: Vec<Seat>,
    /// Likewise.
    pub(crate) turns: Vec<Turn>,
    /// The count of frames since the first agent was made. Turns are spread by it, whenever an agent was spawned.
    pub(crate) frame: u64,
    /// Whether trees may have been replaced since the agents were last moved to the newest.
    pub(crate) may_be_behind: bool,

    /// While trees are on their way, a missing one is no error.
    pub(crate) loading: bool,
    /// Whether an agent waits for a file that the game is loading itself.
    pub(crate) awaits_files: bool,
    pub(crate) early_keys: EarlyKeys,
    pub(crate) backlog: Backlog,
    /// Counts up, to say whether an agent was spawned before or after an event in the backlog.
    pub(crate) moment: u64,
    /// Those that were waiting when this frame's enrolment began, if there is a backlog.
    pub(crate) newcomers: Vec<Newcomer>,
    pub(crate) despawns: Despawns,
    #[cfg(feature = "sources")]
    pub(crate) first_trees: crate::tree_file::FirstTrees,
    pub(crate) complaints: HashSet<String>,
}

/// The writes to shared keys that no tree declares yet, each with its group unless it is global.
pub(crate) type EarlyKeys = BTreeMap<(Option<GroupId>, String), Value>;

#[derive(Default)]
pub(crate) struct Member {
    pub id: Option<AgentId>,
    /// Whether it is in `waiting`.
    pub waits: bool,
    /// The moment at which it last began to wait.
    pub since: u64,
    /// Whether the game has asked for something that is in `orders`.
    pub has_orders: bool,
    /// What was sent to it while it waited.
    pub mail: Option<Box<Mail>>,
}

#[derive(Clone, Default)]
pub(crate) struct Mail {
    /// By name, so that a game that writes on every frame does not make it grow.
    pub keys: BTreeMap<String, Value>,
    pub events: Backlog,
}

pub(crate) enum Order {
    Change(Change),
    /// Run these trees in place of all others.
    Become(Vec<TreeId>, Setup),
    Lend(Box<Borrower>),
}

type Borrower = dyn FnOnce(&mut Crowd<BevyHost>, AgentId, &mut crate::Context<'_>) + Send + Sync;

/// An agent that the events in the backlog must not pass by.
pub(crate) struct Newcomer {
    pub entity: Entity,
    pub group: Option<Entity>,
    pub since: u64,
    /// Whether it is yet to be enrolled, since some of those events are older than it.
    pub is_put_off: bool,
}

/// The frames from one until an agent's turn. It has a turn when the count of frames plus its index is a multiple of
/// its rate.
pub(crate) fn frames_to_turn(frame: u64, agent: AgentId, every: NonZeroU16) -> u16 {
    let every = u64::from(every.get());
    ((every - frame.wrapping_add(agent.index() as u64) % every) % every) as u16
}

/// How an agent is ticked, as its component last said. It is apart from its seat, which most ticks need not read.
#[derive(Clone, Copy, Default)]
pub(crate) struct Turn {
    /// What the crowd has been told; 0 until it has.
    pub every: u16,
    /// Whether its clock runs in this frame.
    pub is_active: bool,
}

impl Agents {
    pub(crate) fn new(seed: u64, world: &mut World) -> Self {
        Self {
            crowd: Crowd::with_seed(Registry::new(Nodes::new()), seed),
            members: EntityHashMap::default(),
            groups: EntityHashMap::default(),
            waiting: Vec::new(),
            orders: Vec::new(),
            seats: Vec::new(),
            turns: Vec::new(),
            frame: 0,
            may_be_behind: false,
            loading: false,
            awaits_files: false,
            early_keys: BTreeMap::new(),
            backlog: Backlog::default(),
            moment: 0,
            newcomers: Vec::new(),
            despawns: Despawns::new(world),
            #[cfg(feature = "sources")]
            first_trees: Default::default(),
            complaints: HashSet::new(),
        }
    }

    /// Starts, stops, resets or swaps one of an agent's trees, just before the next tick. A change
    /// that cannot be made then is reported.
    ///
    /// # Errors
    /// The entity is no agent.
    pub fn change(&mut self, entity: Entity, change: Change) -> Result<(), Error> {
        self.order(entity, Order::Change(change))
    }

    /// Calls `act` just before the next tick, with what [`Crowd`]'s own methods need for this agent.
    /// It must not spawn or despawn the crowd's agents.
    #[doc(hidden)]
    pub fn with_context(
        &mut self,
        entity: Entity,
        act: impl FnOnce(&mut Crowd<BevyHost>, AgentId, &mut crate::Context<'_>) + Send + Sync + 'static,
    ) -> Result<(), Error> {
        self.order(entity, Order::Lend(Box::new(act)))
    }

    /// All that can be read of an agent: keys, statuses and running nodes. Unlike [`get`](Self::get),
    /// it shows an entity that has despawned since the last tick.
    ///
    /// # Errors
    /// The entity is no agent, or still waits for its first tree.
    pub fn agent(&self, entity: Entity) -> Result<AgentRef<'_, BevyHost>, Error> {
        self.crowd.agent(self.id_of(entity)?)
    }

    /// The shared tokens that an agent holds or waits for.
    ///
    /// # Errors
    /// The entity is no agent, or still waits for its first tree.
    pub fn claims(&self, entity: Entity) -> Result<Vec<TokenClaim<'_>>, Error> {
        self.crowd.claims(self.id_of(entity)?)
    }

    /// Has at most this many agents ticked in a frame, of those that are due. The next frame goes on from there, and
    /// no agent loses time. Saves and snapshots leave this setting alone.
    pub fn set_budget(&mut self, agents: Option<NonZeroUsize>) {
        self.crowd.set_budget(agents);
    }

    /// How many agents run, not counting those that wait for their first tree.
    pub fn len(&self) -> usize {
        self.crowd.len()
    }

    /// Whether none does.
    pub fn is_empty(&self) -> bool {
        self.crowd.is_empty()
    }

    /// Whether the plugin's folders of trees are still on their way. A save cannot be loaded yet.
    pub fn is_loading(&self) -> bool {
        self.loading
    }

    /// The loaded trees, and from `Startup` on the game's nodes.
    pub fn registry(&self) -> &Registry<BevyHost> {
        self.crowd.registry()
    }

    /// The registry, to add trees that are not assets, or nodes that are not functions.
    pub fn registry_mut(&mut self) -> impl DerefMut<Target = Registry<BevyHost>> {
        self.may_be_behind = true;
        self.crowd.registry_mut()
    }

    pub(crate) fn id_of(&self, entity: Entity) -> Result<AgentId, Error> {
        self.members.get(&entity).and_then(|member| member.id).ok_or(Error::UnknownAgent)
    }

    #[inline]
    pub(crate) fn id_at(&self, agent: &Agent) -> Option<AgentId> {
        self.crowd.id_at(agent.index())
    }

    /// Whether a component is the one that an entity's agent runs by, and not a newer one.
    pub(crate) fn runs_by(&self, entity: Entity, agent: &Agent) -> bool {
        self.id_at(agent).is_some_and(|id| self.id_of(entity) == Ok(id))
    }

    /// Notes whose one of the crowd's agents is.
    pub(crate) fn seat(&mut self, entity: Entity, id: AgentId) {
        let serial = self.crowd.agent(id).map_or(0, |agent| agent.serial());
        self.seats.resize(self.crowd.contexts_needed(), Seat::VACANT);
        self.turns.resize(self.crowd.contexts_needed(), Turn::default());
        self.seats[id.index()] = Seat { entity, serial };
        self.turns[id.index()] = Turn::default();
        self.members.entry(entity).or_default().id = Some(id);
    }

    pub(crate) fn order(&mut self, entity: Entity, order: Order) -> Result<(), Error> {
        self.members.get_mut(&entity).ok_or(Error::UnknownAgent)?.has_orders = true;
        self.orders.push((entity, order));
        Ok(())
    }

    pub(crate) fn enlist(&mut self, entity: Entity) {
        let member = self.members.entry(entity).or_default();
        if !std::mem::replace(&mut member.waits, true) {
            member.since = self.moment;
            self.waiting.push(entity);
        }
    }

    /// Is called after each attempt to register the trees that are assets.
    pub(crate) fn finish_loading(&mut self) {
        self.loading = false;
        self.write_early_keys();
    }

    pub(crate) fn resolve(&self, tree: &Tree) -> Option<TreeId> {
        let blob = match tree {
            Tree::Name(name) => self.registry().get(name),
            Tree::Id(id) => self.registry().get(*id),
            #[cfg(feature = "sources")]
            Tree::File(file) => self.registry().get((*self.first_trees.get(&file.id())?)?),
        };
        blob.map(arbory::Blob::id)
    }

    /// Whether it is too soon to call a tree missing. A file's failure to load is logged elsewhere.
    pub(crate) fn may_yet_come(&self, tree: &Tree) -> bool {
        match tree {
            #[cfg(feature = "sources")]
            Tree::File(file) => !self.first_trees.contains_key(&file.id()),
            _ => self.loading,
        }
    }

    /// Whether one of an agent's trees is on its way.
    pub(crate) fn is_early_for(&self, agent: &Agent) -> bool {
        agent.setup.trees.iter().any(|tree| self.may_yet_come(tree))
    }

    /// Whether it is too soon to call a key or an event unknown. A first load that failed leaves no
    /// trees, so what was sent waits until the files are mended.
    pub(crate) fn awaits_trees(&self) -> bool {
        self.loading || self.awaits_files || self.registry().trees().next().is_none()
    }
}

impl std::fmt::Debug for Agents {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Agents").field("crowd", &self.crowd).finish_non_exhaustive()
    }
}
