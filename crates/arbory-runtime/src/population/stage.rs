//! What all of a crowd's windows read: trees, layouts, globals and the frame.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::layouts::Layouts;
use super::pace::Pacing;
use super::reports::Reports;
use crate::blob::Blob;
use crate::code::Scratch;
use crate::error::{Error, closest};
use crate::layout::Layout;
use crate::linker::wide_shared;
use crate::messages::Fault;
use crate::migration::Migration;
use crate::model::{Change, Name, TreeId};
use crate::nodes::{Host, Offers};
use crate::registry::{Registry, Trees};
use crate::shared::Globals;
use crate::storage::{KeptKey, SERIALS};

pub(crate) struct Stage {
    /// Those of the crowd's registry.
    pub trees: Arc<Trees>,
    pub offers: Arc<Offers>,
    pub layouts: Layouts,
    pub globals: Globals,
    pub reports: Reports,
    pub seed: u64,
    pub next_serial: u64,
    pub pacing: Pacing,
    pub tracing: Tracing,
    /// Whether a debugger holds the latest frame still.
    pub paused: bool,
    /// The fingerprint that the registry had when the layouts were last brought up to date.
    synced: u64,
    /// The trees that the globals know of.
    announced: BTreeMap<TreeId, Blob>,
}

/// What a debugger has asked for.
#[derive(Default)]
pub(crate) struct Tracing {
    /// Agents' indices.
    pub traced: BTreeSet<u32>,
    pub traces_all: bool,
    pub keeps_vitals: bool,
}

impl Stage {
    pub fn new<H: Host>(registry: &Registry<H>, seed: u64) -> Self {
        let (trees, offers, layouts, globals, reports, pacing, tracing, announced) =
            Default::default();
        let mut stage = Self {
            trees,
            offers,
            layouts,
            globals,
            reports,
            seed,
            next_serial: 0,
            pacing,
            tracing,
            paused: false,
            synced: 0,
            announced,
        };
        stage.follow(registry);
        stage
    }

    /// Takes in any change to the registry, and gives whether its trees had one.
    pub fn follow<H: Host>(&mut self, registry: &Registry<H>) -> bool {
        (self.trees, self.offers) = (registry.trees.clone(), registry.nodes().offers.clone());
        self.sync()
    }

    fn sync(&mut self) -> bool {
        let fingerprint = self.trees.fingerprint();
        if core::mem::replace(&mut self.synced, fingerprint) == fingerprint {
            return false;
        }
        self.reports.start_afresh();
        let has_left = |tree: &TreeId, old: &mut Blob| {
            self.trees.by_id(*tree).map(Blob::hash) != Some(old.hash())
        };
        let left: Vec<Blob> = self.announced.extract_if(.., has_left).map(|(_, old)| old).collect();
        left.iter().for_each(|old| self.globals.mention_events(old.tree(), false));
        for blob in self.trees.blobs() {
            if self.announced.insert(blob.id(), blob.clone()).is_none() {
                self.globals.announce(blob.tree());
            }
        }
        let shared = self
            .trees
            .blobs()
            .flat_map(|it| &it.tree().keys)
            .filter(|key| key.scope.spans_agents());
        for loss in self.globals.keys.redeclare(shared, &self.globals.enums) {
            self.reports.add(Error::Lost(loss));
        }
        self.follow_remade(left.iter());
        self.globals.wide = wide_shared(&self.trees);
        for error in self.layouts.relink(&self.trees, &mut self.globals) {
            self.reports.add(error);
        }
        true
    }

