//! Looking at and writing to one agent between ticks.

use alloc::collections::BTreeMap;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use core::time::Duration;

use super::key::Key;
use super::pace::Pace;
use super::stage::Stage;
use crate::codec::Writer;
use crate::error::Error;
use crate::facts::hash_agent;
use crate::layout::{Layout, Program};
use crate::model::{FromValue, Name, Scope, Status, TreeId, Value, widen};
use crate::nodes::Host;
use crate::registry::TreeRef;
use crate::storage::{Columns, Row, header, with_width};
use crate::walk::{NodeRef, RunState, TOP};

/// An agent, to read.
pub struct AgentRef<'a, H: Host> {
    pub(crate) layout: &'a Layout,
    pub(crate) row: Row<'a>,
    pub(crate) stage: &'a Stage,
    pub(crate) host: PhantomData<fn() -> H>,
}

/// An agent, to write to.
pub struct AgentMut<'a, H: Host> {
    pub(crate) layout: &'a Layout,
    pub(crate) columns: &'a mut Columns,
    pub(crate) row: usize,
    pub(crate) pace: Option<&'a mut Pace>,
    pub(crate) stage: &'a Stage,
    pub(crate) host: PhantomData<fn() -> H>,
}

/// An agent key's value with all its bits.
fn exact_value(layout: &Layout, agent: Row<'_>, key: Name) -> Result<Value, Error> {
    let kept = || agent.columns.extras(agent.row).kept(key.hash).map(|it| it.value.clone());
    layout
        .board
        .key(key.hash)
        .map(|it| agent.exact_value(it.place))
        .or_else(kept)
        .ok_or_else(|| Error::unknown_key(key, Scope::Agent))
}

pub(crate) fn write_key(
    stage: &Stage,
    layout: &Layout,
    (columns, row): (&mut Columns, usize),
    key: Name,
    value: Value,
) -> Result<(), Error> {
    let convert = |ty| stage.convert(value, ty, |given| Error::wrong_type(key, ty, given));
    if let Some(held) = layout.board.key(key.hash) {
        let value = convert(held.place.ty)?;
        stage.check_fit(held, &value)?;
        columns.write(held.place, row, value);
    } else {
        let kept = columns
            .extras
            .get_mut(row)
            .and_then(|it| it.kept_mut(key.hash))
            .ok_or_else(|| Error::unknown_key(key, Scope::Agent))?;
        (kept.value, kept.is_written) = (with_width(convert(kept.key.ty)?, kept.is_wide()), true);
    }
    Ok(())
}

#[inline(always)]
fn program_of<'a>(layout: &'a Layout, stage: &Stage, tree: TreeRef) -> Option<&'a Program> {
    let own = match tree {
        TreeRef::Id(id) => layout.program(id),
        TreeRef::Name(name) => layout.programs.iter().find(|it| it.blobs[0].name() == name),
    };
    own.or_else(|| layout.program(stage.trees.base_of(stage.trees.get(tree)?.id())))
}

impl<'a, H: Host> AgentRef<'a, H> {
    #[inline]
    pub(crate) fn new((layout, row): (&'a Layout, Row<'a>), stage: &'a Stage) -> Self {
        Self { layout, row, stage, host: PhantomData }
    }

    /// The value of an agent key whose type is known.
    ///
    /// # Errors
    ///
    /// The agent has no such key, or it has another type.
    #[inline]
    pub fn read<T: FromValue>(&self, key: Key<'_, T>) -> Result<T, Error> {
        self.get(key)
    }

