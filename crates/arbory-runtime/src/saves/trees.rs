//! The trees that a save's agents run.
//!
//! A save carries their blobs. So an agent can be loaded just as it was, and then follow any edit
//! since as it would a reload, with an `exit` on the old tree for each action that no longer fits.

use alloc::collections::btree_map::Entry;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::stand_ins::{conversions, offers_for};
use crate::blob::{Blob, KeyData};
use crate::codec::{Conversion, Read, Reader, SavedShape, Sink, Writer};
use crate::error::{Error, SaveError};
use crate::layout::Layout;
use crate::model::{EnumDefinition, Name, Scope, StateShape, TreeId};
use crate::population::Stage;
use crate::registry::Trees;
use crate::shared::Enums;
use crate::storage::{KeptKey, Row, with_width};

/// The sets of trees that are being saved, each once: a layout, with the keys that its agents have kept.
#[derive(Default)]
pub(super) struct TreeTable<'a> {
    sets: Vec<(&'a Layout, &'a [KeptKey])>,
    /// By a layout's fingerprint and a hash of those keys.
    positions: BTreeMap<(u64, u64), u32>,
}

fn blobs_of(layout: &Layout) -> BTreeMap<u64, &Blob> {
    layout.blobs().map(|blob| (blob.hash(), blob)).collect()
}

/// By name: the shape of each of the game's nodes that has state.
fn shapes_of(layout: &Layout) -> BTreeMap<&str, &StateShape> {
    let nodes = layout.programs.iter().flat_map(|program| {
        program.nodes.iter().filter(|it| !it.is_test).map(move |node| (program, node))
    });
    nodes
        .filter_map(|(program, node)| {
            Some((program.node_ref(node.index).kind_name(), &*node.game.as_ref()?.shape))
        })
        .collect()
}

/// The kept keys' names and types, and then the hashes of the keys that only earlier trees made wide.
fn write_inherited(layout: &Layout, kept: &[KeptKey], out: &mut Writer<impl Sink>) {
    out.list(kept, |out, it| {
        out.text(&it.key.name);
        out.ty(it.key.ty);
    });
    let mut wide: Vec<u64> = kept
        .iter()
        .filter(|it| it.is_wide())
        .map(|it| it.hash)
        .chain(layout.wide_keys.iter().copied())
        .collect();
    wide.sort_unstable();
    out.longs(&wide);
}

impl<'a> TreeTable<'a> {
    /// Gives the position of an agent's set.
    pub fn add(&mut self, (layout, agent): (&'a Layout, Row<'a>)) -> u32 {
        let kept = &agent.columns.extras(agent.row).kept;
        let label = if kept.is_empty() {
            0
        } else {
            Writer::hash(|out| write_inherited(layout, kept, out))
        };
        *self.positions.entry((layout.fingerprint, label)).or_insert_with(|| {
            self.sets.push((layout, kept));
            self.sets.len() as u32 - 1
        })
    }

