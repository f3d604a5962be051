//! What every driver needs, wherever it keeps its agents: trees, layouts, globals and the frame.

use alloc::{collections::BTreeMap, sync::Arc, vec::Vec};

use super::layouts::Layouts;
use super::monitor::Monitoring;
use super::pacing::Pacing;
use super::reports::Reports;
use crate::blob::Blob;
use crate::error::Error;
use crate::link::wide_shared;
use crate::migration::Migration;
use crate::model::{Change, TreeId};
use crate::nodes::Host;
use crate::program::Layout;
use crate::registry::Registry;
use crate::state::{Block, Bytes, Globals, LAST_MOMENT, Lane, Nanos, Random, SERIALS};

pub(super) struct Stage<H: Host> {
    pub registry: Registry<H>,
    pub layouts: Layouts<H>,
    pub globals: Globals,
    pub reports: Reports,
    pub seed: u64,
    pub next_serial: u64,
    pub pacing: Pacing,
    /// Counts the times that what agents share may have changed.
    pub shared_changes: u64,
    pub monitoring: Option<Monitoring<H>>,
    /// Whether a debugger holds the latest frame still.
    pub paused: bool,
    /// The fingerprint that the registry had when the layouts were last brought up to date.
    synced: u64,
    /// The trees that the globals know of.
    announced: BTreeMap<TreeId, Blob>,
}

impl<H: Host> Stage<H> {
    pub fn new(registry: Registry<H>, seed: u64) -> Self {
        let (layouts, globals, reports, announced) = Default::default();
        let mut stage = Self {
            registry,
            layouts,
            globals,
            reports,
            seed,
            next_serial: 0,
            pacing: Pacing::default(),
            shared_changes: 0,
            monitoring: None,
            paused: false,
            synced: 0,
            announced,
        };
        stage.sync();
        stage
    }

    /// Takes in any change to the registry, and gives whether there was one.
    pub fn sync(&mut self) -> bool {
        let fingerprint = self.registry.fingerprint();
        if core::mem::replace(&mut self.synced, fingerprint) == fingerprint {
            return false;
        }
        self.shared_changes += 1;
        self.reports.start_afresh();
        let has_left = |tree: &TreeId, old: &mut Blob| {
            self.registry.get(*tree).map(Blob::hash) != Some(old.hash())
        };
        let left: Vec<Blob> = self.announced.extract_if(.., has_left).map(|(_, old)| old).collect();
        left.iter().for_each(|old| self.globals.mention_events(old.tree(), false));
        for blob in self.registry.trees() {
            if self.announced.insert(blob.id(), blob.clone()).is_none() {
                self.globals.announce(blob.tree());
            }
        }
        let shared = self
            .registry
            .trees()
            .flat_map(|it| &it.tree().keys)
            .filter(|key| key.scope.spans_agents());
        for loss in self.globals.keys.redeclare(shared, &self.globals.enums) {
            self.reports.add(Error::Lost(loss));
        }
        self.follow_remade(left.iter());
        self.globals.wide = wide_shared(&self.registry);
        for error in self.layouts.relink(&self.registry, &mut self.globals) {
            self.reports.add(error);
        }
        true
    }

    /// Points the shared keys that hold any of these trees at its namesake, if it was remade.
    pub fn follow_remade<'a>(&mut self, old: impl Iterator<Item = &'a Blob>) {
        let new_ids = old.filter_map(|it| Some((it.id(), self.registry.successor_of(it)?)));
        let remade: BTreeMap<_, _> = new_ids.filter(|(old, new)| old != new).collect();
        if !remade.is_empty() {
            self.globals.keys.follow_trees(|tree| remade.get(&tree).copied());
        }
    }

    /// Takes in a layout of trees that are not the registry's, and gives the one to use for it.
    pub fn retire(&mut self, layout: Arc<Layout<H>>) -> Arc<Layout<H>> {
        if let Some(known) = self.layouts.retired_like(&layout) {
            return known.clone();
        }
        if let Err(error) = self.layouts.retire(layout.clone(), &self.registry, &mut self.globals) {
            self.reports.add(error);
        }
        layout
    }

    #[inline]
    pub fn traces_all(&self) -> bool {
        self.monitoring.as_ref().is_some_and(|it| it.traces_all)
    }

    pub fn fit(&self, lane: &mut Lane) {
        lane.fit(self.layouts.scratch, &self.globals);
    }

    pub fn advance(&mut self, dt: Nanos) {
        self.globals.clock = self.globals.clock.saturating_add(dt).min(LAST_MOMENT);
        self.globals.dt = dt;
    }

    pub fn layout_for(&mut self, trees: &[TreeId]) -> Result<Arc<Layout<H>>, Error> {
        if let Some(index) = (1..trees.len()).find(|&index| trees[..index].contains(&trees[index]))
        {
            return Err(Error::AlreadyStarted { tree: self.registry.label(trees[index]) });
        }
        self.layouts.find(&self.registry, &mut self.globals, trees, None)
    }

    /// The move that an agent of `layout` makes for a change.
    pub fn migration_for(
        &mut self,
        layout: &Arc<Layout<H>>,
        change: Change,
    ) -> Result<Migration<H>, Error> {
        let trees = self.trees_after(&layout.trees().collect::<Vec<_>>(), change)?;
        let to = match change {
            Change::Reset(_) => layout.clone(),
            _ => self.layouts.find(&self.registry, &mut self.globals, &trees, Some(layout))?,
        };
        Ok(Migration::new(layout, to, &self.globals.enums))
    }

    /// The trees that an agent runs after a change. They may yet fail to link.
    pub fn trees_after(&self, before: &[TreeId], change: Change) -> Result<Vec<TreeId>, Error> {
        let mut trees = before.to_vec();
        let position = |tree: TreeId| {
            let position = before.iter().position(|&it| it == tree);
            position.ok_or_else(|| Error::NotStarted { tree: self.registry.label(tree) })
        };
        let added = match change {
            Change::Reset(tree) => position(tree).map(|_| None)?,
            Change::Stop(tree) => {
                trees.remove(position(tree)?);
                None
            }
            Change::Start(tree) => Some((trees.len(), tree)),
            Change::Swap { from, to } => {
                trees.remove(position(from)?);
                Some((position(from)?, to))
            }
        };
        if let Some((position, tree)) = added {
            if trees.contains(&tree) {
                return Err(Error::AlreadyStarted { tree: self.registry.label(tree) });
            }
            trees.insert(position, tree);
        }
        Ok(trees)
    }

    /// Makes a new agent of a block that holds its layout's initial state.
    pub fn give_birth(&mut self, layout: &Layout<H>, block: Block<'_>) {
        let serial = self.take_serial();
        block.bytes.write_header(self.globals.clock, Random::for_agent(self.seed, serial), serial);
        // The global events raised so far were not raised on this agent.
        for (index, seen) in layout.board.events.iter().filter_map(|event| event.global) {
            block.bytes.store(seen, self.globals.events.get(index).count);
        }
    }

    pub fn take_serial(&mut self) -> u64 {
        let serial = self.next_serial;
        self.next_serial = (serial + 1) % SERIALS;
        serial
    }
}
