//! All that a game has told, or a recording holds.

use std::collections::VecDeque;
use std::mem::take;
use std::sync::Arc;

use super::censuses;
use super::history::{History, Setting};
use super::state::Outlines;
use crate::journal::{Entry, MOST_ERRORS, Tick, seconds};
use crate::protocol::{AgentRow, Arming, CrowdError, CrowdView, GameStatus, Link, Update};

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
    /// A recording's last census, with the alerts of all those before it.
    pub summary: Option<Arc<CrowdView>>,
    /// The game's latest word on a list of breakpoints, with that list's number.
    pub armings: (u32, Vec<Arming>),
    /// The latest, oldest first.
    pub errors: VecDeque<CrowdError>,
    /// The most recently followed is last.
    pub agents: Vec<Followed>,
    /// Those that have not been passed on.
    pub answers: VecDeque<Update>,
    /// Counts the entries that have changed an agent.
    pub ticks: u64,
    /// The sizes of the latest scene and census, until a moment is charged for keeping them.
    scene_weight: usize,
    crowd_weight: usize,
}

pub struct Followed {
    pub row: AgentRow,
    pub history: History,
}

impl Archive {
    pub fn new(name: String, link: Link) -> Self {
        let (outlines, setting, summary, armings, agents, answers) = Default::default();
        let status = GameStatus::blank(name, link);
        Self {
            status,
            has_status: false,
            outlines,
            setting,
            summary,
            armings,
            errors: VecDeque::new(),
            agents,
            answers,
            ticks: 0,
            scene_weight: 0,
            crowd_weight: 0,
        }
    }

    pub fn is_live(&self) -> bool {
        self.status.link == Link::Live
    }

    pub fn agent(&self, id: &str) -> Option<&Followed> {
        self.agents.iter().find(|it| it.row.id == id)
    }

    fn selected_mut(&mut self) -> Option<&mut Followed> {
        let id = &self.status.selected.as_ref()?.id;
        self.agents.iter_mut().find(|it| it.row.id == *id)
    }

    /// Gives false for an entry that does not fit those before it.
    pub fn take(&mut self, entry: Entry, weight: usize) -> bool {
        match entry {
            Entry::Status(status) => {
                // The game tells of each change of selection at once, so the old one was watched until now.
                if let Some(old) = self.selected_mut() {
                    old.history.reach(status.time);
                    old.row.doing.clear();
                }
                self.status = GameStatus { link: self.status.link, ..status };
                self.has_status = true;
                if let (Some(row), Some(new)) = (self.status.selected.clone(), self.selected_mut())
                {
                    new.row = row;
                }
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
                let weight = weight + take(&mut self.scene_weight) + take(&mut self.crowd_weight);
                return self.take_tick(tick, Some(weight));
            }
            Entry::Echo(tick) => return tick.start.is_none() && self.take_tick(tick, None),
            Entry::Crowd(view) => self.take_crowd(view, weight),
            Entry::NoCrowd => self.setting.crowd = None,
            Entry::Armings(number, armings) => self.armings = (number, armings),
            Entry::Sent(event) => self.answer(Update::Sent { event }),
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
        let mut agent = known.unwrap_or_else(|| Followed {
            row: AgentRow { id, ..AgentRow::default() },
            history: History::default(),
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

    fn take_crowd(&mut self, mut view: CrowdView, weight: usize) {
        censuses::upgrade(&mut view, &self.outlines);
        if !self.is_live() {
            self.reach(view.time, None);
            self.selected_mut().into_iter().for_each(|it| it.history.reach(view.time));
            self.summary = Some(censuses::sum_up(view.clone(), self.summary.as_deref()).into());
        }
        // Its numbers take far less room than their text did.
        (self.setting.crowd, self.crowd_weight) = (Some(view.into()), weight / 4);
    }
}
