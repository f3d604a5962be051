//! The layouts that a crowd has linked, and what replaces each when the registry changes.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{sync::Arc, vec::Vec};

use crate::blob::Blob;
use crate::error::Error;
use crate::link::{check_link, link, wide_in};
use crate::migration::{Losses, Migration};
use crate::model::{TreeId, Type};
use crate::nodes::Host;
use crate::program::{BoardKey, Inherited, Layout};
use crate::registry::Registry;
use crate::state::{Globals, Home, Scratch};

/// Layouts without agents are kept, to make the next change cheap, until there are this many more
/// than the last sweep left.
const SWEEP_SLACK: usize = 256;

pub(super) struct Layouts<H: Host> {
    /// By their trees. Those of one entry differ in what they inherit.
    current: BTreeMap<Vec<TreeId>, Vec<Arc<Layout<H>>>>,
    /// By number: those that agents still have, though their blobs have changed.
    retired: BTreeMap<u64, Retired<H>>,
    /// Enough for any of them.
    pub scratch: Scratch,
    linked: u64,
    next_sweep: u64,
}

struct Retired<H: Host> {
    layout: Arc<Layout<H>>,
    /// `None` if the new trees cannot run together, so that agents stay on the old ones.
    successor: Option<(Migration<H>, Losses)>,
}

impl<H: Host> Default for Layouts<H> {
    fn default() -> Self {
        let (current, retired, scratch) = Default::default();
        Self { current, retired, scratch, linked: 0, next_sweep: SWEEP_SLACK as u64 }
    }
}

fn has_agents<H: Host>(layout: &Arc<Layout<H>>) -> bool {
    Arc::strong_count(layout) > 1
}

/// What an agent of `old` has that `bare`, which inherits nothing, lacks.
fn inheritance<H: Host>(old: &Layout<H>, bare: &Layout<H>) -> Inherited {
    let is_wide = |key: &BoardKey| matches!(key.place.home, Home::Wide(_));
    let heirs = bare.board.keys.iter().filter_map(|is| Some((old.board.source_of(&is.key)?, is)));
    let taken_over: BTreeSet<u64> = heirs.clone().map(|(was, _)| was.hash).collect();
    let kept = old.board.keys.iter().filter(|was| !taken_over.contains(&was.hash));
    let narrowed =
        heirs.filter(|(was, is)| is_wide(was) && is.key.ty == Type::Float && !is_wide(is));
    let wide = narrowed.map(|(_, is)| is).chain(kept.clone().filter(|was| is_wide(was)));
    Inherited {
        keys: kept.map(|was| (was.key.name.clone(), was.key.ty)).collect(),
        wide_keys: BTreeSet::from_iter(wide.map(|it| it.hash)).into_iter().collect(),
    }
}

impl<H: Host> Layouts<H> {
    /// The layout for these trees, which also has every key that an agent of `previous` has.
    pub fn find(
        &mut self,
        registry: &Registry<H>,
        globals: &mut Globals,
        trees: &[TreeId],
        previous: Option<&Layout<H>>,
    ) -> Result<Arc<Layout<H>>, Error> {
        let bare = self.find_exactly(registry, globals, trees, Inherited::default())?;
        let inherited = previous.map(|previous| inheritance(previous, &bare)).unwrap_or_default();
        if inherited == bare.inherited {
            Ok(bare)
        } else {
            self.find_exactly(registry, globals, trees, inherited)
        }
    }

    /// Whether [`find`](Self::find) would find a layout for these trees.
    pub fn check(&self, registry: &Registry<H>, trees: &[TreeId]) -> Result<(), Error> {
        if self.current.contains_key(trees) { Ok(()) } else { check_link(registry, trees) }
    }

