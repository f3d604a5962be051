//! Making and removing agents, and changing the trees that they run.

use alloc::vec::Vec;

use super::pacing::Arrears;
use super::page::Page;
use super::{AgentId, Crowd, GroupId, PAGE_SEATS};
use crate::error::Error;
use crate::interpret::{Observer, Unobserved, Watch};
use crate::model::{Change, Entity, TreeId};
use crate::nodes::Host;
use crate::registry::TreeRef;

impl<H: Host> Crowd<H> {
    /// Makes an agent that runs one tree, given by id or name.
    ///
    /// # Errors
    /// The tree is not registered.
    pub fn spawn<'t>(&mut self, tree: impl Into<TreeRef<'t>>) -> Result<AgentId, Error> {
        self.spawn_ids(&[self.registry().id(tree)?])
    }

    /// Makes an agent that runs any number of trees on one blackboard, ticked in this order.
    ///
    /// # Errors
    /// A tree is not registered or is named twice, or two disagree on a key.
    pub fn spawn_with<'t>(
        &mut self,
        trees: impl IntoIterator<Item: Into<TreeRef<'t>>>,
    ) -> Result<AgentId, Error> {
        let trees = trees.into_iter().map(|tree| self.registry().id(tree));
        self.spawn_ids(&trees.collect::<Result<Vec<_>, _>>()?)
    }

    fn spawn_ids(&mut self, trees: &[TreeId]) -> Result<AgentId, Error> {
        let layout = self.stage.layout_for(trees)?;
        let id = self.take_id();
        let (page, seat) = self.locate(id)?;
        let page = &mut self.pages[page];
        page.occupy(seat, &layout);
        page.set_arrears(seat, Arrears::default(), &self.stage.pacing);
        self.stage.give_birth(&layout, page.agent_mut(seat).1);
        self.stage.fit(&mut page.lane);
        self.stage.fit(&mut self.outbox);
        Ok(id)
    }

    /// A new id, with a page for it.
    pub(super) fn take_id(&mut self) -> AgentId {
        let id = AgentId(self.ids.take());
        if id.index() == self.pages.len() * PAGE_SEATS {
            self.add_page();
        }
        id
    }

    pub(super) fn add_page(&mut self) -> &mut Page<H> {
        let mut page = self.spare_pages.pop().unwrap_or_else(Page::new);
        page.first = (self.pages.len() * PAGE_SEATS) as u32;
        page.keep_vitals(&self.stage);
        self.pages.push_mut(page)
    }

    /// Aborts an agent's trees, in the order in which they were started, and removes it.
    ///
    /// # Errors
    /// The agent is gone.
    pub fn despawn(&mut self, id: AgentId, context: &mut H::Context<'_>) -> Result<(), Error> {
        let (index, seat) = self.locate(id)?;
        let page = &mut self.pages[index];
        self.stage.fit(&mut page.lane);
        page.take_turn(&self.stage, seat, context, |turn| turn.reset(|_| true, &mut Unobserved));
        page.moves.clear();
        self.move_to_group(id.0.index, GroupId::DEFAULT.0.index);
        self.set_entity(id, Entity::NONE)?;
        self.pages[index].vacate(seat);
        self.ids.give_back(id.0);
        self.settle(index);
        Ok(())
    }

    /// Starts, stops, resets or swaps one of an agent's trees. The context is for the actions that
    /// this aborts. A node asks for the same with [`Call::request`](crate::Call::request).
    ///
    /// # Errors
    /// The agent is gone, the tree to start is unknown or already runs, the tree to stop or reset
    /// does not run, or the trees would disagree on a key.
    pub fn change(
        &mut self,
        id: AgentId,
        change: Change,
        context: &mut H::Context<'_>,
    ) -> Result<(), Error> {
        self.change_watched(id, change, context, &mut Unobserved)
    }

    /// As [`change`](Self::change), telling an observer of the nodes that it aborts and the
    /// cleanups that it runs.
    ///
    /// # Errors
    /// As [`change`](Self::change).
    pub fn change_observed(
        &mut self,
        id: AgentId,
        change: Change,
        context: &mut H::Context<'_>,
        mut observer: &mut dyn Observer,
    ) -> Result<(), Error> {
        self.change_watched(id, change, context, &mut observer)
    }

    /// Moves an agent to the trees that have replaced its own, as its next tick would. Keys that a
    /// reload adds can then be written before that tick.
    #[doc(hidden)]
    pub fn catch_up(&mut self, id: AgentId, context: &mut H::Context<'_>) -> Result<(), Error> {
        let (index, seat) = self.locate(id)?;
        let page = &mut self.pages[index];
        self.stage.fit(&mut page.lane);
        page.catch_up(&self.stage, seat, context);
        // No save or snapshot holds what the exits have asked for, so it must not wait for a tick.
        if !page.lane.requests.is_empty() {
            page.take_turn(&self.stage, seat, context, |_| ());
        }
        self.settle(index);
        Ok(())
    }

    fn change_watched(
        &mut self,
        id: AgentId,
        change: Change,
        context: &mut H::Context<'_>,
        watch: &mut impl Watch,
    ) -> Result<(), Error> {
        let (index, seat) = self.locate(id)?;
        let page = &mut self.pages[index];
        self.stage.fit(&mut page.lane);
        page.catch_up(&self.stage, seat, context);
        let migration = self.stage.migration_for(page.layout(seat), change);
        self.stage.fit(&mut page.lane);
        let mut moves = Vec::new();
        page.take_turn(&self.stage, seat, context, |turn| {
            let Ok(migration) = &migration else { return };
            turn.make_way_for(change, watch);
            // There are others only if a reload left the agent on old trees.
            turn.make_fit(migration);
            turn.hear_requests(&self.stage, &migration.to, |change| moves.push((seat, change)));
        });
        page.moves.append(&mut moves);
        let moved = migration.map(|migration| page.migrate(&self.stage, seat, &migration, context));
        self.settle(index);
        self.stage.fit(&mut self.outbox);
        moved
    }
}
