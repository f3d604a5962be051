//! Loading what `arbory build` wrote.

use alloc::{string::String, vec::Vec};

use super::Registry;
use crate::blob::{Blob, Manifest, ManifestEntry};
use crate::error::Error;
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
    /// Registers every tree of an export, in place of any with the same id, all or none.
    ///
    /// # Errors
    /// As [`update`](Self::update).
    pub fn load(&mut self, export: &Export) -> Result<(), Error> {
        self.update(export.blobs.iter().cloned(), [])
    }
}
