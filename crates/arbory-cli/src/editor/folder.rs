//! The project's folder. Links are never followed, so nothing outside it is read or written.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use arbory::limits::FILE_BYTES;
use arbory_compiler::files::{Change, is_searched, write_all};
use arbory_editor::{Contents, Shipped, Snapshot};

use super::{Refused, Result, cannot};

pub struct Folder {
    root: PathBuf,
    /// The tree files, as they were last read.
    files: BTreeMap<String, (Stamp, Contents)>,
    /// The folders that were searched.
    pub searched: BTreeSet<PathBuf>,
    /// What the search had to leave out, and why.
    pub left_out: BTreeMap<String, String>,
}

/// A file with the same stamp is not read again.
type Stamp = Option<(SystemTime, u64)>;

/// A file that is not as it was last read, and what it held then.
pub type Changed = (String, Option<Contents>);

impl Folder {
    pub fn open(path: &Path) -> Result<Self> {
        let root = fs::canonicalize(path).map_err(|error| cannot("open", path, error))?;
        if !root.is_dir() {
            let path = path.display();
            return Err(Refused::raw(format!(
                "`{path}` is not a folder; give the one that holds it"
            )));
        }
        let (files, searched, left_out) = Default::default();
        Ok(Self { root, files, searched, left_out })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub fn contents(&self, path: &str) -> Option<&Contents> {
        self.files.get(path).map(|(_, contents)| contents)
    }

    /// Searches the folder again. The `suspects` are read whatever their stamps say.
    pub fn refresh(&mut self, suspects: &BTreeSet<PathBuf>) -> Vec<Changed> {
        let (mut old, mut changed) = (std::mem::take(&mut self.files), Vec::new());
        for (name, stamp) in self.search() {
            let path = self.root.join(&name);
            let (old_stamp, before) = old.remove(&name).unzip();
            let is_current =
                stamp.is_some() && old_stamp == Some(stamp) && !suspects.contains(&path);
            let now = if is_current { Ok(before.clone()) } else { read(&path).map(Some) };
            let now = now.unwrap_or_else(|error| {
                self.left_out.insert(name.clone(), format!("it cannot be read: {error}"));
                None
            });
            if now != before {
                changed.push((name.clone(), before));
            }
            self.files.extend(now.map(|now| (name, (stamp, now))));
        }
        changed.extend(old.into_iter().map(|(name, (_, before))| (name, Some(before))));
        changed
    }

    fn search(&mut self) -> Vec<(String, Stamp)> {
        (self.searched, self.left_out) = Default::default();
        let (mut found, mut waiting) = (Vec::new(), vec![String::new()]);
        while let Some(prefix) = waiting.pop() {
            let folder = self.root.join(&prefix);
            let entries = fs::read_dir(&folder).map_err(|error| {
                self.left_out.insert(prefix.clone(), format!("it cannot be read: {error}"))
            });
            self.searched.insert(folder);
            for entry in entries.into_iter().flatten().flatten() {
                let (name, Ok(kind)) = (entry.file_name(), entry.file_type()) else { continue };
                if !is_searched(&name, kind.is_dir() || kind.is_symlink() && entry.path().is_dir())
                {
                    continue;
                }
                let path = format!("{prefix}{}", name.to_string_lossy());
                let reason = if name.to_str().is_none() {
                    "its name is not UTF-8"
                } else if kind.is_dir() {
                    waiting.push(path + "/");
                    continue;
                } else if kind.is_file() {
                    let metadata = entry.metadata().ok();
                    found.push((
                        path,
                        metadata.and_then(|it| Some((it.modified().ok()?, it.len()))),
                    ));
                    continue;
                } else {
                    "it is a link or a special file, which could lead out of the project"
                };
                self.left_out.insert(path, reason.into());
            }
        }
        found
    }

    /// Writes or removes files. If one cannot be written, none is.
    pub fn save(&mut self, files: &[(&str, Option<&Contents>)]) -> Result {
        let mut paths = Vec::new();
        for &(name, _) in files {
            if self.contents(name).is_some_and(|old| !Snapshot::parses(old)) {
                return Err(Refused::raw(format!(
                    "`{name}` does not parse on disk, so it is not overwritten; mend it there first"
                )));
            }
            paths.push(self.inside(name)?);
        }
        let mut changes = Vec::new();
        for (path, &(name, new)) in paths.iter().zip(files) {
            if let (Some(new), Some(folder)) = (new, path.parent()) {
                fs::create_dir_all(folder).map_err(|error| cannot("make", folder, error))?;
                changes.push(Change { path, old: self.contents(name).map(|old| &**old), new });
            }
        }
        write_all(&changes).map_err(|error| Refused::from(&*error))?;
        for &(name, new) in files {
            self.files.extend(new.map(|new| (name.into(), (None, new.clone()))));
        }
        for (path, &(name, _)) in paths.iter().zip(files).filter(|(_, file)| file.1.is_none()) {
            fs::remove_file(path).map_err(|error| cannot("remove", path, error))?;
            self.files.remove(name);
        }
        Ok(())
    }

    /// The export's folder, if neither it nor anything in it is a link.
    pub fn export(&self) -> Result<PathBuf> {
        let folder = self.inside("export")?;
        let mut entries = fs::read_dir(&folder).into_iter().flatten().flatten();
        match entries.find(|entry| entry.file_type().is_ok_and(|kind| kind.is_symlink())) {
            Some(link) => Err(refuse_link(&link.path())),
            None => Ok(folder),
        }
    }

    /// The names in the export.
    pub fn shipped(&self) -> Shipped {
        match self.export() {
            Ok(folder) if !folder.join(arbory::Export::MANIFEST).exists() => Shipped::default(),
            Ok(folder) if let Ok(export) = arbory::read_export(&folder) => {
                Shipped::new(export.blobs())
            }
            _ => Shipped::unknown(),
        }
    }

    fn inside(&self, name: &str) -> Result<PathBuf> {
        let path = self.root.join(name);
        let mut steps = path.ancestors().take_while(|step| *step != self.root);
        match steps.find(|step| step.is_symlink()) {
            Some(link) => Err(refuse_link(link)),
            None => Ok(path),
        }
    }
}

pub fn refuse_link(link: &Path) -> Refused {
    let link = link.display();
    Refused::raw(format!("`{link}` is a link, which could lead out of the project; move it away"))
}

/// Whether a search could find a file at this path.
pub fn is_tree_path(path: &str) -> bool {
    Path::new(path).components().rev().enumerate().all(|(index, part)| match part {
        Component::Normal(name) => is_searched(name, index > 0),
        _ => false,
    }) && !path.is_empty()
}

/// Reads enough of a file to tell whether it is past the limit.
fn read(path: &Path) -> io::Result<Contents> {
    let mut bytes = Vec::new();
    File::open(path)?.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes.into())
}
