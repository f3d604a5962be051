//! Noticing an export that was not built again. Times of change are all there is to go on, since a
//! build that loads the export has no compiler.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use arbory::Export;
use bevy_app::App;

use super::paths::{Folders, on_disk};

pub(super) fn warn_if_stale(app: &App, Folders { sources, export, declarations }: &Folders) {
    let Some(export) = export.as_ref().map(|it| on_disk(app, it)) else { return };
    let sources: Vec<_> = sources.iter().map(|folder| on_disk(app, folder)).collect();
    // The game writes these itself, and loading checks the export against them.
    let ignored = declarations.as_ref().map(|it| on_disk(app, it)).unwrap_or_default();
    let Ok(built) = fs::metadata(export.join(Export::MANIFEST)).and_then(|it| it.modified()) else {
        return;
    };
    if let Some(source) = sources.iter().find_map(|folder| changed_since(folder, built, &ignored)) {
        let sources: String = sources.iter().map(|folder| format!("{folder:?} ")).collect();
        log::warn!(
            target: "arbory",
            "the export is older than {}, so it may be stale; run `arbory build {sources}--out {export:?}`",
            source.display()
        );
    }
}

/// A tree file under `folder` that has changed since `time`. Links to folders are not followed.
fn changed_since(folder: &Path, time: SystemTime, ignored: &Path) -> Option<PathBuf> {
    fs::read_dir(folder).ok()?.flatten().find_map(|entry| {
        if entry.file_type().ok()?.is_dir() {
            return changed_since(&entry.path(), time, ignored);
        }
        (super::paths::is_tree_file(&entry.path())
            && entry.path() != ignored
            && fs::metadata(entry.path()).ok()?.modified().ok()? > time)
            .then(|| entry.path())
    })
}
