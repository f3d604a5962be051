//! `Filter`: blocked for a while after its child finishes, and for good after a number of finishes.

use crate::code::{Cooldown, Operand};
use crate::linker::NodeLinker;
use crate::model::{Topic, Type};
use crate::storage::{Cell, Word};
use crate::walk::{Agents, Answers, Finishes, Node, Outcome, Rule, Walk};

pub(crate) struct Filter {
    cooldown: Cooldown,
    limit: Operand,
    counts: Finishes,
    disables: bool,
    count: Cell<u64>,
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> Filter {
    Filter {
        cooldown: it.cooldown("cooldown"),
        limit: it.value("limit", Type::Int),
        counts: it.finishes("count"),
        disables: it.is("blocked", "optional"),
        count: it.remembered_number(Topic::FINISHES, 0),
    }
}

impl Rule for Filter {
    const WINDS_UP: bool = false;

    #[inline]
    fn ask<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M) -> Answers<M> {
        let starting = agents - walk.running(node, agents);
        let cooling = walk.cooling(node, &self.cooldown, starting);
        let is_spent = |limit: Word, count: u64| limit.int() > 0 && count as i64 >= limit.int();
        let spent = match self.limit.as_constant() {
            Some(limit) if !M::IS_OBSERVED => {
                walk.env.select_counts(self.count, walk.origin, starting, |count| {
                    is_spent(limit, count)
                })
            }
            _ => walk.keep(starting, |walk, row| {
                is_spent(
                    walk.read(node, ("limit", Type::Int), &self.limit, row),
                    walk.env.columns.cell(self.count, row),
                )
            }),
        };
        let mut answers = walk.ask(walk.child(node, 0), agents - cooling - spent);
        if self.disables {
            answers.disabled |= cooling | spent;
        }
        answers
    }

    #[inline]
    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M, _: M) -> Outcome<M> {
        let outcome = walk.tick(walk.child(node, 0), agents);
        walk.each(outcome.among(self.counts), |Walk { env, .. }, row| {
            env.stamp(self.cooldown.stamp, row);
            env.columns.set_cell(
                self.count,
                row,
                (env.columns.cell(self.count, row) as i64).saturating_add(1) as u64,
            );
        });
        outcome
    }
}
