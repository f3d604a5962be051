//! A project's `arbory.kdl`, which says where its export goes.

use arbory_messages::{message, quote};

use crate::outline::statements;
use crate::patch::Patch;
use crate::refused::{Refused, Result, refuse};
use crate::source::{Contents, Source};
use crate::spelling::quoted;

/// The file's name. It stands in the project's folder.
pub const FILE_NAME: &str = "arbory.kdl";
/// Where the export goes unless the file says otherwise.
pub const USUAL_EXPORT: &str = "export";

/// The export's folder, relative to the project's.
///
/// # Errors
///
/// If the file says anything but `export "FOLDER"`, at most once.
pub fn export_folder(file: Contents) -> Result<String> {
    let source = Source::alone(FILE_NAME, file);
    let in_file = |Refused(problem)| {
        Refused(message!("settings-unreadable", file = quote(FILE_NAME), problem = problem))
    };
    let mut folder = None;
    for node in source.document().map_err(in_file)?.items.iter().map(|it| &it.node) {
        let is_plain =
            node.arguments.len() == 1 && node.properties.is_empty() && node.block.is_none();
        let stated = node
            .subject()
            .filter(|it| !it.trim().is_empty() && is_plain && node.name.value == "export");
        if stated.is_none() || std::mem::replace(&mut folder, stated).is_some() {
            let line = source.text()[..node.extent.start as usize].matches('\n').count() + 1;
            return refuse(message!(
                "settings-bad-line",
                file = quote(FILE_NAME),
                line = line.to_string()
            ));
        }
    }
    // In `"assets\trees"`, KDL reads `\t` as a tab.
    if folder.is_some_and(|it| it.contains(char::is_control)) {
        return refuse(message!("settings-backslash", file = quote(FILE_NAME)));
    }
    Ok(folder.unwrap_or(USUAL_EXPORT).replace('\\', "/"))
}

/// The file with another export folder, and its comments as they were.
///
/// # Errors
///
/// If the file does not parse, or the folder has no name.
pub fn with_export_folder(file: Contents, folder: &str) -> Result<String> {
    let (source, folder) = (Source::alone(FILE_NAME, file), folder.trim().replace('\\', "/"));
    source.document()?;
    if folder.is_empty() || folder.contains(char::is_control) {
        return refuse(message!("settings-no-folder"));
    }
    let (mut patch, line) = (Patch::new(&source), format!("export {}", quoted(&folder)));
    match statements(&source, "export").next() {
        Some(old) => patch.rewrite(old, &line),
        None if source.text().is_empty() => return Ok(line + "\n"),
        None => patch.append(&line),
    }
    Ok(patch.finish().unwrap_or_default())
}
