//! What is known of the nodes of one root tree.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

use arbory_runtime::kinds::Kind;

use crate::journal::{Event, Expiry, Hindrance, Nanos, Note, Sight, seconds};
use crate::outline::{Outline, TOP};
use crate::protocol::{Evaluation, NodeState, Outcome, Reading, TreeState};

#[derive(Clone)]
pub struct Tree {
    pub outline: Arc<Outline>,
    pub records: BTreeMap<u16, Record>,
    /// That of the latest note.
    pub now: Stamp,
    pub progress: Progress,
    /// The `End` that is ending a call.
    ending: Option<u16>,
}

impl AsRef<Outline> for Tree {
    fn as_ref(&self) -> &Outline {
        &self.outline
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    /// No tick has been seen since the tree's state was last given whole.
    Unticked,
    Ticking,
    Ticked,
}

/// When something was found.
#[derive(Clone, Copy, Default)]
pub struct Stamp {
    pub time: Nanos,
    /// Counts the tree's real ticks.
    pub pass: u64,
    /// Counts the tree's notes.
    pub order: u64,
}

impl Stamp {
    /// Whether it belongs to a run, or an answer, that [began](Record::began) then.
    pub fn is_since(self, began: Self) -> bool {
        self.pass >= began.pass && self.order > began.order
    }
}

#[derive(Clone, Default)]
pub struct Record {
    pub last: Option<Finding>,
    /// Its run, if it is in one.
    pub run: Option<Run>,
    /// The pass of its latest run's start or refusal, with the order of the end of the one before. What
    /// it asked of its children on the way comes after that.
    pub began: Stamp,
    /// Whether that start was missed.
    pub began_unseen: bool,
    /// Those behind `last`, oldest first.
    pub evaluations: Vec<Evaluated>,
    /// Its parent evaluates this.
    pub weight: Option<Evaluated>,
    /// It does not run, and has been asked since `last`.
    pub asked: Option<Asked>,
    /// When it last began a tick by protecting its body.
    pub protected: Option<Stamp>,
    /// The event that was too old for it, when it was last seen.
    pub expiry: Option<Expiry>,
    /// These two are for its next sighting.
    pub hindrance: Option<Hindrance>,
    next_expiry: Option<Expiry>,
    /// The order of its last finish, abort or refusal.
    ended: u64,
}

#[derive(Clone)]
pub struct Evaluated {
    pub when: Stamp,
    pub evaluation: Evaluation,
}

#[derive(Clone, Default)]
pub struct Asked {
    pub when: Stamp,
    pub evaluations: Vec<Evaluated>,
    has_answered: bool,
}

#[derive(Clone, Copy)]
pub struct Finding {
    pub sight: Sight,
    pub hindrance: Option<Hindrance>,
    /// For an abort without a hindrance.
    pub aborted_with: AbortedWith,
    /// Whether a refusal is that of a child, passed on.
    pub is_childs: bool,
    /// Whether this refusal ended a run.
    cut_short: bool,
    pub when: Stamp,
}

#[derive(Clone, Copy)]
pub enum AbortedWith {
    /// A reset, a stop or a reload.
    Tree,
    /// The end of the run of a node above it.
    Ancestor(u16),
    End(u16),
}

#[derive(Clone, Copy)]
pub struct Run {
    pub since: Nanos,
}

impl Tree {
    /// A tree in which these nodes run, with what was known of an earlier version of it.
    pub fn new(outline: Arc<Outline>, running: &[u16], before: Option<&Self>, time: Nanos) -> Self {
        let is_same =
            |old: &&Self| old.outline.program.id == outline.program.id && old.running() == running;
        if let Some(same) = before.filter(is_same) {
            return same.clone();
        }
        let records = before.map(|old| old.records_in(&outline)).unwrap_or_default();
        let now = Stamp { time, ..before.map_or(Stamp::default(), |it| it.now) };
        let mut tree = Self { outline, records, now, progress: Progress::Unticked, ending: None };
        for node in tree.running().into_iter().filter(|node| !running.contains(node)) {
            tree.now.order += 1;
            tree.see(node, Sight::Aborted, AbortedWith::Tree);
        }
        for &node in running {
            if !tree.is_running(node) {
                tree.now.order += 1;
                tree.records.insert(node, Record::default());
                tree.see(node, Sight::Entered, AbortedWith::Tree);
                let record = tree.records.entry(node).or_default();
                (record.began, record.began_unseen) = (tree.now, true);
            }
        }
        tree
    }

