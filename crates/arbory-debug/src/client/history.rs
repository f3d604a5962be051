//! One agent's moments, as many as fit.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use arbory_runtime::{Blob, TreeId};

use super::state::{Outlines, State};
use crate::journal::{Event, Nanos, Note, Sight, Tick, seconds};
use crate::protocol::{CrowdView, Moment, Scene};

/// The state is kept before each so many moments, which are also what is forgotten at a time.
const CHAPTER_LENGTH: usize = 256;

pub type Trees = BTreeMap<TreeId, Blob>;

/// What was around an agent at a moment.
#[derive(Clone, Default)]
pub struct Setting {
    pub trees: Arc<Trees>,
    pub scene: Option<Arc<Scene>>,
    pub crowd: Option<Arc<CrowdView>>,
}

pub struct Page {
    pub moment: Moment,
    pub tick: Tick,
    pub setting: Setting,
    /// The idle ticks before the next moment that no later one stands for.
    echoes: Vec<Tick>,
}

struct Chapter {
    before: State,
    pages: Vec<Page>,
    /// The bytes of the entries that it was made from.
    weight: usize,
}

#[derive(Default)]
pub struct History {
    chapters: VecDeque<Chapter>,
    pub present: State,
    /// The numbers of the oldest moment that is kept, and of the next to come.
    pub first: u32,
    pub end: u32,
    /// The time up to which the agent is known to have been watched.
    pub until: Nanos,
    weight: usize,
}

impl History {
    pub fn add(&mut self, tick: Tick, weight: usize, setting: Setting, outlines: &Outlines) {
        if self.chapters.back().is_none_or(|it| it.pages.len() == CHAPTER_LENGTH) {
            self.chapters.push_back(Chapter {
                before: self.present.clone(),
                pages: Vec::new(),
                weight: 0,
            });
        }
        let is_broken = tick.start.as_ref().is_some_and(|it| !it.unbroken);
        let running = |state: &State| state.trees.iter().map(|it| it.running()).collect::<Vec<_>>();
        let before = running(&self.present);
        self.present.apply(&tick, None, outlines);
        let (state, after) = (&self.present, running(&self.present));

        let doing = state.trees.iter().zip(&after).flat_map(|(tree, running)| {
            tree.outline.deepest(running).map(|node| tree.outline.node(node).label.clone())
        });
        let branches = state.trees.iter().zip(&after).flat_map(|(tree, running)| {
            let nodes = running.iter().map(|&node| tree.outline.node(node));
            nodes.filter(|node| node.label != node.kind).map(|node| node.label.clone())
        });
        let mut moment = Moment {
            number: self.end,
            frame: tick.frame.to_string(),
            time: seconds(tick.time),
            gap_since: (is_broken && self.end > 0).then_some(seconds(self.until)),
            despawned: state.is_despawned,
            doing: doing.collect(),
            branches: branches.collect(),
            switched: before != after,
            aborted: false,
            keys: Vec::new(),
        };
        for note in &tick.notes {
            match note {
                Note::Node(_, _, Event::Seen(Sight::Aborted)) => moment.aborted = true,
                Note::Key(slot, ..) if !moment.keys.contains(&state.board[*slot].name) => {
                    moment.keys.push(state.board[*slot].name.clone());
                }
                _ => {}
            }
        }
        self.until = tick.time;
        if let Some(chapter) = self.chapters.back_mut() {
            chapter.pages.push(Page { moment, tick, setting, echoes: Vec::new() });
            chapter.weight += weight;
        }
        self.weight += weight;
        self.end += 1;
    }

    pub fn add_echo(&mut self, echo: Tick, outlines: &Outlines) {
        let page = self.chapters.back_mut().and_then(|it| it.pages.last_mut());
        let Some(page) = page else { return };
        self.present.apply(&echo, None, outlines);
        let seen = sights(&echo);
        page.echoes.retain(|old| !sights(old).is_subset(&seen));
        self.until = self.until.max(echo.time);
        page.echoes.push(echo);
    }

    /// Hears that the agent was still watched at this time.
    pub fn reach(&mut self, time: f64) {
        if !self.present.is_despawned {
            self.until = self.until.max((time * 1e9).round() as Nanos);
        }
    }

    /// Forgets the oldest moments, until the rest came from no more than this many bytes.
    pub fn trim(&mut self, most: usize) {
        while self.weight > most && self.chapters.len() > 1 {
            let Some(oldest) = self.chapters.pop_front() else { return };
            self.weight -= oldest.weight;
            self.first += oldest.pages.len() as u32;
        }
    }

    fn locate(&self, number: u32) -> Option<(&Chapter, usize)> {
        let offset = number.checked_sub(self.first).filter(|_| number < self.end)? as usize;
        Some((&self.chapters[offset / CHAPTER_LENGTH], offset % CHAPTER_LENGTH))
    }

    pub fn page(&self, number: u32) -> Option<&Page> {
        self.locate(number).map(|(chapter, position)| &chapter.pages[position])
    }

    /// The state at the end of a moment, or just after one of its steps.
    pub fn state_at(&self, number: u32, step: Option<u32>, outlines: &Outlines) -> Option<State> {
        let mut state = self.state_before(number, outlines)?;
        state.apply(&self.page(number)?.tick, step, outlines);
        Some(state)
    }

    pub fn state_before(&self, number: u32, outlines: &Outlines) -> Option<State> {
        let (chapter, position) = self.locate(number)?;
        let mut state = chapter.before.clone();
        for page in &chapter.pages[..position] {
            for tick in [&page.tick].into_iter().chain(&page.echoes) {
                state.apply(tick, None, outlines);
            }
        }
        Some(state)
    }
}

fn sights(tick: &Tick) -> BTreeSet<(usize, u16, Sight)> {
    let sight = |note: &Note| match *note {
        Note::Node(tree, node, Event::Seen(sight)) => Some((tree, node, sight)),
        _ => None,
    };
    tick.notes.iter().filter_map(sight).collect()
}
