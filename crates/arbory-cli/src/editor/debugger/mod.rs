//! The relay between the page's debugger and a game or a recording. All tabs share it.

mod carried;
mod link;
pub mod protocol;
mod pump;
mod trees;

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arbory_debug::protocol::{Breakpoint, Request};
use arbory_debug::{Client, Game, games};
use arbory_editor::Snapshot;
use tokio::sync::broadcast;

use self::link::{Link, refusal};
use self::protocol::{DebugCommand, RelayView};
pub use self::pump::run;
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
    link: Option<Link>,
    /// Kept here so that they outlast a tab, and a run of the game.
    breakpoints: Vec<Breakpoint>,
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
        state.link.iter().for_each(|link| link.client.start_over());
    }

    pub fn carry_out(&self, command: DebugCommand, project: &Snapshot) -> Result {
        match command {
            DebugCommand::Attach { game } => {
                let gone = || {
                    Refused(arbory_messages::Message::verbatim(
                        "that game has ended; start it again",
                    ))
                };
                self.attach(games().into_iter().find(|it| it.id == game).ok_or_else(gone)?)
            }
            DebugCommand::Detach => {
                *self.state() = State::default();
                Ok(())
            }
            DebugCommand::Reload => self.state().link()?.reload(project),
            DebugCommand::Ask { request } => self.state().ask(request),
        }
    }

    pub fn attach(&self, game: Game) -> Result {
        let client = Client::connect(&game).map_err(refusal)?;
        let mut state = self.state();
        let last = state.link.as_ref().and_then(|link| link.game.as_ref());
        if last.is_none_or(|last| last.name != game.name) {
            state.breakpoints.clear();
        }
        state.link = Some(Link::new(client, Some(game)));
        Ok(())
    }

    pub fn open_recording(&self, path: &Path) -> Result {
        let link = Link::new(Client::open(path).map_err(refusal)?, None);
        *self.state() = State { link: Some(link), ..State::default() };
        Ok(())
    }

    /// Adds the trees that only the game has to a reply for a tab that asked for `tree`.
    pub fn lay_over(&self, mut reply: Reply, tree: Option<&str>) -> Reply {
        self.state().carried().inspect(|carried| carried.lay_over(&mut reply, tree));
        reply
    }

    pub fn check_editable(&self, tree: &str) -> Result {
        match self.state().carried().is_some_and(|carried| carried.shows(tree)) {
            true => Err(Refused(arbory_messages::Message::verbatim(format!(
                "`{tree}` is shown as the game ran it, and cannot be edited; \
                 open one of the project's trees, or close the debugger"
            )))),
            false => Ok(()),
        }
    }
}

impl State {
    fn link(&self) -> Result<&Link> {
        self.link.as_ref().ok_or_else(|| {
            Refused(arbory_messages::Message::verbatim("no game is attached; attach to one"))
        })
    }

    fn carried(&self) -> Option<&carried::Carried> {
        Some(&self.link.as_ref()?.trees.as_ref()?.carried)
    }

    fn ask(&mut self, request: Request) -> Result {
        let link = self.link()?;
        let Request::SetBreakpoints { breakpoints } = &request else { return link.ask(request) };
        // A game that has gone is given them when it comes back.
        if !link.is_lost {
            link.ask(request.clone())?;
        }
        self.breakpoints.clone_from(breakpoints);
        Ok(())
    }
}