    /// The records of the nodes that another version of the tree has too, by their indices there.
    fn records_in(&self, outline: &Outline) -> BTreeMap<u16, Record> {
        let moved = |node| outline.counterpart(&self.outline, node);
        let carry = |(&node, record): (&u16, &Record)| {
            let mut record = Record { asked: None, ..record.clone() };
            if let Some(last) = &mut record.last {
                // An abort whose cause has gone from the tree can no longer be explained.
                match &mut last.aborted_with {
                    AbortedWith::Ancestor(other) | AbortedWith::End(other) => {
                        *other = moved(*other)?
                    }
                    AbortedWith::Tree => {}
                }
                if let Some(Hindrance::DisplacedBy(by)) = &mut last.hindrance {
                    *by = moved(*by)?;
                }
            }
            Some((moved(node)?, record))
        };
        self.records.iter().filter_map(carry).collect()
    }

    /// Takes in one note. The `rest` of the frame's say why an abort came about.
    pub fn apply(&mut self, node: u16, event: &Event, time: Nanos, rest: &[Note]) {
        let is_new = mem::replace(&mut self.progress, Progress::Ticking) != Progress::Ticking;
        self.now =
            Stamp { time, pass: self.now.pass + u64::from(is_new), order: self.now.order + 1 };
        self.ask_ancestors(node);
        match event {
            Event::Evaluated(parameter, value, reads) => {
                self.evaluate(node, parameter, value, reads)
            }
            Event::Opened if self.is_running(node) => {}
            Event::Opened => self.ask(node).has_answered = true,
            Event::Protects => self.records.entry(node).or_default().protected = Some(self.now),
            Event::Hindered(hindrance) => {
                self.records.entry(node).or_default().hindrance = Some(*hindrance);
            }
            Event::Expired(expiry) => {
                self.records.entry(node).or_default().next_expiry = Some(expiry.clone());
            }
            Event::Seen(sight) => {
                let cause = if *sight == Sight::Aborted {
                    self.cause_of_abort(node, rest)
                } else {
                    AbortedWith::Tree
                };
                self.see(node, *sight, cause);
                if *sight == Sight::Entered && self.outline.kind(node) == Kind::End {
                    self.ending = Some(node);
                } else if *sight == Sight::Aborted && self.outline.starts_call(node) {
                    self.ending.take_if(|end| node == *end || self.outline.is_above(node, *end));
                }
                if node == TOP && (*sight == Sight::Running || !self.is_running(TOP)) {
                    self.progress = Progress::Ticked;
                }
            }
        }
    }

    /// A node that does not run is being asked, if one beneath it is.
    fn ask_ancestors(&mut self, node: u16) {
        let mut above = self.outline.caller(node);
        while let Some(node) = above.filter(|&it| it != 0 && !self.is_running(it)) {
            self.ask(node);
            above = self.outline.parent(node);
        }
    }

    fn ask(&mut self, node: u16) -> &mut Asked {
        let asked = &mut self.records.entry(node).or_default().asked;
        asked.take_if(|it| it.when.pass != self.now.pass);
        asked.get_or_insert_with(|| Asked { when: self.now, ..Asked::default() })
    }

