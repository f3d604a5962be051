//! Writing down what happens to one agent.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::sync::Arc;

use arbory_runtime::monitor::Detail;
use arbory_runtime::{
    AgentId, AgentRef, Answer, Host, NodeRef, Observer, Reason, Registry, Sighting, Status, Value,
};

use super::audience::{Audience, To};
use super::catalogue::{Catalogue, Shape, Slot};
use super::roster::variants;
use crate::journal::{Entry, Event, Expiry, Hindrance, Nanos, Note, Sight, Start, Tick, nanos};
use crate::protocol::{BoardEntry, KeyWriter};
use arbory_runtime::TreeId;

pub struct Follower {
    /// Tells the agent from any other that takes its index.
    pub serial: u64,
    pub shape: Arc<Shape>,
    /// By slot, as last seen.
    pub values: Vec<Value>,
    /// Since the last report.
    pub notes: Vec<Note<Value>>,
    running: Vec<Vec<u16>>,
    variants: Vec<TreeId>,
    /// The state from which the notes start, if the readers do not have it.
    start: Option<(Vec<Vec<u16>>, Vec<Value>)>,
    /// What was noted before the agent's trees last changed, and is yet to be told. Oldest first.
    earlier: Vec<Follower>,
    is_despawned: bool,
    /// Whether the next report follows on from one before it, without a gap.
    pub has_reported: bool,
    has_moved: bool,
    /// What the expression that is being evaluated has read.
    reads: Vec<(String, Value)>,
    /// By tree: what was seen in its last real tick, and its last that is still to be told.
    last_sights: BTreeMap<usize, BTreeSet<(u16, Novelty)>>,
    echoes: BTreeMap<usize, Tick>,
}

/// What makes a tick a moment, if the tick before did not find it at the same node.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Novelty {
    Seen(Sight),
    ExpiredEvent,
}

impl Follower {
    pub fn new<H: Host>(agent: &AgentRef<'_, H>, shape: Arc<Shape>) -> Self {
        let (running, values) = (shape.running(agent), shape.values(agent));
        Self {
            serial: agent.serial(),
            start: Some((running.clone(), values.clone())),
            shape,
            values,
            running,
            variants: variants(agent).collect(),
            notes: Vec::new(),
            earlier: Vec::new(),
            is_despawned: false,
            has_reported: false,
            has_moved: false,
            reads: Vec::new(),
            last_sights: BTreeMap::new(),
            echoes: BTreeMap::new(),
        }
    }

    /// Makes the next report whole, for a new reader. All notes have been reported.
    pub fn restate(&mut self) {
        self.start = Some((self.running.clone(), self.values.clone()));
    }

    /// Goes back to the values that some slots were last known to have, so that changes since then are noticed.
    pub fn recall(&mut self, shape: &Shape, values: impl Iterator<Item = (usize, Value)>) {
        for (slot, value) in values {
            if let Some(slot) = self.shape.counterpart(shape, slot) {
                self.values[slot] = value;
            }
        }
        self.restate();
    }

    /// Makes the next report the agent's last.
    pub fn despawn(&mut self) {
        self.running.iter_mut().for_each(Vec::clear);
        self.is_despawned = true;
        self.restate();
    }

    /// Takes in any reset, reload or change of trees since the agent's last tick.
    pub fn catch_up_on_trees<H: Host>(&mut self, agent: &AgentRef<'_, H>, catalogue: &Catalogue) {
        if self.shape.fits(agent)
            && self.shape.running(agent) == self.running
            && variants(agent).eq(self.variants.iter().copied())
        {
            return;
        }
        let mut old = mem::replace(self, Self::new(agent, catalogue.shape(agent)));
        self.recall(&old.shape, old.values.iter().cloned().enumerate());
        (self.has_reported, self.earlier) = (old.has_reported, mem::take(&mut old.earlier));
        self.earlier.push(old);
    }

    /// Takes in all that has been done to the agent outside its ticks.
    pub fn catch_up<H: Host>(&mut self, agent: &AgentRef<'_, H>, catalogue: &Catalogue) {
        self.catch_up_on_trees(agent, catalogue);
        self.notice_changes(agent, |_, slot, _| {
            Some(if slot.key.scope.spans_agents() { KeyWriter::Outside } else { KeyWriter::Game })
        });
    }

