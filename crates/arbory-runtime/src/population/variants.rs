//! The variants that agents were started as, and the values that their constants have by that.

use alloc::collections::BTreeSet;

use super::members::Population;
use super::stage::Stage;
use super::window::{Table, window_and_index};
use crate::blob::Blob;
use crate::error::LossKind;
use crate::error::{Error, Loss};
use crate::layout::{Layout, Program};
use crate::model::{Name, TreeId};
use crate::storage::{Columns, Row};
use alloc::string::String;

fn note_variant(program: &Program, variant: Option<&Blob>, columns: &mut Columns, row: usize) {
    let numbers = variant.map_or([0; 2], |it| [it.id().get(), Name::new(it.name()).hash]);
    let cells = program.root.variant.into_iter().flatten();
    cells.zip(numbers).for_each(|(cell, number)| columns.set_cell(cell, row, number));
}

impl Stage {
    /// Notes that an agent has just been started as these trees or variants, if any, and gives its
    /// constants their values.
    #[inline]
    pub fn start_as(&self, started: &[TreeId], layout: &Layout, columns: &mut Columns, row: usize) {
        if layout.board.constants.is_empty() {
            return;
        }
        for &tree in started {
            let base = self.trees.base_of(tree);
            let variant = self.trees.by_id(tree).filter(|_| tree != base);
            layout.program(base).into_iter().for_each(|it| note_variant(it, variant, columns, row));
        }
        self.fill_constants(layout, columns, row);
    }

    /// Writes each constant that the game has not overridden.
    pub fn fill_constants(&self, layout: &Layout, columns: &mut Columns, row: usize) {
        for constant in layout.board.constants.iter().map(|&it| &layout.board.keys[it]) {
            let agent = Row { columns, row, globals: &self.globals };
            if agent.is_written(constant.place) {
                continue;
            }
            let variants = layout.programs.iter().rev().filter_map(|it| it.variant(columns, row));
            let mut changes =
                variants.flat_map(|it| self.trees.lineage(it)).flat_map(|it| it.tree().changes());
            let changed = changes.find(|(key, _)| key.name == constant.key.name);
            let value =
                changed.and_then(|(_, value)| self.globals.enums.carry(value, constant.key.ty));
            let value = value.unwrap_or_else(|| constant.key.initial());
            // A sparse key takes room once it is written.
            if !agent.value(constant.place).is_identical(&value) {
                columns.write(constant.place.unmarked(), row, value);
            }
        }
    }

    /// Finds an agent's variants among the present trees, and gives its constants their values.
    fn follow_variants(
        &self,
        layout: &Layout,
        columns: &mut Columns,
        row: usize,
        lost: &mut BTreeSet<Loss>,
    ) {
        for program in &layout.programs {
            let Some((id, [_, name])) = program.variant(columns, row).zip(program.root.variant)
            else {
                continue;
            };
            let (name, base) =
                (columns.cell(name, row), self.trees.successor_of(&program.blobs[0]));
            let base = base.map(|it| self.trees.base_of(it));
            let is_its = |it: &&Blob| {
                it.tree().variant.is_some() && Some(self.trees.base_of(it.id())) == base
            };
            let namesake = || self.trees.named(name);
            let variant = self.trees.by_id(id).or_else(namesake).filter(is_its);
            // A tree that is gone has a report of its own.
            if variant.is_none() && base.is_some() {
                lost.insert(loss_of_variant(program.blobs[0].name(), alloc::format!("{id}")));
            }
            note_variant(program, variant, columns, row);
        }
        self.fill_constants(layout, columns, row);
    }
}

pub(super) fn loss_of_variant(tree: &str, name: String) -> Loss {
    let why = "the tree has no variant with its id or its name any more";
    Loss { tree: tree.into(), kind: LossKind::Variant, name, node: None, reason: why.into() }
}

impl Population {
    /// Is called once agents may have constants of other trees than the registry's: all of them, or only
    /// the one at an index.
    pub fn follow_variants(&mut self, only: Option<u32>) {
        let (stage, mut lost) = (&mut self.stage, BTreeSet::new());
        if let Some((window, index)) = only.map(window_and_index) {
            let (layout, columns, row) = self.windows[window].agent_mut(index);
            stage.follow_variants(layout, columns, row, &mut lost);
        }
        let tables =
            self.windows.iter_mut().filter(|_| only.is_none()).flat_map(|it| &mut it.tables);
        for Table { layout, rows } in tables.filter(|it| !it.layout.board.constants.is_empty()) {
            for row in 0..rows.indices.len() {
                if rows.is_live(row) {
                    stage.follow_variants(layout, &mut rows.columns, row, &mut lost);
                }
            }
        }
        lost.into_iter().for_each(|loss| stage.reports.add(Error::Lost(loss)));
    }
}
