//! `CooldownGate` with a `scope`: lets one agent of a group or the crowd pass for each cooldown.

use core::time::Duration;

use crate::code::{Claim, ClaimedName, Seconds};
use crate::codec::Writer;
use crate::linker::NodeLinker;
use crate::messages::Delivery;
use crate::model::Value;
use crate::shared::TokenSort;
use crate::storage::Columns;
use crate::walk::{Agents, Answers, Detail, Node, Outcome, Rule, Walk};

pub(crate) struct SharedGate {
    /// It is exclusive if the cooldown counts from the end of the run.
    claim: Claim,
    /// Its index among the crowd's cooldowns.
    index: usize,
    seconds: Seconds,
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> SharedGate {
    let label = Writer::hash(|out| {
        out.byte(it.is("scope", "global").into());
        match it.data.name_given("shared") {
            Some(name) => out.text(name),
            None => out.longs(&[it.tree.id.get(), it.data.id.into()]),
        }
    });
    SharedGate {
        claim: it.claim(
            ClaimedName::Fixed(TokenSort::Gate, label),
            (1, None),
            it.is("since", "end"),
        ),
        index: it.linker.globals.cooldowns.declare(label),
        seconds: it.seconds("seconds"),
    }
}

impl SharedGate {
    fn group(&self, columns: &Columns, row: usize) -> u32 {
        if self.claim.is_global { 0 } else { columns.group(row) }
    }

    fn start_cooling<M: Agents>(&self, walk: &mut Walk<'_, M>, agents: M) {
        walk.each(agents, |Walk { env, game, .. }, row| {
            let deadline =
                env.setting.globals.clock.saturating_add(env.nanos(*game, &self.seconds, row));
            let cooldown =
                Delivery::Cooldown { group: self.group(env.columns, row), index: self.index };
            env.post(row, cooldown, Some(Value::Int(deadline.cast_signed())));
        });
    }
}

impl Rule for SharedGate {
    fn ask<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M) -> Answers<M> {
        let (holding, evicted) = walk.holding(&self.claim, agents);
        walk.tell_of(evicted, node, Detail::Evicted);
        let cooling = walk.keep(agents - holding, |walk, row| {
            let (globals, group) = (walk.env.setting.globals, self.group(walk.env.columns, row));
            let left = globals.cooldowns.deadline(self.index, group).saturating_sub(globals.clock);
            if left > 0 {
                walk.tell(node, Detail::Cooling(Duration::from_nanos(left)));
            }
            left > 0
        });
        let answers = walk.ask(walk.child(node, 0), agents - evicted - cooling);
        let open = walk.ask_claim(node, &self.claim, answers.open - holding);
        Answers { open: open | (answers.open & holding), ..answers }
    }

    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M, _: M) -> Outcome<M> {
        let (passing, holding) = walk.use_claim(node, &self.claim, agents);
        if !self.claim.is_exclusive {
            self.start_cooling(walk, passing);
        }
        walk.tick(walk.child(node, 0), holding)
    }

    fn end<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M) {
        walk.abort(walk.child(node, 0), agents);
        let (holding, evicted) = walk.holding(&self.claim, agents);
        if self.claim.is_exclusive {
            self.start_cooling(walk, holding - evicted);
        }
        walk.release(&self.claim, agents);
    }
}