    /// Takes in what a tick did that no node told of: writes through a bound parameter.
    pub fn finish_turn<H: Host>(&mut self, agent: &AgentRef<'_, H>) {
        self.has_moved |=
            mem::replace(&mut self.running, self.shape.running(agent)) != self.running;
        self.notice_changes(agent, |notes, slot, value| {
            let alike = notes.iter().rev().find_map(|note| match note {
                Note::Key(_, written, by) if written.same_as(value) => Some(by.clone()),
                _ => None,
            });
            // A shared key's write has not landed yet.
            alike.filter(|_| !slot.key.scope.spans_agents())
        });
    }

    /// Notes each key whose value is not the last seen, if `blame` names a writer.
    fn notice_changes<H: Host>(
        &mut self,
        agent: &AgentRef<'_, H>,
        blame: impl Fn(&[Note<Value>], &Slot, &Value) -> Option<KeyWriter>,
    ) {
        for (slot, value) in self.shape.values(agent).into_iter().enumerate() {
            if !value.same_as(&self.values[slot])
                && let Some(by) = blame(&self.notes, &self.shape.slots[slot], &value)
            {
                self.write(slot, value, by);
            }
        }
    }

    pub fn write(&mut self, slot: usize, value: Value, by: KeyWriter) {
        if !mem::replace(&mut self.values[slot], value.clone()).same_as(&value) {
            self.notes.push(Note::Key(slot, value, by));
        }
    }

    /// Tells of the notes as a moment, unless they only repeat the last and need not be `shown`.
    pub fn report<H: Host>(
        &mut self,
        (agent, frame, time): (AgentId, u64, Nanos),
        shown: bool,
        registry: &Registry<H>,
        audience: &mut Audience,
    ) {
        for mut earlier in mem::take(&mut self.earlier) {
            earlier.has_reported |= self.has_reported;
            let was_ticked = !earlier.notes.is_empty();
            earlier.report((agent, frame, time), was_ticked, registry, audience);
            earlier.tell_echoes(To::Both, audience);
            self.has_reported = true;
        }
        let is_news = self.take_news(audience) || shown;
        let notes = mem::take(&mut self.notes).into_iter();
        let notes = notes.map(|note| note.spelt(|value| registry.spell(value)));
        let tick = |start, notes| Tick { agent: agent.to_bits(), frame, time, start, notes };
        if is_news {
            self.tell_echoes(To::Both, audience);
            self.shape.outlines.iter().for_each(|outline| audience.introduce(outline));
            let start = self.take_start(registry);
            audience.tell(To::Both, &Entry::Moment(tick(start, notes.collect())));
            return;
        }
        let mut echoes = BTreeMap::new();
        for note in notes {
            if let Note::Node(tree, ..) = note {
                echoes.entry(tree).or_insert_with(|| tick(None, Vec::new())).notes.push(note);
            }
        }
        self.echoes.append(&mut echoes);
    }

    fn take_news(&mut self, audience: &mut Audience) -> bool {
        let mut sights = BTreeMap::<usize, BTreeSet<_>>::new();
        let mut is_news = mem::take(&mut self.has_moved) || self.start.is_some();
        for note in &self.notes {
            match *note {
                Note::Node(tree, node, Event::Seen(sight)) => {
                    sights.entry(tree).or_default().insert((node, Novelty::Seen(sight)));
                }
                Note::Node(tree, node, Event::Expired(_)) => {
                    sights.entry(tree).or_default().insert((node, Novelty::ExpiredEvent));
                }
                Note::Node(..) => {}
                Note::Key(..) => is_news = true,
            }
        }
        for (tree, seen) in sights {
            let last = self.last_sights.remove(&tree);
            is_news |= !last.as_ref().is_some_and(|last| seen.is_subset(last));
            // A tick that sees less cannot stand for the one before.
            if last.as_ref() != Some(&seen) {
                self.tell_echoes(To::Both, audience);
            }
            self.last_sights.insert(tree, seen);
        }
        is_news
    }

