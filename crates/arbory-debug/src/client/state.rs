//! All that is known of an agent at one point, built up from its notes.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::journal::{Event, Expiry, Hindrance, Nanos, Note, Sight, Start, Tick, seconds};
use crate::outline::Outline;
use crate::protocol::{
    BoardEntry, Evaluation, KeyChange, KeyWriter, NodeState, Outcome, Reading, TraceStep, TreeState,
};

/// By id.
pub type Outlines = BTreeMap<String, Arc<Outline>>;

#[derive(Clone, Default)]
pub struct State {
    pub trees: Vec<Tree>,
    pub board: Vec<BoardEntry>,
}

#[derive(Clone)]
pub struct Tree {
    pub outline: Arc<Outline>,
    pub records: BTreeMap<u16, Record>,
    /// Counts the tree's real ticks.
    pub pass: u64,
    sightings: u64,
    /// The nodes that have been aborted in this pass for a reason that is yet to be seen.
    unexplained: Vec<u16>,
}

impl AsRef<Outline> for Tree {
    fn as_ref(&self) -> &Outline {
        &self.outline
    }
}

/// What was last found of a node.
#[derive(Clone, Default)]
pub struct Record {
    /// `None` if it has only been weighed.
    pub last: Option<Finding>,
    /// Its run, if it is in one.
    pub run: Option<Run>,
    /// The pass in which its latest run began.
    pub entered: u64,
    /// The latest of each since its last run, oldest first.
    pub evaluations: Vec<Evaluation>,
    /// The event that was too old for it, when it was last seen.
    pub expiry: Option<Expiry>,
    /// These two are for its next sighting.
    hindrance: Option<Hindrance>,
    next_expiry: Option<Expiry>,
    noted: u64,
    finished: u64,
}

#[derive(Clone, Copy)]
pub struct Finding {
    pub sight: Sight,
    pub hindrance: Option<Hindrance>,
    /// The node above it whose fate aborted it.
    pub aborted_with: u16,
    /// Whether this refusal ended a run.
    cut_short: bool,
    pub time: Nanos,
    pub pass: u64,
    /// Its place among all the tree's sightings.
    pub order: u64,
    /// That of the node's previous finish, which a loop may have brought about in the same pass.
    pub after: u64,
}

#[derive(Clone, Copy)]
pub struct Run {
    pub since: Nanos,
    at_least: bool,
}

impl State {
    /// Whether a tick names only what it can, so that applying it cannot go wrong.
    pub fn admits(&self, tick: &Tick, outlines: &Outlines) -> bool {
        let (programs, keys): (Option<Vec<&Arc<Outline>>>, _) = match &tick.start {
            Some(Start { trees, board, .. }) => {
                let program = |(id, running): &(String, Vec<u16>)| {
                    outlines.get(id).filter(|it| running.iter().all(|&node| it.has(node)))
                };
                (trees.iter().map(program).collect(), board.len())
            }
            None => (Some(self.trees.iter().map(|it| &it.outline).collect()), self.board.len()),
        };
        let Some(programs) = programs else { return false };
        let has = |tree: usize, node| programs.get(tree).is_some_and(|it| it.has(node));
        tick.notes.iter().all(|note| match *note {
            Note::Node(tree, node, Event::Hindered(Hindrance::DisplacedBy(by))) => {
                has(tree, node) && has(tree, by)
            }
            Note::Node(tree, node, _) => has(tree, node),
            Note::Key(slot, ..) => slot < keys,
        })
    }

    /// Applies a tick, or only as far as one of its steps.
    pub fn apply(&mut self, tick: &Tick, until_step: Option<u32>, outlines: &Outlines) {
        if let Some(start) = &tick.start {
            self.restart(start, tick.time, outlines);
        }
        let (mut ticked, mut steps) = (None, 0);
        for note in &tick.notes {
            match note {
                Note::Node(position, node, event) => {
                    let tree = &mut self.trees[*position];
                    if ticked.replace(position) != Some(position) {
                        tree.pass += 1;
                        tree.unexplained.clear();
                    }
                    tree.apply(*node, event, tick.time);
                }
                Note::Key(slot, value, by) => change(&mut self.board[*slot], value, by, tick.time),
            }
            steps += u32::from(note.is_step(&self.trees));
            if until_step.is_some_and(|last| steps > last) {
                return;
            }
        }
    }

