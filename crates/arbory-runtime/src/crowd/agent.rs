//! Looking at and writing to one agent between ticks.

use alloc::{string::ToString, vec, vec::Vec};
use core::time::Duration;

use crate::error::Error;
use crate::model::{FromValue, Scope, Status, TreeId, Value};
use crate::nodes::Host;
use crate::program::child_flags::RUNNING;
use crate::program::{Layout, NO_NODE, NodeIndex, NodeRef, Program, TOP, TreeStatus};
use crate::registry::TreeRef;
use crate::state::{Block, Bytes, Globals, Name, Place, Stamp};

/// An agent, to read.
pub struct AgentRef<'a, H: Host> {
    pub(super) layout: &'a Layout<H>,
    pub(super) bytes: &'a [u8],
    pub(super) heap: &'a [Value],
    pub(super) globals: &'a Globals,
}

/// An agent, to write to.
pub struct AgentMut<'a, H: Host> {
    pub(super) layout: &'a Layout<H>,
    pub(super) block: Block<'a>,
    pub(super) globals: &'a Globals,
}

#[inline]
fn place_of<H: Host>(layout: &Layout<H>, key: Name) -> Result<Place, Error> {
    let place = layout.board.key(key.hash).map(|key| key.place);
    place.ok_or_else(|| Error::unknown_key(key, Scope::Agent))
}

fn program_of<'a, H: Host>(layout: &'a Layout<H>, tree: TreeRef) -> Option<&'a Program<H>> {
    match tree {
        TreeRef::Id(id) => layout.program(id),
        TreeRef::Name(name) => layout.programs.iter().find(|it| it.blobs[0].name() == name),
    }
}

impl<'a, H: Host> AgentRef<'a, H> {
    /// An agent key's value, as the Rust type that stands for the key's.
    #[inline]
    pub fn get<'k, T: FromValue>(&self, key: impl Into<Name<'k>>) -> Result<T, Error> {
        let key = key.into();
        Error::typed(key, self.value(key)?)
    }

    /// An agent key's value, whatever its type.
    #[inline]
    pub fn value<'k>(&self, key: impl Into<Name<'k>>) -> Result<Value, Error> {
        Ok(place_of(self.layout, key.into())?.value(self.bytes, self.heap, self.globals))
    }

    /// Whether it has an agent key of this name.
    #[inline]
    pub fn has<'k>(&self, key: impl Into<Name<'k>>) -> bool {
        self.layout.board.key(key.into().hash).is_some()
    }

    /// Every agent key and its value, in no particular order.
    pub fn keys(&self) -> impl Iterator<Item = (&'a str, Value)> {
        let keys = self.layout.board.keys.iter();
        keys.map(|it| (&*it.key.name, it.place.value(self.bytes, self.heap, self.globals)))
    }

    /// Its clock: the sum of the frames since it was made.
    pub fn now(&self) -> Duration {
        Duration::from_nanos(self.bytes.now(self.globals))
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
        let is_running =
            |it: &&Program<H>| self.bytes.load::<NodeIndex>(it.region.point_cell()) != NO_NODE;
        let Some(program) = program_of(self.layout, tree.into()).filter(is_running) else {
            return Vec::new();
        };
        let (mut running, mut waiting) = (Vec::new(), vec![TOP]);
        while let Some(index) = waiting.pop() {
            running.push(program.node_ref(index));
            let node = &program.nodes[usize::from(index)];
            let runs =
                |&(ordinal, &child): &(usize, &NodeIndex)| match node.behaviour.is_concurrent() {
                    true => self.bytes[node.flag_cell(ordinal)] & RUNNING != 0,
                    false => self.bytes.load::<NodeIndex>(node.live_cell()) == child,
                };
            waiting.extend(node.children.iter().enumerate().rev().filter(runs).map(|it| it.1));
        }
        running
    }

    /// Its state but for strings and lists. Of two agents of one crowd that run the same trees,
    /// those in equal states have equal bytes. The arrangement may change between releases.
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
        AgentRef { layout: self.layout, bytes, heap, globals: self.globals }
    }

    /// Writes an agent key. An int widens to a float.
    #[inline(always)]
    pub fn set<'k>(
        &mut self,
        key: impl Into<Name<'k>>,
        value: impl Into<Value>,
    ) -> Result<(), Error> {
        let key = key.into();
        let place = place_of(self.layout, key)?;
        self.block.write(place, Error::coerced(key, value.into(), place.ty)?);
        Ok(())
    }

    /// Raises an event on this agent. It is dropped if none of the agent's trees checks it.
    pub fn send<'e>(&mut self, event: impl Into<Name<'e>>) {
        if let Some(inbox) = self.layout.board.inbox(event.into()) {
            self.block.bytes.store(inbox, Stamp::at(self.block.bytes.now(self.globals)));
        }
    }

    /// Takes the latest frame off its clock. To pause an agent, leave it out of each frame and then
    /// call this once.
    pub fn sit_out_frame(&mut self) {
        self.block.bytes.turn_clock_back(self.globals.dt, self.globals);
    }

    /// Says whether a tree stays finished until it is reset, rather than starting over.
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
