//! The hooks on which a debugger hangs. Without one, each costs a window or a frame one test.

use alloc::boxed::Box;
use core::time::Duration;

use super::whole::{Crowd, Monitor};
use crate::blob::KeyData;
use crate::error::Error;
use crate::model::{Name, Scope, TreeId, Value};
use crate::nodes::Host;
use crate::population::{AgentId, AgentMut, AgentRef, Tracing};
use crate::storage::Home;
use crate::walk::{NodeIndex, NodeRef};

impl<H: Host> Crowd<H> {
    /// Whether a debugger has paused it. Frames then do nothing, and its clock stands still.
    ///
    /// This also lets the debugger hear from its page. So a game that stops ticking during a pause,
    /// as it should stop its own clock, must keep asking.
    #[inline]
    pub fn is_paused(&mut self) -> bool {
        // A paused frame may be left open until the pause is over.
        let is_idle = !self.population.in_frame || self.population.stage.paused;
        is_idle && self.with_monitor(|monitor, crowd| monitor.poll(crowd)).unwrap_or(false)
    }

    #[inline]
    pub(super) fn with_monitor<R>(
        &mut self,
        act: impl FnOnce(&mut dyn Monitor<H>, &mut Self) -> R,
    ) -> Option<R> {
        let mut monitor = self.monitor.take()?;
        let result = act(&mut *monitor, self);
        self.has_monitor.then(|| {
            self.monitor.get_or_insert(monitor);
            result
        })
    }
}

#[doc(hidden)]
impl<H: Host> Crowd<H> {
    pub fn set_monitor(&mut self, monitor: Option<Box<dyn Monitor<H>>>) {
        self.keep_vitals(false);
        self.population.stage.tracing = Tracing::default();
        (self.has_monitor, self.monitor) = (monitor.is_some(), monitor);
    }

    /// Says whether the agent at an index, whoever that is or will be, is traced.
    pub fn trace(&mut self, index: usize, traced: bool) {
        let indices = &mut self.population.stage.tracing.traced;
        _ = if traced { indices.insert(index as u32) } else { indices.remove(&(index as u32)) };
    }

    pub fn trace_all(&mut self, traced: bool) {
        self.population.stage.tracing.traces_all = traced;
    }

    pub fn id_at(&self, index: usize) -> Option<AgentId> {
        self.population.ids.at(index.try_into().ok()?).map(AgentId)
    }

    /// Changes whenever the registry's trees do.
    pub fn trees_fingerprint(&self) -> u64 {
        self.population.stage.trees.fingerprint()
    }

    /// The sum of its frames.
    pub fn clock(&self) -> Duration {
        Duration::from_nanos(self.population.stage.globals.clock)
    }

    /// Writes a key of any scope, as the tree of the node at this index knows it.
    pub fn set_at(
        &mut self,
        agent: AgentId,
        (tree, node): (TreeId, usize),
        key: &str,
        value: Value,
    ) -> Result<(), Error> {
        let (group, name) = (self.group_of(agent)?, Name::new(key));
        let AgentMut { layout, columns, row, stage, .. } = self.agent_mut(agent)?;
        let program = layout.program(tree).filter(|it| node < it.nodes.len());
        let program = program.ok_or_else(|| Error::NotStarted { tree: stage.trees.label(tree) })?;
        let found = program
            .outline
            .keys_at(node as NodeIndex, &layout.board, &stage.globals)
            .find(|it| it.0.name == key);
        let (_, place) = found.ok_or_else(|| Error::unknown_key(name, Scope::Local))?;
        let value =
            stage.convert(value, place.ty, |given| Error::wrong_type(name, place.ty, given))?;
        if let Some(held) = layout.board.key(name.hash).filter(|it| it.place == place) {
            stage.check_fit(held, &value)?;
        }
        match place.home {
            Home::Global(_) | Home::Group(_) => {
                self.population.write_shared(place.home, group.0.index, value)
            }
            _ => columns.write(place, row, value),
        }
        Ok(())
    }
}

#[doc(hidden)]
impl<'a, H: Host> AgentRef<'a, H> {
    /// Its place in the order in which agents were made.
    pub fn serial(&self) -> u64 {
        self.row.columns.serial(self.row.row)
    }

    /// For each of its trees: the id, and a hash that changes whenever its nodes' indices may.
    pub fn programs(&self) -> impl Iterator<Item = (TreeId, u64)> + use<'a, H> {
        self.layout.programs.iter().map(|it| (it.tree(), it.outline.fingerprint))
    }

    /// Every node of one of its trees, by index.
    pub fn nodes(&self, tree: TreeId) -> impl Iterator<Item = NodeRef<'a>> + use<'a, H> {
        self.layout
            .program(tree)
            .into_iter()
            .flat_map(|it| it.nodes.iter().map(|node| it.node_ref(node.index)))
    }

    /// The keys of the tree that the node at this index is written in, with their values there.
    pub fn keys_at(
        &self,
        (tree, node): (TreeId, usize),
    ) -> impl Iterator<Item = (&'a KeyData, Value)> + use<'a, H> {
        let &Self { layout, row, .. } = self;
        let program = layout.program(tree).filter(|it| node < it.nodes.len());
        let keys = program
            .into_iter()
            .flat_map(move |it| it.outline.keys_at(node as NodeIndex, &layout.board, row.globals));
        keys.map(move |(key, place)| (key, row.value(place)))
    }
}
