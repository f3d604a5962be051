//! Says what a load or a reload loses: for the agents of a crowd, or for any that there may be.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::ops::Range;

use super::ids::AgentId;
use super::members::Population;
use super::stage::Stage;
use super::variants::loss_of_variant;
use super::window::{Table, window_and_index};
use crate::error::{Error, Loss};
use crate::migration::losses_of_kept;
use crate::model::Name;
use crate::nodes::Host;
use crate::registry::Registry;
use crate::storage::{KeptKey, Row};

impl Population {
    /// Links what the agents that are on old trees need in order to move, beyond the usual.
    pub fn prepare_moves(&mut self) {
        let Stage { layouts, trees, globals, .. } = &mut self.stage;
        for Table { layout, rows } in self.windows.iter().flat_map(|window| &window.tables) {
            for extras in
                rows.columns.extras.iter().filter(|it| it.kept.iter().any(KeptKey::is_wide))
            {
                layouts.prepare_successor(trees, globals, layout, &extras.kept);
            }
        }
    }

    /// Reports what the agents that are on old trees will lose as they move, or only one of them.
    pub fn report_losses(&mut self, only: Option<AgentId>) {
        let (Stage { layouts, globals, .. }, mut found) = (&self.stage, BTreeSet::new());
        let mut look_at = |table: &Table, rows: Range<usize>| {
            let Some((losses, migration)) =
                layouts.losses(&table.layout).zip(layouts.successor(&table.layout, &[]))
            else {
                return;
            };
            let agents = rows.filter(|&row| table.rows.is_live(row)).map(|row| Row {
                columns: &table.rows.columns,
                row,
                globals,
            });
            found.extend(
                losses
                    .suffered_by(&table.layout, agents.clone(), |loss| !found.contains(loss))
                    .into_iter()
                    .cloned(),
            );
            found.extend(agents.flat_map(|agent| losses_of_kept(migration, agent)));
        };
        match only.map(|agent| window_and_index(agent.0.index)) {
            Some((window, index)) => {
                let (table, row) = self.windows[window].locate(index);
                look_at(&self.windows[window].tables[table], row..row + 1);
            }
            None => self
                .windows
                .iter()
                .flat_map(|window| &window.tables)
                .for_each(|table| look_at(table, 0..table.rows.indices.len())),
        }
        found.into_iter().for_each(|loss| self.stage.reports.add(Error::Lost(loss)));
    }
}

/// All that a save of the `old` trees can lose when it is loaded with the `new` ones, in order.
pub fn losses_between<H: Host>(old: &Registry<H>, new: Registry<H>) -> Result<Vec<Loss>, Error> {
    let mut stage = Stage::new(old, 0);
    let layouts =
        old.trees().map(|blob| stage.layout_for(&[blob.id()])).collect::<Result<Vec<_>, _>>()?;
    stage.follow(&new);

    let of_agents =
        layouts.iter().filter_map(|layout| stage.layouts.losses(layout)).flat_map(|it| it.all());
    let mut losses: BTreeSet<Loss> = of_agents.cloned().collect();
    for variant in old.trees().filter(|it| it.tree().variant.is_some()) {
        let base =
            old.trees.lineage(variant.id()).last().and_then(|it| stage.trees.successor_of(it));
        let heir = stage.trees.successor_of(variant).filter(|&it| Some(it) != base);
        if let Some(base) = base
            .filter(|&it| heir.map(|it| stage.trees.base_of(it)) != Some(stage.trees.base_of(it)))
        {
            losses.insert(loss_of_variant(&stage.trees.label(base), variant.name().into()));
        }
    }
    let (keys, enums) = (&stage.globals.keys, &stage.globals.enums);
    for key in old.trees().flat_map(|it| &it.tree().keys).filter(|key| key.scope.spans_agents()) {
        let label = (key.scope, Name::new(&key.name).hash);
        losses.extend(
            enums
                .samples(key.ty)
                .iter()
                .filter_map(|value| keys.loss_of(label, &key.name, value, enums)),
        );
    }
    Ok(losses.into_iter().collect())
}
