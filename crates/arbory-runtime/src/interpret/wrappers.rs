//! Nodes that take on their child's admission.

use super::{Detail, Flow, Interpreter, Step, Watch};
use crate::model::{Answer, Status, Type};
use crate::nodes::Host;
use crate::program::{Behaviour, Filter, Node, Seconds};
use crate::state::Nanos;

impl<'a, H: Host, W: Watch> Interpreter<'_, 'a, '_, H, W> {
    pub(super) fn ask_wrapper(&mut self, node: &'a Node<H>, running: bool) -> Answer {
        match &node.behaviour {
            _ if running => {}
            Behaviour::SubTree(bindings) => {
                self.cx.assign_all(bindings);
                self.tell_writes(self.node(node.children[0]));
            }
            _ if !self.is_blocked(node) => {}
            Behaviour::Filter(filter) if filter.disables => return Answer::Disabled,
            _ => return Answer::Closed,
        }
        self.ask_child(node, running, node.children[0])
    }

    pub(super) fn is_blocked(&mut self, node: &Node<H>) -> bool {
        match &node.behaviour {
            Behaviour::CooldownGate { cooldown, .. } => self.is_cooling(node.index, cooldown),
            Behaviour::Filter(filter) => {
                let cooling = self.is_cooling(node.index, &filter.cooldown);
                let limit = self.read(node.index, "limit", Type::Int, &filter.limit).int();
                cooling || (limit > 0 && self.load::<i64>(filter.count) >= limit)
            }
            _ => false,
        }
    }

    pub(super) fn count_finish(&mut self, filter: &Filter, status: Status) -> Step {
        if filter.counts.includes(status) {
            self.stamp_now(filter.cooldown.stamp);
            self.store(filter.count, self.load::<i64>(filter.count).saturating_add(1));
        }
        Step::Finish(status)
    }

    pub(super) fn tick_timed(
        &mut self,
        node: &'a Node<H>,
        seconds: &Seconds,
        ticks_late_child: bool,
        running: bool,
    ) -> Step {
        if !running {
            self.set_deadline(node.extra_cell(), seconds);
        }
        let child = node.children[0];
        if !self.is_past(node.extra_cell()) {
            return Step::Tick(child);
        }
        if ticks_late_child {
            let flow = self.tick(self.node(child), self.live_child(node) == child);
            let step = self.take_result(node, child, flow);
            if !matches!(flow, Flow::Running(_)) {
                return step;
            }
        }
        self.tell(node.index, Detail::Late);
        Step::Finish(Status::Failure)
    }

    #[inline]
    pub(super) fn set_deadline(&mut self, at: usize, seconds: &Seconds) {
        let span = self.cx.nanos(seconds);
        self.store(at, self.cx.clock().saturating_add(span));
    }

    #[inline]
    pub(super) fn is_past(&self, deadline: usize) -> bool {
        self.cx.clock() >= self.load::<Nanos>(deadline)
    }
}