    fn evaluate(&mut self, node: u16, parameter: &str, value: &str, reads: &[(String, String)]) {
        let reading =
            |(name, value): &(String, String)| Reading { name: name.clone(), value: value.clone() };
        let evaluation = Evaluation {
            parameter: parameter.into(),
            text: self.outline.expression(node, parameter).unwrap_or_default().into(),
            value: value.into(),
            ago: 0.0,
            reads: reads.iter().map(reading).collect(),
        };
        let evaluated = Evaluated { when: self.now, evaluation };
        let record = self.records.entry(node).or_default();
        if parameter == "weight" {
            record.weight = Some(evaluated);
            return;
        }
        let all = if record.run.is_some() {
            &mut record.evaluations
        } else {
            // A loop can ask again in the same pass.
            record.asked.take_if(|it| it.has_answered);
            &mut self.ask(node).evaluations
        };
        // `while` stands in for `when`, and a reload can take it away again.
        let is_gate = |name: &str| matches!(name, "when" | "while");
        all.retain(|Evaluated { evaluation: old, .. }| {
            old.parameter != parameter && !(is_gate(&old.parameter) && is_gate(parameter))
        });
        all.push(evaluated);
    }

    /// Children are aborted first, so the cause is the next node above that is not merely aborted too.
    fn cause_of_abort(&self, node: u16, rest: &[Note]) -> AbortedWith {
        if let Some(end) = self.ending {
            return AbortedWith::End(end);
        }
        let has_own_reason = |node| {
            self.records.get(&node).is_some_and(|it| {
                matches!(it.hindrance, Some(Hindrance::DisplacedBy(_) | Hindrance::Dismissed))
                    || it.last.is_some_and(|last| last.sight.is_refusal())
            })
        };
        if has_own_reason(node) {
            return AbortedWith::Tree;
        }
        let cause = rest.iter().find_map(|note| match *note {
            Note::Node(_, other, Event::Seen(sight)) if self.outline.is_above(other, node) => {
                (sight != Sight::Aborted || has_own_reason(other)).then_some(other)
            }
            _ => None,
        });
        cause.map_or(AbortedWith::Tree, AbortedWith::Ancestor)
    }

    fn see(&mut self, node: u16, sight: Sight, aborted_with: AbortedWith) {
        let now = self.now;
        let ended = self.records.get(&node).map_or(0, |it| it.ended);
        let began = Stamp { order: ended, ..now };
        let is_childs = sight.is_refusal()
            && self.outline.children(node).any(|child| {
                self.finding(child)
                    .is_some_and(|it| it.sight.is_refusal() && it.when.is_since(began))
            });
        let record = self.records.entry(node).or_default();
        record.expiry = record.next_expiry.take();
        let hindrance = record.hindrance.take();
        let mut finding =
            Finding { sight, hindrance, aborted_with, is_childs, cut_short: false, when: now };
        if record.run.is_none() {
            let asked = record.asked.take().filter(|it| it.when.pass == now.pass);
            record.evaluations = asked.map(|it| it.evaluations).unwrap_or_default();
            (record.began, record.began_unseen) = (began, false);
        } else if let Some(refusal) = record.last.filter(|it| it.sight.is_refusal()) {
            // The refusal is the better explanation of the abort that follows it.
            finding = Finding { cut_short: true, ..refusal };
        }
        match sight {
            Sight::Entered => record.run = Some(Run { since: now.time }),
            // A running node that is refused is aborted next.
            _ if sight == Sight::Running || sight.is_refusal() => {}
            _ => record.run = None,
        }
        if record.run.is_none() {
            record.ended = now.order;
        }
        record.last = Some(finding);
    }

    pub fn finding(&self, node: u16) -> Option<Finding> {
        self.records.get(&node)?.last
    }

    /// What the latest tick has asked of a node, if nothing has come of that.
    pub fn asked(&self, node: u16) -> Option<&Asked> {
        self.records.get(&node)?.asked.as_ref().filter(|it| it.when.pass == self.now.pass)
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
                (Some(run), _) => (Outcome::Running, run.since, record.began_unseen),
                (None, last) if last.cut_short => (Outcome::Aborted, last.when.time, false),
                // It is no longer closed.
                (None, last) if last.sight.is_refusal() && self.asked(index).is_some() => {
                    return None;
                }
                (None, last) => (last.sight.outcome(), last.when.time, false),
            };
            Some(NodeState { index, outcome, seconds: seconds(now.saturating_sub(time)), at_least })
        });
        TreeState { program: self.outline.program.id.clone(), nodes: nodes.collect() }
    }
}
