//! What one of the game's nodes can reach while it is called.

use core::ops::{Deref, DerefMut};
use core::time::Duration;

use super::{Host, Input, Output};
use crate::model::{Change, Entity, FromValue, Record, TreeId, Value};
use crate::program::{Layout, Site, SiteArgument};
use crate::state::{Block, Bytes, Delivery, Fault, Globals, Lane, Nanos, TreeEvent, Word};

/// What a condition or a `can_run` can read: its parameters, the host's context and the clock.
pub struct Check<'a, 'h, H: Host> {
    pub(crate) host: &'a mut H::Context<'h>,
    pub(crate) block: Block<'a>,
    pub(crate) layout: &'a Layout<H>,
    pub(crate) globals: &'a Globals,
    pub(crate) lane: &'a mut Lane,
    pub(crate) dt: Nanos,
    /// The site and the state's offset of the node being called.
    pub(crate) site: &'a Site,
    pub(crate) state: usize,
}

/// What an instant, action or composite can do: all that a [`Check`] can, and make changes.
pub struct Call<'a, 'h, H: Host>(pub(crate) Check<'a, 'h, H>);

/// Tells apart the runs that are live at one time in a crowd. Use it to key what cannot be a
/// [`Record`], such as a task: add the entry in `enter`, and remove it in `exit`.
///
/// It stays the same through a reload, a restore and the load of a crowd. The last two call neither
/// `enter` nor `exit`, so empty such a table then, and let `execute` make an entry that it lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RunId {
    serial: u64,
    node: u64,
}

impl RunId {
    /// The id as a number, for a table that is kept in another language.
    pub fn to_bits(self) -> u128 {
        u128::from(self.serial) << 64 | u128::from(self.node)
    }
}

/// Whom a node sends an event to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum To {
    /// Its own agent, at once. The others get it at the end of the frame.
    Own,
    /// The agent that has this [entity](crate::Crowd::set_entity).
    Entity(Entity),
    /// Each agent in its agent's group.
    Group,
    /// Every agent.
    Everyone,
}

impl<'a, 'h, H: Host> Check<'a, 'h, H> {
    /// What the game lent for this agent's tick.
    #[inline]
    pub fn host(&self) -> &H::Context<'h> {
        self.host
    }

    /// A parameter's current value. Its expression is evaluated on each call.
    #[inline(always)]
    pub fn get<T: FromValue>(&mut self, input: Input<T>) -> T {
        match self.site.shortcuts.read(input.shortcut, T::TYPE, self.block.bytes) {
            Some(word) => self.typed(word),
            None => self.get_slowly(input.slot),
        }
    }

    #[inline(never)]
    fn get_slowly<T: FromValue>(&mut self, slot: usize) -> T {
        match self.site.arguments.get(slot) {
            Some(SiteArgument::Input(operand, ty)) if *ty == T::TYPE => {
                let word = self.read(operand);
                self.typed(word)
            }
            _ => T::default(),
        }
    }

    /// With the type known here, no `Value` is really built.
    #[inline(always)]
    fn typed<T: FromValue>(&self, word: Word) -> T {
        T::from_value(self.value_of(word, T::TYPE)).unwrap_or_default()
    }

    /// The current value of the input in a slot, for a [`RawNode`](super::RawNode).
    #[inline]
    pub fn argument(&mut self, slot: usize) -> Option<Value> {
        let SiteArgument::Input(operand, ty) = self.site.arguments.get(slot)? else {
            return None;
        };
        let word = self.read(operand);
        Some(self.value_of(word, *ty))
    }

    /// The agent's clock.
    #[inline]
    pub fn now(&self) -> Duration {
        Duration::from_nanos(self.clock())
    }

    /// The seconds that this tick covers: the frame's, or those since the last real tick if the
    /// agent is ticked less often or the tree's `Root` has an `interval`.
    #[inline]
    pub fn dt(&self) -> f32 {
        let seconds = crate::state::seconds_from_nanos(self.dt);
        H::owed(self.host).map_or(seconds, |owed| owed.max(seconds))
    }

    /// How many children this node has.
    pub fn children(&self) -> usize {
        self.site.children
    }

    #[inline]
    pub(crate) fn clock(&self) -> Nanos {
        self.block.bytes.now(self.globals)
    }
}

