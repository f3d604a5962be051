//! The thread that looks for games, passes on their news and sends them saved trees.

use std::thread::sleep;
use std::time::{Duration, Instant};

use arbory_debug::protocol::{Attempt, Update};
use arbory_debug::{Game, games};
use arbory_editor::{Refused, Snapshot};

use super::protocol::{DebugNews, GameRow, RelayView};
use super::trees::GameTrees;
use super::{Debugger, State};
use crate::editor::Shared;

/// About as often as is worth drawing.
const PERIOD: Duration = Duration::from_millis(40);
const SEARCH_PERIOD: Duration = Duration::from_millis(500);

pub fn run(shared: &Shared) {
    let (debugger, mut revisions) = (&shared.debugger, shared.project().revisions());
    let project = || {
        let session = &shared.project().session;
        (session.snapshot(), session.is_saved())
    };
    let (mut snapshot, mut is_saved) = project();
    let (mut running, mut searched) = (games(), Instant::now());
    loop {
        sleep(PERIOD);
        if searched.elapsed() > SEARCH_PERIOD {
            (running, searched) = (games(), Instant::now());
            debugger.follow_restart(&running);
        }
        let was_edited = revisions.has_changed().unwrap_or(false);
        if was_edited {
            revisions.mark_unchanged();
            (snapshot, is_saved) = project();
        }
        let news = debugger.state().news(&running, &snapshot, is_saved, was_edited);
        if let Ok(json) = serde_json::to_string(&news)
            && (news.relay.is_some() || !news.updates.is_empty())
        {
            // It fails only if no tab is open.
            debugger.news.send(json.into()).ok();
        }
    }
}

impl Debugger {
    /// Attaches to the next run of a game that has gone. A game that another tool took is left to it.
    fn follow_restart(&self, running: &[Game]) {
        let next = self.state().sources.game.as_mut().and_then(|link| {
            next_run(link.game.as_ref()?, &mut link.neighbours, running)
                .filter(|_| !link.client.is_live())
        });
        if let Some(next) = next {
            // One that is still starting is tried again.
            self.attach(next.clone()).ok();
        }
    }
}

/// The game that has taken the place of one that has gone. While that still runs, notes its neighbours.
fn next_run<'a>(game: &Game, neighbours: &mut Vec<Game>, running: &'a [Game]) -> Option<&'a Game> {
    if running.contains(game) {
        *neighbours = running.to_vec();
    }
    running.iter().rfind(|it| it.name == game.name && !neighbours.contains(it))
}

impl State {
    fn news(
        &mut self,
        running: &[Game],
        project: &Snapshot,
        is_saved: bool,
        was_edited: bool,
    ) -> DebugNews {
        let row = |Game { id, name, process, .. }: Game| GameRow { id, name, process };
        let mut relay = RelayView {
            games: running.iter().cloned().map(row).collect(),
            sources: self.sources.view(),
            breakpoints: self.sources.breakpoints().to_vec(),
            ..RelayView::default()
        };
        let mut updates = Vec::new();
        if let Some(game) = &mut self.sources.game {
            game.keep_armed();
            if let Err(Refused(problem)) = game.follow_saves(project, is_saved, was_edited) {
                updates.push(Update::Refused { what: Attempt::Reload, problem: problem.into() });
            }
        }
        if let Some(link) = self.sources.shown_mut() {
            updates.extend(link.client.updates(Duration::ZERO));
            let blobs = link.client.trees();
            let is_first = link.trees.is_none() && !blobs.is_empty();
            // An edit may rename or delete a game's tree. One of a recording's stays as it is shown.
            let is_outdated = |it: &GameTrees| !it.are(&blobs) || was_edited && link.game.is_some();
            let have_changed = is_first || link.trees.as_ref().is_some_and(is_outdated);
            if have_changed {
                link.trees = Some(GameTrees::new(blobs, project, link.game.is_none()));
            }

            relay.link = Some(link.id.clone());
            relay.trees = match self.told.as_ref().filter(|told| told.link == relay.link) {
                Some(told) if !have_changed && !was_edited => told.trees.clone(),
                _ => link.trees.iter().flat_map(|trees| trees.view(project)).collect(),
            };
        }
        let is_news = self.told.as_ref() != Some(&relay);
        self.told = Some(relay);
        DebugNews { relay: self.told.clone().filter(|_| is_news), updates }
    }
}

#[cfg(test)]
mod tests {
    use arbory::{Crowd, Nodes, Registry};
    use arbory_debug::{attach_in, games_in};

    use super::next_run;

    #[test]
    fn a_copy_that_ran_beside_a_game_is_not_its_next_run() {
        let folders = [(); 3].map(|()| tempfile::tempdir().unwrap());
        let mut crowds = [(); 3].map(|()| Crowd::<()>::new(Registry::new(Nodes::new())));
        let [first, peer, restarted] = [0, 1, 2].map(|it| {
            attach_in(&mut crowds[it], folders[it].path()).unwrap();
            games_in(folders[it].path()).remove(0)
        });
        let neighbours = &mut Vec::new();
        assert!(next_run(&first, neighbours, &[first.clone(), peer.clone()]).is_none());
        let running = [restarted, peer];
        assert!(next_run(&first, neighbours, &running[1..]).is_none());
        assert!(next_run(&first, neighbours, &running) == Some(&running[0]));
    }
}
