//! `manifest.txt`, the list of what an export holds.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use crate::model::TreeId;

const TITLE: &str = "arbory-export";
/// The latest version of the manifest format.
pub const VERSION: u32 = 1;

/// The list of the trees in an export. `Display` writes it and `FromStr` reads it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manifest {
    /// The trees, in the order of their ids.
    pub entries: Vec<ManifestEntry>,
}

/// One tree of an export.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ManifestEntry {
    /// Its id.
    pub id: TreeId,
    /// Its name, which holds no control characters.
    pub name: String,
    /// A hash of the source that it was built from, without notes, comments and layout.
    pub source_hash: u64,
    /// Its blob's [hash](super::Blob::hash).
    pub blob_hash: u64,
}

/// Why a text is not a usable manifest.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ManifestError {
    /// A later release wrote it.
    #[error(
        "the export has format version {0}, which is newer than this release reads ({VERSION}); \
         upgrade Arbory, or export it again with this release"
    )]
    Newer(u32),
    /// It was changed or cut short.
    #[error("the manifest is damaged at line {line}: {problem}; export again with `arbory build`")]
    #[non_exhaustive]
    Damaged {
        /// The line, from 1.
        line: usize,
        /// What is wrong there.
        problem: &'static str,
    },
}

impl Manifest {
    /// The manifest's name in an export folder.
    pub const FILE_NAME: &str = "manifest.txt";

    /// The file of each tree in a manifest's text, which is the id as it is spelt there. While a
    /// build replaces `7.blob`, the manifest says `07` and the tree is in `07.blob`.
    pub fn blob_files(text: &str) -> impl Iterator<Item = String> {
        let lines = lines(text).skip(1);
        lines.filter_map(|(_, line)| Some(format!("{}.blob", line.split_once('\t')?.0)))
    }
}

/// The lines that are not blank, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
    lines.filter(|(_, line)| !line.trim().is_empty())
}

impl ManifestEntry {
    /// The blob's name in a finished export.
    pub fn file_name(&self) -> String {
        format!("{}.blob", self.id)
    }

    fn parse(line: &str) -> Option<Self> {
        let [id, name, source, blob] = line.split('\t').collect::<Vec<_>>()[..] else {
            return None;
        };
        let hash = |hex: &str| u64::from_str_radix(hex, 16).ok().filter(|_| hex.len() == 16);
        Some(Self {
            id: TreeId::new(id.parse().ok()?)?,
            name: name.into(),
            source_hash: hash(source)?,
            blob_hash: hash(blob.trim_end())?,
        })
    }
}

impl fmt::Display for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The count shows up a manifest that was cut at the end of a line.
        writeln!(f, "{TITLE} {VERSION} trees={}", self.entries.len())?;
        self.entries.iter().try_for_each(|ManifestEntry { id, name, source_hash, blob_hash }| {
            writeln!(f, "{id}\t{name}\t{source_hash:016x}\t{blob_hash:016x}")
        })
    }
}

impl FromStr for Manifest {
    type Err = ManifestError;

    /// Accepts the byte-order mark, CRLF and blank lines that editors and version control add.
    fn from_str(text: &str) -> Result<Self, ManifestError> {
        let damaged = |line, problem| ManifestError::Damaged { line, problem };
        let mut lines = lines(text);
        let (title_line, title) = lines.next().unwrap_or((1, ""));
        let bad_title = damaged(title_line, "it should read `arbory-export VERSION trees=COUNT`");
        let [TITLE, version, rest @ ..] = &title.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(bad_title);
        };
        let count = match (version.parse(), rest) {
            (Ok(version), _) if version > VERSION => return Err(ManifestError::Newer(version)),
            (Ok(1..), [count]) => count.strip_prefix("trees=").and_then(|it| it.parse().ok()),
            _ => None,
        };
        let count: usize = count.ok_or(bad_title)?;

        let mut entries: Vec<ManifestEntry> = Vec::new();
        for (number, line) in lines {
            let entry = ManifestEntry::parse(line)
                .ok_or(damaged(number, "it should be an id, a name and two hashes, with tabs"))?;
            if entries.last().is_some_and(|last| last.id >= entry.id) {
                return Err(damaged(number, "its id is repeated or out of order"));
            }
            entries.push(entry);
        }
        if entries.len() != count {
            return Err(damaged(title_line, "it counts more or fewer trees than are listed"));
        }
        Ok(Self { entries })
    }
}
