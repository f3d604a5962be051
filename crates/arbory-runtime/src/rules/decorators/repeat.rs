//! `Repeat`: runs its child again and again.

use crate::code::Operand;
use crate::linker::NodeLinker;
use crate::model::{Topic, Type};
use crate::storage::{Column, Columns};
use crate::walk::{Agents, Finishes, Node, Outcome, ParameterNumber, Rule, Walk};

pub(crate) struct Repeat {
    /// 0 or less is no limit.
    times: Operand,
    /// One that repeats for ever does not count.
    passes: Option<Column<u64>>,
    until: Finishes,
    /// Whether it succeeds just if `until` ends it, in place of giving the last pass's result.
    seeks: bool,
    /// Only with a constant `times` above 0.
    at_once: bool,
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> Repeat {
    Repeat { seeks: false, ..Repeat::seeking(it, it.finishes("until")) }
}

impl Repeat {
    pub(super) fn seeking(it: &mut NodeLinker<'_, '_>, until: Finishes) -> Self {
        let times = it.latched(ParameterNumber::Own, "times", Type::Int);
        let passes = times
            .as_constant()
            .is_none_or(|times| times.int() > 0)
            .then(|| it.run_number(Topic::PASSES));
        Self { times, passes, until, seeks: true, at_once: it.is("pace", "at_once") }
    }
}

/// Counts a pass, and gives how many there have been.
pub(super) fn count_pass(columns: &mut Columns, passes: Column<u64>, row: usize) -> i64 {
    // A forged save's negative count would give a loop more passes in a tick than its limit.
    let made = (columns.get(passes, row) as i64).max(0).saturating_add(1);
    columns.set(passes, row, made as u64);
    made
}

impl Rule for Repeat {
    const WINDS_UP: bool = false;

    #[inline]
    fn tick<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        node: &Node,
        agents: M,
        fresh: M,
    ) -> Outcome<M> {
        if let Some(passes) = self.passes {
            walk.each(fresh, |walk, row| walk.env.columns.set(passes, row, 0));
        }
        let (mut going, mut outcome) = (agents, Outcome::RUNNING);
        loop {
            let given = walk.visit(walk.child(node, 0), going);
            let met = given.among(self.until);
            let spent = self.passes.map_or(M::NONE, |passes| {
                walk.keep(given.finished() - met, |Walk { env, .. }, row| {
                    let times = self.times.plain_word(env.row(row)).int();
                    times > 0 && count_pass(env.columns, passes, row) >= times
                })
            });
            outcome = outcome.and(if self.seeks {
                Outcome::judged(met | spent, met)
            } else {
                given.only(met | spent)
            });
            going = given.finished() - met - spent;
            if !self.at_once || going.is_empty() {
                return outcome;
            }
        }
    }
}
