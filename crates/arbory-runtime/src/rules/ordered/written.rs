//! Trying children in the order in which they are written.

use super::attempt::Terms;
use crate::walk::{Agents, Node, Outcome, Rule, Walk};

pub(crate) struct InWrittenOrder(pub(super) Terms);

impl Rule for InWrittenOrder {
    const WINDS_UP: bool = false;

    #[inline]
    fn tick<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        node: &Node,
        agents: M,
        fresh: M,
    ) -> Outcome<M> {
        let (mut attempt, mut going) = self.0.begin(walk, node, agents, fresh);
        let mut resuming = agents - going;
        'again: loop {
            attempt.start_at_front(walk, going);
            for child in walk.children(node) {
                let resumed = walk.running(child, resuming);
                (going, resuming) = (going | resumed, resuming - resumed);
                if !going.is_empty() {
                    going = attempt.try_child(walk, (node, child), going);
                    if (going | resuming).is_empty() {
                        break 'again;
                    }
                }
            }
            attempt.exhausted |= going;
            if resuming.is_empty() {
                break;
            }
            // A reload has taken their running child away.
            (going, resuming) = (resuming, M::NONE);
        }
        attempt.outcome(walk)
    }
}
