//! Beginning and ending a frame, and ticking one agent in it.

use core::time::Duration;

use super::tables::Frame;
use super::tracer::Tracer;
use crate::code::{Game, era_of};
use crate::error::Error;
use crate::model::{LAST_MOMENT, Status, nanos_from_duration};
use crate::population::{AgentId, Population};
use crate::walk::Observer;

impl Population {
    /// No frame may be under way.
    #[inline]
    pub fn begin_frame(&mut self, dt: Duration, paused: bool) {
        if !paused {
            let (globals, dt) = (&mut self.stage.globals, nanos_from_duration(dt));
            let era = era_of(globals.clock);
            globals.set_time(globals.clock.saturating_add(dt).min(LAST_MOMENT), dt);
            if era_of(globals.clock) != era {
                let tables = self.windows.iter_mut().flat_map(|window| &mut window.tables);
                tables.for_each(|table| table.rows.columns.ring_alarms());
            }
            self.plan_pace();
            self.count_holders();
        }
        (self.stage.paused, self.in_frame, self.by_hand) = (paused, true, !paused);
    }

    /// Gives whether a frame was under way, and not paused.
    #[inline]
    pub fn end_frame(&mut self) -> bool {
        if core::mem::take(&mut self.by_hand) {
            self.pass_over_unticked();
        }
        let was_in_frame = core::mem::take(&mut self.in_frame);
        self.deliver();
        if self.stage.layouts.needs.claims && was_in_frame && !self.stage.paused {
            self.settle_claims();
        }
        if self.stage.layouts.any_retired() {
            self.stage.layouts.bury();
        }
        was_in_frame && !self.stage.paused
    }

    pub fn tick_agent(
        &mut self,
        id: AgentId,
        (tracer, has_bindings): (Option<&dyn Tracer>, bool),
        game: &mut dyn Game,
        observer: Option<&mut dyn Observer>,
    ) -> Result<Option<Status>, Error> {
        let (position, index) = self.locate(id)?;
        if !self.in_frame {
            return Err(Error::NoFrame);
        }
        let (window, stage) = (&mut self.windows[position], &self.stage);
        if !stage.paused && window.take_turn_by_hand(index, stage) {
            if stage.layouts.any_retired() {
                window.catch_up(stage, index, game);
            }
            window.tick_alone(
                Frame { stage, tracer, has_bindings, keeps_turns: false },
                index,
                game,
                observer,
            );
            window.hear_all_requests(stage, game);
        }
        let (layout, agent) = window.agent(index, &stage.globals);
        let last = layout.programs.last().and_then(|it| it.last_result(agent));
        self.settle(position);
        Ok(last)
    }
}
