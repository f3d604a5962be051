//! Fresh tree ids.

use std::collections::HashSet;
use std::env;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use arbory_messages::{Message, message};
use arbory_runtime::TreeId;
use xxhash_rust::xxh3::xxh3_64;

use crate::Diagnostic;
use crate::asset::Span;

const COUNT_BITS: u32 = 15;
const COUNTS: u64 = 1 << COUNT_BITS;

/// Hands out tree ids: 48 bits of a hash of the machine's fingerprint, then a 15-bit count.
///
/// The count starts at random, wraps round, and is kept in a file that processes take turns at.
/// Where that cannot be written, each factory counts on its own.
///
/// ```
/// use arbory_compiler::files::IdFactory;
///
/// let ids = IdFactory::new(b"build server", None).take(2, &Default::default())?;
/// assert_ne!(ids[0], ids[1]);
/// # Ok::<(), arbory_compiler::files::OutOfIds>(())
/// ```
#[derive(Debug)]
pub struct IdFactory {
    /// The id whose count is 0.
    base: u64,
    count_file: Option<PathBuf>,
    /// The next count, if the file does not say.
    next: Mutex<u64>,
}

/// More ids were asked for than a machine has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", Message::from(*self))]
#[non_exhaustive]
pub struct OutOfIds {
    /// How many were asked for.
    pub wanted: usize,
    /// How many are not in use.
    pub free: usize,
}

impl From<OutOfIds> for Message {
    fn from(OutOfIds { wanted, free }: OutOfIds) -> Self {
        message!("file-out-of-ids", wanted = wanted.to_string(), free = free.to_string())
    }
}

impl From<OutOfIds> for Diagnostic {
    fn from(error: OutOfIds) -> Self {
        let help = message!("file-out-of-ids-help");
        Self::error("limit", Span::NONE, error.into(), help)
    }
}

impl IdFactory {
    /// The factory of this machine and user. Making it writes nothing.
    pub fn for_this_user() -> Self {
        let count_file = state_folder().map(|folder| folder.join("arbory").join("id-count"));
        Self::new(fingerprint().as_bytes(), count_file)
    }

    /// A factory for the machine with this fingerprint, which keeps its count in `count_file`.
    pub fn new(fingerprint: &[u8], count_file: Option<PathBuf>) -> Self {
        // The prefix keeps this apart from other programs' hashes of the same fingerprint.
        let hash = xxh3_64(&[b"arbory tree id ", fingerprint].concat());
        let start = RandomState::new().hash_one(std::process::id()) % COUNTS;
        Self { base: (hash >> 16).max(1) << COUNT_BITS, count_file, next: Mutex::new(start) }
    }

    /// The next `count` ids that are not `in_use`.
    ///
    /// # Errors
    ///
    /// If there are not that many, in which case none is used up.
    pub fn take(&self, count: usize, in_use: &HashSet<TreeId>) -> Result<Vec<TreeId>, OutOfIds> {
        if count == 0 {
            return Ok(Vec::new());
        }
        let mut next = self.next.lock().unwrap_or_else(PoisonError::into_inner);
        let mut file = self.count_file.as_deref().and_then(|path| open_locked(path).ok());
        let start = file.as_mut().and_then(read_count).unwrap_or(*next);
        let all = (start..start + COUNTS).filter_map(|it| TreeId::new(self.base + it % COUNTS));
        let ids: Vec<TreeId> = all.filter(|id| !in_use.contains(id)).take(count).collect();
        if ids.len() < count {
            return Err(OutOfIds { wanted: count, free: ids.len() });
        }
        *next = (ids[count - 1].get() + 1) % COUNTS;
        if let Some(file) = &mut file
            && write_count(file, *next).is_err()
        {
            // A count that cannot advance would give the same ids again.
            let _ = file.set_len(0);
        }
        Ok(ids)
    }
}

fn open_locked(path: &Path) -> io::Result<File> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    file.lock()?;
    Ok(file)
}

fn read_count(file: &mut File) -> Option<u64> {
    let mut text = String::new();
    file.take(64).read_to_string(&mut text).ok()?;
    text.trim().parse().ok().filter(|&count| count < COUNTS)
}

fn write_count(file: &mut File, count: u64) -> io::Result<()> {
    let line = format!("{count:05}\n");
    file.rewind()?;
    file.write_all(line.as_bytes())?;
    file.set_len(line.len() as u64)
}

fn state_folder() -> Option<PathBuf> {
    let variable = if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_STATE_HOME" };
    let stated = env::var_os(variable).map(PathBuf::from).filter(|it| it.is_absolute());
    stated.or_else(|| Some(env::home_dir().filter(|it| it.is_absolute())?.join(".local/state")))
}

/// The system's machine id. On Linux the host name joins it, as containers often share or lack one.
fn fingerprint() -> String {
    let host = fs::read_to_string("/proc/sys/kernel/hostname").unwrap_or_default();
    #[cfg(any(target_os = "linux", target_os = "macos", windows))]
    let machine = machine_uid::get().unwrap_or_default();
    #[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
    let machine = fs::read_to_string("/etc/hostid").unwrap_or_default();
    format!("{machine} {}", host.trim())
}
