//! The plain interpreter's log, read up to one step.

use std::collections::{BTreeMap, VecDeque};
use std::fmt;

use arbory_runtime::{Answer, Status, Value};
use arbory_testkit::{AbortCause, Deed, Logged, NodeName};

use crate::journal::{Nanos, Sight};
use crate::outline::Outline;
use crate::protocol::{Outcome, ProgramNode};

pub struct Truth {
    /// Each with its frame.
    to_come: VecDeque<(u64, Logged)>,
    frame: u64,
    /// By the root tree's id.
    trees: BTreeMap<String, Known>,
}

/// One root tree.
#[derive(Default)]
pub struct Known {
    pub names: Vec<NodeName>,
    pub nodes: Vec<Node>,
    /// Counts the real ticks, of which the latest was at this time.
    pub tick: u64,
    pub time: Nanos,
    pub is_ticking: bool,
    /// Counts the deeds.
    order: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub running_since: Option<Nanos>,
    /// Its last refusal, start, result or abort. A refusal stands for the abort that it causes.
    pub verdict: Option<Verdict>,
    /// Whether that was while the debugger watched, and since the host last halted the tree.
    pub was_watched: bool,
    /// The tick that last asked it, if that has led to no verdict.
    pub asked: Option<u64>,
    pub aborting: Option<AbortCause>,
    /// The latest tick in which it protected its body.
    pub protected: Option<u64>,
    /// The tick in which its latest run began, and the order of that and of the latest `Deed::Asked`.
    pub began: (u64, u64),
    last_asked: u64,
    /// Each with its time and reads.
    pub values: Values,
    details: Vec<Deed>,
}

pub type Values = BTreeMap<String, (Nanos, Value, Vec<(String, Value)>)>;

#[derive(Clone, Debug)]
pub struct Verdict {
    pub deed: Deed,
    /// The waits, limits and misses behind it.
    pub details: Vec<Deed>,
    pub values: Values,
    pub tick: u64,
    pub time: Nanos,
    pub order: u64,
}

impl Truth {
    pub fn new(unwatched: Vec<Logged>, frames: BTreeMap<u64, Vec<Logged>>) -> Self {
        let numbered = |(frame, log): (u64, Vec<_>)| log.into_iter().map(move |it| (frame, it));
        let to_come = frames.into_iter().flat_map(numbered).collect();
        let mut truth = Self { to_come, frame: 0, trees: BTreeMap::new() };
        unwatched.into_iter().for_each(|it| truth.apply(it));
        let nodes = truth.trees.values_mut().flat_map(|it| &mut it.nodes);
        nodes.for_each(|it| it.was_watched = false);
        truth
    }

    /// `None` if the log has yet to name the nodes of this version of the tree.
    pub fn of(&self, outline: &Outline) -> Option<&Known> {
        let known = self.trees.get(&outline.program.tree)?;
        let is_same = |(name, node): (&NodeName, &ProgramNode)| {
            name.id.1 == 0 || (name.id.1, &name.kind) == (node.id, &node.kind)
        };
        let nodes = &outline.program.nodes;
        let parents = nodes.iter().map(|it| it.parent.map(usize::from));
        let is_current = known.names.iter().map(|it| it.parent).eq(parents)
            && known.names.iter().zip(nodes).all(is_same);
        is_current.then_some(known)
    }

    pub fn go_to_frame(&mut self, frame: u64) {
        self.frame = frame;
        while self.to_come.front().is_some_and(|it| it.0 < frame) {
            self.go_on();
        }
    }

    /// Goes on through the next step, which must be the one that the debugger has.
    pub fn take_step(&mut self, outline: &Outline, node: u16, sight: Sight) -> Result<(), String> {
        while self.go_on_within_step() {}
        let next = self.to_come.front().filter(|it| it.0 == self.frame).map(|it| &it.1);
        let outcome = |deed: &Deed| match deed {
            Deed::Started => None,
            Deed::Gave(Status::Running) => Some(Outcome::Running),
            Deed::Gave(Status::Success) => Some(Outcome::Success),
            Deed::Gave(Status::Failure) => Some(Outcome::Failure),
            Deed::Gave(_) => Some(Outcome::Optional),
            Deed::Refused(Answer::Disabled, _) => Some(Outcome::Disabled),
            Deed::Refused(..) => Some(Outcome::Closed),
            _ => Some(Outcome::Aborted),
        };
        let wanted = (
            outline.program.tree.clone(),
            node.into(),
            (sight != Sight::Entered).then(|| sight.outcome()),
        );
        if next.map(|it| (it.tree.to_string(), it.node, outcome(&it.deed))).as_ref()
            != Some(&wanted)
        {
            return Err(format!("the step is {wanted:?}, and not {next:?}"));
        }
        self.go_on();
        Ok(())
    }

