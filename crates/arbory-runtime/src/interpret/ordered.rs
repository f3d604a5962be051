//! The composites that try their children in some order until one stops them.
//!
//! One whose order is not the written one keeps its position in the order, and a table of children.

use super::{Detail, Flow, Interpreter, Step, Watch};
use crate::model::{Status, Type};
use crate::nodes::Host;
use crate::program::{AllOptional, NO_NODE, Node, NodeIndex, Operand, Order, Ordered};
use crate::state::{Bytes, widen};

impl<'a, H: Host, W: Watch> Interpreter<'_, 'a, '_, H, W> {
    #[inline(always)]
    pub(super) fn tick_ordered(
        &mut self,
        node: &Node<H>,
        ordered: &Ordered,
        running: bool,
    ) -> Step {
        if let Some(step) = self.kept_child(node, ordered.dynamic, running) {
            return step;
        }
        if let Some(table) = node.table(&ordered.order) {
            self.arrange(node, &ordered.order, table);
        }
        self.note_all_optional(ordered.all_optional.as_deref(), true);
        if running && self.live_child(node) != NO_NODE {
            self.try_ahead(node, ordered)
        } else {
            self.go_to(node, ordered, 0)
        }
    }

    #[inline(always)]
    pub(super) fn advance_ordered(
        &mut self,
        node: &Node<H>,
        ordered: &Ordered,
        child: NodeIndex,
        status: Status,
    ) -> Step {
        let position = usize::from(match ordered.order {
            Order::Written => self.node(child).ordinal,
            _ => self.load(node.extra_cell()),
        });
        self.note_finish(ordered.all_optional.as_deref(), status);
        if status != ordered.stops_on {
            return self.go_to(node, ordered, position + 1);
        }
        if let Order::Remembered { memory } = ordered.order {
            (position + 1..node.children.len()).for_each(|it| self.swap(node, memory, it - 1, it));
        }
        Step::Finish(status)
    }

    #[inline(always)]
    fn go_to(&mut self, node: &Node<H>, ordered: &Ordered, position: usize) -> Step {
        let child = match (node.children.get(position), node.table(&ordered.order)) {
            (None, _) => NO_NODE,
            (Some(&child), None) => child,
            (Some(_), Some(table)) => {
                self.store(node.extra_cell(), position as u16);
                node.entry(self.cx.block.bytes, table, position)
            }
        };
        match child {
            NO_NODE => self.run_out(ordered.all_optional.as_deref(), ordered.exhausted),
            _ => Step::Visit(child),
        }
    }

    #[inline]
    pub(super) fn note_all_optional(&mut self, all_optional: Option<&AllOptional>, so_far: bool) {
        if let Some(it) = all_optional {
            self.store(it.so_far, so_far);
        }
    }

    #[inline]
    pub(super) fn note_finish(&mut self, all_optional: Option<&AllOptional>, status: Status) {
        self.note_all_optional(all_optional.filter(|_| status != Status::Optional), false);
    }

    /// Finishes a composite that none of its children has stopped.
    #[inline]
    pub(super) fn run_out(&mut self, all_optional: Option<&AllOptional>, usual: Status) -> Step {
        let result = all_optional.filter(|it| self.load(it.so_far)).map_or(usual, |it| it.result);
        // A test has no run whose end would zero it.
        self.note_all_optional(all_optional, false);
        Step::Finish(result)
    }

    /// Gives the children ahead of a dynamic composite's running child their chance to take over.
    fn try_ahead(&mut self, node: &Node<H>, ordered: &Ordered) -> Step {
        let old = self.live_child(node);
        let displaces = !self.cx.flag(ordered.overlap);
        let mut position = 0;
        loop {
            let child = match self.go_to(node, ordered, position) {
                Step::Visit(child) if child != old => child,
                step => return step,
            };
            self.threatened = if displaces { node.index } else { NO_NODE };
            if W::ON {
                self.challenger = child;
            }
            let flow = self.visit(child, false);
            self.threatened = NO_NODE;
            match (flow, ordered.rival) {
                (Flow::Done(status), _) if status == ordered.stops_on => {
                    if W::ON && self.live_child(node) != NO_NODE {
                        self.tell(old, Detail::Displaced(self.program.node_ref(child)));
                    }
                    return Step::Finish(status);
                }
                (Flow::Done(status), _) => {
                    self.note_finish(ordered.all_optional.as_deref(), status);
                    position += 1;
                }
                (Flow::End, Some(rival)) => {
                    self.store(rival, child);
                    return Step::Yield(flow);
                }
                _ => {
                    self.displace_live_child(node, child);
                    self.set_live_child(node, child);
                    return Step::Yield(flow);
                }
            }
        }
    }

