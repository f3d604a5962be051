//! Exports: a folder of blobs and their manifest.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{fmt, fs, io};

use arbory_runtime::TreeId;
use arbory_runtime::blob::{Manifest, ManifestEntry, ManifestError};

use super::write::{Change, in_folder, write_all};
use super::{Loaded, io_error, printable};
use crate::Diagnostic;
use crate::asset::{Span, TreeAsset};

/// What an export of a project should hold.
#[derive(Clone, Debug)]
pub struct Export {
    manifest: Manifest,
    /// The bytes for each of the manifest's entries.
    blobs: Vec<Vec<u8>>,
}

/// What [`Export::write`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exported {
    /// How many blobs it wrote. The others were up to date.
    pub written: usize,
    /// How many blobs of trees that are gone it removed.
    pub removed: usize,
}

/// One way in which an export differs from its sources. `Display` writes it on a line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stale {
    /// The manifest cannot be used. The trees are then judged by their blobs alone.
    Manifest(Option<ManifestError>),
    /// A tree is out of date.
    Tree {
        /// Its name.
        name: String,
        /// Its id.
        id: TreeId,
        /// What is wrong.
        staleness: Staleness,
    },
}

/// How a tree's export is out of date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Staleness {
    /// The tree has changed since.
    Changed,
    /// The tree is not in the manifest, or has no blob.
    Missing,
    /// The tree is in the manifest but no longer in the sources.
    Removed,
    /// The blob is not the one that was written.
    Damaged,
}

impl fmt::Display for Stale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Manifest(None) => write!(f, "there is no {}", Manifest::FILE_NAME),
            Self::Manifest(Some(error)) => error.fmt(f),
            Self::Tree { name, staleness, .. } => {
                let what = match staleness {
                    Staleness::Changed => "has changed since it was exported",
                    Staleness::Missing => "is missing from the export",
                    Staleness::Removed => "has been removed from the sources",
                    Staleness::Damaged => "has a damaged blob",
                };
                write!(f, "tree `{}` {what}", printable(name))
            }
        }
    }
}

impl Export {
    /// The export of a project.
    ///
    /// # Errors
    ///
    /// The project's errors, if it has any, and one for each tree without an id.
    pub fn new(loaded: &Loaded) -> Result<Self, Vec<Diagnostic>> {
        let found = loaded.diagnostics.iter().filter(|it| it.is_error()).cloned();
        let without_ids = loaded.project.trees.iter().filter(|it| it.id.is_none() && !it.broken);
        let errors: Vec<Diagnostic> = found.chain(without_ids.map(missing_id)).collect();
        if !errors.is_empty() {
            return Err(errors);
        }
        let mut trees: Vec<_> = loaded.compilation.trees.iter().collect();
        trees.sort_by_key(|tree| tree.blob.id());
        let entries = trees.iter().map(|tree| ManifestEntry {
            id: tree.blob.id(),
            name: tree.blob.name().into(),
            source_hash: tree.source_hash,
            blob_hash: tree.blob.hash(),
        });
        let blobs = trees.iter().map(|tree| tree.blob.to_bytes()).collect();
        Ok(Self { manifest: Manifest { entries: entries.collect() }, blobs })
    }

    /// The list of its trees.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Brings `folder` up to date, making it if need be. Files that are right are not touched, and
    /// the only ones removed are blobs that the folder's manifest listed.
    ///
    /// # Errors
    ///
    /// If a file cannot be written, or the folder has some other `manifest.txt`. Nothing has
    /// changed then.
    pub fn write(&self, folder: &Path) -> Result<Exported, Vec<Diagnostic>> {
        in_folder(folder, || self.update(folder)).map_err(|error| vec![*error])
    }

