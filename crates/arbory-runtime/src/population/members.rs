//! Who is in a crowd, and where each is kept.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::num::NonZeroUsize;

use super::claims::Claimant;
use super::directory::Directory;
use super::groups::Groups;
use super::ids::{AgentId, GroupId, Ids};
use super::pace::Arrears;
use super::stage::Stage;
use super::window::{Window, window_and_index};
use crate::code::Scratch;
use crate::error::Error;
use crate::layout::Layout;
use crate::messages::Outbox;
use crate::model::{Entity, Random, TreeId};
use crate::shared::Globals;
use crate::storage::{Row, WINDOW, header};

pub(crate) struct Population {
    pub stage: Stage,
    pub ids: Ids,
    pub windows: Vec<Window>,
    /// Those that a restore has emptied.
    pub spare_windows: Vec<Window>,
    pub groups: Groups,
    pub directory: Directory,
    /// Its address tells this crowd's snapshots from others'.
    pub identity: Arc<()>,
    /// Its outbox gathers the windows' global writes and events, and the host's own.
    pub scratch: Scratch,
    /// Room for the claims that the end of a frame settles.
    pub claimants: Vec<Claimant>,
    pub in_frame: bool,
    /// Whether the frame that is under way has its agents ticked one at a time.
    pub by_hand: bool,
    pub budget: Option<NonZeroUsize>,
}

impl Population {
    pub fn new(stage: Stage) -> Self {
        let (ids, windows, spare_windows, groups, directory, identity) = Default::default();
        let scratch = Scratch { outbox: Outbox::last(), ..Scratch::default() };
        let mut population = Self {
            stage,
            ids,
            windows,
            spare_windows,
            groups,
            directory,
            identity,
            scratch,
            claimants: Vec::new(),
            in_frame: false,
            by_hand: false,
            budget: None,
        };
        population.stage.fit(&mut population.scratch);
        population
    }

    /// An agent's window, and its index there.
    #[inline]
    pub fn locate(&self, id: AgentId) -> Result<(usize, u16), Error> {
        if self.ids.has(id.0) { Ok(window_and_index(id.0.index)) } else { Err(Error::UnknownAgent) }
    }

    /// The agent that has an index, with its layout.
    #[inline]
    pub fn agent_at(&self, index: u32) -> (&Layout, Row<'_>) {
        let (window, index) = window_and_index(index);
        self.windows[window].agent(index, &self.stage.globals)
    }

    pub fn between_frames(&self) -> Result<(), Error> {
        if self.in_frame { Err(Error::InFrame) } else { Ok(()) }
    }

    pub fn spawn(&mut self, trees: &[TreeId]) -> Result<AgentId, Error> {
        let (layout, id, serial) =
            (self.stage.layout_for(trees)?, self.take_id(), self.stage.take_serial());
        let (seed, Globals { clock, events, .. }) = (self.stage.seed, &self.stage.globals);
        let (window, index) = window_and_index(id.0.index);
        let (columns, row) =
            self.windows[window].admit(index, &layout, Arrears::default(), &self.stage);
        columns.set(header::EPOCH, row, *clock);
        columns.set(header::GENERATOR, row, Random::for_agent(seed, serial).0);
        columns.set_identity(row, serial, GroupId::DEFAULT.0.index);
        self.stage.start_as(trees, &layout, columns, row);
        // The global events raised so far were not raised on this agent.
        for (event, seen) in layout.board.events.iter().filter_map(|inbox| inbox.global) {
            columns.set_cell(seen, row, events.get(event).count);
        }
        self.stage.fit(&mut self.scratch);
        Ok(id)
    }

    /// A new id, with a window for it.
    pub fn take_id(&mut self) -> AgentId {
        let id = AgentId(self.ids.take());
        self.cover_ids();
        id
    }

    /// Has the windows cover just the indices that have been handed out.
    pub fn cover_ids(&mut self) {
        let (slots, wanted) = (self.ids.slots(), self.ids.slots().div_ceil(WINDOW));
        while self.windows.len() > wanted {
            self.spare_windows.extend(self.windows.pop());
        }
        while self.windows.len() < wanted {
            let mut window = self.spare_windows.pop().unwrap_or_default();
            window.first = self.windows.len() * WINDOW;
            window.keep_vitals(&self.stage);
            self.windows.push(window);
        }
        for window in self.windows.iter_mut().rev() {
            if !window.widen(WINDOW.min(slots - window.first), &self.stage.pacing)
                && window.width() == WINDOW
            {
                break;
            }
        }
    }

    /// Removes an agent whose trees have been aborted.
    pub fn remove(&mut self, id: AgentId) {
        let (window, index) = window_and_index(id.0.index);
        self.move_to_group(id.0.index, GroupId::DEFAULT.0.index);
        self.set_entity(id.0.index, Entity::NONE);
        self.windows[window].vacate(index);
        self.ids.give_back(id.0);
    }

    pub fn move_to_group(&mut self, agent: u32, group: u32) {
        let Row { columns, row, .. } = self.agent_at(agent).1;
        if columns.group(row) == group {
            return;
        }
        self.give_up_claims(agent, |claim| !claim.is_global);
        let (window, index) = window_and_index(agent);
        let (_, columns, row) = self.windows[window].agent_mut(index);
        self.groups.strike(columns.group(row), agent);
        self.groups.enrol(group, agent);
        columns.set_identity(row, columns.serial(row), group);
    }

    pub fn despawn_group(&mut self, group: GroupId) -> Result<(), Error> {
        let index = self.groups.index(group)?;
        if group == GroupId::DEFAULT {
            return Err(Error::DefaultGroup);
        }
        while let Some(&agent) = self.groups.members(index).last() {
            self.move_to_group(agent, GroupId::DEFAULT.0.index);
        }
        self.scratch.outbox.messages.cancel_group(index);
        self.stage.globals.keys.clear_group(index);
        self.stage.globals.cooldowns.clear_group(index);
        self.groups.ids.give_back(group.0);
        Ok(())
    }

    pub fn set_entity(&mut self, agent: u32, entity: Entity) {
        let (window, index) = window_and_index(agent);
        let (_, columns, row) = self.windows[window].agent_mut(index);
        self.directory.change(agent, columns.entity(row), entity);
        columns.set_entity(row, entity);
    }
}