    pub fn write(&self, enums: &Enums, out: &mut Writer) {
        out.list(enums.iter(), Writer::enumeration);
        let layouts: BTreeMap<_, _> =
            self.sets.iter().map(|&(layout, _)| (layout.fingerprint, layout)).collect();
        let blobs: BTreeMap<_, _> = layouts.values().flat_map(|it| blobs_of(it)).collect();
        out.list(&blobs, |out, (&hash, blob)| {
            out.long(hash);
            out.counted_bytes(&blob.to_bytes());
        });
        out.list(&self.sets, |out, &(layout, kept)| {
            out.list(&layout.programs, |out, program| out.long(program.tree().get()));
            out.list(blobs_of(layout).keys(), |out, &hash| out.long(hash));
            write_inherited(layout, kept, out);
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
    layouts: Vec<SavedSet>,
}

struct SavedSet {
    trees: Vec<TreeId>,
    blobs: BTreeSet<u64>,
    /// Each with its type's zero.
    kept: Vec<KeptKey>,
    /// Those of the keys that its trees declare.
    wide_keys: Vec<u64>,
    wide_shared: BTreeSet<u64>,
    shapes: BTreeMap<String, SavedShape>,
}

/// A layout just as it was, and how to fit the saved state of the game's nodes to it, by name.
pub(super) struct LoadedSet {
    pub layout: Arc<Layout>,
    pub conversions: BTreeMap<String, Conversion>,
    pub kept: Vec<KeptKey>,
}

impl<'a> SavedTrees<'a> {
    pub fn read(input: &mut Reader<'a>, version: u32) -> Read<Self> {
        let longs = |input: &mut Reader<'_>| {
            if version >= 2 { input.list(Reader::long) } else { Ok(Vec::new()) }
        };
        let enums = input.list(Reader::enumeration)?;
        let blobs = BTreeMap::from_iter(input.list(|it| Ok((it.long()?, it.counted_bytes()?)))?);
        let layouts = input.list(|input| {
            let (trees, hashes) =
                (input.list(Reader::tree_id)?, BTreeSet::from_iter(input.list(Reader::long)?));
            let names =
                input.list(|it| Ok(KeyData::new(it.text()?, it.ty()?, Scope::Agent, None)))?;
            let mut wide = BTreeSet::from_iter(longs(input)?);
            let kept =
                BTreeMap::from_iter(names.into_iter().map(|key| (Name::new(&key.name).hash, key)));
            let blank = |(hash, key): (u64, KeyData)| KeptKey {
                hash,
                is_written: false,
                value: with_width(key.ty.zero(), wide.remove(&hash)),
                key: Arc::new(key),
            };
            let layout = SavedSet {
                trees,
                blobs: hashes,
                kept: kept.into_iter().map(blank).collect(),
                wide_keys: wide.into_iter().collect(),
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
    pub fn link(&self, stage: &mut Stage) -> Result<Vec<LoadedSet>, Error> {
        let (mut linked, mut known) = (Vec::new(), BTreeMap::new());
        for saved in &self.layouts {
            let conversions = conversions(&saved.shapes, stage);
            // Many sets differ only in their kept keys.
            let label = (
                &saved.trees,
                &saved.blobs,
                &saved.wide_keys,
                &saved.wide_shared,
                Vec::from_iter(conversions.values().map(|it| it.is_whole)),
            );
            let (layout, is_old) = match known.entry(label) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(unknown) => unknown.insert(
                    match saved
                        .current(stage)
                        .filter(|_| conversions.values().all(|it| it.is_whole))
                    {
                        Some(layout) => (layout, false),
                        None => (
                            self.old(saved, &conversions, stage)
                                .map_err(|it| SaveError::BadTrees(it.to_string()))?,
                            true,
                        ),
                    },
                ),
            };
            let kept = saved
                .kept
                .iter()
                .filter(|it| layout.board.key(it.hash).is_none())
                .cloned()
                .collect();
            linked.push((LoadedSet { layout: layout.clone(), conversions, kept }, *is_old));
        }
        stage.globals.enums.learn(&self.enums);
        let retire = |(it, is_old): (LoadedSet, bool)| match is_old {
            true => LoadedSet { layout: stage.retire(it.layout), ..it },
            false => it,
        };
        Ok(linked.into_iter().map(retire).collect())
    }

    fn old(
        &self,
        saved: &SavedSet,
        conversions: &BTreeMap<String, Conversion>,
        stage: &mut Stage,
    ) -> Result<Arc<Layout>, Error> {
        let blobs = saved.blobs.iter().map(|hash| Blob::from_bytes(self.blobs[hash]));
        let blobs = blobs.collect::<Result<Vec<_>, _>>()?;
        let mut trees = Trees::default();
        trees.update(&offers_for(&blobs, conversions, stage), blobs, Vec::new())?;
        stage.layouts.link(
            &trees,
            &mut stage.globals,
            &saved.trees,
            (&saved.wide_keys, Some(&saved.wide_shared)),
        )
    }
}

impl SavedSet {
    /// The crowd's own layout, if its trees are still what they were.
    fn current(&self, stage: &mut Stage) -> Option<Arc<Layout>> {
        let layout = stage
            .layouts
            .find(&stage.trees, &mut stage.globals, &self.trees, &self.wide_keys)
            .ok()?;
        let is_same = blobs_of(&layout).keys().eq(&self.blobs)
            && layout.wide_shared.iter().eq(&self.wide_shared);
        is_same.then_some(layout)
    }
}
