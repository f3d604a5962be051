//! Telling whether an agent's turn has set off a breakpoint.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use arbory_runtime::blob::Query;
use arbory_runtime::monitor::TracedTurn;
use arbory_runtime::{AgentId, AgentRef, Crowd, Host, Value};

use super::arming::Trap;
use super::catalogue::{Catalogue, Shape};
use super::follower::Follower;
use super::roster::Names;
use crate::journal::{Event, Note, Sight};
use crate::protocol::{Arming, Breakpoint, Trigger};
use crate::wire::{Packed, lock};

#[derive(Default)]
pub struct Breakpoints {
    traps: Vec<Trap>,
    /// The client's number for them, and what it has been told of them.
    number: u32,
    told: Option<Vec<Arming>>,
    is_new: bool,
    /// By agent's index, so that the game's own writes set breakpoints off too.
    remembered: Mutex<HashMap<usize, Remembered>>,
}

/// The values that an agent's watched slots had after its last turn.
struct Remembered {
    serial: u64,
    shape: Arc<Shape>,
    values: Vec<(usize, Value)>,
}

impl Remembered {
    fn remind(&self, follower: &mut Follower) {
        if self.serial == follower.serial {
            follower.recall(&self.shape, self.values.iter().cloned());
        }
    }
}

/// A breakpoint's id, and the step that set it off.
pub type Hit = (u32, u32);

impl Breakpoints {
    /// Takes a new list, which [`arm`](Self::arm) then puts into effect.
    pub fn replace<H: Host>(
        &mut self,
        number: u32,
        list: Vec<(Breakpoint, Option<Packed<Query>>)>,
        crowd: &Crowd<H>,
    ) {
        let trap = |(it, condition): (_, Option<Packed<_>>)| {
            Trap::new(it, condition.map(|it| it.0), crowd)
        };
        self.traps = list.into_iter().map(trap).collect();
        (self.number, self.told, self.is_new) = (number, None, true);
    }

    /// Finds each breakpoint's agents, and notes the values that newly watched keys have now.
    pub fn arm<H: Host>(&mut self, crowd: &Crowd<H>, names: &Names, catalogue: &Catalogue) {
        let mut has_changed = std::mem::take(&mut self.is_new);
        self.traps.iter_mut().for_each(|it| has_changed |= it.arm(crowd, names, catalogue));
        if !has_changed {
            return;
        }
        let old = std::mem::take(&mut *lock(&self.remembered));
        let on_keys =
            self.traps.iter().filter(|it| matches!(it.breakpoint.trigger, Trigger::Change { .. }));
        let ids: Vec<_> = match on_keys.clone().any(Trap::is_for_everyone) {
            true => crowd.ids().collect(),
            false => on_keys.flat_map(Trap::agents).collect(),
        };
        for (id, agent) in ids.into_iter().filter_map(|id| Some((id, crowd.agent(id).ok()?))) {
            let mut follower = Follower::new(&agent, catalogue.shape(&agent));
            // The game may have written a key since the agent's last turn.
            old.get(&id.index()).inspect(|it| it.remind(&mut follower));
            self.remember(id.index(), &follower);
        }
    }

    /// What to tell the client, if that has changed.
    pub fn take_armings(&mut self) -> Option<(u32, Vec<Arming>)> {
        let armings: Vec<_> = self.traps.iter().map(Trap::arming).collect();
        let is_news = !armings.is_empty() && self.told.as_ref() != Some(&armings);
        is_news.then(|| (self.number, self.told.insert(armings).clone()))
    }

    pub fn watch_everyone(&self) -> bool {
        self.traps.iter().any(Trap::is_for_everyone)
    }

    pub fn agents(&self) -> impl Iterator<Item = AgentId> {
        self.traps.iter().flat_map(Trap::agents)
    }

    fn on(&self, serial: u64) -> impl Iterator<Item = &Trap> {
        self.traps.iter().filter(move |it| it.is_for(serial))
    }

    pub fn concern<H: Host>(&self, agent: &AgentRef<'_, H>) -> bool {
        self.on(agent.serial()).next().is_some()
    }

    /// Gives a new follower the watched values that it would have known.
    pub fn remind(&self, index: usize, follower: &mut Follower) {
        lock(&self.remembered).get(&index).inspect(|it| it.remind(follower));
    }

    pub fn remember(&self, index: usize, follower: &Follower) {
        let Follower { serial, shape, .. } = follower;
        let slots = self.on(*serial).flat_map(|it| watched_slots(it, shape));
        let values: Vec<_> = slots.map(|slot| (slot, follower.values[slot].clone())).collect();
        if !values.is_empty() {
            let remembered = Remembered { serial: *serial, shape: shape.clone(), values };
            lock(&self.remembered).insert(index, remembered);
        }
    }

    /// The breakpoint that was set off earliest in a turn that has been ticked.
    pub fn check(&self, follower: &Follower, turn: &mut TracedTurn<'_, '_>) -> Option<Hit> {
        let hits = self.on(follower.serial).filter_map(|trap| {
            let mut steps = follower.notes.iter().filter(|it| it.is_step(&follower.shape.outlines));
            let step = steps.position(|note| is_set_off_by(trap, note, &follower.shape))?;
            trap.holds(turn).then_some((trap.breakpoint.id, step as u32))
        });
        hits.min_by_key(|&(_, step)| step)
    }
}

fn watched_slots<'a>(trap: &'a Trap, shape: &'a Shape) -> impl Iterator<Item = usize> {
    let key = match &trap.breakpoint.trigger {
        Trigger::Change { key } => Some(key),
        _ => None,
    };
    key.into_iter().flat_map(|key| shape.slots_named(&trap.breakpoint.tree, key))
}

fn is_set_off_by(trap: &Trap, note: &Note<Value>, shape: &Shape) -> bool {
    let (written, sight) = match *note {
        Note::Key(slot, ..) => return watched_slots(trap, shape).any(|it| it == slot),
        Note::Node(tree, node, Event::Seen(sight)) => (shape.outlines[tree].node(node), sight),
        Note::Node(..) => return false,
    };
    let node = match trap.breakpoint.trigger {
        Trigger::Enter { node } if sight == Sight::Entered => node,
        Trigger::Finish { node } if sight.is_finish() => node,
        Trigger::Abort { node } if sight == Sight::Aborted => node,
        _ => return false,
    };
    written.id == node && written.tree == trap.breakpoint.tree
}