    fn update(&self, folder: &Path) -> Result<Exported, Box<Diagnostic>> {
        let (manifest, manifest_path) =
            (self.manifest.to_string(), folder.join(Manifest::FILE_NAME));
        let old_manifest = read(&manifest_path)?;
        let old_text = String::from_utf8_lossy(old_manifest.as_deref().unwrap_or_default());
        refuse_foreign(&old_text, &manifest_path, folder)?;

        let mut outdated = Vec::new();
        for (entry, blob) in self.manifest.entries.iter().zip(&self.blobs) {
            let path = folder.join(entry.file_name());
            let old = read(&path)?;
            if old.as_ref() != Some(blob) {
                outdated.push((path, old, blob));
            }
        }
        let mut changes: Vec<Change<'_>> = outdated
            .iter()
            .map(|(path, old, new)| Change { path, old: old.as_deref(), new })
            .collect();
        // The manifest goes last, so an export that is cut off by a crash fails its hashes.
        if old_manifest.as_deref() != Some(manifest.as_bytes()) {
            let (old, new) = (old_manifest.as_deref(), manifest.as_bytes());
            changes.push(Change { path: &manifest_path, old, new });
        }
        write_all(&changes)?;
        // A game without the compiler can judge an export only by this time.
        let touched = fs::File::options().write(true).open(&manifest_path);
        touched.and_then(|file| file.set_modified(std::time::SystemTime::now())).ok();

        // A blob that stays behind is in no manifest, so nothing loads it.
        let current: BTreeSet<TreeId> = self.manifest.entries.iter().map(|it| it.id).collect();
        let gone = listed_ids(&old_text).filter(|id| !current.contains(id));
        let removed = gone.filter(|id| fs::remove_file(folder.join(format!("{id}.blob"))).is_ok());
        Ok(Exported { written: outdated.len(), removed: removed.count() })
    }

    /// How the export in `folder` differs from this one; empty if it is up to date. Writes nothing.
    ///
    /// # Errors
    ///
    /// If a file is there but cannot be read.
    pub fn check(&self, folder: &Path) -> Result<Vec<Stale>, Vec<Diagnostic>> {
        let read = |name: &str| read(&folder.join(name)).map_err(|error| vec![*error]);
        let manifest = match read(Manifest::FILE_NAME)? {
            Some(bytes) => String::from_utf8_lossy(&bytes).parse::<Manifest>().map_err(Some),
            None => Err(None),
        };
        let mut listed: BTreeMap<TreeId, &ManifestEntry> =
            manifest.iter().flat_map(|it| &it.entries).map(|entry| (entry.id, entry)).collect();
        let mut stale: Vec<Stale> =
            manifest.as_ref().err().cloned().map(Stale::Manifest).into_iter().collect();
        let tree = |entry: &ManifestEntry, staleness| Stale::Tree {
            name: entry.name.clone(),
            id: entry.id,
            staleness,
        };
        for (entry, blob) in self.manifest.entries.iter().zip(&self.blobs) {
            let staleness = match (listed.remove(&entry.id), read(&entry.file_name())?) {
                (Some(old), _) if old != entry => Staleness::Changed,
                (_, None) => Staleness::Missing,
                (None, _) if manifest.is_ok() => Staleness::Missing,
                (_, Some(bytes)) if bytes == *blob => continue,
                (None, _) => Staleness::Changed,
                (Some(_), _) => Staleness::Damaged,
            };
            stale.push(tree(entry, staleness));
        }
        stale.extend(listed.into_values().map(|entry| tree(entry, Staleness::Removed)));
        Ok(stale)
    }
}

fn missing_id(tree: &TreeAsset) -> Diagnostic {
    let message = format!("tree `{}` has no id, so it cannot be exported", tree.name.value);
    let help = "run `arbory fmt` on its file, which fills the ids in";
    let mut error = Diagnostic::error("missing-id", tree.name.span, message, help);
    error.tree = Some(tree.name.value.clone());
    error
}

/// A file's bytes, if it exists.
fn read(path: &Path) -> Result<Option<Vec<u8>>, Box<Diagnostic>> {
    let bytes = match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => fs::read(path).map(Some),
        Ok(_) => Err(io::Error::new(io::ErrorKind::AlreadyExists, "it is not a regular file")),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    };
    bytes.map_err(|error| io_error("read", path, &error).into())
}

/// The ids in a manifest, even one that a merge has damaged.
fn listed_ids(manifest: &str) -> impl Iterator<Item = TreeId> {
    manifest.lines().filter_map(|line| TreeId::new(line.split_once('\t')?.0.parse().ok()?))
}

/// A damaged manifest is replaced, but not one with no sign of ever having been an export's.
fn refuse_foreign(manifest: &str, path: &Path, folder: &Path) -> Result<(), Box<Diagnostic>> {
    let is_blob = |entry: fs::DirEntry| {
        let name = entry.file_name();
        name.to_string_lossy().strip_suffix(".blob").is_some_and(|id| id.parse::<u64>().is_ok())
    };
    if manifest.is_empty()
        || manifest.contains("arbory-export")
        || fs::read_dir(folder).is_ok_and(|entries| entries.flatten().any(is_blob))
    {
        return Ok(());
    }
    let message = format!("`{}` is not an export's manifest, and would be lost", path.display());
    Err(Diagnostic::error("not-an-export", Span::NONE, message, "move it, or use another folder")
        .into())
}