    /// An agent key's value, as the Rust type that stands for the key's. A member can also be
    /// read as a string.
    ///
    /// # Errors
    /// The agent has no such key, or `T` is not its type.
    #[inline]
    pub fn get<'k, T: FromValue>(&self, key: impl Into<Name<'k>>) -> Result<T, Error> {
        let key = key.into();
        match self.layout.board.quick_keys.find(key.hash, T::TYPE) {
            Some((offset, _)) => Ok(self.row.columns.plain(offset, self.row.row)),
            None => self.stage.typed(key, self.value(key)?),
        }
    }

    /// An agent key's value, whatever its type.
    ///
    /// # Errors
    /// The agent has no such key.
    #[inline]
    pub fn value<'k>(&self, key: impl Into<Name<'k>>) -> Result<Value, Error> {
        exact_value(self.layout, self.row, key.into()).map(Value::narrowed)
    }

    /// A float key with all its bits. A key that `now` or `world_time` flows into has 64, which
    /// [`get`](Self::get) rounds.
    ///
    /// # Errors
    /// The agent has no such key, or it is not a float.
    pub fn get_f64<'k>(&self, key: impl Into<Name<'k>>) -> Result<f64, Error> {
        let key = key.into();
        match exact_value(self.layout, self.row, key)? {
            Value::WideFloat(float) => Ok(float),
            value => self.stage.typed(key, value).map(widen),
        }
    }

    /// The events that have grown too old for every check without being consumed, each with its age.
    #[doc(hidden)]
    pub fn expired_events(&self) -> impl Iterator<Item = (&'a str, Duration)> + use<'a, H> {
        let (row, globals) = (self.row, self.row.globals);
        self.layout.board.events.iter().filter(|event| event.is_consumed).filter_map(move |event| {
            let ages = event.own_age(row).into_iter().chain(event.global_age(0, row));
            let age = ages.filter(|&age| age > event.reach.max(globals.dt)).min()?;
            Some((globals.events.name_of(event.hash), Duration::from_nanos(age)))
        })
    }

    /// Whether it has an agent key of this name.
    #[inline]
    pub fn has<'k>(&self, key: impl Into<Name<'k>>) -> bool {
        let hash = key.into().hash;
        self.layout.board.key(hash).is_some()
            || self.row.columns.extras(self.row.row).kept(hash).is_some()
    }

    /// Every agent key and its value, in no particular order.
    pub fn keys(&self) -> impl Iterator<Item = (&'a str, Value)> {
        let kept = self
            .row
            .columns
            .extras(self.row.row)
            .kept
            .iter()
            .map(|it| (&*it.key.name, it.value.clone().narrowed()));
        self.layout
            .board
            .keys
            .iter()
            .map(|it| (&*it.key.name, self.row.value(it.place)))
            .chain(kept)
    }

    /// Its clock: the sum of the frames since it was made.
    pub fn now(&self) -> Duration {
        Duration::from_nanos(self.row.now())
    }

    /// The variant that it was started as, of a tree that it runs.
    pub fn variant<'t>(&self, tree: impl Into<TreeRef<'t>>) -> Option<TreeId> {
        program_of(self.layout, self.stage, tree.into())?.variant(self.row.columns, self.row.row)
    }

    /// The constants that the game has overridden for it, and their values, in no particular order.
    pub fn overrides(&self) -> impl Iterator<Item = (&'a str, Value)> + use<'a, H> {
        let (board, row) = (&self.layout.board, self.row);
        let constants = board.constants.iter().map(|&it| &board.keys[it]);
        constants
            .filter(move |it| row.is_written(it.place))
            .map(move |it| (&*it.key.name, row.value(it.place)))
    }

    /// The trees that it runs, in the order in which they are ticked. For a variant, this gives its base.
    pub fn trees(&self) -> impl Iterator<Item = TreeId> + use<'a, H> {
        self.layout.trees()
    }

    /// A tree's last result; `None` before its first tick, or if the agent does not run it.
    pub fn status<'t>(&self, tree: impl Into<TreeRef<'t>>) -> Option<Status> {
        program_of(self.layout, self.stage, tree.into())?.last_result(self.row)
    }

    /// Whether a tree's last tick did nothing, because it came within the `Root`'s interval or the
    /// tree had run once already.
    pub fn was_skipped<'t>(&self, tree: impl Into<TreeRef<'t>>) -> bool {
        program_of(self.layout, self.stage, tree.into())
            .is_some_and(|it| self.row.columns.bit(it.root.skipped, self.row.row))
    }

    /// The nodes of a tree that are running, each before those beneath it, without the `Root`.
    pub fn running<'t>(&self, tree: impl Into<TreeRef<'t>>) -> Vec<NodeRef<'a>> {
        let mut running = Vec::new();
        self.visit_running(tree, |node| running.push(node));
        running
    }

    /// The current state of the first `StateMachine` that is running in a tree. After a `Go` with `after`, that is
    /// the state that starts in the next tick.
    pub fn state<'t>(&self, tree: impl Into<TreeRef<'t>>) -> Option<&'a str> {
        let program = program_of(self.layout, self.stage, tree.into())?;
        let (row, mut state) = (self.row, None);
        if program.is_running(row) {
            program.visit_running(program.node(TOP), row, &mut |node| {
                if let (None, [RunState::Current(current), ..]) = (state, &*node.state) {
                    state = node.children.get(usize::from(row.columns.get(*current, row.row)));
                }
            });
        }
        program.node_ref(*state?).data().name_given("state")
    }

    /// As [`running`](Self::running), without allocating.
    pub fn visit_running<'t>(
        &self,
        tree: impl Into<TreeRef<'t>>,
        mut visit: impl FnMut(NodeRef<'a>),
    ) {
        if let Some(program) =
            program_of(self.layout, self.stage, tree.into()).filter(|it| it.is_running(self.row))
        {
            program.visit_running(program.node(TOP), self.row, &mut |node| {
                visit(program.node_ref(node.index))
            });
        }
    }

    /// A hash of its state. It may change between releases.
    #[doc(hidden)]
    pub fn state_hash(&self) -> u64 {
        Writer::hash(|out| hash_agent(self.layout, self.row, out))
    }

    /// How many bytes it takes, without the contents of its strings and lists.
    pub fn size(&self) -> usize {
        self.layout.schema.row_size() + self.row.columns.extras(self.row.row).size()
    }
}

