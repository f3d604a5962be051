//! Reads a project's `arbory.kdl`, for the editor and for `arbory build`.

use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use arbory_editor::{Contents, Refused, settings};
use arbory_messages::{Message, message};

/// The file in a project's folder, if there is one.
pub fn read_settings(root: &Path) -> Result<Option<Contents>, Refused> {
    let path = root.join(settings::FILE_NAME);
    let cannot =
        |error| Refused(message!("cannot-read", path = path.display().to_string(), error = error));
    match fs::metadata(&path).and_then(|it| it.is_file().then(|| fs::read(&path)).transpose()) {
        Ok(bytes) => Ok(bytes.map(Contents::from)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(cannot(Message::from(&error))),
    }
}

/// Where the export of the project in this folder goes.
pub fn export_folder(root: &Path) -> Result<PathBuf, Refused> {
    let stated = settings::export_folder(read_settings(root)?.unwrap_or_default())?;
    let mut folder = root.to_owned();
    for step in Path::new(&stated).components() {
        // Windows does not resolve `..` in a path that has been made canonical.
        match (step, folder.components().next_back()) {
            (Component::ParentDir, Some(Component::Normal(_))) if !folder.is_symlink() => {
                _ = folder.pop()
            }
            (Component::CurDir, _) => {}
            _ => folder.push(step),
        }
    }
    Ok(folder)
}
