//! What a driver does with one agent while it has that agent's context.

use alloc::vec::Vec;

use super::stage::Stage;
use crate::blob::Query;
use crate::error::Error;
use crate::interpret::{Interpreter, Unobserved, Watch};
use crate::link::link_query;
use crate::migration::Migration;
use crate::model::{Change, Entity, TreeId, Value};
use crate::nodes::{Call, Check, Host};
use crate::program::{Layout, NO_SITE, Program};
use crate::registry::Registry;
use crate::state::{Block, Bytes, Globals, Lane, Nanos};

/// One agent, with all that calling the game's nodes for it takes.
pub(super) struct Turn<'a, 'h, H: Host>(pub Call<'a, 'h, H>);

impl<'a, 'h, H: Host> Turn<'a, 'h, H> {
    #[inline]
    pub fn new(
        layout: &'a Layout<H>,
        block: Block<'a>,
        globals: &'a Globals,
        lane: &'a mut Lane,
        host: &'a mut H::Context<'h>,
    ) -> Self {
        Self(Call(Check {
            host,
            block,
            layout,
            globals,
            lane,
            dt: globals.dt,
            site: &NO_SITE,
            state: 0,
        }))
    }

    /// Has `act` see another `dt` than the frame's.
    #[inline(always)]
    pub fn covering(&mut self, dt: Nanos, act: impl FnOnce(&mut Self)) {
        self.0.dt = dt;
        act(self);
        self.0.dt = self.0.globals.dt;
    }

    /// Ticks each tree, in order.
    #[inline(always)]
    pub fn tick(&mut self, watch: &mut impl Watch) {
        for program in &self.0.layout.programs {
            Interpreter::new(&mut self.0, program, watch).tick_tree();
        }
    }

    pub fn evaluate(
        &mut self,
        registry: &Registry<H>,
        entity: Entity,
        query: &Query,
    ) -> Result<Value, Error> {
        let Check { host, block: Block { bytes, heap }, layout, globals, lane, .. } = &mut *self.0;
        let (linked, operand, ty) = link_query(registry, globals, (layout, entity), query)?;
        let mut turn = Turn::new(&linked, Block { bytes, heap }, globals, lane, host);
        let word = turn.0.read(&operand);
        Ok(turn.0.value_of(word, ty))
    }

    /// Aborts, in order, all that cannot carry on in another layout.
    pub fn make_fit(&mut self, migration: &Migration<H>) {
        for (program, moved) in self.0.layout.programs.iter().zip(&migration.trees) {
            let watch = &mut Unobserved;
            let mut interpreter = Interpreter::new(&mut self.0, program, watch);
            match moved {
                Some(moved) => moved.matching.iter().for_each(|it| interpreter.make_fit(it)),
                None => interpreter.reset_tree(),
            }
        }
    }

    /// After a move, gives the running calls the bindings that it has changed.
    pub fn bind_again(&mut self, migration: &Migration<H>) {
        for moved in migration.trees.iter().flatten() {
            let (program, watch) = (&self.0.layout.programs[moved.program], &mut Unobserved);
            let mut interpreter = Interpreter::new(&mut self.0, program, watch);
            moved
                .rebound
                .iter()
                .for_each(|&(call, parameter)| interpreter.bind_again(call, parameter));
        }
    }

    /// Aborts the trees that `chosen` picks, in order, and clears their memory.
    pub fn reset(&mut self, chosen: impl Fn(&Program<H>) -> bool, watch: &mut impl Watch) {
        for program in self.0.layout.programs.iter().filter(|program| chosen(program)) {
            Interpreter::new(&mut self.0, program, watch).reset_tree();
        }
    }

    /// Does the part of a change that calls the game. What is left is a move to another layout.
    pub fn make_way_for(&mut self, change: Change, watch: &mut impl Watch) {
        let (Change::Stop(tree) | Change::Reset(tree) | Change::Swap { from: tree, .. }) = change
        else {
            return;
        };
        self.reset(|program| program.tree == tree, watch);
    }

    /// Makes way for the changes that the agent's nodes asked for, and hands on those that move it,
    /// or why they are refused. They apply to the trees of `layout`, one after another.
    ///
    /// The exits that this causes may ask for more, but a tree is aborted only once.
    #[inline]
    pub fn hear_requests(
        &mut self,
        stage: &Stage<H>,
        layout: &Layout<H>,
        hand_on: impl FnMut(Result<Change, Error>),
    ) {
        if !self.0.lane.requests.is_empty() {
            self.hear_each(stage, layout, hand_on);
        }
    }

    #[cold]
    fn hear_each(
        &mut self,
        stage: &Stage<H>,
        layout: &Layout<H>,
        mut hand_on: impl FnMut(Result<Change, Error>),
    ) {
        let mut trees: Vec<TreeId> = layout.trees().collect();
        let serial = self.0.block.bytes.serial();
        while let Some(own) = self.0.lane.requests.iter().position(|(asker, _)| *asker == serial) {
            let (_, change) = self.0.lane.requests.remove(own);
            let moves = !matches!(change, Change::Reset(_));
            // Judged before anything is aborted, so that a refusal changes nothing.
            let after = stage.trees_after(&trees, change).and_then(|after| match moves {
                false => Ok(after),
                // Moving would replace trees that cannot be aborted without the agent's context.
                true if stage.layouts.is_retired(layout) => Err(Error::OnOldTrees),
                true => stage.layouts.check(&stage.registry, &after).map(|()| after),
            });
            match after {
                Ok(after) => {
                    trees = after;
                    self.make_way_for(change, &mut Unobserved);
                    if moves {
                        hand_on(Ok(change));
                    }
                }
                // A tree that has gone needs no reset.
                Err(_) if !moves => {}
                Err(error) => hand_on(Err(error)),
            }
        }
    }
}