impl<H: Host> AgentMut<'_, H> {
    /// The same agent, to read.
    pub fn as_ref(&self) -> AgentRef<'_, H> {
        AgentRef::new(
            (
                self.layout,
                Row { columns: self.columns, row: self.row, globals: &self.stage.globals },
            ),
            self.stage,
        )
    }

    /// Writes an agent key whose type is known.
    ///
    /// # Errors
    ///
    /// As [`set`](Self::set).
    #[inline(always)]
    pub fn write<T: FromValue>(&mut self, key: Key<'_, T>, value: T) -> Result<(), Error> {
        self.set(key, value)
    }

    /// Writes an agent key, or overrides a constant. An int widens to a float, and a member or a tree may be given by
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
        let Some((offset, written)) = self.layout.board.quick_keys.find(key.hash, value.ty())
        else {
            return write_key(self.stage, self.layout, (self.columns, self.row), key, value);
        };
        self.columns.set_plain(offset, self.row, value);
        self.columns.set_bit(written, self.row, true);
        Ok(())
    }

    /// Takes back the game's write to a constant, which then follows the agent's variant again.
    ///
    /// # Errors
    /// The agent has no such constant.
    pub fn clear_override<'k>(&mut self, constant: impl Into<Name<'k>>) -> Result<(), Error> {
        let name = constant.into();
        let key = self.layout.board.key(name.hash).filter(|it| it.key.scope == Scope::Const);
        self.columns
            .unmark(key.ok_or_else(|| Error::unknown_key(name, Scope::Const))?.place, self.row);
        self.stage.fill_constants(self.layout, self.columns, self.row);
        Ok(())
    }

    /// Takes the latest frame off its clock. To pause an agent, leave it out of each frame and then
    /// call this once.
    pub fn sit_out_frame(&mut self) {
        if !self.stage.paused {
            let Stage { globals, pacing, .. } = self.stage;
            let now = self.columns.now(self.row, globals.clock);
            self.columns.set(
                header::EPOCH,
                self.row,
                globals.clock.wrapping_sub(now.saturating_sub(globals.dt)),
            );
            // Or a grant would wait for it, and keep the token from the others.
            self.layout.claims().for_each(|claim| claim.withdraw(self.columns, self.row));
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
        let program = program_of(self.layout, self.stage, tree)
            .ok_or_else(|| Error::NotStarted { tree: tree.to_string() })?;
        self.columns.set_bit(program.root.runs_once, self.row, runs_once);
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
