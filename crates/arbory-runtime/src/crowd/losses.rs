//! Says what a load or a reload loses: for the agents of a crowd, or for any that there may be.

use alloc::{collections::BTreeSet, vec::Vec};

use super::stage::Stage;
use super::{AgentId, Crowd};
use crate::error::{Error, Loss};
use crate::nodes::Host;
use crate::registry::Registry;
use crate::state::Name;

impl<H: Host> Crowd<H> {
    /// Reports what the agents that are on old trees will lose as they move.
    pub(super) fn report_losses(&mut self) {
        let (Stage { layouts, reports, .. }, mut found) = (&mut self.stage, BTreeSet::new());
        for arena in self.pages.iter().flat_map(|page| &page.arenas) {
            let Some(losses) = layouts.losses(&arena.layout) else { continue };
            let blocks = arena.rows.bytes.chunks_exact(arena.layout.initial_bytes.len());
            found.extend(losses.suffered_by(&arena.layout, blocks, |loss| !found.contains(loss)));
        }
        found.into_iter().for_each(|loss| reports.add(Error::Lost(loss.clone())));
    }

    /// The same, for one agent.
    pub(super) fn report_losses_of(&mut self, agent: AgentId) {
        let Ok((page, seat)) = self.locate(agent) else { return };
        let (layout, bytes, _) = self.pages[page].agent(seat);
        let Some(losses) = self.stage.layouts.losses(layout) else { return };
        for loss in losses.suffered_by(layout, core::iter::once(bytes), |_| true) {
            self.stage.reports.add(Error::Lost(loss.clone()));
        }
    }
}

/// All that a save of the `old` trees can lose when it is loaded with the `new` ones, in order.
pub fn losses_between<H: Host>(old: &Registry<H>, new: Registry<H>) -> Result<Vec<Loss>, Error> {
    let mut stage = Stage::new(old.clone(), 0);
    let layouts =
        old.trees().map(|blob| stage.layout_for(&[blob.id()])).collect::<Result<Vec<_>, _>>()?;
    stage.registry = new;
    stage.sync();

    let of_agents =
        layouts.iter().filter_map(|layout| stage.layouts.losses(layout)).flat_map(|it| it.all());
    let mut losses: BTreeSet<Loss> = of_agents.cloned().collect();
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
