//! Running the child that a value picks.

use crate::code::{Env, Flag, Operand};
use crate::linker::NodeLinker;
use crate::model::{Status, Type};
use crate::storage::{Cell, Column, Home, Place};
use crate::walk::{Agents, NO_CHILD, Node, Outcome, Rule, Walk};

/// Agents that are spread over more children than this go on one at a time.
const MOST_GROUPS: usize = 48;

/// Agents with the same value of a key pick together, for up to so many values.
const MOST_VALUES: usize = 12;

/// How a kind picks.
pub(crate) trait Cases: Send + Sync + 'static {
    /// The name and the type of the parameter that picks.
    const PARAMETER: (&'static str, Type);

    /// The position of the child for a value, if it has one.
    fn pick(&self, case: i64) -> Option<u16>;

    /// Hears of a value that has none.
    #[inline(always)]
    fn missed(&self, _env: &mut Env<'_>, _case: i64) {}
}

pub(crate) struct ByCase<C> {
    case: Operand,
    cases: C,
    dynamic: Flag,
    chosen: Column<u16>,
    /// The child that takes over, while the chosen one is aborted.
    next: Column<u16>,
}

impl<C: Cases> ByCase<C> {
    pub(super) fn link(it: &mut NodeLinker<'_, '_>, cases: C) -> Self {
        let (case, dynamic, chosen) =
            (it.value(C::PARAMETER.0, C::PARAMETER.1), it.dynamic(), it.running_child());
        it.declared.chooser = Some(chosen);
        Self {
            case,
            cases,
            dynamic,
            chosen,
            next: if dynamic == Flag::Fixed(false) { chosen } else { it.linker.room.run_column() },
        }
    }
}

impl<C: Cases> ByCase<C> {
    /// Leaves out agents whose key still picks their running child, which it finds a value at a time.
    #[inline(always)]
    fn without_settled<M: Agents>(&self, walk: &mut Walk<'_, M>, agents: M) -> M {
        let Operand::Key(Place { home: Home::Column(offset), ty, .. }) = self.case else {
            return agents;
        };
        let (mut left, mut unsettled) = (agents, M::NONE);
        for _ in 0..if agents.is_dense(8) { MOST_VALUES } else { 0 } {
            let Some(row) = left.first(walk.origin) else { break };
            let columns = &*walk.env.columns;
            let case = columns.column_word(ty, offset, row).int();
            let same = match ty {
                Type::Enum(_) => walk.having(Cell::Column(Column::at(offset)), case as u16, left),
                _ => columns.select_ints(Column::at(offset), walk.origin, &left, (case, 0)),
            };
            let settled =
                self.cases.pick(case).map(|it| walk.having(Cell::Column(self.chosen), it, same));
            unsettled |= same - settled.unwrap_or(M::NONE);
            left -= same;
        }
        left | unsettled
    }
}

impl<C: Cases> Rule for ByCase<C> {
    const WINDS_UP: bool = false;

    #[inline]
    fn tick<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        node: &Node,
        agents: M,
        fresh: M,
    ) -> Outcome<M> {
        let chosen = Cell::Column(self.chosen);
        // A reload may have taken the running child away.
        let unchosen = fresh | walk.having(chosen, NO_CHILD, agents - fresh);
        let dynamic = walk.choosing_again(node, self.dynamic, agents - unchosen);
        let picking = unchosen | self.without_settled(walk, dynamic);
        let changed = walk.keep(picking, |walk, row| {
            let case = walk.read(node, C::PARAMETER, &self.case, row).int();
            let picked = self.cases.pick(case).unwrap_or_else(|| {
                self.cases.missed(&mut walk.env, case);
                NO_CHILD
            });
            let is_first = unchosen.has(row - walk.origin);
            walk.env.columns.set(if is_first { self.chosen } else { self.next }, row, picked);
            walk.env.columns.get(self.chosen, row) != picked
        });
        walk.split(Cell::Column(self.next), changed, |walk, next, group| {
            match next {
                NO_CHILD => walk.abort_children(node, group),
                _ => walk.displace(node, group, walk.child(node, next.into())),
            }
            walk.each(group, |walk, row| walk.env.columns.set(self.chosen, row, next));
        });

        let (mut outcome, mut left, mut groups) = (Outcome::RUNNING, agents, 0);
        while let Some(row) = left.first(walk.origin) {
            let position = walk.env.columns.get(self.chosen, row);
            let mut group = M::NONE;
            match M::IS_SINGLE || groups >= MOST_GROUPS {
                true => group.insert_if(row - walk.origin, true),
                false => group = walk.having(chosen, position, left),
            }
            outcome = outcome.and(match position {
                NO_CHILD => Outcome::of(Status::Failure, group),
                _ if groups >= MOST_GROUPS => {
                    walk.visit_singly(walk.child(node, position.into()), group)
                }
                _ => walk.visit(walk.child(node, position.into()), group),
            });
            (left, groups) = (left - group, groups + 1);
        }
        outcome
    }
}
