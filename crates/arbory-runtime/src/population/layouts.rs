//! The layouts that a crowd has linked, the moves between them, and what replaces each when the registry changes.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::blob::Blob;
use crate::code::{BoardKey, Needs};
use crate::error::Error;
use crate::layout::{Layout, Program, check_link, link_layout};
use crate::linker::wide_in;
use crate::migration::{Losses, Migration};
use crate::model::{TreeId, Type};
use crate::registry::Trees;
use crate::shared::Globals;
use crate::storage::KeptKey;

/// Layouts without agents are kept, to make the next change cheap, until there are this many more
/// than the last sweep left.
const SWEEP_SLACK: usize = 256;

/// A layout's number, the tree that a change stops, the one that it starts, and the keys that it must widen.
pub(crate) type MoveLabel = (u64, Option<TreeId>, Option<TreeId>, Vec<u64>);

#[derive(Default)]
pub(crate) struct Layouts {
    /// By their trees. Those of one entry differ in their wide keys.
    current: BTreeMap<Vec<TreeId>, Vec<Arc<Layout>>>,
    /// By number: those that agents still have, though their blobs have changed.
    retired: BTreeMap<u64, Retired>,
    /// The moves between current ones that agents have made.
    pub moves: BTreeMap<MoveLabel, Arc<Migration>>,
    /// Enough for any of them.
    pub needs: Needs,
    pub linked: u64,
    next_sweep: u64,
}

struct Retired {
    layout: Arc<Layout>,
    /// Each with the keys that it widens for an agent's kept ones, which for the first is none. There is none if
    /// the new trees cannot run together, so that agents stay on the old ones.
    successors: Vec<(Vec<u64>, Migration)>,
    losses: Losses,
}

fn has_agents(layout: &Arc<Layout>) -> bool {
    Arc::strong_count(layout) > 1
}

impl Layouts {
    pub fn find(
        &mut self,
        trees: &Trees,
        globals: &mut Globals,
        roots: &[TreeId],
        wide_keys: &[u64],
    ) -> Result<Arc<Layout>, Error> {
        if let Some(layout) = self
            .current
            .get(roots)
            .into_iter()
            .flatten()
            .find(|layout| layout.wide_keys == wide_keys)
        {
            return Ok(layout.clone());
        }
        let layout = self.link(trees, globals, roots, (wide_keys, None))?;
        if self.linked >= self.next_sweep + SWEEP_SLACK as u64 {
            self.retain(has_agents);
            self.next_sweep =
                self.linked + self.current.values().map(Vec::len).sum::<usize>() as u64;
        }
        self.current.entry(roots.into()).or_default().push(layout.clone());
        Ok(layout)
    }

    /// The move from `old` to some trees or variants. The keys that are wide there stay so, and so do those `also` given.
    pub fn migration(
        &mut self,
        trees: &Trees,
        globals: &mut Globals,
        (old, started): (&Layout, &[TreeId]),
        also: &[u64],
    ) -> Result<Migration, Error> {
        let roots = &Vec::from_iter(started.iter().map(|&it| trees.base_of(it)));
        let bare = self.find(trees, globals, roots, &[])?;
        let is_narrowed = |is: &&BoardKey| {
            is.key.ty == Type::Float
                && !is.place.is_wide()
                && old.board.source_of(&is.key).is_some_and(|was| was.place.is_wide())
        };
        let wide: BTreeSet<u64> = bare
            .board
            .keys
            .iter()
            .filter(is_narrowed)
            .map(|it| it.hash)
            .chain(also.iter().copied())
            .collect();
        let to = self.find(trees, globals, roots, &Vec::from_iter(wide))?;
        let successor_of = |was: &Program| {
            // A tree that is stopped for one of its variants is not followed by that.
            let heir = trees
                .successor_of(&was.blobs[0])
                .filter(|it| *it == was.tree() || old.program(*it).is_none());
            heir.filter(|it| started.contains(it)).map(|it| trees.base_of(it))
        };
        let mut migration = Migration::new(old, to, successor_of, &globals.enums);
        migration.variants.extend(started.iter().filter(|it| !roots.contains(it)));
        Ok(migration)
    }

    /// Whether [`find`](Self::find) would find a layout for these trees.
    pub fn check(&self, trees: &Trees, roots: &[TreeId]) -> Result<(), Error> {
        if self.current.contains_key(roots) { Ok(()) } else { check_link(trees, roots) }
    }

