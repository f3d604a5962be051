//! One agent's turn.

use super::monitor::{Monitor, TracedTurn};
use super::page::Page;
use super::stage::Stage;
use super::turn::Turn;
use crate::interpret::Watch;
use crate::migration::Migration;
use crate::nodes::Host;
use crate::state::Nanos;

impl<H: Host> Page<H> {
    /// Lends an agent's turn to `act`, then hears what its nodes asked for.
    #[inline(always)]
    pub fn take_turn<'h, R>(
        &mut self,
        stage: &Stage<H>,
        seat: u8,
        host: &mut H::Context<'h>,
        act: impl FnOnce(&mut Turn<'_, 'h, H>) -> R,
    ) -> R {
        let (arena, row) = self.locate(seat);
        let (layout, block) = self.arenas[arena].row_mut(row);
        self.lane.attend(|| seat);
        self.alarms.wake(seat);
        let mut turn = Turn::new(layout, block, &stage.globals, &mut self.lane, host);
        let result = act(&mut turn);
        turn.hear_requests(stage, layout, |change| self.moves.push((seat, change)));
        result
    }

    /// Moves an agent off programs that have been replaced or unregistered.
    #[inline(never)]
    pub fn catch_up(&mut self, stage: &Stage<H>, seat: u8, host: &mut H::Context<'_>) {
        let Some(successor) = stage.layouts.successor(self.layout(seat)) else { return };
        let (arena, row) = self.locate(seat);
        let (layout, block) = self.arenas[arena].row_mut(row);
        // What these exits ask for is heard after the turn that follows, on the new layout.
        Turn::new(layout, block, &stage.globals, &mut self.lane, host).make_fit(successor);
        self.migrate(stage, seat, successor, host);
    }

    /// Moves an agent whose runs have been made to fit, and gives its calls their new bindings.
    pub fn migrate(
        &mut self,
        stage: &Stage<H>,
        seat: u8,
        migration: &Migration<H>,
        host: &mut H::Context<'_>,
    ) {
        self.relocate(stage, seat, migration);
        let (arena, row) = self.locate(seat);
        let (layout, block) = self.arenas[arena].row_mut(row);
        Turn::new(layout, block, &stage.globals, &mut self.lane, host).bind_again(migration);
    }

    #[inline(always)]
    pub fn tick_seat(
        &mut self,
        stage: &Stage<H>,
        (seat, dt): (u8, Nanos),
        host: &mut H::Context<'_>,
        watch: &mut impl Watch,
    ) {
        if stage.layouts.any_retired() {
            self.catch_up(stage, seat, host);
        }
        let tracer =
            stage.monitoring.as_ref().and_then(|it| it.tracer_of(self.first + u32::from(seat)));
        match tracer.filter(|_| watch.observer().is_none()) {
            Some(tracer) => self.tick_traced(stage, (seat, dt), host, tracer),
            None => self.take_turn(
                stage,
                seat,
                host,
                #[inline(always)]
                |turn| turn.covering(dt, |turn| turn.tick(watch)),
            ),
        }
    }

    #[cold]
    fn tick_traced(
        &mut self,
        stage: &Stage<H>,
        (seat, dt): (u8, Nanos),
        host: &mut H::Context<'_>,
        tracer: &dyn Monitor<H>,
    ) {
        let (index, entity) = (self.first + u32::from(seat), self.entity(seat));
        self.take_turn(stage, seat, host, |turn| {
            turn.covering(dt, |turn| tracer.turn(TracedTurn { turn, stage, index, entity }))
        });
    }
}
