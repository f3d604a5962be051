//! The hooks on which a debugger hangs. Without one, each costs a page or a frame one test.

use alloc::{boxed::Box, collections::BTreeSet, vec::Vec};
use core::time::Duration;

use super::ids::page_and_seat;
use super::stage::Stage;
use super::turn::Turn;
use super::{AgentId, AgentMut, AgentRef, Crowd, PAGE_SEATS};
use crate::blob::{KeyData, Query};
use crate::error::Error;
use crate::interpret::Observer;
use crate::model::{Entity, Scope, TreeId, Value};
use crate::nodes::Host;
use crate::program::{NodeIndex, NodeRef};
use crate::registry::Registry;
use crate::state::{Bytes, Delivery, HOST, Home, Name};

/// A debugger's end in a crowd.
pub trait Monitor<H: Host>: Send + Sync {
    /// Is called while no agent is being ticked, at least once before each frame. Gives whether the crowd is paused.
    fn poll(&mut self, crowd: &mut Crowd<H>) -> bool;

    /// Is called after each frame that was not paused, once its writes and events have landed.
    fn frame_ended(&mut self, crowd: &mut Crowd<H>);

    /// Is called in place of a traced agent's tick, on the thread that has its page.
    fn turn(&self, turn: TracedTurn<'_, '_, '_, H>);
}

pub(super) struct Monitoring<H: Host> {
    /// It is taken out while it has the crowd.
    monitor: Option<Box<dyn Monitor<H>>>,
    /// Agents' indices.
    traced: BTreeSet<u32>,
    pub traces_all: bool,
    pub keeps_vitals: bool,
}

impl<H: Host> Monitoring<H> {
    /// The seats that are traced in the page that starts at this index, unless all are.
    pub fn traced_seats(&self, first: u32) -> impl Iterator<Item = u8> {
        self.traced.range(first..first + PAGE_SEATS as u32).map(|&index| index as u8)
    }

    pub fn tracer_of(&self, index: u32) -> Option<&dyn Monitor<H>> {
        self.monitor.as_deref().filter(|_| self.traces_all || self.traced.contains(&index))
    }
}

/// A traced agent, with its context. It must be ticked exactly once.
pub struct TracedTurn<'t, 'a, 'h, H: Host> {
    pub(super) turn: &'t mut Turn<'a, 'h, H>,
    pub(super) stage: &'t Stage<H>,
    pub(super) index: u32,
    pub(super) entity: Entity,
}

impl<H: Host> TracedTurn<'_, '_, '_, H> {
    /// The agent's [`AgentId::index`].
    pub fn index(&self) -> usize {
        self.index as usize
    }

    /// The agent.
    pub fn agent(&self) -> AgentRef<'_, H> {
        let cx = &self.turn.0;
        AgentRef {
            layout: cx.layout,
            bytes: cx.block.bytes,
            heap: cx.block.heap,
            stage: self.stage,
        }
    }

    /// Ticks the agent's trees.
    pub fn tick(&mut self, mut observer: &mut dyn Observer) {
        self.turn.0.lane.traced_writes = observer.wants_details().then(Vec::new);
        self.turn.tick(&mut observer);
        self.turn.0.lane.traced_writes = None;
    }

    /// The value of an expression on the agent. One that would draw a random number is refused.
    pub fn evaluate(&mut self, query: &Query) -> Result<Value, Error> {
        if query.expr.draws() {
            return Err(Error::BadQuery {
                problem: "it draws a random number, which would change the game".into(),
            });
        }
        self.turn.evaluate(&self.stage.registry, self.entity, query)
    }
}

impl<H: Host> Crowd<H> {
    /// Whether a debugger has paused it. Frames then do nothing, and its clock stands still.
    ///
    /// This also lets the debugger hear from its page. So a game that stops ticking during a pause,
    /// as it should stop its own clock, must keep asking.
    pub fn is_paused(&mut self) -> bool {
        // A paused frame may be left open until the pause is over.
        let is_idle = !self.in_frame || self.stage.paused;
        is_idle && self.with_monitor(|monitor, crowd| monitor.poll(crowd)).unwrap_or(false)
    }

    #[inline]
    pub(super) fn with_monitor<R>(
        &mut self,
        act: impl FnOnce(&mut dyn Monitor<H>, &mut Self) -> R,
    ) -> Option<R> {
        let mut monitor = self.stage.monitoring.as_mut()?.monitor.take()?;
        let result = act(&mut *monitor, self);
        self.stage.monitoring.as_mut()?.monitor.get_or_insert(monitor);
        Some(result)
    }
}

#[doc(hidden)]
impl<H: Host> Crowd<H> {
    pub fn set_monitor(&mut self, monitor: Option<Box<dyn Monitor<H>>>) {
        self.keep_vitals(false);
        let traced = BTreeSet::new();
        self.stage.monitoring = monitor.map(|it| Monitoring {
            monitor: Some(it),
            traced,
            traces_all: false,
            keeps_vitals: false,
        });
    }