    /// A new layout, which is neither current nor retired yet.
    pub fn link(
        &mut self,
        trees: &Trees,
        globals: &mut Globals,
        roots: &[TreeId],
        wide: (&[u64], Option<&BTreeSet<u64>>),
    ) -> Result<Arc<Layout>, Error> {
        let layout = link_layout(trees, globals, roots, wide, self.linked)?;
        self.linked += 1;
        self.needs = self.needs.max(layout.needs);
        Ok(Arc::new(layout))
    }

    fn retain(&mut self, mut keep: impl FnMut(&Arc<Layout>) -> bool) {
        self.moves.clear();
        self.current.retain(|_, layouts| {
            layouts.retain(&mut keep);
            !layouts.is_empty()
        });
    }

    /// Retires the layouts whose blobs have changed, and links their successors.
    pub fn relink(&mut self, trees: &Trees, globals: &mut Globals) -> Vec<Error> {
        let mut stale: Vec<_> =
            core::mem::take(&mut self.retired).into_values().map(|it| it.layout).collect();
        self.retain(|layout| {
            let is_fresh = |program: &Program| {
                let now = trees.closure(program.tree()).unwrap_or_default();
                now.iter().map(|it| it.blob.hash()).eq(program.blobs.iter().map(Blob::hash))
            };
            let fresh = layout.programs.iter().all(is_fresh)
                && wide_in(layout.blobs(), &globals.wide) == layout.wide_shared;
            stale.extend((!fresh).then(|| layout.clone()));
            fresh
        });
        stale
            .into_iter()
            .filter(has_agents)
            .filter_map(|it| self.retire(it, trees, globals).err())
            .collect()
    }

    /// An error says why the layout has no successor.
    pub fn retire(
        &mut self,
        layout: Arc<Layout>,
        trees: &Trees,
        globals: &mut Globals,
    ) -> Result<(), Error> {
        let mut roots = Vec::new();
        for program in &layout.programs {
            // A remade tree may have the name of one that the agent runs already.
            let is_free = |&tree: &TreeId| {
                let base = trees.base_of(tree);
                base == program.tree()
                    || (layout.program(base).is_none()
                        && roots.iter().all(|&it| trees.base_of(it) != base))
            };
            let successor = trees.successor_of(&program.blobs[0]).filter(is_free);
            roots.extend(successor);
        }
        let found = self.migration(trees, globals, (&layout, &roots), &[]);
        let mut retired = Retired { layout, successors: Vec::new(), losses: Losses::default() };
        let found = found.map(|migration| {
            retired.losses = Losses::of(&retired.layout, &migration, &globals.enums);
            retired.successors.push((Vec::new(), migration));
        });
        self.retired.insert(retired.layout.number, retired);
        found
    }

    /// Links the successor that an agent with these kept keys needs, since a tick cannot.
    pub fn prepare_successor(
        &mut self,
        trees: &Trees,
        globals: &mut Globals,
        layout: &Layout,
        kept: &[KeptKey],
    ) {
        let Some(found) = self.successor(layout, kept) else { return };
        let wide = found.keys.too_narrow(&found.to, kept);
        let variant_of =
            |base| found.variants.iter().copied().find(|&it| trees.base_of(it) == base);
        if !wide.is_empty()
            && let roots = Vec::from_iter(found.to.trees().map(|it| variant_of(it).unwrap_or(it)))
            && let Ok(migration) = self.migration(trees, globals, (layout, &roots), &wide)
        {
            self.retired
                .entry(layout.number)
                .and_modify(|it| it.successors.push((wide, migration)));
        }
    }

    pub fn retired_like(&self, layout: &Layout) -> Option<&Arc<Layout>> {
        self.retired.values().map(|it| &it.layout).find(|it| it.fingerprint == layout.fingerprint)
    }

    /// The move that an agent of this layout, with these kept keys, must make before its next tick.
    pub fn successor(&self, layout: &Layout, kept: &[KeptKey]) -> Option<&Migration> {
        let successors = &self.retired.get(&layout.number)?.successors;
        let (_, usual) = successors.first()?;
        let wide = usual.keys.too_narrow(&usual.to, kept);
        Some(successors.iter().find(|(widened, _)| *widened == wide).map_or(usual, |(_, it)| it))
    }

    /// What that move may lose.
    pub fn losses(&self, layout: &Layout) -> Option<&Losses> {
        Some(&self.retired.get(&layout.number)?.losses)
    }

    pub fn is_retired(&self, layout: &Layout) -> bool {
        self.retired.contains_key(&layout.number)
    }

    #[inline]
    pub fn any_retired(&self) -> bool {
        !self.retired.is_empty()
    }

    /// Lets go of the old programs that no agent runs any more.
    pub fn bury(&mut self) {
        self.retired.retain(|_, retired| has_agents(&retired.layout));
    }
}
