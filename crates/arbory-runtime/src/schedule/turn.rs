//! What is done to one agent alone, while its context is at hand.

use alloc::vec::Vec;

use crate::blob::Query;
use crate::code::{Env, Game, Setting};
use crate::error::Error;
use crate::layout::{Layout, Program, evaluate_query};
use crate::migration::{Matching, Migration};
use crate::model::{Change, Value};
use crate::population::{Stage, Table, Window};
use crate::storage::{Observed, Single};
use crate::walk::{Lists, Node, Observer, TOP, Walk};

/// One agent, with all that calling the game's nodes for it takes.
pub(crate) struct Turn<'a> {
    pub layout: &'a Layout,
    pub env: Env<'a>,
    pub game: &'a mut dyn Game,
    pub row: usize,
}

const AGENT: Observed = Single(true);

impl Window {
    /// Lends an agent's turn to `act`. Its nodes see the frame's `dt`, unless it `is_tick`.
    #[inline]
    pub fn with_turn<R>(
        &mut self,
        stage: &Stage,
        (index, is_tick): (u16, bool),
        game: &mut dyn Game,
        act: impl FnOnce(&mut Turn<'_>) -> R,
    ) -> R {
        stage.fit(&mut self.scratch);
        let (table, row) = self.locate(index);
        let Table { layout, rows } = &mut self.tables[table];
        let setting = &Setting::new(
            (&layout.code, &layout.board, &stage.globals),
            self.first,
            &rows.indices,
            if is_tick { &self.spans } else { &[] },
        );
        act(&mut Turn {
            layout,
            env: Env { columns: &mut rows.columns, scratch: &mut self.scratch, setting },
            game,
            row,
        })
    }
}

impl Turn<'_> {
    /// Ticks each tree, in order.
    #[inline]
    pub fn tick(&mut self, observer: Option<&mut dyn Observer>) {
        match observer {
            Some(_) => self.layout.tick(
                self.env.reborrow(),
                self.game,
                (self.row, AGENT, &mut Lists::new()),
                observer,
            ),
            None => self.layout.tick(
                self.env.reborrow(),
                self.game,
                (self.row, Single::<false>(true), &mut Lists::new()),
                None,
            ),
        }
    }

    pub fn evaluate(&mut self, stage: &Stage, query: &Query) -> Result<Value, Error> {
        evaluate_query(
            (&stage.trees, &stage.offers),
            self.layout.programs.last(),
            self.env.reborrow(),
            self.game,
            self.row,
            query,
        )
    }

    fn abort(&mut self, program: &Program, node: &Node, observer: Option<&mut dyn Observer>) {
        let lists = &mut Lists::new();
        let mut walk = Walk::new(
            self.env.reborrow(),
            self.game,
            (&program.nodes, &program.outline),
            self.row,
            lists,
        );
        walk.observer = observer.map(|it| it as _);
        walk.abort(node, AGENT);
    }

    /// Aborts a tree, and puts its memory and locals back as they began.
    pub fn reset(&mut self, program: &Program, observer: Option<&mut dyn Observer>) {
        self.abort(program, program.node(TOP), observer);
        let runs_once = self.env.columns.bit(program.root.runs_once, self.row);
        let variant = program
            .root
            .variant
            .map(|cells| cells.map(|it| (it, self.env.columns.cell(it, self.row))));
        self.env.columns.reset(self.row, &program.region);
        variant
            .into_iter()
            .flatten()
            .for_each(|(cell, kept)| self.env.columns.set_cell(cell, self.row, kept));
        self.env.columns.set_bit(program.root.runs_once, self.row, runs_once);
    }

    /// Does the part of a change that calls the game. What is left is a move to another layout.
    pub fn make_way_for(&mut self, change: Change, observer: Option<&mut dyn Observer>) {
        if let Change::Stop(tree) | Change::Reset(tree) | Change::Swap { from: tree, .. } = change
            && let Some(program) = self.layout.program(tree)
        {
            self.reset(program, observer);
        }
    }

    /// Aborts, in order, all that cannot carry on in another layout.
    pub fn make_fit(&mut self, migration: &Migration) {
        for (program, moved) in self.layout.programs.iter().zip(&migration.trees) {
            match moved.as_ref().map(|it| &it.matching) {
                Some(Some(matching)) if program.is_running(self.env.row(self.row)) => {
                    self.keep_run(program, program.node(TOP), matching)
                }
                Some(_) => {}
                None => self.reset(program, None),
            }
        }
    }

    fn keep_run(&mut self, program: &Program, node: &Node, new: &Matching) {
        if !new.carries_on(node.index) {
            return self.abort(program, node, None);
        }
        let running: Vec<_> = program.running_children(node, self.env.row(self.row)).collect();
        running.into_iter().for_each(|child| self.keep_run(program, child, new));
    }

    /// After a move, gives the running calls the bindings that it has changed.
    pub fn bind_again(&mut self, migration: &Migration) {
        for moved in migration.trees.iter().flatten() {
            let program = &self.layout.programs[moved.program];
            for &(call, parameter) in &moved.rebound {
                if program.runs(self.env.row(self.row), call)
                    && let Some((operand, _)) =
                        program.node(call).bindings.iter().find(|(_, place)| *place == parameter)
                {
                    self.env.assign(self.game, operand, parameter, self.row);
                }
            }
        }
    }
}
