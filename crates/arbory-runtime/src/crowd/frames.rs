//! The two drivers: a whole crowd at once, or one agent at a time.

use core::{borrow::BorrowMut, time::Duration};

use super::arena::Arena;
use super::{AgentId, Batch, Crowd};
use crate::error::Error;
use crate::interpret::{Observer, Unobserved, Watch};
use crate::model::Status;
use crate::nodes::Host;
use crate::program::TreeStatus;
use crate::state::{Bytes, nanos_from_duration};

impl<H: Host> Crowd<H> {
    /// Runs one frame of length `dt`, and ticks every agent in it. This allocates nothing.
    ///
    /// The context at position `n` goes to the agent whose [`AgentId::index`] is `n`, and is passed
    /// over if there is none. So `&mut guards` serves for a `Vec` that is kept by index, and
    /// `guards.iter_mut().map(|guard| (guard, &level))` for a context that borrows.
    ///
    /// # Errors
    /// There is not a context for every index that an agent has had. No frame is run.
    pub fn tick<'h, C: BorrowMut<H::Context<'h>>>(
        &mut self,
        dt: Duration,
        contexts: impl IntoIterator<Item = C, IntoIter: ExactSizeIterator>,
    ) -> Result<(), Error> {
        let contexts = contexts.into_iter();
        self.tick_in_batches(dt, contexts.len(), |batch| batch.tick(contexts))
    }

    /// How many contexts a frame takes: one more than the highest index that an agent has had.
    pub fn contexts_needed(&self) -> usize {
        self.ids.slots()
    }

    /// Runs one frame on a thread pool of the game's own: `run` splits the batch of all agents as
    /// it likes, and ticks the parts. It has that many `contexts` to share out.
    ///
    /// The outcome does not depend on how the batch is split, or on the order of the parts. While
    /// a debugger has paused the crowd, the batch is empty.
    ///
    /// # Errors
    /// There is not a context for every index that an agent has had. No frame is run.
    pub fn tick_in_batches(
        &mut self,
        dt: Duration,
        contexts: usize,
        run: impl FnOnce(Batch<'_, H>),
    ) -> Result<(), Error> {
        if contexts < self.ids.slots() {
            return Err(Error::TooFewContexts { needed: self.ids.slots(), given: contexts });
        }
        self.begin_frame(dt);
        self.by_hand = false;
        run(Batch {
            stage: &self.stage,
            pages: if self.stage.paused { &mut [] } else { &mut self.pages },
        });
        for page in 0..self.pages.len() {
            self.settle(page);
            let next = self.pages.get(page + 1).and_then(|next| next.arenas.first());
            self.pages[page].next_blocks = next.map(Arena::stream).unwrap_or_default();
        }
        self.end_frame();
        Ok(())
    }

    /// Starts a frame in which agents are ticked one at a time, ending any that is under way.
    ///
    /// Every agent's clock moves on by `dt`, whether it is then ticked or not.
    pub fn begin_frame(&mut self, dt: Duration) {
        self.end_frame();
        self.stage.paused = self.is_paused();
        if !self.stage.paused {
            self.stage.advance(nanos_from_duration(dt));
            self.plan_pace();
        }
        (self.in_frame, self.by_hand) = (true, !self.stage.paused);
    }

    /// Ticks each of one agent's trees, and gives the result of the last; `None` if it runs none.
    ///
    /// Call it between [`begin_frame`](Self::begin_frame) and [`end_frame`](Self::end_frame). An
    /// agent that [sits this frame out](Self::set_tick_every) is not ticked, and gives its last result.
    ///
    /// # Errors
    /// The agent is gone, or no frame is under way.
    pub fn tick_agent(
        &mut self,
        id: AgentId,
        context: &mut H::Context<'_>,
    ) -> Result<Option<Status>, Error> {
        self.tick_watched(id, context, &mut Unobserved)
    }

    /// As [`tick_agent`](Self::tick_agent), telling an observer what happens to each node.
    ///
    /// # Errors
    /// The agent is gone, or no frame is under way.
    pub fn tick_agent_observed(
        &mut self,
        id: AgentId,
        context: &mut H::Context<'_>,
        mut observer: &mut dyn Observer,
    ) -> Result<Option<Status>, Error> {
        self.tick_watched(id, context, &mut observer)
    }

    /// Ends the frame that is under way, if one is: shared keys' writes and events land.
    pub fn end_frame(&mut self) {
        let was_in_frame = core::mem::take(&mut self.in_frame);
        if core::mem::take(&mut self.by_hand) {
            self.pass_over_unticked();
        }
        self.deliver();
        self.stage.layouts.bury();
        if was_in_frame && !self.stage.paused {
            self.with_monitor(|monitor, crowd| monitor.frame_ended(crowd));
        }
    }

    pub(super) fn between_frames(&self) -> Result<(), Error> {
        if self.in_frame { Err(Error::InFrame) } else { Ok(()) }
    }

    #[inline]
    fn tick_watched(
        &mut self,
        id: AgentId,
        context: &mut H::Context<'_>,
        watch: &mut impl Watch,
    ) -> Result<Option<Status>, Error> {
        let (index, seat) = self.locate(id)?;
        if !self.in_frame {
            return Err(Error::NoFrame);
        }
        let page = &mut self.pages[index];
        self.stage.fit(&mut page.lane);
        if !self.stage.paused
            && let Some(span) = page.take_due_seat(seat, &self.stage.pacing, self.stage.globals.dt)
        {
            page.tick_seat(&self.stage, (seat, span), context, watch);
        }
        let (layout, bytes, _) = page.agent(seat);
        let last =
            layout.programs.last().map(|it| bytes.load::<TreeStatus>(it.region.status_cell()));
        self.settle(index);
        Ok(last.and_then(|status| status.last))
    }

    /// Takes in what a page's agents have sent and asked for.
    #[inline]
    pub(super) fn settle(&mut self, page: usize) {
        if self.pages[page].lane.has_mail() || !self.pages[page].moves.is_empty() {
            self.settle_slowly(page);
        }
    }

    fn settle_slowly(&mut self, index: usize) {
        let (page, stage) = (&mut self.pages[index], &mut self.stage);
        let mut moves = core::mem::take(&mut page.moves);
        for (seat, change) in moves.drain(..) {
            match change.and_then(|change| stage.migration_for(page.layout(seat), change)) {
                Ok(migration) => page.relocate(stage, seat, &migration),
                Err(error) => stage.reports.add(error),
            }
        }
        page.moves = moves;
        page.lane.faults.drain(..).for_each(|fault| stage.report(fault));
        stage.fit(&mut self.outbox);
        self.outbox.collect(&mut page.lane);
        self.post(|_, _| {});
    }
}
