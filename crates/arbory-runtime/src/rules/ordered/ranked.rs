//! Trying children in an order that differs between agents. It goes in rounds: in each, the agents are
//! split by the child that they try next.

use super::attempt::Terms;
use crate::linker::NodeLinker;
use crate::model::Status;
use crate::storage::{Cell, Column, Columns};
use crate::walk::{Agents, NO_CHILD, Node, Outcome, Rule, Walk};

/// Where a kind's order comes from.
pub(crate) trait Order: Send + Sync + 'static {
    /// Settles the order, and writes the first child's position to `next`. Until then that holds the running child's,
    /// or [`NO_CHILD`].
    fn arrange<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, next: Column<u16>, agents: M);

    /// The position of the child that follows another, or [`NO_CHILD`].
    fn after(&self, columns: &Columns, row: usize, child: u16) -> u16;

    /// Hears that a child has stopped the composite.
    #[inline(always)]
    fn stopped_by<M: Agents>(&self, _walk: &mut Walk<'_, M>, _child: u16, _agents: M) {}
}

pub(crate) struct InRankedOrder<O> {
    terms: Terms,
    next: Column<u16>,
    order: O,
}

impl<O> InRankedOrder<O> {
    pub(super) fn link(
        it: &mut NodeLinker<'_, '_>,
        stops_on: Status,
        order: impl FnOnce(&mut NodeLinker<'_, '_>) -> O,
    ) -> Self {
        Self { terms: Terms::link(it, stops_on), next: it.running_child(), order: order(it) }
    }
}

impl<O: Order> Rule for InRankedOrder<O> {
    const WINDS_UP: bool = false;

    #[inline]
    fn tick<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        node: &Node,
        agents: M,
        fresh: M,
    ) -> Outcome<M> {
        let (mut attempt, mut starting) = self.terms.begin(walk, node, agents, fresh);
        // A reload may have taken the running child away.
        starting |= walk.having(Cell::Column(self.next), NO_CHILD, agents - starting);
        walk.each(fresh, |walk, row| walk.env.columns.set(self.next, row, NO_CHILD));
        if !starting.is_empty() {
            self.order.arrange(walk, node, self.next, starting);
        }
        let mut going = agents;
        while !going.is_empty() {
            let round = core::mem::replace(&mut going, M::NONE);
            walk.split(Cell::Column(self.next), round, |walk, position, group| {
                if position == NO_CHILD {
                    return attempt.exhausted |= group;
                }
                let went_on =
                    attempt.try_child(walk, (node, walk.child(node, position.into())), group);
                self.order.stopped_by(walk, position, group & attempt.stopped);
                walk.each(went_on, |Walk { env, .. }, row| {
                    env.columns.set(self.next, row, self.order.after(env.columns, row, position))
                });
                going |= went_on;
            });
        }
        attempt.outcome(walk)
    }
}