    fn restart(&mut self, start: &Start, time: Nanos, outlines: &Outlines) {
        let old = if start.unbroken { std::mem::take(self) } else { Self::default() };
        let tree = |(id, running): &(String, Vec<u16>)| {
            let outline = outlines[id].clone();
            let before =
                old.trees.iter().find(|it| it.outline.program.tree == outline.program.tree);
            Tree::new(outline, running, before, (time, start.unbroken))
        };
        self.trees = start.trees.iter().map(tree).collect();
        self.board = start.board.clone();
        for entry in &mut self.board {
            let call = |it: &BoardEntry| {
                let outline = outlines.get(&it.node.program).filter(|_| is_of_call(it));
                outline.filter(|outline| outline.has(it.node.index)).map(|outline| {
                    outline
                        .upwards(it.node.index)
                        .skip(1)
                        .map(|it| outline.node(it).id)
                        .collect::<Vec<_>>()
                })
            };
            let is_same = |it: &&BoardEntry| {
                (&it.name, &it.scope) == (&entry.name, &entry.scope) && call(it) == call(entry)
            };
            if let Some(before) = old.board.iter().find(is_same) {
                let value = std::mem::replace(&mut entry.value, before.value.clone());
                entry.change = before.change.clone();
                if value != entry.value {
                    change(entry, &value, &KeyWriter::Game, time);
                }
            }
        }
    }

    /// The steps of the last tick to be applied.
    pub fn steps(&self, tick: &Tick) -> Vec<TraceStep> {
        let step = |note: &Note| match note {
            Note::Node(tree, node, Event::Seen(sight)) => {
                let node = self.trees[*tree].outline.at(*node);
                Some(match sight {
                    Sight::Entered => TraceStep::Entered { node },
                    _ => TraceStep::Gave { node, outcome: sight.outcome() },
                })
            }
            Note::Node(..) => None,
            Note::Key(slot, value, by) => {
                let key = self.board[*slot].name.clone();
                Some(TraceStep::Changed { key, value: value.clone(), by: by.clone() })
            }
        };
        tick.notes.iter().filter(|note| note.is_step(&self.trees)).filter_map(step).collect()
    }
}

fn is_of_call(entry: &BoardEntry) -> bool {
    matches!(&*entry.scope, "local" | "param")
}

fn change(entry: &mut BoardEntry, value: &str, by: &KeyWriter, time: Nanos) {
    let from = std::mem::replace(&mut entry.value, value.into());
    entry.change = Some(KeyChange { from, time: seconds(time), by: by.clone() });
}

impl Tree {
    /// A tree in which these nodes run, with what was known of an earlier version of it.
    fn new(
        outline: Arc<Outline>,
        running: &[u16],
        before: Option<&Self>,
        (time, unbroken): (Nanos, bool),
    ) -> Self {
        let (pass, sightings) = before.map_or((0, 0), |it| (it.pass, it.sightings));
        let mut records = BTreeMap::new();
        for (old, (&node, record)) in
            before.iter().flat_map(|it| std::iter::repeat(*it).zip(&it.records))
        {
            let moved = |node| outline.counterpart(&old.outline, node);
            let mut record = record.clone();
            if let Some(last) = &mut record.last {
                last.aborted_with = moved(last.aborted_with).unwrap_or(0);
                if let Some(Hindrance::DisplacedBy(by)) = last.hindrance {
                    last.hindrance = moved(by).map(Hindrance::DisplacedBy);
                }
            }
            records.extend(moved(node).map(|node| (node, record)));
        }
        let mut tree = Self { outline, records, pass, sightings, unexplained: Vec::new() };
        for node in tree.running().into_iter().filter(|node| !running.contains(node)) {
            tree.see(node, Sight::Aborted, time);
        }
        for &node in running {
            if !tree.is_running(node) {
                tree.see(node, Sight::Entered, time);
                let at_least = !unbroken || before.is_none();
                tree.records.entry(node).or_default().run = Some(Run { since: time, at_least });
            }
        }
        tree
    }

