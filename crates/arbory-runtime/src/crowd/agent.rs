//! Looking at and writing to one agent between ticks.

use alloc::{collections::BTreeMap, string::ToString, vec::Vec};
use core::{fmt, time::Duration};

use super::pacing::Pace;
use super::stage::Stage;
use crate::error::Error;
use crate::model::{FromValue, Scope, Status, TreeId, Value};
use crate::nodes::Host;
use crate::program::{BoardKey, Layout, NO_NODE, NodeIndex, NodeRef, Program, TOP, TreeStatus};
use crate::registry::TreeRef;
use crate::state::{Block, Bytes, Name};

/// An agent, to read.
pub struct AgentRef<'a, H: Host> {
    pub(super) layout: &'a Layout<H>,
    pub(super) bytes: &'a [u8],
    pub(super) heap: &'a [Value],
    pub(super) stage: &'a Stage<H>,
}

/// An agent, to write to.
pub struct AgentMut<'a, H: Host> {
    pub(super) layout: &'a Layout<H>,
    pub(super) block: Block<'a>,
    pub(super) pace: Option<&'a mut Pace>,
    pub(super) stage: &'a Stage<H>,
}

#[inline]
fn key_of<'a, H: Host>(layout: &'a Layout<H>, key: Name) -> Result<&'a BoardKey, Error> {
    layout.board.key(key.hash).ok_or_else(|| Error::unknown_key(key, Scope::Agent))
}

fn program_of<'a, H: Host>(layout: &'a Layout<H>, tree: TreeRef) -> Option<&'a Program<H>> {
    match tree {
        TreeRef::Id(id) => layout.program(id),
        TreeRef::Name(name) => layout.programs.iter().find(|it| it.blobs[0].name() == name),
    }
}

impl<'a, H: Host> AgentRef<'a, H> {
    /// An agent key's value, as the Rust type that stands for the key's. A member can also be
    /// read as a string.
    ///
    /// # Errors
    /// The agent has no such key, or `T` is not its type.
    #[inline]
    pub fn get<'k, T: FromValue>(&self, key: impl Into<Name<'k>>) -> Result<T, Error> {
        let key = key.into();
        self.stage.typed(key, self.value(key)?)
    }

    /// An agent key's value, whatever its type.
    ///
    /// # Errors
    /// The agent has no such key.
    #[inline]
    pub fn value<'k>(&self, key: impl Into<Name<'k>>) -> Result<Value, Error> {
        Ok(key_of(self.layout, key.into())?.place.value(self.bytes, self.heap, &self.stage.globals))
    }

    /// A float key with all its bits. A key that `now` or `world_time` flows into has 64, which
    /// [`get`](Self::get) rounds.
    ///
    /// # Errors
    /// The agent has no such key, or it is not a float.
    pub fn get_f64<'k>(&self, key: impl Into<Name<'k>>) -> Result<f64, Error> {
        let key = key.into();
        self.get::<f32>(key)?;
        Ok(key_of(self.layout, key)?.place.wide(self.bytes, &self.stage.globals))
    }

    /// The events that have grown too old for every check without being consumed, each with its age.
    #[doc(hidden)]
    pub fn expired_events(&self) -> impl Iterator<Item = (&'a str, Duration)> {
        let (bytes, globals) = (self.bytes, &self.stage.globals);
        self.layout.board.events.iter().filter(|event| event.is_consumed).filter_map(move |event| {
            let ages = event
                .own_age(bytes, globals)
                .into_iter()
                .chain(event.global_age(0, bytes, globals));
            let age = ages.filter(|&age| age > event.reach.max(globals.dt)).min()?;
            Some((globals.events.name_of(event.hash), Duration::from_nanos(age)))
        })
    }

    /// Whether it has an agent key of this name.
    #[inline]
    pub fn has<'k>(&self, key: impl Into<Name<'k>>) -> bool {
        self.layout.board.key(key.into().hash).is_some()
    }

    /// Every agent key and its value, in no particular order.
    pub fn keys(&self) -> impl Iterator<Item = (&'a str, Value)> {
        let keys = self.layout.board.keys.iter();
        keys.map(|it| (&*it.key.name, it.place.value(self.bytes, self.heap, &self.stage.globals)))
    }

    /// Its clock: the sum of the frames since it was made.
    pub fn now(&self) -> Duration {
        Duration::from_nanos(self.bytes.now(&self.stage.globals))
    }

    /// The trees that it runs, in the order in which they are ticked.
    pub fn trees(&self) -> impl Iterator<Item = TreeId> + use<'a, H> {
        self.layout.trees()
    }

    /// A tree's last result; `None` before its first tick, or if the agent does not run it.
    pub fn status<'t>(&self, tree: impl Into<TreeRef<'t>>) -> Option<Status> {
        self.tree_status(tree.into()).last
    }

    /// Whether a tree's last tick did nothing, because it came within the `Root`'s interval or the
    /// tree had run once already.
    pub fn was_skipped<'t>(&self, tree: impl Into<TreeRef<'t>>) -> bool {
        self.tree_status(tree.into()).skipped
    }

    fn tree_status(&self, tree: TreeRef) -> TreeStatus {
        let program = program_of(self.layout, tree);
        program.map(|it| self.bytes.load(it.region.status_cell())).unwrap_or_default()
    }

    /// The nodes of a tree that are running, each before those beneath it, without the `Root`.
    pub fn running<'t>(&self, tree: impl Into<TreeRef<'t>>) -> Vec<NodeRef<'a>> {
        let mut running = Vec::new();
        self.visit_running(tree, |node| running.push(node));
        running
    }

    /// As [`running`](Self::running), without allocating.
    pub fn visit_running<'t>(
        &self,
        tree: impl Into<TreeRef<'t>>,
        mut visit: impl FnMut(NodeRef<'a>),
    ) {
        if let Some(program) =
            program_of(self.layout, tree.into()).filter(|it| it.is_running(self.bytes))
        {
            self.visit_branch(program, TOP, &mut visit);
        }
    }

    fn visit_branch(
        &self,
        program: &'a Program<H>,
        mut index: NodeIndex,
        visit: &mut impl FnMut(NodeRef<'a>),
    ) {
        while index != NO_NODE {
            visit(program.node_ref(index));
            let node = &program.nodes[usize::from(index)];
            if node.children.is_empty() || node.behaviour.is_concurrent() {
                let running =
                    node.children.iter().enumerate().filter(|it| node.runs_child(self.bytes, it.0));
                return running.for_each(|(_, &child)| self.visit_branch(program, child, visit));
            }
            index = node.live_child(self.bytes);
        }
    }

    /// Its state but for strings and lists. Of two agents of one crowd that run the same trees,
    /// those in equal states have equal bytes. The arrangement may change between releases.
    #[doc(hidden)]
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// How many bytes it takes, without the contents of its strings and lists.
    pub fn size(&self) -> usize {
        self.bytes.len() + size_of_val(self.heap)
    }
}

