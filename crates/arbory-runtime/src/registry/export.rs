//! Loading what `arbory build` wrote.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;

use super::Registry;
use crate::blob::{Blob, Manifest, ManifestEntry};
use crate::error::Error;
use crate::model::TreeId;
use crate::nodes::Host;

/// An export whose blobs have been loaded, and checked against its manifest.
#[derive(Clone, Debug)]
pub struct Export {
    manifest: Manifest,
    blobs: Vec<Blob>,
}

impl Export {
    /// The name of the file that lists what an export holds.
    pub const MANIFEST: &str = Manifest::FILE_NAME;

    /// The files that [`read`](Self::read) will ask for, for a game that must fetch them first.
    ///
    /// # Errors
    /// The manifest is damaged, or a later release wrote it.
    pub fn files(manifest: &str) -> Result<Vec<String>, Error> {
        manifest.parse::<Manifest>()?;
        Ok(Manifest::blob_files(manifest).collect())
    }

    /// Loads an export from wherever `read` finds files by name: a folder, an archive or the
    /// game's own binary. It gives `None` for a file that is not there.
    ///
    /// # Errors
    /// A file is missing, damaged, of a later release, or not the one that the manifest lists.
    pub fn read<B: AsRef<[u8]>>(
        manifest: &str,
        mut read: impl FnMut(&str) -> Option<B>,
    ) -> Result<Self, Error> {
        let files = Manifest::blob_files(manifest);
        let manifest: Manifest = manifest.parse()?;
        let mut load = |(entry, file): (&ManifestEntry, String)| {
            let tree = entry.name.clone();
            match read(&file).map(|bytes| Blob::from_bytes(bytes.as_ref())) {
                None => Err(Error::MissingBlob { file, tree }),
                Some(Err(cause)) => Err(Error::BlobInExport { file, cause }),
                Some(Ok(blob)) if (blob.id(), blob.hash()) == (entry.id, entry.blob_hash) => {
                    Ok(blob)
                }
                Some(Ok(_)) => Err(Error::StaleBlob { file, tree }),
            }
        };
        let mut errors = Vec::new();
        let entries = manifest.entries.iter().zip(files);
        let blobs = entries.filter_map(|it| load(it).map_err(|it| errors.push(it)).ok()).collect();
        Error::gather(errors).map(|()| Self { manifest, blobs })
    }

    /// Its manifest.
    #[doc(hidden)]
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Its blobs, in the manifest's order.
    pub fn blobs(&self) -> &[Blob] {
        &self.blobs
    }
}

impl<H: Host> Registry<H> {
    /// Registers every tree of an export, in place of any with the same id or the same name, all or
    /// none. Other trees stay, so this also adds extra content.
    ///
    /// # Errors
    /// As [`update`](Self::update).
    pub fn load(&mut self, export: &Export) -> Result<(), Error> {
        self.load_in_place_of(export, None)
    }

    /// Loads a new version of an export: as [`load`](Self::load), but this also removes the trees that
    /// have left it. Its earlier version is the loaded export that is most like it. Trees that another
    /// export has, or that came from no export, stay.
    ///
    /// # Errors
    /// As [`update`](Self::update).
    pub fn reload(&mut self, export: &Export) -> Result<(), Error> {
        let held = export.blobs.iter().filter_map(|it| self.get(it.id()).or(self.get(it.name())));
        let held: BTreeSet<TreeId> = held.map(Blob::id).collect();
        let likeness = |trees: &BTreeSet<TreeId>| {
            let common = trees.intersection(&held).count();
            common as f64 / (trees.len() + export.blobs.len() - common).max(1) as f64
        };
        let scored = self.exports.iter().map(likeness).enumerate();
        let earlier = scored
            .filter(|&(_, it)| it > 0.0 || self.exports.len() == 1)
            .max_by(|a, b| a.1.total_cmp(&b.1));
        self.load_in_place_of(export, earlier.map(|(position, _)| position))
    }

    fn load_in_place_of(&mut self, export: &Export, earlier: Option<usize>) -> Result<(), Error> {
        let others = |tree: &TreeId| self.exports.iter().filter(|it| it.contains(tree)).count() > 1;
        let left =
            earlier.into_iter().flat_map(|it| &self.exports[it]).filter(|tree| !others(tree));
        let namesakes = export.blobs.iter().filter_map(|blob| self.get(blob.name())).map(Blob::id);
        let removed: Vec<TreeId> = left.copied().chain(namesakes).collect();
        self.update(export.blobs.iter().cloned(), removed)?;

        earlier.into_iter().for_each(|position| _ = self.exports.remove(position));
        let (trees, registered) = (export.blobs.iter().map(Blob::id).collect(), &self.trees);
        self.exports.iter_mut().for_each(|it| it.retain(|tree| registered.by_id(*tree).is_some()));
        self.exports.retain(|it| !it.is_empty() && *it != trees);
        self.exports.push(trees);
        Ok(())
    }
}
