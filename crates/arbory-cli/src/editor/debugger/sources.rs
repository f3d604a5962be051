//! The game's run, the runs before it and an open recording. One of them is shown.

use arbory_debug::protocol::{Breakpoint, Request};
use arbory_editor::Refused;
use arbory_messages::message;

use super::link::{Link, refusal};
use super::protocol::{Source, SourceKind};
use crate::editor::Result;

/// So that a game that crashes again and again cannot fill the memory.
const MOST_EARLIER_RUNS: usize = 4;

#[derive(Default)]
pub struct Sources {
    /// The latest run. It stays attached, pause and all, while something else is shown.
    pub game: Option<Link>,
    /// Oldest first.
    others: Vec<Link>,
    /// The id of one of those.
    shown: Option<String>,
    /// Kept here so that they outlast a tab, and a run of the game.
    breakpoints: Vec<Breakpoint>,
}

impl Sources {
    pub fn shown(&self) -> Option<&Link> {
        self.others.iter().find(|it| Some(&it.id) == self.shown.as_ref()).or(self.game.as_ref())
    }

    pub fn shown_mut(&mut self) -> Option<&mut Link> {
        let other = self.others.iter_mut().find(|it| Some(&it.id) == self.shown.as_ref());
        other.or(self.game.as_mut())
    }

    pub fn attached(&self) -> Result<&Link> {
        self.shown().ok_or_else(|| Refused(message!("debug-not-attached")))
    }

    /// None are shown with anything but the game.
    pub fn breakpoints(&self) -> &[Breakpoint] {
        if self.shown.is_none() { &self.breakpoints } else { &[] }
    }

    /// Takes a new connection to a game, and keeps the past of the one before.
    pub fn attach(&mut self, link: Link) -> Result {
        let old = self.game.take();
        match old.as_ref().and_then(|it| it.game.as_ref()).zip(link.game.as_ref()) {
            Some((old, new)) if old.id == new.id => {}
            Some((old, new)) if old.name == new.name => {
                self.breakpoints.iter_mut().for_each(Breakpoint::outlive_run);
            }
            _ => self.breakpoints.clear(),
        }
        // One that is still live is let go, which lifts its pause.
        self.others
            .extend(old.filter(|it| !it.client.is_live() && it.client.end_of_past().is_some()));
        if self.others.iter().filter(|it| it.game.is_some()).count() > MOST_EARLIER_RUNS {
            let is_spare = |it: &Link| it.game.is_some() && Some(&it.id) != self.shown.as_ref();
            self.others.iter().position(is_spare).map(|oldest| self.others.remove(oldest));
        }
        let breakpoints = self.breakpoints.clone();
        self.game.insert(link).ask(Request::SetBreakpoints { breakpoints })
    }

    pub fn open_recording(&mut self, link: Link) {
        self.others.retain(|it| it.game.is_some());
        self.shown = Some(link.id.clone());
        self.others.push(link);
    }

    /// Shows the source with this id, or without one the game.
    pub fn show(&mut self, id: Option<String>) -> Result {
        let id = id.filter(|id| self.game.as_ref().is_none_or(|game| game.id != *id));
        if id.as_ref().is_some_and(|id| self.others.iter().all(|it| it.id != *id)) {
            return Err(Refused(message!("debug-source-closed")));
        }
        self.shown = id;
        self.shown_mut().into_iter().for_each(Link::start_over);
        Ok(())
    }

    /// Closes what is shown. The game takes everything with it.
    pub fn close(&mut self) -> Result {
        match self.shown.take() {
            Some(id) => self.others.retain(|it| it.id != id),
            None => *self = Self::default(),
        }
        self.show(None)
    }

    pub fn ask(&mut self, request: Request) -> Result {
        let link = self.attached()?;
        if let Request::SetBreakpoints { breakpoints } = &request {
            if self.shown.is_some() {
                return Err(refusal(arbory_debug::Error::NotLive));
            }
            link.ask(request.clone())?;
            self.breakpoints.clone_from(breakpoints);
            return Ok(());
        }
        link.ask(request)
    }

