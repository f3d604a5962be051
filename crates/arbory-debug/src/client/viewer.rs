//! What the page is looking at, and what it has yet to be told.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::archive::Archive;
use super::history::{History, Setting};
use super::why;
use crate::journal::{Entry, Nanos, seconds};
use crate::protocol::{
    AgentPage, AgentView, BreakpointHit, CrowdView, GameStatus, NodeAt, Scene, Timeline, Update,
};

pub struct Viewer {
    pub archive: Archive,
    /// `None` follows the present.
    pub cursor: Option<Cursor>,
    pub explained: Option<NodeAt>,
    /// The number of a moment yet to come, whose first step is to be shown.
    awaited: Option<u32>,
    told: Told,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Cursor {
    pub moment: u32,
    pub step: Option<u32>,
}

#[derive(Default)]
struct Told {
    status: Option<GameStatus>,
    programs: BTreeSet<String>,
    view: Option<Basis>,
    /// The agent, and the number of its next moment.
    timeline: Option<(String, u32)>,
    crowd: Option<Arc<CrowdView>>,
    scene: Option<Arc<Scene>>,
    /// The number of the last.
    error: Option<u32>,
}

/// All that an agent's view depends on. The present also depends on the entries and the time.
type Basis = (Option<String>, Option<NodeAt>, Option<Cursor>, Option<(u64, f64)>);

impl Viewer {
    pub fn new(archive: Archive) -> Self {
        Self { archive, cursor: None, explained: None, awaited: None, told: Told::default() }
    }

    fn selected(&self) -> Option<String> {
        self.archive.status.selected.as_ref().map(|row| row.id.clone())
    }

    fn history(&self) -> Option<&History> {
        Some(&self.archive.agent(&self.archive.status.selected.as_ref()?.id)?.history)
    }

    /// Takes in an entry from a live game, as [`Archive::take`] does.
    pub fn take(&mut self, entry: Entry, weight: usize) -> bool {
        let stop = |it: &GameStatus| it.hit.clone().map(|hit| (hit, it.frame.clone()));
        let (selected, stopped) = (self.selected(), stop(&self.archive.status));
        let fits = self.archive.take(entry, weight);
        if self.selected() != selected {
            self.seek(None);
        }
        let Some(&History { first, end, .. }) = self.history() else { return fits };
        if let Some((BreakpointHit { step, .. }, _)) =
            stop(&self.archive.status).filter(|it| Some(it) != stopped.as_ref())
        {
            self.seek(Some(Cursor { moment: end - 1, step: Some(step) }));
        } else if let Some(moment) = self.awaited.filter(|&it| it < end) {
            self.seek(Some(Cursor { moment, step: Some(0) }));
        } else if self.cursor.is_some_and(|it| it.moment < first) {
            self.seek(Some(Cursor { moment: first, step: None }));
        }
        fits
    }

    /// Goes to the nearest moment and step that there are.
    pub fn seek(&mut self, cursor: Option<Cursor>) {
        self.awaited = None;
        self.cursor = cursor.zip(self.history()).map(|(cursor, history)| {
            let moment = cursor.moment.clamp(history.first, history.end - 1);
            let steps = cursor.step.map(|step| (step, self.steps_in(moment)));
            Cursor {
                moment,
                step: steps.and_then(|(step, steps)| Some(step.min(steps.checked_sub(1)?))),
            }
        });
    }

    fn steps_in(&self, moment: u32) -> u32 {
        let steps = self.history().and_then(|history| {
            let state = history.state_at(moment, Some(0), &self.archive.outlines)?;
            Some(state.steps(&history.page(moment)?.tick).len())
        });
        steps.unwrap_or(0) as u32
    }

    /// Goes on by a step, or to the end of a moment. Gives false if that needs another frame.
    pub fn advance(&mut self, by_step: bool) -> bool {
        let end = self.history().map_or(0, |it| it.end);
        let next = match self.cursor {
            Some(Cursor { moment, step: Some(step) })
                if by_step && step + 1 < self.steps_in(moment) =>
            {
                Cursor { moment, step: Some(step + 1) }
            }
            Some(Cursor { moment, .. }) if moment + 1 < end => {
                Cursor { moment: moment + 1, step: by_step.then_some(0) }
            }
            _ => {
                self.seek(None);
                self.awaited = by_step.then_some(end);
                return false;
            }
        };
        self.seek(Some(next));
        true
    }

    /// Chooses among the agents that have a past. Gives whether this one has.
    pub fn select_past(&mut self, agent: Option<&str>) -> bool {
        let row = agent.and_then(|id| self.archive.agent(id)).map(|it| it.row.clone());
        let is_known = row.is_some() == agent.is_some();
        if is_known {
            self.archive.status.selected = row;
        }
        is_known
    }