    /// Goes on by one deed, unless that is the next step or in the next frame.
    pub fn go_on_within_step(&mut self) -> bool {
        let is_within = |(frame, next): &(u64, Logged)| {
            let known = self.trees.get(&next.tree.to_string()).filter(|it| it.is_ticking);
            let is_step = known.is_some_and(|known| match next.deed {
                Deed::Gave(Status::Running) => known.children(next.node).next().is_none(),
                Deed::Started | Deed::Gave(_) | Deed::Refused(..) | Deed::Aborted(_) => true,
                _ => false,
            });
            *frame == self.frame && !is_step
        };
        let goes_on = self.to_come.front().is_some_and(is_within);
        if goes_on {
            self.go_on();
        }
        goes_on
    }

    fn go_on(&mut self) {
        self.to_come.pop_front().into_iter().for_each(|(_, logged)| self.apply(logged));
    }

    fn apply(&mut self, Logged { tree, node, time, deed }: Logged) {
        let known = self.trees.entry(tree.to_string()).or_default();
        match deed {
            Deed::TickBegan(names) => {
                known.rename(names);
                (known.tick, known.time, known.is_ticking) = (known.tick + 1, time, true);
            }
            Deed::Halting(names) => {
                known.rename(names);
                known.nodes.iter_mut().for_each(|it| it.was_watched = false);
            }
            Deed::TickEnded => known.is_ticking = false,
            // The debugger sees nothing of a cleanup that the host sets off.
            Deed::Aborted(_) => known.note(node, time, deed),
            _ if known.is_ticking => known.note(node, time, deed),
            _ => {}
        }
    }
}

impl Known {
    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        (parent..self.names.len()).filter(move |&it| self.names[it].parent == Some(parent))
    }

    pub fn is_above(&self, upper: usize, lower: usize) -> bool {
        self.names[lower].parent.is_some_and(|it| it == upper || self.is_above(upper, it))
    }

    /// Carries over what is known of the nodes that a reload has left in their places.
    fn rename(&mut self, names: Vec<NodeName>) {
        if names == self.names {
            return;
        }
        let mut old_places: Vec<Option<usize>> = Vec::new();
        for name in &names {
            let place = match name.parent {
                None => Some(0).filter(|_| !self.names.is_empty()),
                Some(parent) => old_places[parent].and_then(|parent| {
                    self.children(parent).find(|&it| {
                        (self.names[it].id, &self.names[it].kind) == (name.id, &name.kind)
                    })
                }),
            };
            old_places.push(place);
        }
        let moved = |old| old_places.iter().position(|&it| it == Some(old)).unwrap_or(usize::MAX);
        let carry = |place: &Option<usize>| {
            let mut node = place.map_or_else(Node::default, |it| self.nodes[it].clone());
            if let Some(Verdict { deed: Deed::Aborted(cause), .. }) = &mut node.verdict
                && let AbortCause::Sibling(other)
                | AbortCause::Above(other)
                | AbortCause::End(other) = cause
            {
                *other = moved(*other);
            }
            Node { was_watched: false, ..node }
        };
        (self.nodes, self.names) = (old_places.iter().map(carry).collect(), names);
    }

    fn note(&mut self, index: usize, time: Nanos, deed: Deed) {
        self.order += 1;
        let Some(node) = self.nodes.get_mut(index) else { return };
        match deed {
            Deed::Asked => {
                node.details.clear();
                if node.running_since.is_none() {
                    (node.asked, node.last_asked) = (Some(self.tick), self.order);
                }
            }
            Deed::Open => {}
            Deed::Protects => node.protected = Some(self.tick),
            Deed::Evaluated(name, value, reads) => {
                _ = node.values.insert(name, (time, value, reads))
            }
            Deed::Aborting(cause) => node.aborting = Some(cause),
            Deed::Aborted(AbortCause::Refused) => {
                (node.running_since, node.aborting) = (None, None)
            }
            Deed::Refused(..) | Deed::Started | Deed::Gave(_) | Deed::Aborted(_) => {
                match deed {
                    Deed::Started => {
                        (node.running_since, node.began) =
                            (Some(time), (self.tick, node.last_asked));
                    }
                    Deed::Refused(..) | Deed::Gave(Status::Running) => {}
                    _ => node.running_since = None,
                }
                let (details, values) = (std::mem::take(&mut node.details), node.values.clone());
                let (tick, order) = (self.tick, self.order);
                node.verdict = Some(Verdict { deed, details, values, tick, time, order });
                (node.asked, node.aborting, node.was_watched) = (None, None, self.is_ticking);
            }
            detail => node.details.push(detail),
        }
    }
}

impl fmt::Display for Known {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "tick {}, under way: {}", self.tick, self.is_ticking)?;
        for (index, (name, node)) in self.names.iter().zip(&self.nodes).enumerate() {
            let verdict = node.verdict.as_ref().map(|it| (it.tick, &it.deed));
            writeln!(
                f,
                "{index} {} under {:?}: {verdict:?}, asked in {:?}",
                name.kind, name.parent, node.asked
            )?;
        }
        Ok(())
    }
}