    fn take_start<H: Host>(&mut self, registry: &Registry<H>) -> Option<Start> {
        let (running, values) = self.start.take()?;
        let Shape { outlines, slots, .. } = &*self.shape;
        let board = slots.iter().zip(values).map(|(slot, value)| BoardEntry {
            name: slot.key.name.clone(),
            scope: slot.key.scope.word().into(),
            ty: registry.spell_type(slot.key.ty),
            node: outlines[slot.tree].at(slot.call),
            value: registry.spell(&value),
            change: None,
        });
        Some(Start {
            unbroken: mem::replace(&mut self.has_reported, true),
            despawned: self.is_despawned,
            trees: outlines.iter().map(|it| it.program.id.clone()).zip(running).collect(),
            board: board.collect(),
            variants: self
                .variants
                .iter()
                .filter_map(|&it| Some(registry.get(it)?.name().into()))
                .collect(),
        })
    }

    /// Tells of the latest idle ticks. A recording needs only the last before each moment.
    pub fn tell_echoes(&mut self, to: To, audience: &mut Audience) {
        for (tree, echo) in mem::take(&mut self.echoes) {
            let entry = Entry::Echo(echo);
            audience.tell(to, &entry);
            if let (Entry::Echo(echo), To::Client, Some(_)) = (entry, to, &audience.recorder) {
                self.echoes.insert(tree, echo);
            }
        }
    }

    fn locate(&self, node: NodeRef<'_>) -> (usize, u16) {
        let tree = self.shape.programs.iter().position(|(tree, _)| *tree == node.root().id());
        (tree.unwrap_or(0), node.index() as u16)
    }
}

impl Observer for Follower {
    fn see(&mut self, node: NodeRef<'_>, sighting: Sighting) {
        let sight = match sighting {
            Sighting::Started => Sight::Entered,
            Sighting::Gave(Status::Running) => Sight::Running,
            Sighting::Gave(Status::Success) => Sight::Success,
            Sighting::Gave(Status::Failure) => Sight::Failure,
            Sighting::Gave(Status::Optional) => Sight::Optional,
            Sighting::Aborted => Sight::Aborted,
            Sighting::Refused(_, Reason::Enabled) => Sight::NotEnabled,
            Sighting::Refused(_, Reason::Interval) => Sight::TooSoon,
            Sighting::Refused(_, Reason::Condition) => Sight::ConditionFalse,
            Sighting::Refused(Answer::Disabled, Reason::OwnCheck) => Sight::Disabled,
            Sighting::Refused(_, Reason::OwnCheck) => Sight::Closed,
            _ => return,
        };
        let (tree, node) = self.locate(node);
        self.notes.pop_if(
            |last| matches!(*last, Note::Node(t, n, Event::Opened) if (t, n) == (tree, node)),
        );
        self.notes.push(Note::Node(tree, node, Event::Seen(sight)));
    }

    fn wants_details(&self) -> bool {
        true
    }

    fn learn(&mut self, subject: NodeRef<'_>, detail: Detail<'_>) {
        let (tree, node) = self.locate(subject);
        let event = match detail {
            Detail::Read { name, value } => {
                if !self.reads.iter().any(|(read, gave)| read == name && gave.same_as(&value)) {
                    self.reads.push((name.into(), value));
                }
                return;
            }
            Detail::Wrote { key, value } => {
                if let Some(slot) = self.shape.slot(tree, node, &key.name) {
                    self.write(slot, value, KeyWriter::Node(self.shape.outlines[tree].at(node)));
                }
                return;
            }
            // A tick that the `Root`'s interval skips is no tick.
            Detail::Cooling(_) if node == 0 => return,
            Detail::Evaluated { parameter, value } => {
                Event::Evaluated(parameter.into(), value, mem::take(&mut self.reads))
            }
            Detail::Cooling(left) => Event::Hindered(Hindrance::CoolingFor(nanos(left))),
            Detail::Expired { age, within } => Event::Expired(Expiry {
                event: subject.data().event().unwrap_or_default().into(),
                age: nanos(age),
                within: nanos(within),
            }),
            Detail::Open => Event::Opened,
            Detail::Protects => Event::Protects,
            Detail::Dismissed => Event::Hindered(Hindrance::Dismissed),
            Detail::Late => Event::Hindered(Hindrance::Late),
            Detail::TokenTaken => Event::Hindered(Hindrance::TokenTaken),
            Detail::Claimed => Event::Hindered(Hindrance::Claimed),
            Detail::Evicted => Event::Hindered(Hindrance::Evicted),
            Detail::Displaced(by) => Event::Hindered(Hindrance::DisplacedBy(by.index() as u16)),
        };
        self.notes.push(Note::Node(tree, node, event));
    }
}
