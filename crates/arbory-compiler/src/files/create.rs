//! New tree files.

use std::path::{Path, PathBuf};

use arbory_messages::message;
use arbory_runtime::TreeId;

use super::write::{Change, in_folder, write_all};
use super::{EXTENSION, FORMAT_VERSION, IdFactory, Sources};
use crate::Diagnostic;
use crate::asset::{Literal, Span};
use crate::text::numbering::empty_root;
use crate::text::syntax::read_word;

/// In bytes, leaving room within a file name for a number and the extension.
const LONGEST_NAME: usize = 200;

/// A tree that [`create_trees`] made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NewTree {
    /// Its name.
    pub name: String,
    /// Its id.
    pub id: TreeId,
    /// Its file.
    pub path: PathBuf,
}

/// Makes `count` trees that do nothing, one to a file, in `folder`, which is made if need be.
///
/// One tree is called `name`; several are `name_1`, `name_2` and so on.
///
/// # Errors
///
/// If the name would not do for a file, if a tree under `folder` or a file in it has one of the
/// names, or if a file cannot be written. Nothing is left behind then.
pub fn create_trees(
    name: &str,
    count: usize,
    folder: &Path,
    ids: &IdFactory,
) -> Result<Vec<NewTree>, Vec<Diagnostic>> {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let created =
        check_name(name).and_then(|()| in_folder(folder, || create(name, count, folder, ids)));
    created.map_err(|error| vec![*error])
}

fn create(
    name: &str,
    count: usize,
    folder: &Path,
    ids: &IdFactory,
) -> Result<Vec<NewTree>, Box<Diagnostic>> {
    let sources = Sources::possibly_empty(vec![folder.into()]);
    let drafts = sources.drafts(&mut Vec::new());
    let existing = sources.trees(&drafts);
    let ids = ids.take(count, existing.ids_in_use()).map_err(Diagnostic::from)?;
    let mut trees = Vec::new();
    for (number, id) in (1..).zip(ids) {
        let name = if count == 1 { name.into() } else { format!("{name}_{number}") };
        let path = folder.join(format!("{name}{EXTENSION}"));
        let clash = if path.symlink_metadata().is_ok() {
            message!("file-exists", path = path.display().to_string())
        } else if existing.has_name(&name) {
            message!("file-tree-exists", folder = folder.display().to_string(), name = name)
        } else {
            trees.push(NewTree { name, id, path });
            continue;
        };
        return Err(Diagnostic::error(
            "name-taken",
            Span::NONE,
            clash,
            message!("file-tree-exists-help"),
        )
        .into());
    }
    let texts: Vec<String> = trees.iter().map(text).collect();
    let changes = trees.iter().zip(&texts);
    let changes =
        changes.map(|(tree, text)| Change { path: &tree.path, old: None, new: text.as_bytes() });
    write_all(&changes.collect::<Vec<_>>())?;
    Ok(trees)
}

fn text(NewTree { name, id, .. }: &NewTree) -> String {
    let bare = matches!(read_word(name), Some(Literal::Text(_)));
    let quote = if bare { "" } else { "\"" };
    format!(
        "format {FORMAT_VERSION}\n\n\
         tree {quote}{name}{quote} id={id} {{\n    {}\n}}\n",
        empty_root()
    )
}

/// Checks that a name would do for a tree and its file.
pub fn check_name(name: &str) -> Result<(), Box<Diagnostic>> {
    // Beyond ASCII only the invisible is refused, since many scripts need more than letters.
    let allowed = |c: char| match c.is_ascii() {
        true => c.is_ascii_alphanumeric() || "_- ".contains(c),
        false => !c.is_whitespace() && super::printable(c.encode_utf8(&mut [0; 4])).starts_with(c),
    };
    let problem = if name.is_empty() {
        message!("file-name-empty")
    } else if name.len() > LONGEST_NAME {
        message!("file-name-long", longest_name = LONGEST_NAME)
    } else if let Some(c) = name.chars().find(|&c| !allowed(c)) {
        message!("file-name-holds", c = c.to_string())
    } else if name.starts_with(['-', ' ']) || name.ends_with(' ') {
        message!("file-name-edge")
    } else if is_device_name(name) {
        message!("file-name-device")
    } else {
        return Ok(());
    };
    let message = message!("file-bad-name", name = name, problem = problem);
    let help = message!("file-bad-name-help");
    Err(Diagnostic::error("bad-name", Span::NONE, message, help).into())
}

fn is_device_name(name: &str) -> bool {
    matches!(
        name.to_ascii_lowercase().as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'1'..=b'9']
            | [b'l', b'p', b't', b'1'..=b'9']
    )
}
