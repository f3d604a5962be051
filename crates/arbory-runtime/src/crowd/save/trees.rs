//! The trees that a save's agents run.
//!
//! A save carries their blobs. So an agent can be loaded just as it was, and then follow any edit
//! since as it would a reload, with an `exit` on the old tree for each action that no longer fits.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::{String, ToString};
use alloc::{sync::Arc, vec::Vec};

use super::stand_ins::{conversions, nodes_for};

use crate::blob::Blob;
use crate::codec::{Read, Reader, Writer};
use crate::crowd::stage::Stage;
use crate::error::{Error, SaveError};
use crate::model::{EnumDefinition, TreeId};
use crate::nodes::{Conversion, Host, SavedShape, StateShape};
use crate::program::{Behaviour, Inherited, Layout};
use crate::registry::Registry;
use crate::state::Enums;

/// The layouts that are being saved, each once.
pub(super) struct TreeTable<'a, H: Host> {
    layouts: Vec<&'a Layout<H>>,
    /// By a layout's fingerprint.
    positions: BTreeMap<u64, u32>,
}

fn blobs_of<H: Host>(layout: &Layout<H>) -> BTreeMap<u64, &Blob> {
    layout.programs.iter().flat_map(|it| &it.blobs).map(|blob| (blob.hash(), blob)).collect()
}

/// By name: the shape of each of the game's nodes that has state.
fn shapes_of<H: Host>(layout: &Layout<H>) -> BTreeMap<&str, &StateShape> {
    let mut shapes = BTreeMap::new();
    for program in &layout.programs {
        for node in &program.nodes {
            if let Behaviour::Action(call) | Behaviour::Custom(call) = &node.behaviour {
                let name = program.node_ref(node.index).kind_name();
                shapes.extend(
                    layout.code.sites[call.site].shape.as_deref().map(|shape| (name, shape)),
                );
            }
        }
    }
    shapes
}

impl<'a, H: Host> TreeTable<'a, H> {
    pub fn of(all: impl Iterator<Item = &'a Layout<H>>) -> Self {
        let (mut layouts, mut positions) = (Vec::new(), BTreeMap::new());
        for layout in all {
            positions.entry(layout.fingerprint).or_insert_with(|| {
                layouts.push(layout);
                layouts.len() as u32 - 1
            });
        }
        Self { layouts, positions }
    }

    pub fn position(&self, layout: &Layout<H>) -> u32 {
        self.positions[&layout.fingerprint]
    }

    pub fn write(&self, enums: &Enums, out: &mut Writer) {
        out.list(enums.iter(), Writer::enumeration);
        let blobs: BTreeMap<_, _> = self.layouts.iter().flat_map(|it| blobs_of(it)).collect();
        out.list(&blobs, |out, (&hash, blob)| {
            out.long(hash);
            out.counted_bytes(&blob.to_bytes());
        });
        out.list(&self.layouts, |out, layout| {
            out.list(&layout.programs, |out, program| out.long(program.tree.get()));
            out.list(blobs_of(layout).keys(), |out, &hash| out.long(hash));
            layout.inherited.write(out);
            out.longs(&layout.wide_shared);
            out.list(&shapes_of(layout), |out, (name, shape)| {
                out.text(name);
                shape.write(out);
            });
        });
    }
}

/// What a [`TreeTable`] wrote.
pub(super) struct SavedTrees<'a> {
    /// Of the save's format.
    pub version: u32,
    enums: Vec<EnumDefinition>,
    /// By hash. They are decoded only if the registry has changed.
    blobs: BTreeMap<u64, &'a [u8]>,
    layouts: Vec<SavedLayout>,
}

struct SavedLayout {
    trees: Vec<TreeId>,
    blobs: BTreeSet<u64>,
    inherited: Inherited,
    wide_shared: BTreeSet<u64>,
    shapes: BTreeMap<String, SavedShape>,
}

/// A layout just as it was, and how to fit the saved state of the game's nodes to it, by name.
pub(super) struct LoadedLayout<H: Host> {
    pub layout: Arc<Layout<H>>,
    pub conversions: BTreeMap<String, Conversion>,
}

