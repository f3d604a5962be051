//! All that a tick works on, and its one way into the game.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::board::Board;
use super::operand::{Code, Site};
use super::vitals::Vitals;
use crate::messages::{Delivery, Fault, Outbox, Recipient};
use crate::model::{Change, Decision, Nanos, Signal, Status, TreeId, Value, seconds_from_nanos};
use crate::shared::Globals;
use crate::storage::{Column, Columns, Home, Place, Row, SpareQueues, Word};

/// The game's nodes with the agents' contexts. Agents are given as the words of a mask and its origin.
pub(crate) trait Game {
    /// Keeps those for which a condition holds, or for which an action or a composite can run.
    fn check(&mut self, env: Env<'_>, site: &Site, origin: usize, agents: &mut [u64]);
    /// Keeps those for which an instant succeeds.
    fn run(&mut self, env: Env<'_>, site: &Site, origin: usize, agents: &mut [u64]);
    /// Enters an action where that is due, executes it, and exits it where it finishes.
    fn tick(&mut self, env: Env<'_>, site: &Site, origin: usize, agents: Ticked<'_>);
    /// Exits an action that is aborted.
    fn abort(&mut self, env: Env<'_>, site: &Site, origin: usize, agents: &[u64]);
    fn decide(&mut self, env: Env<'_>, site: &Site, row: usize, signal: Signal) -> Decision;
    /// Tells the host that a tree has finished. The masks are as in [`Ticked`].
    fn finished(
        &mut self,
        env: Env<'_>,
        tree: TreeId,
        origin: usize,
        passes: &[u64],
        fails: &[u64],
    );
    /// Writes the keys that are bound to the contexts.
    fn fill_keys(&mut self, env: Env<'_>, origin: usize, agents: &[u64]);
}

/// The agents for which an action is ticked, and what comes of it.
#[derive(Debug)]
pub struct Ticked<'a> {
    pub(crate) agents: &'a [u64],
    /// Those whose runs start.
    pub(crate) fresh: &'a [u64],
    /// Those that give success or optional.
    pub(crate) passes: &'a mut [u64],
    /// Those that give failure or optional.
    pub(crate) fails: &'a mut [u64],
}

impl<'a> Ticked<'a> {
    /// Those that it is ticked for.
    pub fn agents(&self) -> &'a [u64] {
        self.agents
    }

    /// Those whose runs start.
    pub fn fresh(&self) -> &'a [u64] {
        self.fresh
    }

    /// Records the result of the agent that is this far from the origin.
    pub fn give(&mut self, offset: usize, status: Status) {
        for (words, own) in
            [(&mut *self.passes, Status::Success), (&mut *self.fails, Status::Failure)]
        {
            let is_set = status == own || status == Status::Optional;
            words[offset / 64] =
                words[offset / 64] & !(1 << (offset % 64)) | u64::from(is_set) << (offset % 64);
        }
    }
}

/// The working space that a layout needs.
#[derive(Clone, Copy, Default)]
pub(crate) struct Needs {
    pub stack: usize,
    pub scores: usize,
}

impl Needs {
    pub fn max(self, other: Self) -> Self {
        Self { stack: self.stack.max(other.stack), scores: self.scores.max(other.scores) }
    }
}

/// What lasts no longer than a frame. Each window has its own, so threads share none of it.
#[derive(Default)]
pub(crate) struct Scratch {
    pub stack: Vec<Word>,
    /// One agent's scores for a node's children, each with the child's position.
    pub scores: Vec<(f64, u16)>,
    /// An update's operands, or its stack.
    pub values: Vec<Value>,
    /// The changes that nodes have asked for, each with its agent's index in the window.
    pub requests: Vec<(u16, Change)>,
    pub outbox: Outbox,
    pub spare_queues: SpareQueues,
    /// There are these only for a debugger.
    pub vitals: Option<Box<Vitals>>,
    pub traced_writes: Option<Vec<(Place, Value)>>,
    /// How far the crowd had grown when this was last made to fit.
    pub fitted: usize,
}

impl Scratch {
    /// Makes room ahead of time, so that ticks do not allocate.
    pub fn fit(&mut self, needs: Needs, globals: &Globals) {
        self.stack.reserve(needs.stack);
        self.values.reserve(needs.stack);
        self.scores.reserve(needs.scores);
        self.outbox.fit(globals);
    }
}

/// What does not change while a tree is ticked for one table.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub code: &'a Code,
    pub board: &'a Board,
    pub globals: &'a Globals,
    /// The index of the window's first agent, and by row each agent's index in the window.
    pub first: usize,
    pub indices: &'a [u16],
    /// By index in the window: the time that this tick covers. Without these it is the frame's.
    pub spans: &'a [Nanos],
    /// In place of those, under a `Root` with an interval.
    pub tree_spans: Option<Column<Nanos>>,
}

impl<'a> Setting<'a> {
    #[inline]
    pub fn new(
        (code, board, globals): (&'a Code, &'a Board, &'a Globals),
        first: usize,
        indices: &'a [u16],
        spans: &'a [Nanos],
    ) -> Self {
        Self { code, board, globals, first, indices, spans, tree_spans: None }
    }

    /// Whether every agent's tick covers just the frame.
    #[inline]
    pub fn is_even(&self) -> bool {
        self.spans.is_empty() && self.tree_spans.is_none()
    }
}

pub(crate) struct Env<'a> {
    pub columns: &'a mut Columns,
    pub scratch: &'a mut Scratch,
    pub setting: &'a Setting<'a>,
}

impl Env<'_> {
    #[inline(always)]
    pub fn reborrow(&mut self) -> Env<'_> {
        Env { columns: self.columns, scratch: self.scratch, setting: self.setting }
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> Row<'_> {
        Row { columns: self.columns, row, globals: self.setting.globals }
    }

    #[inline]
    pub fn now(&self, row: usize) -> Nanos {
        self.row(row).now()
    }

    /// The time that an agent's tick covers.
    #[inline]
    pub fn dt(&self, row: usize) -> Nanos {
        let Setting { tree_spans, spans, indices, globals, .. } = self.setting;
        match tree_spans {
            Some(column) => self.columns.get(*column, row),
            None => spans.get(usize::from(indices[row])).copied().unwrap_or(globals.dt),
        }
    }

    #[inline]
    pub fn dt_in_seconds(&self, row: usize) -> f32 {
        if self.setting.is_even() {
            self.setting.globals.dt_in_seconds
        } else {
            seconds_from_nanos(self.dt(row))
        }
    }

    /// The agent's index in its window.
    #[inline]
    pub fn index(&self, row: usize) -> u16 {
        self.setting.indices[row]
    }

    pub fn recipient(&mut self, row: usize) -> Recipient<'_> {
        Recipient {
            columns: self.columns,
            row,
            globals: self.setting.globals,
            spare: &mut self.scratch.spare_queues,
        }
    }

    /// Writes a value of the place's own type.
    pub fn write(&mut self, place: Place, row: usize, value: Value) {
        if let Some(writes) = &mut self.scratch.traced_writes {
            writes.push((place, value.clone()));
        }
        match place.home {
            Home::Global(index) => {
                self.scratch.outbox.write_global(index, self.columns.serial(row), value)
            }
            Home::Group(index) => {
                self.post(row, Delivery::Key { group: self.columns.group(row), index }, Some(value))
            }
            _ => self.columns.write(place, row, value),
        }
    }

    pub fn post(&mut self, row: usize, delivery: Delivery, value: Option<Value>) {
        self.scratch.outbox.post(delivery, self.columns.serial(row), value);
    }

    pub fn broadcast(&mut self, row: usize, index: usize, value: Option<Value>) {
        self.scratch.outbox.broadcast(index, self.columns.serial(row), value, self.setting.globals);
    }

    /// Raises the event at this position in the board's list as the agent's own.
    pub fn raise(&mut self, row: usize, position: usize, value: Option<Value>) {
        let (inbox, unticked) = (&self.setting.board.events[position], self.dt(row));
        if inbox.raise(self.recipient(row), value, unticked).is_err() {
            self.scratch.outbox.report(Fault::Overflow(inbox.hash));
        }
    }
}
