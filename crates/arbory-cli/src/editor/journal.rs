//! What outlives the server, in the project's `.arbory` folder: its address, and unsaved work.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::access::Access;
use super::folder::{is_tree_path, refuse_link};
use super::{Refused, Result, cannot};

const ACCESS: &str = "access.json";
const UNSAVED: &str = "unsaved.json";
const FORWARDER: &str = "open.html";
const LOCK: &str = "lock";

pub struct Journal {
    folder: PathBuf,
    /// Keeps a second server from overwriting this one's journal.
    lock: File,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Unsaved {
    pub revision: u32,
    /// A hash of the working texts at that revision.
    pub fingerprint: u64,
    pub files: BTreeMap<String, UnsavedFile>,
}

/// `None` is a file that does not exist.
#[derive(Serialize, Deserialize)]
pub struct UnsavedFile {
    /// What was on disk when the work began.
    pub base: Option<String>,
    pub text: Option<String>,
}

impl Journal {
    pub fn open(root: &Path) -> Result<Self> {
        let folder = root.join(".arbory");
        let paths = [folder.clone(), folder.join(ACCESS), folder.join(UNSAVED), folder.join(LOCK)];
        if let Some(link) = paths.iter().find(|path| path.is_symlink()) {
            return Err(refuse_link(link));
        }
        let lock = fs::create_dir_all(&folder)
            .and_then(|()| {
                File::options().create(true).append(true).read(true).open(folder.join(LOCK))
            })
            .map_err(|error| cannot("keep unsaved work in", &folder, error))?;
        let journal = Self { folder, lock };
        // Some file systems have no locks, which is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = journal.lock.try_lock() {
            let at = journal.last_access().map(|it| format!(" at {}", it.address()));
            let at = at.unwrap_or_default();
            return Err(Refused::raw(format!(
                "this folder is already being edited{at}\nuse that editor, or stop it"
            )));
        }
        journal.write(".gitignore", b"*\n")?;
        Ok(journal)
    }

    pub fn last_access(&self) -> Option<Access> {
        let file = File::open(self.folder.join(ACCESS)).ok()?;
        // One that others can read is no secret, and may have come with a copy of the project.
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::mode(&file.metadata().ok()?) & 0o077 != 0 {
            return None;
        }
        serde_json::from_reader(io::BufReader::new(file)).ok().filter(Access::is_well_formed)
    }

    pub fn keep_access(&self, access: &Access) -> Result {
        self.write_json(ACCESS, access)
    }

    /// Writes a private page that sends a browser on to `address`, and gives its path.
    pub fn keep_forwarder(&self, address: &str) -> Result<PathBuf> {
        let address = address.replace('&', "&amp;").replace('"', "&quot;");
        let page = format!(
            "<!doctype html>\n<meta charset=\"utf-8\">\n<title>Arbory</title>\n\
             <meta http-equiv=\"refresh\" content=\"0; url={address}\">\n\
             <a href=\"{address}\">Open the editor</a>\n"
        );
        self.write(FORWARDER, page.as_bytes()).map(|()| self.folder.join(FORWARDER))
    }

    pub fn unsaved(&self) -> Result<Unsaved> {
        let path = self.folder.join(UNSAVED);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Unsaved::default()),
            other => other.map_err(|error| cannot("read", &path, error))?,
        };
        let unsaved = serde_json::from_slice::<Unsaved>(&bytes).ok();
        unsaved.filter(|it| it.files.keys().all(|path| is_tree_path(path))).ok_or_else(|| {
            let path = path.display();
            Refused::raw(format!(
                "`{path}` is damaged; take any unsaved work from it, and remove it"
            ))
        })
    }

    pub fn keep_unsaved(&self, unsaved: &Unsaved) -> Result {
        self.write_json(UNSAVED, unsaved)
    }

    fn write_json(&self, name: &str, value: &impl Serialize) -> Result {
        self.write(name, &serde_json::to_vec(value).expect("its keys are strings"))
    }

    /// Replaces a file in one move, with one that only its owner can read.
    fn write(&self, name: &str, bytes: &[u8]) -> Result {
        let path = self.folder.join(name);
        if self.folder.is_symlink() {
            return Err(refuse_link(&self.folder));
        }
        let write = || -> io::Result<()> {
            // Cleaning a checkout removes the folder from under a running server.
            if !self.folder.exists() {
                fs::create_dir(&self.folder)?;
                fs::write(self.folder.join(".gitignore"), "*\n")?;
            }
            let mut file = NamedTempFile::new_in(&self.folder)?;
            file.write_all(bytes)?;
            Ok(file.persist(&path).map(drop)?)
        };
        write().map_err(|error| cannot("write", &path, error))
    }
}