impl<'a> SavedTrees<'a> {
    pub fn read(input: &mut Reader<'a>, version: u32) -> Read<Self> {
        let longs = |input: &mut Reader<'_>| {
            if version >= 2 { input.list(Reader::long) } else { Ok(Vec::new()) }
        };
        let enums = input.list(Reader::enumeration)?;
        let blobs = BTreeMap::from_iter(input.list(|it| Ok((it.long()?, it.counted_bytes()?)))?);
        let layouts = input.list(|input| {
            let layout = SavedLayout {
                trees: input.list(Reader::tree_id)?,
                blobs: BTreeSet::from_iter(input.list(Reader::long)?),
                inherited: Inherited {
                    keys: input.list(|it| Ok((it.text()?, it.ty()?)))?,
                    wide_keys: longs(input)?,
                },
                wide_shared: BTreeSet::from_iter(longs(input)?),
                shapes: BTreeMap::from_iter(
                    input.list(|it| Ok((it.text()?, SavedShape::read(it, version)?)))?,
                ),
            };
            input.ensure(
                BTreeSet::from_iter(&layout.trees).len() == layout.trees.len(),
                "an agent runs one tree twice",
            )?;
            input.ensure(
                layout.blobs.iter().all(|it| blobs.contains_key(it)),
                "a blob is missing",
            )?;
            Ok(layout)
        })?;
        Ok(Self { version, enums, blobs, layouts })
    }

    /// How many trees a layout has, if it is there.
    pub fn count_in(&self, layout: u32) -> Option<usize> {
        self.layouts.get(layout as usize).map(|layout| layout.trees.len())
    }

    /// The layouts just as they were. Failing leaves nothing that can be seen.
    pub fn link<H: Host>(&self, stage: &mut Stage<H>) -> Result<Vec<LoadedLayout<H>>, Error> {
        let mut linked = Vec::new();
        for saved in &self.layouts {
            let conversions = conversions(&saved.shapes, &stage.registry);
            let current =
                saved.current(stage).filter(|_| conversions.values().all(|it| it.is_whole));
            let (layout, is_old) = match current {
                Some(layout) => (layout, false),
                None => (
                    self.old(saved, &conversions, stage)
                        .map_err(|it| SaveError::BadTrees(it.to_string()))?,
                    true,
                ),
            };
            linked.push((LoadedLayout { layout, conversions }, is_old));
        }
        stage.globals.enums.learn(&self.enums);
        let retire = |(it, is_old): (LoadedLayout<H>, bool)| match is_old {
            true => LoadedLayout { layout: stage.retire(it.layout), ..it },
            false => it,
        };
        Ok(linked.into_iter().map(retire).collect())
    }

    fn old<H: Host>(
        &self,
        saved: &SavedLayout,
        conversions: &BTreeMap<String, Conversion>,
        stage: &mut Stage<H>,
    ) -> Result<Arc<Layout<H>>, Error> {
        let blobs = saved.blobs.iter().map(|hash| Blob::from_bytes(self.blobs[hash]));
        let blobs = blobs.collect::<Result<Vec<_>, _>>()?;
        let mut registry = Registry::new(nodes_for(&blobs, conversions, &stage.registry));
        registry.register_all(blobs)?;
        let given = (saved.inherited.clone(), Some(&saved.wide_shared));
        stage.layouts.link(&registry, &mut stage.globals, &saved.trees, given)
    }
}

impl SavedLayout {
    /// The crowd's own layout, if its trees are still what they were.
    fn current<H: Host>(&self, stage: &mut Stage<H>) -> Option<Arc<Layout<H>>> {
        let Stage { layouts, registry, globals, .. } = stage;
        let layout =
            layouts.find_exactly(registry, globals, &self.trees, self.inherited.clone()).ok()?;
        let is_same = blobs_of(&layout).keys().eq(&self.blobs)
            && layout.wide_shared.iter().eq(&self.wide_shared);
        is_same.then_some(layout)
    }
}
