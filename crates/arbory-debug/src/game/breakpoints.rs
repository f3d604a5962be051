//! Telling whether an agent's turn has set off a breakpoint.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use arbory_runtime::blob::Query;
use arbory_runtime::monitor::TracedTurn;
use arbory_runtime::{AgentId, AgentRef, Crowd, Host, Value};

use super::catalogue::Shape;
use super::follower::Follower;
use super::roster::parse_id;
use crate::journal::{Event, Note, Sight};
use crate::protocol::{Breakpoint, Trigger};
use crate::wire::{Packed, lock};

#[derive(Default)]
pub struct Breakpoints {
    armed: Vec<Armed>,
    /// By agent's index, so that the game's own writes set breakpoints off too.
    remembered: Mutex<HashMap<usize, Remembered>>,
    /// Why conditions could not be evaluated, once for each.
    problems: Mutex<Vec<String>>,
}

struct Armed {
    breakpoint: Breakpoint,
    /// The id and serial of the one agent that it is for.
    agent: Option<(AgentId, u64)>,
    condition: Option<Query>,
    has_complained: AtomicBool,
}

/// The values that an agent's watched slots had after its last turn.
struct Remembered {
    serial: u64,
    shape: Arc<Shape>,
    values: Vec<(usize, Value)>,
}

/// A breakpoint's id, and the step that set it off.
pub type Hit = (u32, u32);

impl Breakpoints {
    /// Leaves out those whose agents have gone.
    pub fn new<H: Host>(list: Vec<(Breakpoint, Option<Packed<Query>>)>, crowd: &Crowd<H>) -> Self {
        let arm = |(breakpoint, condition): (Breakpoint, Option<Packed<Query>>)| {
            let agent = match breakpoint.agent.as_deref() {
                Some(id) => {
                    parse_id(id).and_then(|id| Some((id, crowd.agent(id).ok()?.serial())))?.into()
                }
                None => None,
            };
            let condition = condition.map(|it| it.0);
            Some(Armed { breakpoint, agent, condition, has_complained: AtomicBool::new(false) })
        };
        Self { armed: list.into_iter().filter_map(arm).collect(), ..Self::default() }
    }

    pub fn watch_everyone(&self) -> bool {
        self.armed.iter().any(|it| it.agent.is_none())
    }

    pub fn agents(&self) -> impl Iterator<Item = AgentId> {
        self.armed.iter().filter_map(|it| Some(it.agent?.0))
    }

    pub fn take_problems(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.problems))
    }

    fn on(&self, serial: u64) -> impl Iterator<Item = &Armed> {
        self.armed.iter().filter(move |it| it.agent.is_none_or(|(_, only)| only == serial))
    }

    pub fn concern<H: Host>(&self, agent: &AgentRef<'_, H>) -> bool {
        self.on(agent.serial()).next().is_some()
    }

    /// Gives a follower that is made for one turn the watched values that it would have known.
    pub fn remind(&self, index: usize, follower: &mut Follower) {
        let is_same = |it: &Remembered| {
            it.serial == follower.serial && Arc::ptr_eq(&it.shape, &follower.shape)
        };
        if let Some(remembered) = lock(&self.remembered).remove(&index).filter(is_same) {
            remembered.values.into_iter().for_each(|(slot, value)| follower.values[slot] = value);
            follower.restate();
        }
    }

    pub fn remember(&self, index: usize, follower: &Follower) {
        let Follower { serial, shape, .. } = follower;
        let slots = self.on(*serial).flat_map(|it| it.watched_slots(shape));
        let values: Vec<_> = slots.map(|slot| (slot, follower.values[slot].clone())).collect();
        if !values.is_empty() {
            let remembered = Remembered { serial: *serial, shape: shape.clone(), values };
            lock(&self.remembered).insert(index, remembered);
        }
    }

    /// The breakpoint that was set off earliest in a turn that has been ticked.
    pub fn check(&self, follower: &Follower, turn: &mut TracedTurn<'_, '_>) -> Option<Hit> {
        let hits = self.on(follower.serial).filter_map(|armed| {
            let mut steps = follower.notes.iter().filter(|it| it.is_step(&follower.shape.outlines));
            let step = steps.position(|note| armed.is_set_off_by(note, &follower.shape))?;
            self.holds(armed, turn).then_some((armed.breakpoint.id, step as u32))
        });
        hits.min_by_key(|&(_, step)| step)
    }

    fn holds(&self, armed: &Armed, turn: &mut TracedTurn<'_, '_>) -> bool {
        let Some(condition) = &armed.condition else { return true };
        let value = turn.evaluate(condition).inspect_err(|error| {
            if !armed.has_complained.swap(true, Relaxed) {
                lock(&self.problems).push(format!("`{}`: {error}", condition.expr.text));
            }
        });
        matches!(value, Ok(Value::Bool(true)))
    }
}

impl Armed {
    fn watched_slots(&self, shape: &Shape) -> impl Iterator<Item = usize> {
        let key = match &self.breakpoint.trigger {
            Trigger::Change { key } => Some(key),
            _ => None,
        };
        key.into_iter().flat_map(|key| shape.slots_named(&self.breakpoint.tree, key))
    }

    fn is_set_off_by(&self, note: &Note<Value>, shape: &Shape) -> bool {
        let (written, sight) = match *note {
            Note::Key(slot, ..) => return self.watched_slots(shape).any(|it| it == slot),
            Note::Node(tree, node, Event::Seen(sight)) => (shape.outlines[tree].node(node), sight),
            Note::Node(..) => return false,
        };
        let node = match self.breakpoint.trigger {
            Trigger::Enter { node } if sight == Sight::Entered => node,
            Trigger::Finish { node } if sight.is_finish() => node,
            Trigger::Abort { node } if sight == Sight::Aborted => node,
            _ => return false,
        };
        written.id == node && written.tree == self.breakpoint.tree
    }
}