impl<'h, H: Host> Call<'_, 'h, H> {
    /// What the game lent for this agent's tick.
    #[inline]
    pub fn host_mut(&mut self) -> &mut H::Context<'h> {
        self.0.host
    }

    /// Writes the key that the tree bound to an output, if it bound one.
    #[inline(always)]
    pub fn set<T: FromValue>(&mut self, output: Output<T>, value: T) {
        match self.site.shortcuts.output(output.shortcut, T::TYPE) {
            Some(at) if self.lane.traced_writes.is_none() => {
                self.0.block.write_key(at, value.into())
            }
            _ => self.set_slowly(output.slot, value),
        }
    }

    #[inline(never)]
    fn set_slowly<T: FromValue>(&mut self, slot: usize, value: T) {
        self.set_argument(slot, value.into());
    }

    /// Writes the output in a slot, for a [`RawNode`](super::RawNode). Gives false, and writes
    /// nothing, if the slot is not an output or the value does not have its type.
    #[inline(always)]
    pub fn set_argument(&mut self, slot: usize, value: Value) -> bool {
        let Some(&SiteArgument::Output(place)) = self.site.arguments.get(slot) else {
            return false;
        };
        let value = value.coerce(place.ty);
        value.map(|value| self.0.write(place, value)).is_some()
    }

    /// A float from 0 up to 1 from the agent's own generator, which keeps runs repeatable.
    pub fn random(&mut self) -> f32 {
        self.0.block.bytes.draw(|random| random.unit())
    }

    /// Raises an event on this agent, at once, as [`send_to`](Self::send_to) does.
    pub fn send<'e>(&mut self, event: impl Into<TreeEvent<'e>>) -> bool {
        self.send_to(To::Own, event)
    }

    /// Raises an event on every agent, at the end of the frame, as [`send_to`](Self::send_to) does.
    pub fn broadcast<'e>(&mut self, event: impl Into<TreeEvent<'e>>) -> bool {
        self.send_to(To::Everyone, event)
    }

    /// Raises an event, perhaps with a value. Gives false, and raises nothing, if registered trees
    /// give the event another type.
    pub fn send_to<'e>(&mut self, to: To, event: impl Into<TreeEvent<'e>>) -> bool {
        let TreeEvent { name, value } = event.into();
        let (cx, event) = (&mut self.0, name.hash);
        let ty = value.as_ref().and_then(|_| cx.globals.events.type_of(event));
        if value.as_ref().zip(ty).is_some_and(|(value, ty)| !ty.accepts(value.ty())) {
            return false;
        }
        if cx.globals.events.is_unknown(event) {
            cx.lane.report(Fault::UnknownEvent(name.text.into()));
        }
        match to {
            To::Own => cx
                .layout
                .board
                .event(event)
                .into_iter()
                .zip([value])
                .for_each(|(index, value)| cx.raise(index, value)),
            To::Entity(entity) => cx.post(Delivery::ToEntity { entity, event }, value),
            To::Group => cx.post(Delivery::ToGroup { group: cx.block.bytes.group(), event }, value),
            To::Everyone => {
                if let Some(index) = cx.globals.events.find(event) {
                    cx.lane.broadcast(index, cx.block.bytes.serial(), value, cx.globals);
                }
            }
        }
        true
    }

    /// The tree that the agent started and that this node runs in, perhaps through subtrees.
    pub fn tree(&self) -> TreeId {
        self.site.tree.expect("only conditions are called outside a tree, and they get no `Call`")
    }

    /// Asks for a change to this agent's trees, which is made after this tick. If it cannot be
    /// made, [`Crowd::take_errors`](crate::Crowd::take_errors) says why.
    pub fn request(&mut self, change: Change) {
        self.0.lane.requests.push((self.0.block.bytes.serial(), change));
    }

    /// Identifies this node's run.
    pub fn run_id(&self) -> RunId {
        RunId { serial: self.block.bytes.serial(), node: self.site.node }
    }

    /// This run's state, for a [`RawNode`](super::RawNode).
    #[inline]
    pub fn state(&mut self) -> &mut [u8] {
        let size = self.site.state_size;
        &mut self.0.block.bytes[self.0.state..][..size]
    }

    #[inline]
    pub(super) fn with_state<S: Record + Default, R>(
        &mut self,
        fresh: bool,
        call: impl FnOnce(&mut S, &mut Self) -> R,
    ) -> R {
        let at = if S::SIZE == 0 { 0 } else { self.state };
        let mut state = if fresh { S::default() } else { self.block.bytes.load(at) };
        let result = call(&mut state, self);
        self.0.block.bytes.store(at, state);
        result
    }
}

impl<'a, 'h, H: Host> Deref for Call<'a, 'h, H> {
    type Target = Check<'a, 'h, H>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<H: Host> DerefMut for Call<'_, '_, H> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<H: Host> core::fmt::Debug for Check<'_, '_, H> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Check").field("now", &self.now()).finish_non_exhaustive()
    }
}

impl<H: Host> core::fmt::Debug for Call<'_, '_, H> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Call").field("now", &self.now()).finish_non_exhaustive()
    }
}