    /// Points the shared keys that hold any of these trees at its namesake, if it was remade.
    pub fn follow_remade<'a>(&mut self, old: impl Iterator<Item = &'a Blob>) {
        let new_ids = old.filter_map(|it| Some((it.id(), self.trees.successor_of(it)?)));
        let remade: BTreeMap<_, _> = new_ids.filter(|(old, new)| old != new).collect();
        if !remade.is_empty() {
            self.globals.keys.follow_trees(|tree| remade.get(&tree).copied());
        }
    }

    /// Takes in a layout of trees that are not the registry's, and gives the one to use for it.
    pub fn retire(&mut self, layout: Arc<Layout>) -> Arc<Layout> {
        if let Some(known) = self.layouts.retired_like(&layout) {
            return known.clone();
        }
        if let Err(error) = self.layouts.retire(layout.clone(), &self.trees, &mut self.globals) {
            self.reports.add(error);
        }
        layout
    }

    /// Makes room in a window's scratch space for all that has been linked, so that ticks do not allocate.
    #[inline]
    pub fn fit(&self, scratch: &mut Scratch) {
        // None of these ever falls.
        let growth =
            self.layouts.linked as usize + self.globals.keys.len() + self.globals.events.len();
        if scratch.fitted != growth {
            scratch.fitted = growth;
            scratch.fit(self.layouts.needs, &self.globals);
        }
    }

    pub fn layout_for(&mut self, trees: &[TreeId]) -> Result<Arc<Layout>, Error> {
        if trees.iter().any(|&it| self.trees.base_of(it) != it) {
            return self
                .layout_for(&Vec::from_iter(trees.iter().map(|&it| self.trees.base_of(it))));
        }
        if let Some(index) = (1..trees.len()).find(|&index| trees[..index].contains(&trees[index]))
        {
            return Err(Error::AlreadyStarted { tree: self.trees.label(trees[index]) });
        }
        self.layouts.find(&self.trees, &mut self.globals, trees, &[])
    }

    /// The move that an agent of `layout`, with these kept keys, makes for a change.
    pub fn migration_for(
        &mut self,
        layout: &Arc<Layout>,
        kept: &[KeptKey],
        change: Change,
    ) -> Result<Arc<Migration>, Error> {
        let usual = self.remembered_move(layout, change, Vec::new())?;
        let wide = usual.keys.too_narrow(&usual.to, kept);
        if wide.is_empty() { Ok(usual) } else { self.remembered_move(layout, change, wide) }
    }

    fn remembered_move(
        &mut self,
        layout: &Arc<Layout>,
        change: Change,
        wide: Vec<u64>,
    ) -> Result<Arc<Migration>, Error> {
        let label = match change {
            Change::Start(tree) => (layout.number, None, Some(tree), wide),
            Change::Stop(tree) => (layout.number, Some(tree), None, wide),
            Change::Swap { from, to } => (layout.number, Some(from), Some(to), wide),
            Change::Reset(_) => {
                self.trees_after(&Vec::from_iter(layout.trees()), change)?;
                (layout.number, None, None, wide)
            }
        };
        if let Some(known) = self.layouts.moves.get(&label) {
            return Ok(known.clone());
        }
        let roots = self.trees_after(&Vec::from_iter(layout.trees()), change)?;
        let mut migration = match change {
            Change::Reset(_) => {
                Migration::new(layout, layout.clone(), |it| Some(it.tree()), &self.globals.enums)
            }
            _ => self.layouts.migration(
                &self.trees,
                &mut self.globals,
                (layout, &roots),
                &label.3,
            )?,
        };
        migration.started = label.2;
        let migration = Arc::new(migration);
        // Or the move would keep the old layout alive.
        if !self.layouts.is_retired(layout) {
            self.layouts.moves.insert(label, migration.clone());
        }
        Ok(migration)
    }

    /// A change in which the tree that runs is named by its base. An old layout may run a tree that has
    /// since become a variant.
    pub fn aimed_at(&self, layout: &Layout, change: Change) -> Change {
        let base =
            |tree| if layout.program(tree).is_some() { tree } else { self.trees.base_of(tree) };
        match change {
            Change::Start(_) => change,
            Change::Stop(tree) => Change::Stop(base(tree)),
            Change::Reset(tree) => Change::Reset(base(tree)),
            Change::Swap { from, to } => Change::Swap { from: base(from), to },
        }
    }

    /// The trees that an agent runs after a change. They may yet fail to link.
    pub fn trees_after(&self, before: &[TreeId], change: Change) -> Result<Vec<TreeId>, Error> {
        let mut trees = before.to_vec();
        let position = |tree: TreeId| {
            let position = before.iter().position(|&it| it == tree);
            position.ok_or_else(|| Error::NotStarted { tree: self.trees.label(tree) })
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
            let tree = self.trees.base_of(tree);
            if trees.contains(&tree) {
                return Err(Error::AlreadyStarted { tree: self.trees.label(tree) });
            }
            trees.insert(position, tree);
        }
        Ok(trees)
    }

    pub fn report(&mut self, fault: Fault) {
        let events = &mut self.globals.events;
        let error = match fault {
            Fault::Misfit(slot, tree) => {
                Error::Misfit { tree: self.trees.label(tree), slot: (*slot).into() }
            }
            Fault::Overflow(event) => Error::EventOverflow { event: events.name_of(event).into() },
            Fault::ListFull(key) => {
                return self.reports.add_once(Error::ListFull { key: (*key).into() });
            }
            Fault::WrongBinding(key, ty, given) => Error::WrongType { key, ty, given },
            Fault::UnknownEvent(event) if events.report_once(Name::new(&event).hash) => {
                let suggestion = closest(&event, events.named()).map(Into::into);
                Error::UnknownEvent { event, suggestion }
            }
            // An event that no tree names has a report of its own.
            Fault::NoEntities(event) if events.is_named(event) && events.report_once(!event) => {
                Error::NoEntities { event: events.name_of(event).into() }
            }
            Fault::UnknownEvent(_) | Fault::NoEntities(_) => return,
        };
        self.reports.add(error);
    }

    pub fn take_serial(&mut self) -> u64 {
        let serial = self.next_serial;
        self.next_serial = (serial + 1) % SERIALS;
        serial
    }
}