    pub fn find_exactly(
        &mut self,
        registry: &Registry<H>,
        globals: &mut Globals,
        trees: &[TreeId],
        inherited: Inherited,
    ) -> Result<Arc<Layout<H>>, Error> {
        let mut known = self.current.get(trees).into_iter().flatten();
        if let Some(layout) = known.find(|layout| layout.inherited == inherited) {
            return Ok(layout.clone());
        }
        let layout = self.link(registry, globals, trees, (inherited, None))?;
        if self.linked >= self.next_sweep {
            self.retain(has_agents);
            let left: usize = self.current.values().map(Vec::len).sum();
            self.next_sweep = self.linked + (left + SWEEP_SLACK) as u64;
        }
        self.current.entry(trees.into()).or_default().push(layout.clone());
        Ok(layout)
    }

    /// A new layout, which is neither current nor retired yet.
    pub fn link(
        &mut self,
        registry: &Registry<H>,
        globals: &mut Globals,
        trees: &[TreeId],
        given: (Inherited, Option<&BTreeSet<u64>>),
    ) -> Result<Arc<Layout<H>>, Error> {
        let layout = link(registry, globals, trees, given, self.linked)?;
        self.linked += 1;
        self.scratch = self.scratch.max(layout.scratch);
        Ok(Arc::new(layout))
    }

    fn retain(&mut self, mut keep: impl FnMut(&Arc<Layout<H>>) -> bool) {
        self.current.retain(|_, layouts| {
            layouts.retain(&mut keep);
            !layouts.is_empty()
        });
    }

    /// Retires the layouts whose blobs have changed, and links their successors.
    pub fn relink(&mut self, registry: &Registry<H>, globals: &mut Globals) -> Vec<Error> {
        let mut stale: Vec<_> =
            core::mem::take(&mut self.retired).into_values().map(|it| it.layout).collect();
        self.retain(|layout| {
            let fresh = layout.programs.iter().all(|program| {
                let now = registry.closure(program.tree).unwrap_or_default();
                now.iter().map(|it| it.blob.hash()).eq(program.blobs.iter().map(Blob::hash))
            });
            let blobs = layout.programs.iter().flat_map(|it| &it.blobs);
            let fresh = fresh && wide_in(blobs, &globals.wide) == layout.wide_shared;
            stale.extend((!fresh).then(|| layout.clone()));
            fresh
        });
        stale
            .into_iter()
            .filter(has_agents)
            .filter_map(|it| self.retire(it, registry, globals).err())
            .collect()
    }

    /// An error says why the layout has no successor.
    pub fn retire(
        &mut self,
        layout: Arc<Layout<H>>,
        registry: &Registry<H>,
        globals: &mut Globals,
    ) -> Result<(), Error> {
        let mut trees = Vec::new();
        for program in &layout.programs {
            // A remade tree may have the name of one that the agent runs already.
            let is_free = |&tree: &TreeId| tree == program.tree || layout.program(tree).is_none();
            trees.extend(registry.successor_of(&program.blobs[0]).filter(is_free));
        }
        let found = self.find(registry, globals, &trees, Some(&layout));
        let successor = found.clone().ok().map(|new| {
            let migration = Migration::new(&layout, new, &globals.enums);
            let losses = Losses::of(&layout, &migration, &globals.enums);
            (migration, losses)
        });
        self.retired.insert(layout.number, Retired { layout, successor });
        found.map(drop)
    }

    pub fn retired_like(&self, layout: &Layout<H>) -> Option<&Arc<Layout<H>>> {
        self.retired.values().map(|it| &it.layout).find(|it| it.fingerprint == layout.fingerprint)
    }

    /// The move that agents of this layout must make before their next tick.
    #[inline]
    pub fn successor(&self, layout: &Layout<H>) -> Option<&Migration<H>> {
        Some(&self.retired.get(&layout.number)?.successor.as_ref()?.0)
    }

    /// What that move may lose.
    pub fn losses(&self, layout: &Layout<H>) -> Option<&Losses> {
        Some(&self.retired.get(&layout.number)?.successor.as_ref()?.1)
    }

    pub fn is_retired(&self, layout: &Layout<H>) -> bool {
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