impl<H: Host> AgentMut<'_, H> {
    /// The same agent, to read.
    pub fn as_ref(&self) -> AgentRef<'_, H> {
        let Block { bytes, heap } = &self.block;
        AgentRef { layout: self.layout, bytes, heap, stage: self.stage }
    }

    /// Writes an agent key. An int widens to a float, and a member or a tree may be given by
    /// its name. A tree is refused if the key is run by a slot that it does not fit.
    ///
    /// # Errors
    /// The agent has no such key, or the value does not fit it.
    #[inline(always)]
    pub fn set<'k>(
        &mut self,
        key: impl Into<Name<'k>>,
        value: impl Into<Value>,
    ) -> Result<(), Error> {
        let (key, value) = (key.into(), value.into());
        let Some(at) = self.layout.board.quick_keys.find(key.hash, value.ty()) else {
            return self.set_slowly(key, value);
        };
        self.block.write_key(at, value);
        Ok(())
    }

    #[inline(never)]
    fn set_slowly(&mut self, key: Name, value: Value) -> Result<(), Error> {
        let held @ &BoardKey { place, .. } = key_of(self.layout, key)?;
        let value =
            self.stage.convert(value, place.ty, |given| Error::wrong_type(key, place.ty, given))?;
        self.stage.check_fit(held, &value)?;
        self.block.write(place, value);
        Ok(())
    }

    /// Takes the latest frame off its clock. To pause an agent, leave it out of each frame and then
    /// call this once.
    pub fn sit_out_frame(&mut self) {
        if !self.stage.paused {
            let Stage { globals, pacing, .. } = self.stage;
            self.block.bytes.turn_clock_back(globals.dt, globals);
            self.pace.iter_mut().for_each(|pace| pace.forgo(globals.dt, pacing));
        }
    }

    /// Says whether a tree stays finished until it is reset, rather than starting over.
    ///
    /// # Errors
    /// The agent does not run that tree.
    pub fn run_once<'t>(
        &mut self,
        tree: impl Into<TreeRef<'t>>,
        runs_once: bool,
    ) -> Result<(), Error> {
        let tree = tree.into();
        let program = program_of(self.layout, tree);
        let cell = program
            .ok_or_else(|| Error::NotStarted { tree: tree.to_string() })?
            .region
            .status_cell();
        self.block.bytes.store(cell, TreeStatus { runs_once, ..self.block.bytes.load(cell) });
        Ok(())
    }
}

impl<H: Host> fmt::Debug for AgentRef<'_, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let running = |tree| (tree, self.running(tree));
        f.debug_struct("Agent")
            .field("running", &self.trees().map(running).collect::<Vec<_>>())
            .field("keys", &self.keys().collect::<BTreeMap<_, _>>())
            .finish_non_exhaustive()
    }
}

impl<H: Host> fmt::Debug for AgentMut<'_, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_ref().fmt(f)
    }
}

// Written by hand, since a derive would ask the same of `H`.
impl<H: Host> Clone for AgentRef<'_, H> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<H: Host> Copy for AgentRef<'_, H> {}
