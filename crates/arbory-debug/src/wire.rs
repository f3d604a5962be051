//! Lines of JSON, which is what both a socket and a recording carry.

use std::io::{self, BufRead, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use arbory_runtime::blob::Query;
use arbory_runtime::{Blob, TreeId};
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::protocol::{Among, Breakpoint, Drag, Limits, NodeAt, Receivers};

/// Of the link and of recordings. A reader stops at an entry that it does not know, so a new one
/// needs a new version. Version 2 added errors, despawns, more of what a tick finds, and
/// blobs of version 2.
pub const VERSION: u32 = 2;
/// A recording's first line, before a space and the version.
pub const RECORDING_MAGIC: &str = "arbory-recording";

const LONGEST_LINE: u64 = 256 << 20;
/// A peer that falls this many bytes behind is dropped.
const LONGEST_BACKLOG: usize = 32 << 20;

/// What a client tells a game.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Command {
    Agents {
        search: String,
        among: Option<Among>,
        from: u32,
    },
    Select(Option<String>),
    Pause,
    Resume,
    StepFrame,
    /// The value is a query of one literal.
    SetKey {
        node: NodeAt,
        key: String,
        value: Packed<Query>,
    },
    /// The value is as a key's.
    SendEvent {
        event: String,
        value: Option<Packed<Query>>,
        to: Receivers,
    },
    /// With a number that the answers repeat.
    SetBreakpoints(u32, Vec<(Breakpoint, Option<Packed<Query>>)>),
    WatchCrowd(Option<Limits>),
    Drag(Drag),
    Reload(TreeChanges),
}

/// Trees that are new or changed, and the ids of those that have gone.
#[derive(Serialize, Deserialize)]
pub struct TreeChanges {
    pub blobs: Vec<Packed<Blob>>,
    pub removed: Vec<u64>,
}

impl TreeChanges {
    pub fn new(
        blobs: impl IntoIterator<Item = Blob>,
        removed: impl IntoIterator<Item = TreeId>,
    ) -> Self {
        let removed = removed.into_iter().map(TreeId::get).collect();
        Self { blobs: blobs.into_iter().map(Packed).collect(), removed }
    }

    pub fn removed(&self) -> impl Iterator<Item = TreeId> {
        self.removed.iter().copied().filter_map(TreeId::new)
    }
}

/// Goes as the runtime's own bytes in hex, and is checked as it is read.
pub struct Packed<T>(pub T);

macro_rules! packed {
    ($($ty:ty: $read:expr;)+) => {$(
        impl Serialize for Packed<$ty> {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                hex::serialize(self.0.to_bytes(), out)
            }
        }

        impl<'de> Deserialize<'de> for Packed<$ty> {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let bytes: Vec<u8> = hex::deserialize(input)?;
                $read(&bytes).map(Self).map_err(D::Error::custom)
            }
        }
    )+};
}

packed! {
    Blob: Blob::from_bytes;
    Query: |bytes| Query::from_bytes(bytes).ok_or("the expression is damaged");
}

pub fn write_line(message: &impl Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(&mut *out, message).expect("every message is plain data");
    out.push(b'\n');
}

/// The next message and its length; `None` at the end, or if it is cut short or makes no sense.
pub fn read_line<T: DeserializeOwned>(input: &mut impl BufRead) -> Option<(T, usize)> {
    let mut line = Vec::new();
    input.take(LONGEST_LINE).read_until(b'\n', &mut line).ok()?;
    Some((serde_json::from_slice(line.strip_suffix(b"\n")?).ok()?, line.len()))
}

/// The sending half of a socket. It never waits, and dropping it closes the socket.
pub struct Outbox {
    stream: TcpStream,
    queue: Sender<Vec<u8>>,
    backlog: Arc<AtomicUsize>,
}

impl Outbox {
    pub fn new(stream: &TcpStream) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        let (queue, queued) = mpsc::channel::<Vec<u8>>();
        let backlog = Arc::new(AtomicUsize::new(0));
        let (mut writer, left) = (stream.try_clone()?, backlog.clone());
        spawn(move || {
            for bytes in queued {
                if writer.write_all(&bytes).is_err() {
                    break;
                }
                left.fetch_sub(bytes.len(), Relaxed);
            }
        })?;
        Ok(Self { stream: stream.try_clone()?, queue, backlog })
    }

    /// Gives false if the peer has gone, or has fallen too far behind.
    pub fn send(&self, bytes: Vec<u8>) -> bool {
        self.backlog.fetch_add(bytes.len(), Relaxed) < LONGEST_BACKLOG
            && self.queue.send(bytes).is_ok()
    }
}

impl Drop for Outbox {
    fn drop(&mut self) {
        _ = self.stream.shutdown(Shutdown::Both);
    }
}

pub fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().name("arbory-debug".into()).spawn(work).map(drop)
}

/// A panic elsewhere must not make the debugger panic too.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
