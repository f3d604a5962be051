//! Changing the trees that an agent runs: for the game, for a node, or after a reload.

use alloc::vec::Vec;

use crate::code::Game;
use crate::error::Error;
use crate::layout::Layout;
use crate::migration::Migration;
use crate::model::{Change, TreeId};
use crate::population::{AgentId, Population, Stage, Window};
use crate::walk::Observer;

impl Window {
    /// Moves an agent off programs that have been replaced or unregistered. What the exits ask for is heard
    /// after its next turn, on the new layout.
    pub fn catch_up(&mut self, stage: &Stage, index: u16, game: &mut dyn Game) {
        if let Some(successor) = stage.layouts.successor(self.layout(index), self.kept(index)) {
            self.with_turn(stage, (index, false), game, |turn| turn.make_fit(successor));
            self.migrate(stage, index, successor, game);
        }
    }

    /// Moves an agent whose runs have been made to fit, and gives its calls their new bindings.
    fn migrate(&mut self, stage: &Stage, index: u16, migration: &Migration, game: &mut dyn Game) {
        self.relocate(stage, index, migration);
        self.with_turn(stage, (index, false), game, |turn| turn.bind_again(migration));
    }

    /// Makes way for the changes that nodes have asked for, agent by agent.
    #[inline]
    pub fn hear_all_requests(&mut self, stage: &Stage, game: &mut dyn Game) {
        if !self.scratch.requests.is_empty() {
            self.hear_each_agent(stage, game);
        }
    }

    #[cold]
    fn hear_each_agent(&mut self, stage: &Stage, game: &mut dyn Game) {
        let mut requests = core::mem::take(&mut self.scratch.requests);
        requests.sort_by_key(|(index, _)| *index);
        for own in requests.chunk_by(|a, b| a.0 == b.0) {
            self.scratch.requests.extend_from_slice(own);
            self.hear_requests(stage, own[0].0, &self.layout(own[0].0).clone(), game);
        }
    }

    /// Makes way for one agent's requests, which are all that wait, and lists those that move it, or why they are
    /// refused. They apply to the trees of `layout`, one after another.
    ///
    /// The exits that this causes may ask for more, but a tree is aborted only once.
    fn hear_requests(&mut self, stage: &Stage, index: u16, layout: &Layout, game: &mut dyn Game) {
        let mut trees: Vec<TreeId> = layout.trees().collect();
        while !self.scratch.requests.is_empty() {
            let change = stage.aimed_at(layout, self.scratch.requests.remove(0).1);
            let moves = !matches!(change, Change::Reset(_));
            // Judged before anything is aborted, so that a refusal changes nothing.
            let after = stage.trees_after(&trees, change).and_then(|after| match moves {
                false => Ok(after),
                // Moving would replace trees that cannot be aborted without the agent's context.
                true if stage.layouts.is_retired(layout) => Err(Error::OnOldTrees),
                true => stage.layouts.check(&stage.trees, &after).map(|()| after),
            });
            let heard = after.map(|after| {
                trees = after;
                self.with_turn(stage, (index, false), game, |turn| turn.make_way_for(change, None));
                change
            });
            // A tree that has gone needs no reset.
            self.moves.extend(moves.then_some((index, heard)));
        }
    }
}

impl Population {
    pub fn despawn(&mut self, id: AgentId, game: &mut dyn Game) -> Result<(), Error> {
        let (window, index) = self.locate(id)?;
        self.windows[window].with_turn(&self.stage, (index, false), game, |turn| {
            turn.layout.programs.iter().for_each(|program| turn.reset(program, None))
        });
        self.windows[window].scratch.requests.clear();
        self.remove(id);
        self.settle(window);
        Ok(())
    }

    pub fn catch_up(&mut self, id: AgentId, game: &mut dyn Game) -> Result<(), Error> {
        let (window, index) = self.locate(id)?;
        self.windows[window].catch_up(&self.stage, index, game);
        // No save or snapshot holds what the exits have asked for, so it must not wait for a tick.
        self.windows[window].hear_all_requests(&self.stage, game);
        self.settle(window);
        Ok(())
    }

    pub fn change(
        &mut self,
        id: AgentId,
        change: Change,
        game: &mut dyn Game,
        observer: Option<&mut dyn Observer>,
    ) -> Result<(), Error> {
        let (position, index) = self.locate(id)?;
        let (window, stage) = (&mut self.windows[position], &mut self.stage);
        window.catch_up(stage, index, game);
        let change = stage.aimed_at(window.layout(index), change);
        let moved = stage.migration_for(window.layout(index), window.kept(index), change).map(
            |migration| {
                window.with_turn(stage, (index, false), game, |turn| {
                    turn.make_way_for(change, observer);
                    // There are others only if a reload left the agent on old trees.
                    turn.make_fit(&migration);
                });
                if !window.scratch.requests.is_empty() {
                    window.hear_requests(stage, index, &migration.to, game);
                }
                window.migrate(stage, index, &migration, game);
            },
        );
        window.hear_all_requests(stage, game);
        self.settle(position);
        self.stage.fit(&mut self.scratch);
        moved
    }

    /// Takes in what a window's agents have sent and asked for.
    #[inline]
    pub fn settle(&mut self, window: usize) {
        if self.windows[window].scratch.outbox.is_used() || !self.windows[window].moves.is_empty() {
            self.settle_slowly(window);
        }
    }

    fn settle_slowly(&mut self, position: usize) {
        let (window, stage) = (&mut self.windows[position], &mut self.stage);
        let mut moves = core::mem::take(&mut window.moves);
        for (index, change) in moves.drain(..) {
            match change.and_then(|change| {
                stage.migration_for(window.layout(index), window.kept(index), change)
            }) {
                Ok(migration) => window.relocate(stage, index, &migration),
                Err(error) => stage.reports.add(error),
            }
        }
        window.moves = moves;
        window.scratch.outbox.faults.drain(..).for_each(|fault| stage.report(fault));
        stage.fit(&mut self.scratch);
        self.scratch.outbox.collect(&mut window.scratch.outbox);
        self.post(|_, _| {});
    }
}
