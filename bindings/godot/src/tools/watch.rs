//! Noticing that a tree file has been saved, by any program.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use arbory_compiler::files::Sources;

const LEAST_REST: Duration = Duration::from_millis(250);
/// It rests so many times as long as a look took, so that a large project does not keep a core busy.
const REST_FACTOR: u32 = 20;

pub struct Watch {
    changes: Receiver<()>,
    /// Dropping the sender ends the thread.
    worker: Option<(Sender<()>, JoinHandle<()>)>,
}

fn fingerprint(root: &Path) -> u64 {
    let mut hasher = DefaultHasher::new();
    Sources::from_paths([root])
        .files()
        .for_each(|(_, file)| (file.name(), file.text()).hash(&mut hasher));
    hasher.finish()
}

impl Watch {
    pub fn start(root: PathBuf) -> Self {
        let ((tell, changes), (stop, stopped), mut last) =
            (channel(), channel(), fingerprint(&root));
        let worker = thread::spawn(move || {
            let mut rest = LEAST_REST;
            while stopped.recv_timeout(rest) == Err(RecvTimeoutError::Timeout) {
                let (start, present) = (Instant::now(), fingerprint(&root));
                if std::mem::replace(&mut last, present) != present {
                    _ = tell.send(());
                }
                rest = LEAST_REST.max(start.elapsed() * REST_FACTOR);
            }
        });
        Self { changes, worker: Some((stop, worker)) }
    }

    pub fn take_change(&self) -> bool {
        self.changes.try_iter().count() > 0
    }
}

impl Drop for Watch {
    /// The thread must be gone before Godot unloads its code.
    fn drop(&mut self) {
        if let Some((stop, worker)) = self.worker.take() {
            drop(stop);
            _ = worker.join();
        }
    }
}
