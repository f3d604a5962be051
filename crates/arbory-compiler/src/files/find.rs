//! Finds the tree files under some paths.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use super::io_error;
use crate::Diagnostic;

/// How the names of tree files end.
pub const EXTENSION: &str = ".bt.kdl";

/// Folders of built or fetched files, which often hold copies of a project's own.
const SKIPPED_FOLDERS: [&str; 2] = ["target", "node_modules"];

/// Every file that is named in `roots`, and every tree file beneath the folders that are, sorted.
/// A file that several paths lead to is listed once.
pub(super) fn find(mut roots: Vec<PathBuf>, errors: &mut Vec<Diagnostic>) -> Vec<PathBuf> {
    let (mut files, mut seen) = (Vec::new(), HashSet::new());
    roots.sort_by(|a, b| b.cmp(a));
    roots.dedup();
    let mut pending = roots;
    while let Some(path) = pending.pop() {
        let is_folder = path.is_dir();
        // A pipe has no real path, and reading says what is wrong with it.
        let real = fs::canonicalize(&path).or_else(|_| fs::metadata(&path).map(|_| path.clone()));
        let listed = real.and_then(|real| match seen.insert(real.clone()) {
            true if is_folder => entries(&path, &real).map(|entries| pending.extend(entries)),
            true => {
                files.push(path.clone());
                Ok(())
            }
            false => Ok(()),
        });
        if let Err(error) = listed {
            errors.push(io_error("read", &path, &error));
        }
    }
    files.sort();
    files
}

/// The tree files and folders to visit in a folder, last first.
fn entries(folder: &Path, real: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut wanted = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name();
        let path = if folder == Path::new(".") { name.clone().into() } else { folder.join(&name) };
        let visit = if path.is_dir() {
            // A link back up would take in whatever lies beside the project.
            let leads_up = fs::canonicalize(&path).is_ok_and(|target| real.starts_with(target));
            !leads_up && is_searched(&name, true)
        } else {
            is_searched(&name, false)
        };
        wanted.extend(visit.then_some(path));
    }
    wanted.sort_by(|a, b| b.cmp(a));
    Ok(wanted)
}

/// Whether a search for tree files takes in a folder or a file with this name.
pub fn is_searched(name: &OsStr, is_folder: bool) -> bool {
    let bytes = name.as_encoded_bytes();
    let wanted = match is_folder {
        true => !SKIPPED_FOLDERS.iter().any(|skipped| name == *skipped),
        false => bytes.to_ascii_lowercase().ends_with(EXTENSION.as_bytes()),
    };
    wanted && !bytes.starts_with(b".")
}
