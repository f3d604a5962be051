//! All that is known of an agent at one point, built up from its notes.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::tree::Tree;
use crate::journal::{Event, Hindrance, Nanos, Note, Sight, Start, Tick, seconds};
use crate::outline::Outline;
use crate::protocol::{BoardEntry, KeyChange, KeyWriter, TraceStep};

/// By id.
pub type Outlines = BTreeMap<String, Arc<Outline>>;

#[derive(Clone, Default)]
pub struct State {
    pub trees: Vec<Tree>,
    pub board: Vec<BoardEntry>,
    pub variants: Vec<String>,
    pub is_despawned: bool,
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
        let mut steps = 0;
        for (position, note) in tick.notes.iter().enumerate() {
            let is_step = note.is_step(&self.trees);
            // That the nodes above run on belongs to the step before.
            let runs_on = matches!(
                note,
                Note::Node(
                    _,
                    _,
                    Event::Seen(Sight::Running)
                        | Event::Hindered(Hindrance::TokenTaken | Hindrance::Claimed)
                )
            );
            if until_step.is_some_and(|last| steps > last) && (is_step || !runs_on) {
                return;
            }
            match note {
                Note::Node(tree, node, event) => {
                    self.trees[*tree].apply(*node, event, tick.time, &tick.notes[position + 1..]);
                }
                Note::Key(slot, value, by) => change(&mut self.board[*slot], value, by, tick.time),
            }
            steps += u32::from(is_step);
        }
    }

    fn restart(&mut self, start: &Start, time: Nanos, outlines: &Outlines) {
        let old = if start.unbroken { std::mem::take(self) } else { Self::default() };
        let tree = |(id, running): &(String, Vec<u16>)| {
            let outline = outlines[id].clone();
            let before =
                old.trees.iter().find(|it| it.outline.program.tree == outline.program.tree);
            Tree::new(outline, running, before, time)
        };
        self.trees = start.trees.iter().map(tree).collect();
        (self.board, self.is_despawned) = (start.board.clone(), start.despawned);
        self.variants.clone_from(&start.variants);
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
