//! One connection to a game, or one opening of a recording.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use arbory::{Blob, Value};
use arbory_debug::protocol::Request;
use arbory_debug::{Client, Compile, Game};
use arbory_editor::{Refused, Snapshot, read_condition, read_key_value};
use arbory_messages::Message;
use arbory_runtime::blob::{KeyData, Query};

use super::trees::{GameTrees, compiled, to_send};
use crate::editor::Result;

pub struct Link {
    /// Unlike that of any earlier link, even of an earlier server.
    pub id: String,
    pub client: Client,
    /// None for a recording.
    pub game: Option<Game>,
    pub name: String,
    /// The games that have run beside it, none of which is its next run.
    pub neighbours: Vec<Game>,
    /// None until the game has sent some.
    pub trees: Option<GameTrees>,
    /// The checksums of the project's trees when it was last seen with nothing unsaved.
    saved: Option<Vec<u64>>,
}

impl Link {
    pub fn to_game(client: Client, game: Game) -> Self {
        Self::new(client, Some(game))
    }

    pub fn to_recording(client: Client) -> Self {
        Self::new(client, None)
    }

    fn new(client: Client, game: Option<Game>) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let id = format!("{:?} {}", SystemTime::now(), MADE.fetch_add(1, Ordering::Relaxed));
        Self {
            id,
            client,
            name: game.as_ref().map(|it| it.name.clone()).unwrap_or_default(),
            game,
            neighbours: Vec::new(),
            trees: None,
            saved: None,
        }
    }

    pub fn ask(&self, request: Request) -> Result {
        self.client.send(request, &Compiler).map_err(refusal)
    }

    pub fn keep_armed(&self) {
        self.client.keep_armed(&Compiler);
    }

    /// Makes ready to be shown again. The project may have changed meanwhile.
    pub fn start_over(&mut self) {
        self.client.start_over();
        self.trees = None;
    }

    pub fn reload(&self, project: &Snapshot) -> Result {
        // In the past, the game's trees may be older ones.
        self.ask(Request::Seek { moment: None, step: None })?;
        let blobs = to_send(project, &self.client.trees());
        if blobs.is_empty() { Ok(()) } else { self.client.reload(&blobs, &[]).map_err(refusal) }
    }

    /// Sends the game its trees if a save has changed any. Attaching alone changes no game.
    pub fn follow_saves(&mut self, project: &Snapshot, is_saved: bool, was_edited: bool) -> Result {
        let is_due = was_edited || self.saved.is_none();
        if !is_due || !self.client.is_live() || self.client.trees().is_empty() {
            return Ok(());
        } else if !is_saved {
            self.saved.get_or_insert_default();
            return Ok(());
        }
        let now: Vec<u64> = compiled(project).into_values().map(Blob::hash).collect();
        match self.saved.replace(now) {
            before @ Some(_) if before != self.saved => self.reload(project),
            _ => Ok(()),
        }
    }
}

pub fn refusal(error: arbory_debug::Error) -> Refused {
    Refused(error.message())
}

struct Compiler;

impl Compile for Compiler {
    fn condition(&self, text: &str, tree: &Blob) -> std::result::Result<Query, Message> {
        read_condition(text, tree.tree()).map_err(|it| it.0)
    }

    fn value(&self, text: &str, key: &KeyData, _: &Blob) -> std::result::Result<Value, Message> {
        read_key_value(text, key).map_err(|it| it.0)
    }
}