    fn apply(&mut self, node: u16, event: &Event, time: Nanos) {
        let record = self.records.entry(node).or_default();
        if std::mem::replace(&mut record.noted, self.pass) != self.pass && record.run.is_none() {
            record.evaluations.clear();
        }
        match event {
            Event::Evaluated(parameter, value, reads) => {
                let reading = |(name, value): &(String, String)| Reading {
                    name: name.clone(),
                    value: value.clone(),
                };
                // `while` stands in for `when`.
                let is_outdated =
                    |it: &str| it == parameter || (it, &**parameter) == ("when", "while");
                record.evaluations.retain(|it| !is_outdated(&it.parameter));
                record.evaluations.push(Evaluation {
                    parameter: parameter.clone(),
                    text: self.outline.expression(node, parameter).unwrap_or_default().into(),
                    value: value.clone(),
                    reads: reads.iter().map(reading).collect(),
                });
            }
            Event::Hindered(hindrance) => record.hindrance = Some(*hindrance),
            Event::Expired(expiry) => record.next_expiry = Some(expiry.clone()),
            Event::Seen(sight) => self.see(node, *sight, time),
        }
    }

    fn see(&mut self, node: u16, sight: Sight, time: Nanos) {
        self.sightings += 1;
        let record = self.records.entry(node).or_default();
        record.expiry = record.next_expiry.take();
        let mut finding = Finding {
            sight,
            hindrance: record.hindrance.take(),
            aborted_with: 0,
            cut_short: false,
            time,
            pass: self.pass,
            order: self.sightings,
            after: record.finished,
        };
        if sight.is_finish() {
            record.finished = self.sightings;
        }
        match sight {
            Sight::Entered => {
                (record.run, record.entered) =
                    (Some(Run { since: time, at_least: false }), self.pass);
            }
            // A running node that is refused is aborted next.
            _ if sight == Sight::Running || sight.is_refusal() => {}
            _ => record.run = None,
        }
        // The refusal is the better explanation of the abort that follows it.
        let refusal = record.last.filter(|it| it.sight.is_refusal() && it.pass == self.pass);
        if let Some(refusal) = refusal.filter(|_| sight == Sight::Aborted) {
            finding = Finding { cut_short: true, ..refusal };
        }
        record.last = Some(finding);

        if finding.sight == Sight::Aborted && finding.hindrance.is_none() {
            return self.unexplained.push(node);
        }
        for below in self.unexplained.extract_if(.., |it| self.outline.is_above(node, *it)) {
            let last = self.records.get_mut(&below).and_then(|it| it.last.as_mut());
            last.into_iter().for_each(|last| last.aborted_with = node);
        }
    }

    pub fn finding(&self, node: u16) -> Option<Finding> {
        self.records.get(&node)?.last
    }

    pub fn is_running(&self, node: u16) -> bool {
        self.records.get(&node).is_some_and(|it| it.run.is_some())
    }

    pub fn running(&self) -> Vec<u16> {
        self.records.iter().filter(|(_, it)| it.run.is_some()).map(|(&node, _)| node).collect()
    }

    pub fn view(&self, now: Nanos) -> TreeState {
        let nodes = self.records.iter().filter_map(|(&index, record)| {
            let (outcome, time, at_least) = match (record.run, record.last?) {
                (Some(run), _) => (Outcome::Running, run.since, run.at_least),
                (None, last) if last.cut_short => (Outcome::Aborted, last.time, false),
                (None, last) => (last.sight.outcome(), last.time, false),
            };
            Some(NodeState { index, outcome, seconds: seconds(now.saturating_sub(time)), at_least })
        });
        TreeState { program: self.outline.program.id.clone(), nodes: nodes.collect() }
    }
}
