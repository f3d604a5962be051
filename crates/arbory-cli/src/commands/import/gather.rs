//! Reads what an import needs from the disk.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use arbory::limits::FILE_BYTES;
use arbory_compiler::files::{Sources, is_searched};
use arbory_import::Importer;
use arbory_messages::{Message, message};

/// What was found under the paths given.
#[derive(Default)]
pub struct Found {
    pub added: usize,
    pub passed_over: Vec<PassedOver>,
    pub unreadable: Vec<(PathBuf, io::Error)>,
}

/// A file that is not imported, or a folder that is not searched.
pub struct PassedOver {
    pub path: PathBuf,
    pub is_folder: bool,
    pub why: Message,
}

impl Found {
    fn pass_over(&mut self, path: &Path, why: Message) {
        self.passed_over.push(PassedOver { path: path.into(), is_folder: path.is_dir(), why });
    }

    /// Takes back the files that includes have led to after all.
    pub fn forget(&mut self, fetched: &[String]) {
        let fetched: HashSet<_> = fetched.iter().flat_map(fs::canonicalize).collect();
        self.passed_over
            .retain(|it| !fs::canonicalize(&it.path).is_ok_and(|it| fetched.contains(&it)));
    }
}

/// A file's bytes, up to the first one past the limit.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    if !fs::metadata(path)?.is_file() {
        // Opening a pipe would wait for a writer.
        return Err(io::Error::other(message!("not-regular")));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Adds the files among `paths`, and offers each one beneath the folders.
pub fn sources(paths: &[PathBuf], importer: &mut Importer) -> Found {
    let (mut found, mut seen) = (Found::default(), HashMap::new());
    // Named files come first, so that a folder that holds one does not excuse it.
    let mut pending: Vec<(PathBuf, bool)> =
        paths.iter().rev().map(|it| (it.clone(), true)).collect();
    pending.sort_by_key(|(path, _)| !path.is_dir());
    while let Some((path, is_named)) = pending.pop() {
        let real = fs::canonicalize(&path).unwrap_or_else(|_| path.clone());
        if let Some(first) = seen.insert(real.clone(), path.clone()) {
            if first != path && (path.is_symlink() || first.is_symlink()) {
                found.pass_over(&path, message!("cli-other-name"));
            }
            continue;
        }
        let name = path.to_string_lossy();
        let outcome = if path.is_dir() {
            entries(&path).map(|entries| {
                for entry in entries {
                    match reason_to_pass_over(&entry, &real) {
                        Some(why) => found.pass_over(&entry, why),
                        None => pending.push((entry, false)),
                    }
                }
            })
        } else if is_named {
            read(&path).map(|bytes| {
                importer.add(&name, &bytes);
                found.added += 1;
            })
        } else {
            read(&path).map(|bytes| match importer.offer(&name, &bytes) {
                true => found.added += 1,
                false => found.pass_over(&path, message!("cli-no-known-format")),
            })
        };
        if let Err(error) = outcome {
            found.unreadable.push((path, error));
        }
    }
    // A hidden file or folder is read if it is named too.
    let named: HashSet<PathBuf> = paths.iter().flat_map(fs::canonicalize).collect();
    let is_named = |path: &Path| fs::canonicalize(path).is_ok_and(|real| named.contains(&real));
    found.passed_over.retain(|it| it.path.is_symlink() || !is_named(&it.path));
    found.passed_over.sort_by(|a, b| a.path.cmp(&b.path));
    found
}

/// The files and folders in a folder, last first.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by(|a, b| b.cmp(a));
    Ok(entries)
}

/// Why an entry of a folder is not opened. `folder` is the real path of that folder.
fn reason_to_pass_over(entry: &Path, folder: &Path) -> Option<Message> {
    let name = entry.file_name()?;
    if name.as_encoded_bytes().starts_with(b".") {
        Some(message!("cli-hidden"))
    } else if !entry.is_dir() {
        let is_special = !entry.is_file();
        is_special.then_some(message!("cli-special"))
    } else if !is_searched(name, true) {
        Some(message!("cli-unsearched"))
    } else {
        // Such a link would take in whatever lies beside the project.
        let leads_up = fs::canonicalize(entry).is_ok_and(|target| folder.starts_with(target));
        leads_up.then_some(message!("cli-links-up"))
    }
}

/// Tells the importer of the tree files that a folder already has.
pub fn existing(folder: &Path, importer: &mut Importer) {
    if !folder.is_dir() {
        return;
    }
    for (_, file) in Sources::from_paths([folder]).files() {
        if let Some(path) = file.path() {
            importer.existing(
                &path.strip_prefix(folder).unwrap_or(path).to_string_lossy(),
                file.text(),
            );
        }
    }
}