    /// The game first, and then the newest first.
    pub fn view(&self) -> Vec<Source> {
        let source =
            |link: &Link, kind| Source { link: link.id.clone(), name: link.name.clone(), kind };
        let game =
            self.game.iter().map(|it| source(it, SourceKind::Game { live: it.client.is_live() }));
        let others = self.others.iter().rev().map(|it| match it.game {
            Some(_) => {
                source(it, SourceKind::EarlierRun { ended: it.client.end_of_past().unwrap_or(0.0) })
            }
            None => source(it, SourceKind::Recording),
        });
        game.chain(others).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use arbory_debug::protocol::{GameStatus, Trigger, Update, Whom};
    use arbory_debug::{Client, attach_in, games_in};
    use arbory_hero::{Mind, Simulation};
    use tempfile::TempDir;

    use super::*;

    /// A run of the hero's game that has been attached, and has told of its first frames.
    fn start(sources: &mut Sources) -> (Simulation, TempDir) {
        let (mut game, folder) =
            (Simulation::new(Mind::Flat).unwrap(), tempfile::tempdir().unwrap());
        attach_in(game.crowd_mut(), folder.path()).unwrap().select(game.hero());
        let found = games_in(folder.path()).remove(0);
        sources.attach(Link::to_game(Client::connect(&found).unwrap(), found)).unwrap();
        until(sources, &mut game, |status| status.selected.is_some());
        (game, folder)
    }

    fn until(sources: &Sources, game: &mut Simulation, is_done: impl Fn(&GameStatus) -> bool) {
        let is_told = (0..6000).any(|_| {
            game.crowd_mut().is_paused();
            let updates = sources.shown().unwrap().client.updates(Duration::from_millis(10));
            updates.iter().any(|it| matches!(it, Update::Status(status) if is_done(status)))
        });
        assert!(is_told);
    }

    fn crash(sources: &Sources, game: Simulation) {
        drop(game);
        let client = &sources.game.as_ref().unwrap().client;
        assert!(
            (0..6000).any(|_| (client.updates(Duration::from_millis(10)), !client.is_live()).1)
        );
    }

    fn break_for_hero(sources: &mut Sources) {
        let whom = Whom::Agent { id: "1".into(), name: "hero".into() };
        let trigger = Trigger::Enter { node: 3 };
        let breakpoints =
            vec![Breakpoint { id: 1, tree: "1".into(), trigger, whom, condition: None }];
        sources.ask(Request::SetBreakpoints { breakpoints }).unwrap();
    }

    #[test]
    fn a_recording_leaves_the_game_paused_and_with_its_breakpoints() {
        let sources = &mut Sources::default();
        let (mut game, _folder) = start(sources);
        break_for_hero(sources);
        sources.ask(Request::Pause).unwrap();
        until(sources, &mut game, |status| status.paused);

        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/flat-v1.arbrec");
        sources.open_recording(Link::to_recording(Client::open(path.as_ref()).unwrap()));
        assert!(sources.shown().unwrap().game.is_none() && sources.breakpoints().is_empty());
        assert!(sources.ask(Request::SetBreakpoints { breakpoints: Vec::new() }).is_err());

        sources.close().unwrap();
        until(sources, &mut game, |status| status.paused);
        assert!(game.crowd_mut().is_paused());
        assert_eq!((sources.breakpoints().len(), sources.view().len()), (1, 1));
    }

    #[test]
    fn a_restart_keeps_the_last_few_runs_and_looks_for_agents_by_name() {
        let sources = &mut Sources::default();
        let (game, _folder) = start(sources);
        break_for_hero(sources);
        let first = sources.view()[0].link.clone();
        crash(sources, game);

        let (mut game, _folder) = start(sources);
        assert_eq!(sources.breakpoints()[0].whom, Whom::Named { name: "hero".into() });
        sources.show(Some(first.clone())).unwrap();
        let updates = sources.shown().unwrap().client.updates(Duration::ZERO);
        assert!(
            updates.iter().any(|it| matches!(it, Update::Timeline(it) if !it.moments.is_empty()))
        );

        sources.show(None).unwrap();
        for _ in 0..MOST_EARLIER_RUNS {
            crash(sources, game);
            game = start(sources).0;
        }
        assert_eq!(sources.view().len(), 1 + MOST_EARLIER_RUNS);
        assert!(sources.show(Some(first)).is_err());
    }
}
