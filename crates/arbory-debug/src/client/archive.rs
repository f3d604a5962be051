//! All that a game has told, or a recording holds.

use std::collections::VecDeque;
use std::sync::Arc;

use super::history::{History, Setting};
use super::state::Outlines;
use crate::journal::{Entry, MOST_ERRORS, Tick, seconds};
use crate::protocol::{AgentRow, Alert, CrowdError, CrowdView, GameStatus, Link, Trouble, Update};

/// For each agent, in bytes of the journal. A recording is worth more, as it cannot grow.
const MOST_LIVE_HISTORY: usize = 16 << 20;
const MOST_RECORDED_HISTORY: usize = 128 << 20;
const MOST_AGENTS: usize = 8;
const MOST_ANSWERS: usize = 64;

pub struct Archive {
    pub status: GameStatus,
    /// Whether the game has given one, which it does after its trees.
    pub has_status: bool,
    pub outlines: Outlines,
    pub setting: Setting,
    pub crowd: Option<Arc<CrowdView>>,
    /// The latest, oldest first.
    pub errors: VecDeque<CrowdError>,
    /// The most recently followed is last.
    pub agents: Vec<Followed>,
    /// Those that have not been passed on.
    pub answers: VecDeque<Update>,
    /// Counts the entries that have changed an agent.
    pub ticks: u64,
    /// The size of the latest scene, until a moment is charged for keeping it.
    scene_weight: usize,
}

pub struct Followed {
    pub row: AgentRow,
    pub history: History,
}

impl Archive {
    pub fn new(name: String, link: Link) -> Self {
        let (outlines, setting, crowd, agents, answers) = Default::default();
        let status = GameStatus::blank(name, link);
        Self {
            status,
            has_status: false,
            outlines,
            setting,
            crowd,
            errors: VecDeque::new(),
            agents,
            answers,
            ticks: 0,
            scene_weight: 0,
        }
    }

    pub fn is_live(&self) -> bool {
        self.status.link == Link::Live
    }

    pub fn agent(&self, id: &str) -> Option<&Followed> {
        self.agents.iter().find(|it| it.row.id == id)
    }

    /// Gives false for an entry that does not fit those before it.
    pub fn take(&mut self, entry: Entry, weight: usize) -> bool {
        match entry {
            Entry::Status(status) => {
                if let Some(row) = &status.selected {
                    self.agents
                        .iter_mut()
                        .filter(|it| it.row.id == row.id)
                        .for_each(|it| it.row = row.clone());
                }
                self.status = GameStatus { link: self.status.link, ..status };
                self.has_status = true;
            }
            Entry::Trees(changes) => {
                let trees = Arc::make_mut(&mut self.setting.trees);
                changes.removed().for_each(|id| _ = trees.remove(&id));
                trees.extend(changes.blobs.into_iter().map(|blob| (blob.0.id(), blob.0)));
            }
            Entry::Program(outline) => {
                self.outlines.entry(outline.program.id.clone()).or_insert_with(|| outline.into());
            }
            Entry::Moment(tick) => {
                let weight = weight + std::mem::take(&mut self.scene_weight);
                return self.take_tick(tick, Some(weight));
            }
            Entry::Echo(tick) => return tick.start.is_none() && self.take_tick(tick, None),
            Entry::Crowd(view) => self.take_crowd(view),
            Entry::Scene(scene) => {
                (self.setting.scene, self.scene_weight) = (Some(scene.into()), weight)
            }
            Entry::Error(error) => self.take_error(error),
            Entry::Agents(page) => self.answer(Update::Agents(page)),
            Entry::Reloaded(trees) => self.answer(Update::Reloaded { trees }),
            Entry::Refused(what, problem) => self.answer(Update::Refused { what, problem }),
            Entry::End if self.is_live() => return false,
            Entry::End => self.status.link = Link::Recording,
        }
        true
    }

    pub fn answer(&mut self, update: Update) {
        self.answers.drain(..(self.answers.len() + 1).saturating_sub(MOST_ANSWERS));
        self.answers.push_back(update);
    }

    fn take_error(&mut self, error: CrowdError) {
        if self.errors.back().is_none_or(|last| last.number < error.number) {
            self.errors.drain(..(self.errors.len() + 1).saturating_sub(MOST_ERRORS));
            self.errors.push_back(error);
        }
    }

    /// An echo has no weight, as it replaces the last.
    fn take_tick(&mut self, tick: Tick, weight: Option<usize>) -> bool {
        let id = tick.agent.to_string();
        let known =
            self.agents.iter().position(|it| it.row.id == id).map(|at| self.agents.remove(at));
        let mut agent = known.unwrap_or_else(|| {
            let (name, trees, doing) = Default::default();
            Followed { row: AgentRow { id, name, trees, doing }, history: History::default() }
        });
        let history = &mut agent.history;
        let fits = (history.end > 0 || tick.start.is_some())
            && history.present.admits(&tick, &self.outlines);
        if fits {
            self.ticks += 1;
            if !self.is_live() {
                self.reach(seconds(tick.time), Some(tick.frame));
            }
            match weight {
                Some(weight) => history.add(tick, weight, self.setting.clone(), &self.outlines),
                None => history.add_echo(tick, &self.outlines),
            }
            history.trim(if self.is_live() { MOST_LIVE_HISTORY } else { MOST_RECORDED_HISTORY });
        }
        self.agents.extend((agent.history.end > 0).then_some(agent));
        self.agents.drain(..self.agents.len().saturating_sub(MOST_AGENTS));
        fits
    }

    /// A recording that is cut has no last status to say how far it goes.
    fn reach(&mut self, time: f64, frame: Option<u64>) {
        if time > self.status.time {
            self.status.time = time;
            frame.into_iter().for_each(|frame| self.status.frame = frame.to_string());
        }
    }

    fn take_crowd(&mut self, mut view: CrowdView) {
        if !self.is_live() {
            self.reach(view.time, None);
            for old in self.crowd.iter().flat_map(|crowd| &crowd.alerts) {
                if !view.alerts.iter_mut().any(|new| absorb(new, old)) {
                    view.alerts.push(old.clone());
                }
            }
            view.sort_alerts();
        }
        self.crowd = Some(view.into());
    }
}

/// Makes an alert the worst of itself and an earlier one, if they are about the same thing.
fn absorb(new: &mut Alert, old: &Alert) -> bool {
    use Trouble::{Flapping, Stuck};
    match (&mut new.trouble, &old.trouble) {
        (
            Flapping { first, second, switches },
            Flapping { first: a, second: b, switches: most },
        ) if (&*first, &*second) == (a, b) => {
            *switches = (*switches).max(*most);
        }
        (Stuck { at, seconds }, Stuck { at: was, seconds: longest }) if at == was => {
            *seconds = seconds.max(*longest);
        }
        _ => return false,
    }
    new.since = new.since.min(old.since);
    if old.count > new.count {
        (new.count, new.agents) = (old.count, old.agents.clone());
    }
    true
}
