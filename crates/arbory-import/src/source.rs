//! The files that are imported: their names, and their bytes as text.

use std::collections::BTreeMap;
use std::io;

use arbory_messages::message;
use arbory_runtime::limits::FILE_BYTES;
use encoding_rs::UTF_8;

use crate::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Btcpp,
    Behavior3,
    LimboAi,
}

/// The bytes of files that hold no trees, but to which trees may refer, by their paths.
pub(crate) type Companions = BTreeMap<String, Vec<u8>>;

/// Gives the bytes of the file with this path.
pub(crate) type Include<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

/// A file in a known format.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    /// Its path, after [`tidy`].
    pub name: String,
    /// Its text, without a byte-order mark, and with `\n` ending each line.
    pub text: String,
    pub format: Format,
    /// Comments that belong to none of its trees or models. They head the file made from it.
    pub comments: Vec<String>,
    /// Why its text is not all that the file holds.
    pub fault: Option<Problem>,
}

impl Source {
    /// `None` if it is in no known format.
    pub fn read(name: &str, bytes: &[u8], recognise: fn(&str) -> Option<Format>) -> Option<Self> {
        let start = &bytes[..bytes.len().min(FILE_BYTES)];
        let (text, encoding, is_faulty) = xmldecl::parse(start).unwrap_or(UTF_8).decode(start);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let format = recognise(&text)?;
        let fault = if bytes.len() > FILE_BYTES {
            let message = message!("import-big-file", limit = FILE_BYTES >> 20);
            Some(Problem::new("limit", message, message!("import-split")).in_file(name))
        } else if is_faulty {
            let good = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
            let message = message!("import-encoding", encoding = encoding.name());
            let help = message!("import-encoding-help");
            let line = good.matches('\n').count() as u32 + 1;
            Some(Problem::new("encoding", message, help).at(name, line))
        } else {
            None
        };
        Some(Self { name: name.into(), text, format, comments: Vec::new(), fault })
    }

    /// Its name without the folder and the extension.
    pub fn stem(&self) -> &str {
        let name = file_name(&self.name);
        name.rsplit_once('.').map(|it| it.0).filter(|stem| !stem.is_empty()).unwrap_or(name)
    }
}

/// A path with `/` between its parts, and without the `.` and `..` that it can do without.
pub(crate) fn tidy(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    // Two slashes begin the name of a share on Windows.
    let slashes = path.len() - path.trim_start_matches(['/', '\\']).len();
    "/".repeat(slashes.min(2)) + &parts.join("/")
}

/// A tidy path's folder, with its last `/`.
pub(crate) fn folder(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// A tidy path's folder and those above it, the nearest first and the empty one last.
pub(crate) fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(slash, _)| &path[..=slash]).chain([""])
}

/// A tidy path, and what is left of it as each folder is taken from its start.
pub(crate) fn endings(path: &str) -> impl Iterator<Item = &str> {
    [path].into_iter().chain(path.match_indices('/').map(|(slash, _)| &path[slash + 1..]))
}

pub(crate) fn file_name(path: &str) -> &str {
    &path[folder(path).len()..]
}