    /// Aborts the running child that an action is about to take over from, if there is one.
    #[inline]
    pub(super) fn displace(&mut self) {
        let threatened = core::mem::replace(&mut self.threatened, NO_NODE);
        if threatened != NO_NODE {
            self.displace_live_child(self.node(threatened), self.challenger);
        }
    }

    #[inline]
    pub(super) fn wind_up_ordered(&mut self, node: &Node<H>, ordered: &Ordered) {
        let Some(cell) = ordered.rival else { return self.abort_live_child(node) };
        let (live, rival) = (self.live_child(node), self.load::<NodeIndex>(cell));
        self.store(cell, NO_NODE);
        for child in [live.min(rival), live.max(rival)] {
            if child != NO_NODE {
                self.abort(self.node(child));
            }
        }
    }

    fn swap(&mut self, node: &Node<H>, table: usize, a: usize, b: usize) {
        let (at_a, at_b) =
            (node.entry(self.cx.block.bytes, table, a), node.entry(self.cx.block.bytes, table, b));
        node.set_entry(self.cx.block.bytes, table, a, at_b);
        node.set_entry(self.cx.block.bytes, table, b, at_a);
    }

    fn arrange(&mut self, node: &Node<H>, order: &Order, table: usize) {
        match order {
            Order::Written | Order::Remembered { .. } => return,
            Order::Shuffled => {
                for last in (1..node.children.len()).rev() {
                    let other = self.cx.block.bytes.draw(|random| random.below(last + 1));
                    self.swap(node, table, last, other);
                }
                return;
            }
            Order::Ranked { weights, inertia } => self.score_by_weight(node, weights, inertia),
            Order::Drawn { weights, fail_chance } => self.score_by_lot(node, weights, fail_chance),
        }
        // Highest first, NaN last, ties as written.
        self.cx.lane.ranks.sort_unstable_by(|(a, first), (b, second)| {
            b.partial_cmp(a).unwrap_or(a.is_nan().cmp(&b.is_nan())).then(first.cmp(second))
        });
        for position in 0..node.children.len() {
            let child = self.cx.lane.ranks.get(position).map_or(NO_NODE, |&(_, child)| child);
            node.set_entry(self.cx.block.bytes, table, position, child);
        }
        self.cx.lane.ranks.clear();
    }

    fn score_by_weight(&mut self, node: &Node<H>, weights: &[Operand], inertia: &Operand) {
        let (running, inertia) = (self.live_child(node), self.cx.read(inertia).float());
        for (&child, weight) in node.children.iter().zip(weights) {
            let weight = self.read(child, "weight", Type::Float, weight);
            let score = match (child == running, weight.is_wide()) {
                (false, _) => weight.number(),
                (true, false) => (weight.float() + inertia).into(),
                (true, true) => weight.number() + widen(inertia),
            };
            self.cx.lane.ranks.push((score, child));
        }
    }

    /// Sorting by `ln(u) / weight` draws without replacement (Efraimidis and Spirakis).
    fn score_by_lot(&mut self, node: &Node<H>, weights: &[Operand], fail_chance: &Operand) {
        let fail_chance = self.cx.read(fail_chance).float();
        if fail_chance > 0.0 && self.cx.random() < fail_chance {
            return;
        }
        for (&child, weight) in node.children.iter().zip(weights) {
            let weight = self.read(child, "weight", Type::Float, weight).number();
            if weight > 0.0 {
                let score = libm::log(1.0 - f64::from(self.cx.random())) / weight;
                self.cx.lane.ranks.push((score, child));
            }
        }
    }
}
