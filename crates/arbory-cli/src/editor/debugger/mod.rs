//! The relay between the page's debugger and a game or a recording. All tabs share it.

mod carried;
mod link;
pub mod protocol;
mod pump;
mod sources;
mod trees;

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arbory_debug::{Client, Game, games};
use arbory_editor::Snapshot;
use arbory_messages::{message, plain};
use tokio::sync::broadcast;

use self::link::{Link, refusal};
use self::protocol::{DebugCommand, RelayView};
pub use self::pump::run;
use self::sources::Sources;
use super::protocol::Reply;
use super::{Refused, Result};

/// A tab that falls further behind than this many events is told everything afresh.
const BACKLOG: usize = 32;

pub struct Debugger {
    state: Mutex<State>,
    /// `DebugNews`, as JSON.
    news: broadcast::Sender<Arc<str>>,
}

#[derive(Default)]
struct State {
    sources: Sources,
    /// What the tabs have been told.
    told: Option<RelayView>,
}

impl Debugger {
    pub fn new() -> Self {
        Self { state: Mutex::default(), news: broadcast::Sender::new(BACKLOG) }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn subscribe(&self) -> broadcast::Receiver<Arc<str>> {
        self.news.subscribe()
    }

    /// Makes the next news tell everything.
    pub fn start_over(&self) {
        let mut state = self.state();
        state.told = None;
        state.sources.shown().inspect(|link| link.client.start_over());
    }

    pub fn carry_out(&self, command: DebugCommand, project: &Snapshot) -> Result {
        match command {
            DebugCommand::Attach { game } => {
                let gone = || Refused(message!("debug-game-ended"));
                self.attach(games().into_iter().find(|it| it.id == game).ok_or_else(gone)?)?;
                self.state().sources.show(None)
            }
            DebugCommand::Show { link } => self.state().sources.show(Some(link)),
            DebugCommand::Detach => self.state().sources.close(),
            DebugCommand::Reload => self.state().sources.attached()?.reload(project),
            DebugCommand::Ask { request } => self.state().sources.ask(request),
        }
    }

    pub fn attach(&self, game: Game) -> Result {
        let link = Link::to_game(Client::connect(&game).map_err(refusal)?, game);
        self.state().sources.attach(link)
    }

    pub fn open_recording(&self, path: &Path) -> Result {
        let link = Link::to_recording(Client::open(path).map_err(refusal)?);
        self.state().sources.open_recording(link);
        Ok(())
    }

    /// Adds the trees that only the game has to a reply for a tab that asked for `tree`.
    pub fn lay_over(&self, mut reply: Reply, tree: Option<&str>) -> Reply {
        self.state().carried().inspect(|carried| carried.lay_over(&mut reply, tree));
        reply
    }

    pub fn check_editable(&self, tree: &str) -> Result {
        match self.state().carried().is_some_and(|carried| carried.shows(tree)) {
            true => Err(Refused(message!("debug-carried-tree", tree = plain(tree)))),
            false => Ok(()),
        }
    }
}

impl State {
    fn carried(&self) -> Option<&carried::Carried> {
        Some(&self.sources.shown()?.trees.as_ref()?.carried)
    }
}
