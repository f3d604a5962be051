//! `Suspend`: holds the body and its timers where they are, and runs another child meanwhile.

use crate::code::Condition;
use crate::linker::NodeLinker;
use crate::model::{Nanos, Topic};
use crate::storage::{Bit, Column};
use crate::walk::{Agents, Node, Outcome, Rule, RunState, Walk};

pub(crate) struct Suspend {
    during: Condition,
    last_tick: Column<Nanos>,
    /// Whether the second child has finished since the body last went on.
    is_idle: Bit,
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> Suspend {
    let is_idle = it.linker.room.run_bit();
    it.keep(RunState::Flag(is_idle));
    Suspend {
        during: it.condition("during").expect("the loader checked its arguments"),
        last_tick: it.run_number(Topic::DEADLINE),
        is_idle,
    }
}

impl Rule for Suspend {
    const WINDS_UP: bool = false;

    fn tick<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        node: &Node,
        agents: M,
        fresh: M,
    ) -> Outcome<M> {
        let (body, meanwhile) = (walk.child(node, 0), walk.children(node).nth(1));
        let mut suspended = walk.test(node, "during", &self.during, agents);
        if let Some(meanwhile) = meanwhile {
            suspended |= walk.spared(meanwhile, walk.running(meanwhile, agents - suspended));
            walk.displace(node, agents - suspended, body);
        }
        walk.delay(body, walk.running(body, suspended), self.last_tick);
        walk.note_time(self.last_tick, agents);
        walk.set_bit(self.is_idle, fresh | (agents - suspended), M::NONE);
        if let Some(meanwhile) = meanwhile {
            let given = walk.visit(meanwhile, walk.without_bit(self.is_idle, suspended));
            walk.set_bit(self.is_idle, M::NONE, given.finished());
        }
        walk.visit(body, agents - suspended)
    }
}
