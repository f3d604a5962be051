//! What one of the game's nodes can reach while it is called.

use core::ops::{Deref, DerefMut};
use core::time::Duration;

use super::handles::{Input, Output};
use super::host::Host;
use super::lent::lend;
use crate::blob::Query;
use crate::code::{Env, Operand, Quick, Scratch, Site, SiteArgument};
use crate::error::Error;
use crate::layout::evaluate_query;
use crate::messages::{Delivery, Fault};
use crate::model::{Change, Entity, FromValue, Record, TreeEvent, TreeId, Type, Value};
use crate::storage::Word;
use core::mem::ManuallyDrop;

/// What a condition, a function or a `can_run` can read: its parameters, the host's context and the clock.
pub struct Check<'a, 'h, H: Host> {
    pub(super) host: &'a mut H::Context<'h>,
    pub(super) env: Env<'a>,
    pub(super) site: &'a Site,
    pub(super) row: usize,
    pub(super) evaluate: Evaluate<H>,
}

/// Reads an operand for one agent, which may call more of the game's conditions.
pub(super) type Evaluate<H> = fn(&mut <H as Host>::Context<'_>, Env<'_>, &Operand, usize) -> Word;

/// What an instant, action or composite can do: all that a [`Check`] can, and make changes.
pub struct Call<'a, 'h, H: Host>(pub(super) Check<'a, 'h, H>);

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
        let tag = const { Quick::tag(T::TYPE) };
        match self.site.quick.get(input.slot) {
            Some(it) if it.constant == tag => it.word.typed(),
            Some(it) if it.input == tag => self.env.columns.plain(it.offset, self.row),
            Some(it) if it.stacked == tag => self.stacked(it.offset).typed(),
            _ => self.copy().evaluated_as(input.slot),
        }
    }

    #[inline(always)]
    fn stacked(&self, position: usize) -> Word {
        let Scratch { stack, arguments, .. } = &*self.env.scratch;
        stack.get(arguments.at(position)).copied().unwrap_or_default()
    }

    /// The current value of the input in a slot, for a [`RawNode`](super::RawNode).
    #[inline(always)]
    pub fn argument(&mut self, slot: usize) -> Option<Value> {
        match self.site.quick.get(slot)? {
            it if it.constant != 0 => it.word.to_inline_value(it.ty),
            it if it.input != 0 => {
                self.env.columns.plain_word(it.ty, it.offset, self.row).to_inline_value(it.ty)
            }
            _ => self.copy().evaluated(slot),
        }
    }

    /// Gives the result of a function that is a [`RawNode`](super::RawNode). A value of another type
    /// counts as the type's zero.
    #[inline(always)]
    pub fn give(&mut self, result: impl Into<Value>) {
        let (result, ty) = (ManuallyDrop::new(result.into()), self.site.gives);
        self.env.scratch.given = match Word::inline(&result) {
            // It owns nothing, so there is nothing to drop.
            Some(word) if result.ty() == ty => word,
            _ => self.env.reborrow().result_of(ManuallyDrop::into_inner(result), ty),
        };
    }

    /// An input that is a constant or a key with a column, for a caller that does not know its type. It is `None` for
    /// any other, and for a key that holds an entity.
    #[doc(hidden)]
    #[inline(always)]
    pub fn plain_argument(&self, slot: usize) -> Option<Word> {
        match self.site.quick.get(slot)? {
            it if it.constant != 0 => Some(it.word),
            it if it.width != 0 => self.env.columns.untyped_word(it.offset, it.width, self.row),
            _ => None,
        }
    }

    /// For a slow path, so that the others can keep the check in registers.
    #[doc(hidden)]
    #[inline(always)]
    pub fn copy(&mut self) -> Check<'_, 'h, H> {
        Check { host: self.host, env: self.env.reborrow(), ..*self }
    }

    #[cold]
    #[inline(never)]
    fn evaluated_as<T: FromValue>(self, slot: usize) -> T {
        match self.site.arguments.get(slot) {
            Some(SiteArgument::Input(operand, ty))
                if *ty == T::TYPE && !matches!(T::TYPE, Type::String | Type::List(_)) =>
            {
                (self.evaluate)(self.host, self.env, operand, self.row).typed()
            }
            _ => self.evaluated(slot).and_then(T::from_value).unwrap_or_default(),
        }
    }

    #[inline(never)]
    fn evaluated(mut self, slot: usize) -> Option<Value> {
        let SiteArgument::Input(operand, ty) = self.site.arguments.get(slot)? else { return None };
        let word = (self.evaluate)(self.host, self.env.reborrow(), operand, self.row);
        Some(self.env.value_of(word, *ty, self.row))
    }

    /// The value of an expression that reads no local key and calls no node. It is for a test's stubs.
    #[doc(hidden)]
    pub fn query(&mut self, query: &Query) -> Result<Value, Error> {
        // The expression that has called this node still needs the values that it has made.
        let made = core::mem::take(&mut self.env.scratch.made);
        let (trees, offers) = Default::default();
        let value = lend::<H, _>(self.host, &[], |game| {
            evaluate_query((&trees, &offers), None, self.env.reborrow(), game, self.row, query)
        });
        self.env.scratch.made = made;
        value
    }

    /// The agent's [`AgentId::index`](crate::AgentId::index), by which a shared context can find its body.
    #[inline]
    pub fn agent_index(&self) -> usize {
        self.env.setting.first + usize::from(self.env.index(self.row))
    }

    /// The agent's clock.
    #[inline]
    pub fn now(&self) -> Duration {
        Duration::from_nanos(self.env.now(self.row))
    }

    /// The seconds that this tick covers: the frame's, or those since the last real tick if the
    /// agent is ticked less often or the tree's `Root` has an `interval`.
    #[inline]
    pub fn dt(&self) -> f32 {
        self.env.dt_in_seconds(self.row)
    }

    /// How many children this node has.
    pub fn children(&self) -> usize {
        self.site.children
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
        match self.site.quick.get(output.slot) {
            Some(it)
                if it.output == const { Quick::tag(T::TYPE) }
                    && self.env.scratch.traced_writes.is_none() =>
            {
                self.0.env.columns.set_plain(it.offset, self.0.row, value.into());
                if !self.env.columns.bit(it.written, self.row) {
                    self.0.env.columns.set_bit(it.written, self.0.row, true);
                }
            }
            _ => {
                core::hint::cold_path();
                self.set_argument(output.slot, value.into());
            }
        }
    }

    /// Writes the output in a slot, for a [`RawNode`](super::RawNode). Gives false, and writes
    /// nothing, if the slot is not an output or the value does not have its type.
    #[inline(always)]
    pub fn set_argument(&mut self, slot: usize, value: Value) -> bool {
        write_output(self.0.env.reborrow(), self.0.site.arguments.get(slot), self.0.row, value)
    }

    /// A word as a value of the type of the parameter in a slot.
    #[doc(hidden)]
    #[inline]
    pub fn value_for(&self, slot: usize, word: Word) -> Option<Value> {
        word.to_inline_value(self.site.quick.get(slot)?.ty)
    }

    /// A float from 0 up to 1 from the agent's own generator, which keeps runs repeatable.
    pub fn random(&mut self) -> f32 {
        self.0.env.columns.draw(self.0.row, |random| random.unit())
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
        send(self.0.env.reborrow(), self.0.row, to, event.into())
    }

    /// The tree that the agent started and that this node runs in, perhaps through subtrees.
    pub fn tree(&self) -> TreeId {
        self.site.tree.expect(
            "only conditions and functions are called outside a tree, and they get no `Call`",
        )
    }

    /// Asks for a change to this agent's trees, which is made after this tick. If it cannot be
    /// made, [`Crowd::take_errors`](crate::Crowd::take_errors) says why.
    pub fn request(&mut self, change: Change) {
        let index = self.env.index(self.row);
        self.0.env.scratch.requests.push((index, change));
    }

    /// Identifies this node's run.
    pub fn run_id(&self) -> RunId {
        RunId { serial: self.env.columns.serial(self.row), node: self.site.run }
    }

    /// This run's state, for a [`RawNode`](super::RawNode).
    #[inline]
    pub fn state(&mut self) -> &mut [u8] {
        let (offset, width) = self.site.state;
        self.0.env.columns.cell_bytes_mut(offset, width, self.0.row)
    }

    #[inline(always)]
    pub(super) fn with_state<S: Record + Default, R>(
        &mut self,
        fresh: bool,
        call: impl FnOnce(&mut S, &mut Self) -> R,
    ) -> R {
        let start = self.env.columns.start(self.site.state.0, S::SIZE, self.row);
        let mut state = if fresh || S::SIZE == 0 {
            S::default()
        } else {
            S::read(&self.env.columns.bytes[start..start + S::SIZE])
        };
        let result = call(&mut state, self);
        if S::SIZE > 0 {
            state.write(&mut self.0.env.columns.bytes[start..start + S::SIZE]);
        }
        result
    }

    /// For a run's last call. Nothing is written back and nothing can panic, so a call that does nothing costs nothing.
    #[inline(always)]
    pub(super) fn with_last_state<S: Record + Default>(
        &mut self,
        call: impl FnOnce(&mut S, &mut Self),
    ) {
        let start = self.env.columns.start(self.site.state.0, S::SIZE, self.row);
        let bytes = self.env.columns.bytes.get(start..start + S::SIZE).filter(|_| S::SIZE > 0);
        call(&mut bytes.map_or_else(S::default, S::read), self);
    }
}

fn write_output(
    mut env: Env<'_>,
    argument: Option<&SiteArgument>,
    row: usize,
    value: Value,
) -> bool {
    let Some(&SiteArgument::Output(place)) = argument else { return false };
    value.coerce(place.ty).map(|value| env.write(place, row, value)).is_some()
}

fn send(mut env: Env<'_>, row: usize, to: To, TreeEvent { name, value }: TreeEvent<'_>) -> bool {
    let (events, event) = (&env.setting.globals.events, name.hash);
    if value
        .as_ref()
        .is_some_and(|value| events.type_of(event).is_some_and(|ty| !ty.accepts(value.ty())))
    {
        return false;
    }
    if events.is_unknown(event) {
        env.scratch.outbox.report(Fault::UnknownEvent(name.text.into()));
    }
    match to {
        To::Own if let Some(position) = env.setting.board.event(event) => {
            env.raise(row, position, value)
        }
        To::Everyone if let Some(index) = events.find(event) => env.broadcast(row, index, value),
        To::Entity(entity) => env.post(row, Delivery::ToEntity { entity, event }, value),
        To::Group => {
            env.post(row, Delivery::ToGroup { group: env.columns.group(row), event }, value)
        }
        To::Own | To::Everyone => {}
    }
    true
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
