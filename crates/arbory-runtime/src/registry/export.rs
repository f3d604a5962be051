//! Loading what `arbory build` wrote.

use alloc::vec::Vec;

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
    /// Loads an export from wherever `read` finds files by name: a folder, an archive or the
    /// game's own binary. It gives `None` for a file that is not there.
    pub fn read<B: AsRef<[u8]>>(
        manifest: &str,
        mut read: impl FnMut(&str) -> Option<B>,
    ) -> Result<Self, Error> {
        let manifest: Manifest = manifest.parse()?;
        let mut load = |entry: &ManifestEntry| {
            let (file, tree) = (entry.file_name(), entry.name.clone());
            match read(&file).map(|bytes| Blob::from_bytes(bytes.as_ref())) {
                None => Err(Error::MissingBlob { file, tree }),
                Some(Err(source)) => Err(Error::BlobInExport { file, source }),
                Some(Ok(blob)) if (blob.id(), blob.hash()) == (entry.id, entry.blob_hash) => {
                    Ok(blob)
                }
                Some(Ok(_)) => Err(Error::StaleBlob { file, tree }),
            }
        };
        let mut errors = Vec::new();
        let entries = manifest.entries.iter();
        let blobs = entries.filter_map(|it| load(it).map_err(|it| errors.push(it)).ok()).collect();
        Error::gather(errors).map(|()| Self { manifest, blobs })
    }

    /// Its manifest.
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
    pub fn load(&mut self, export: &Export) -> Result<(), Error> {
        self.update(export.blobs.iter().cloned(), [])
    }
}