    /// Answers a search from the agents that have a past.
    pub fn search_past(&mut self, search: String, from: u32) {
        let wanted = search.trim().to_lowercase();
        let rows = self.archive.agents.iter().map(|it| &it.row).skip(from as usize);
        let rows = rows.filter(|row| {
            row.trees.iter().chain([&row.name]).any(|name| name.to_lowercase().contains(&wanted))
        });
        let agents = rows.cloned().collect();
        self.archive.answer(Update::Agents(AgentPage { search, from, agents, next: None }));
    }

    /// The trees and the scene at the moment shown.
    pub fn setting(&self) -> &Setting {
        let page =
            self.cursor.zip(self.history()).and_then(|(at, history)| history.page(at.moment));
        page.map_or(&self.archive.setting, |page| &page.setting)
    }

    pub fn start_over(&mut self) {
        self.told = Told::default();
    }

    pub fn updates(&mut self) -> Vec<Update> {
        let (archive, told) = (&self.archive, &mut self.told);
        let mut updates = Vec::new();
        if archive.is_live() && !archive.has_status {
            return updates;
        }
        if told.status.as_ref() != Some(&archive.status) {
            updates.push(Update::Status(told.status.insert(archive.status.clone()).clone()));
        }
        for (id, outline) in &archive.outlines {
            if !told.programs.contains(id) {
                told.programs.insert(id.clone());
                updates.push(Update::Program(outline.program.clone()));
            }
        }
        updates.extend(news(&mut told.crowd, archive.crowd.clone()).map(Update::Crowd));
        let last_error = archive.errors.back().map(|it| it.number);
        if std::mem::replace(&mut told.error, last_error) != last_error {
            updates.push(Update::Errors { errors: archive.errors.iter().cloned().collect() });
        }
        let scene = self.setting().scene.clone();
        updates.extend(news(&mut self.told.scene, scene).map(Update::Scene));
        updates.extend(self.timeline().map(Update::Timeline));

        let present =
            self.cursor.is_none().then_some((self.archive.ticks, self.archive.status.time));
        let basis =
            (self.selected(), self.explained.clone(), self.cursor, self.history().and(present));
        if self.told.view.replace(basis) != self.told.view {
            updates.push(Update::Agent { view: self.view().map(Box::new) });
        }
        updates.extend(self.archive.answers.drain(..));
        updates
    }

    fn timeline(&mut self) -> Option<Timeline> {
        let told = self.told.timeline.take();
        let (agent, history) = (self.selected()?, self.history()?);
        let next = told.filter(|(was, next)| *was == agent && *next <= history.end).map(|it| it.1);
        let numbers = next.unwrap_or(0).max(history.first)..history.end;
        let moments =
            numbers.filter_map(|it| history.page(it)).map(|it| it.moment.clone()).collect();
        let timeline =
            Timeline { agent: agent.clone(), fresh: next.is_none(), first: history.first, moments };
        self.told.timeline = Some((agent, history.end));
        Some(timeline).filter(|it| !it.moments.is_empty())
    }

    fn view(&self) -> Option<AgentView> {
        let (history, outlines) = (self.history()?, &self.archive.outlines);
        let Cursor { moment, step } =
            self.cursor.unwrap_or(Cursor { moment: history.end - 1, step: None });
        let tick = &history.page(moment)?.tick;
        let (state, now) = match self.cursor {
            Some(_) => (&history.state_at(moment, step, outlines)?, tick.time),
            None => {
                (&history.present, tick.time.max((self.archive.status.time * 1e9).round() as Nanos))
            }
        };
        let why = self.explained.as_ref().and_then(|NodeAt { program, index }| {
            let asked = outlines.get(program).filter(|it| it.has(*index))?;
            state.trees.iter().find_map(|tree| {
                Some(why::explain(tree, tree.outline.counterpart(asked, *index)?, now))
            })
        });
        Some(AgentView {
            agent: self.selected()?,
            moment,
            rewound: self.cursor.is_some(),
            time: seconds(now),
            trees: state.trees.iter().map(|tree| tree.view(now)).collect(),
            board: state.board.clone(),
            steps: state.steps(tick),
            step,
            why,
        })
    }
}

/// The latest of something, unless it has been told.
fn news<T: Clone>(told: &mut Option<Arc<T>>, latest: Option<Arc<T>>) -> Option<T> {
    let new = latest.filter(|new| told.as_ref().is_none_or(|old| !Arc::ptr_eq(old, new)))?;
    Some(T::clone(told.insert(new)))
}
