//! What the page is looking at, and what it has yet to be told.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Instant;

use super::archive::Archive;
use super::breakpoints::Breakpoints;
use super::history::{History, Setting, Trees};
use super::pulse::Pulse;
use super::{events, why};
use crate::journal::{Entry, Nanos, seconds};
use crate::protocol::{
    AgentView, Arming, BreakpointHit, CrowdView, GameStatus, NodeAt, Scene, Timeline, Update,
};

pub struct Viewer {
    pub archive: Archive,
    /// `None` follows the present.
    pub cursor: Option<Cursor>,
    pub explained: Option<NodeAt>,
    pub breakpoints: Breakpoints,
    pulse: Pulse,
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
    /// The agent, the number of its next moment, and the time up to which it was watched.
    timeline: Option<(String, u32, Nanos)>,
    armings: Vec<Arming>,
    /// The trees whose events were listed.
    trees: Option<Arc<Trees>>,
    crowd: Option<Arc<CrowdView>>,
    scene: Option<Arc<Scene>>,
    /// The number of the last.
    error: Option<u32>,
}

/// All that an agent's view depends on. The present also depends on the entries and the time.
type Basis = (Option<String>, Option<NodeAt>, Option<Cursor>, Option<(u64, Nanos)>);

impl Viewer {
    pub fn new(archive: Archive) -> Self {
        let (cursor, explained, breakpoints, awaited, told) = Default::default();
        let pulse = Pulse::new(Instant::now());
        Self { archive, cursor, explained, breakpoints, pulse, awaited, told }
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
        if let Entry::Status(status) = &entry {
            self.pulse.hear(status, Instant::now());
        }
        let fits = self.archive.take(entry, weight);
        if self.selected() != selected {
            self.seek(None);
        }
        let Some(&History { first, end, .. }) = self.history() else { return fits };
        if let Some((BreakpointHit { step, .. }, _)) =
            stop(&self.archive.status).filter(|it| Some(it) != stopped.as_ref())
        {
            // A change of trees may have followed the tick.
            let has_notes = |&it: &u32| {
                self.history()
                    .and_then(|all| all.page(it))
                    .is_some_and(|it| !it.tick.notes.is_empty())
            };
            let moment = (first..end).rfind(has_notes).unwrap_or(end - 1);
            self.seek(Some(Cursor { moment, step: Some(step) }));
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

    /// The trees, the scene and the census at the moment shown.
    pub fn setting(&self) -> &Setting {
        let page =
            self.cursor.zip(self.history()).and_then(|(at, history)| history.page(at.moment));
        page.map_or(&self.archive.setting, |page| &page.setting)
    }

    /// The census at the moment shown.
    pub fn crowd(&self) -> Option<&Arc<CrowdView>> {
        let Archive { status, summary, setting, .. } = &self.archive;
        let page =
            self.cursor.zip(self.history()).and_then(|(at, history)| history.page(at.moment));
        // The steps of the frame at which a game is paused belong to the present.
        match page.filter(|it| !status.paused || it.moment.frame != status.frame) {
            Some(page) => page.setting.crowd.as_ref(),
            None => summary.as_ref().or(setting.crowd.as_ref()),
        }
    }

    pub fn start_over(&mut self) {
        self.told = Told::default();
    }

    pub fn updates(&mut self) -> Vec<Update> {
        let stalled = self.archive.is_live() && self.pulse.has_stopped(Instant::now());
        self.archive.status.stalled = stalled;
        let crowd = self.crowd().cloned();
        let (archive, told) = (&self.archive, &mut self.told);
        let mut updates = Vec::new();
        if archive.is_live() && !archive.has_status && !stalled {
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
        updates.extend(told.crowd.take_if(|_| crowd.is_none()).map(|_| Update::NoCrowd));
        updates.extend(news(&mut told.crowd, crowd).map(Update::Crowd));
        let armings = self.breakpoints.armings(archive);
        if told.armings != armings {
            told.armings.clone_from(&armings);
            updates.push(Update::Breakpoints { armings });
        }
        let trees = &archive.setting.trees;
        if told.trees.replace(trees.clone()).is_none_or(|old| !Arc::ptr_eq(&old, trees)) {
            updates.push(Update::Events { events: events::known(trees) });
        }
        let last_error = archive.errors.back().map(|it| it.number);
        if std::mem::replace(&mut told.error, last_error) != last_error {
            updates.push(Update::Errors { errors: archive.errors.iter().cloned().collect() });
        }
        let scene = self.setting().scene.clone();
        updates.extend(news(&mut self.told.scene, scene).map(Update::Scene));
        updates.extend(self.timeline().map(Update::Timeline));

        let present = self.history().filter(|_| self.cursor.is_none());
        let present = present.map(|history| (self.archive.ticks, history.until));
        let basis = (self.selected(), self.explained.clone(), self.cursor, present);
        if self.told.view.replace(basis) != self.told.view {
            updates.push(Update::Agent { view: self.view().map(Box::new) });
        }
        updates.extend(self.archive.answers.drain(..));
        updates
    }

    fn timeline(&mut self) -> Option<Timeline> {
        let told = self.told.timeline.take();
        let (agent, history) = (self.selected()?, self.history()?);
        let told = told.filter(|(was, next, _)| *was == agent && *next <= history.end);
        let numbers = told.as_ref().map_or(0, |it| it.1).max(history.first)..history.end;
        let moments =
            numbers.filter_map(|it| history.page(it)).map(|it| it.moment.clone()).collect();
        let (fresh, first, until) = (told.is_none(), history.first, seconds(history.until));
        self.told.timeline = Some((agent.clone(), history.end, history.until));
        (told != self.told.timeline).then_some(Timeline { agent, fresh, first, until, moments })
    }

    fn view(&self) -> Option<AgentView> {
        let (history, outlines) = (self.history()?, &self.archive.outlines);
        let Cursor { moment, step } =
            self.cursor.unwrap_or(Cursor { moment: history.end - 1, step: None });
        let tick = &history.page(moment)?.tick;
        let (state, now) = match self.cursor {
            Some(_) => (&history.state_at(moment, step, outlines)?, tick.time),
            None => (&history.present, history.until),
        };
        let why = self.explained.as_ref().and_then(|NodeAt { program, index }| {
            let asked = outlines.get(program).filter(|it| it.has(*index))?;
            state.trees.iter().find_map(|tree| {
                Some(why::explain(state, tree, tree.outline.counterpart(asked, *index)?, now))
            })
        });
        Some(AgentView {
            agent: self.selected()?,
            moment,
            rewound: self.cursor.is_some(),
            time: seconds(now),
            trees: state.trees.iter().map(|tree| tree.view(now)).collect(),
            variants: state.variants.clone(),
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