    /// Says whether the agent at an index, whoever that is or will be, is traced.
    pub fn trace(&mut self, index: usize, traced: bool) {
        if let Some(it) = &mut self.stage.monitoring {
            _ = if traced {
                it.traced.insert(index as u32)
            } else {
                it.traced.remove(&(index as u32))
            };
        }
    }

    pub fn trace_all(&mut self, traced: bool) {
        self.stage.monitoring.iter_mut().for_each(|it| it.traces_all = traced);
    }

    /// Turns on [`drain_aborts`](Self::drain_aborts), which must then be called after every frame,
    /// and [`take_exit`](Self::take_exit).
    pub fn keep_vitals(&mut self, keeps: bool) {
        self.stage.monitoring.iter_mut().for_each(|it| it.keeps_vitals = keeps);
        self.pages.iter_mut().for_each(|page| page.keep_vitals(&self.stage));
    }

    /// Tells of the top of each running branch that has been aborted, in any agent.
    pub fn drain_aborts(&mut self, mut tell: impl FnMut(AgentId, AgentRef<'_, H>, NodeRef<'_>)) {
        for page in &mut self.pages {
            let Some(mut vitals) = page.lane.vitals.take() else { continue };
            for (seat, program, node) in vitals.aborts.drain(..) {
                let Some(id) = self.ids.at(page.first + u32::from(seat)) else { continue };
                let (layout, bytes, heap) = page.agent(seat);
                if let Some(program) = layout.programs.iter().find(|it| it.fingerprint == program) {
                    tell(
                        AgentId(id),
                        AgentRef { layout, bytes, heap, stage: &self.stage },
                        program.node_ref(node),
                    );
                }
            }
            page.lane.vitals = Some(vitals);
        }
    }

    /// Whether one of an agent's actions has exited since this was last asked of it.
    pub fn take_exit(&mut self, agent: AgentId) -> bool {
        let (page, seat) = page_and_seat(agent.0.index);
        let vitals = self.pages.get_mut(page).and_then(|page| page.lane.vitals.as_mut());
        vitals.is_some_and(|it| core::mem::take(&mut it.exits[usize::from(seat)]))
    }

    pub fn id_at(&self, index: usize) -> Option<AgentId> {
        self.ids.at(index.try_into().ok()?).map(AgentId)
    }

    /// Changes whenever the registry's trees do.
    pub fn trees_fingerprint(&self) -> u64 {
        self.stage.registry.fingerprint()
    }

    /// The sum of its frames.
    pub fn clock(&self) -> Duration {
        Duration::from_nanos(self.stage.globals.clock)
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
        let AgentMut { layout, mut block, stage, .. } = self.agent_mut(agent)?;
        let program = layout.program(tree).filter(|it| node < it.nodes.len());
        let program =
            program.ok_or_else(|| Error::NotStarted { tree: stage.registry.label(tree) })?;
        let found =
            layout.keys_at(program, node as NodeIndex, &stage.globals).find(|it| it.0.name == key);
        let (_, place) = found.ok_or_else(|| Error::unknown_key(name, Scope::Local))?;
        let value =
            stage.convert(value, place.ty, |given| Error::wrong_type(name, place.ty, given))?;
        if let Some(held) = layout.board.key(name.hash).filter(|it| it.place == place) {
            stage.check_fit(held, &value)?;
        }
        match place.home {
            Home::Global(index) => self.post(|outbox, _| outbox.write_global(index, HOST, value)),
            Home::Group(index) => self.post(|outbox, _| {
                outbox.post(Delivery::Key { group: group.0.index, index }, HOST, Some(value))
            }),
            _ => block.write(place, value),
        }
        Ok(())
    }
}

#[doc(hidden)]
impl<'a, H: Host> AgentRef<'a, H> {
    /// Its place in the order in which agents were made.
    pub fn serial(&self) -> u64 {
        self.bytes.serial()
    }

    /// For each of its trees: the id, and a hash that changes whenever its nodes' indices may.
    pub fn programs(&self) -> impl Iterator<Item = (TreeId, u64)> + use<'a, H> {
        self.layout.programs.iter().map(|it| (it.tree, it.fingerprint))
    }

    /// The trees that it is among, and the game's nodes.
    pub fn registry(&self) -> &'a Registry<H> {
        &self.stage.registry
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
        let &Self { layout, bytes, heap, stage: Stage { globals, .. } } = self;
        let program = layout.program(tree).filter(|it| node < it.nodes.len());
        let keys =
            program.into_iter().flat_map(move |it| layout.keys_at(it, node as NodeIndex, globals));
        keys.map(move |(key, place)| (key, place.value(bytes, heap, globals)))
    }
}

impl<H: Host> core::fmt::Debug for TracedTurn<'_, '_, '_, H> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("TracedTurn").finish_non_exhaustive()
    }
}
