//! Going straight to the running leaf. `program::resume` explains strands, points and plans.

use super::{Flow, Interpreter, Watch};
use crate::model::Status;
use crate::nodes::Host;
use crate::program::{Behaviour, Entry, Node, NodeIndex, Plan, Probe, Question, Quiet};

impl<'a, H: Host, W: Watch> Interpreter<'_, 'a, '_, H, W> {
    /// Visits a node that starts a strand, and keeps its point at `cell`.
    pub(super) fn visit_strand(&mut self, node: &'a Node<H>, cell: usize, running: bool) -> Flow {
        let resumed = if running { self.resume(self.load(cell), node.index) } else { None };
        let flow = resumed.unwrap_or_else(|| self.ask_and_tick(node, running));
        self.leave_strand(node, cell, flow)
    }

    /// Ticks a child that its gated parent has asked.
    pub(super) fn tick_asked(&mut self, node: &'a Node<H>, running: bool) -> Flow {
        let Some(cell) = node.strand else { return self.tick(node, running) };
        let resumed = if running { self.resume(self.load(cell), node.index) } else { None };
        let flow = resumed.unwrap_or_else(|| self.tick(node, running));
        self.leave_strand(node, cell, flow)
    }

    #[inline]
    pub(super) fn leave_strand(&mut self, node: &Node<H>, cell: usize, flow: Flow) -> Flow {
        let Flow::Running(point) = flow else { return flow };
        self.store(cell, point);
        Flow::Running(self.node(node.parent).point)
    }

    /// Ticks the strand that starts at `top` from its point; `None`, with nothing changed, if
    /// something may interrupt it.
    #[inline(always)]
    pub(super) fn resume(&mut self, index: NodeIndex, top: NodeIndex) -> Option<Flow> {
        let point = &self.program.points[usize::from(index)];
        // An observer is shown every check, so for it nothing is skipped.
        if W::ON || !self.plan_holds(&point.plan) {
            return None;
        }
        let status = match &point.entry {
            Entry::Action(call) => call.node.resume(self.at(call))?,
            Entry::Wait(deadline) if self.is_past(*deadline) => Status::Success,
            Entry::Wait(_) | Entry::Stay => Status::Running,
            Entry::Fork(asks)
                if !asks.is_empty() && !self.children_are_open(self.node(index), asks) =>
            {
                return None;
            }
            entry => return Some(self.resume_above_leaves(index, entry, top)),
        };
        Some(match status {
            Status::Running => Flow::Running(index),
            _ => self.finish_leaf(index, status, top),
        })
    }

    #[inline(never)]
    pub(super) fn resume_above_leaves(
        &mut self,
        index: NodeIndex,
        entry: &Entry<H>,
        top: NodeIndex,
    ) -> Flow {
        let node = self.node(index);
        let flow = match entry {
            Entry::Visit => self.ask_and_tick(node, true),
            _ => self.tick(node, true),
        };
        self.climb(node, flow, top)
    }

    #[inline(never)]
    pub(super) fn finish_leaf(&mut self, index: NodeIndex, status: Status, top: NodeIndex) -> Flow {
        let node = self.node(index);
        let flow = self.finish(node, status);
        self.climb(node, flow, top)
    }

    /// Hands a result up until some node gives running, which all above it would only pass on.
    #[inline]
    pub(super) fn climb(&mut self, mut node: &'a Node<H>, mut flow: Flow, top: NodeIndex) -> Flow {
        while node.index != top && !matches!(flow, Flow::Running(_)) {
            let parent = self.node(node.parent);
            let step = self.take_result(parent, node.index, flow);
            (node, flow) = (parent, self.follow(parent, step));
        }
        flow
    }

    #[inline(always)]
    pub(super) fn plan_holds(&mut self, plan: &Plan) -> bool {
        if plan.prefix.is_some_and(|prefix| !self.prefix_holds(prefix)) {
            return false;
        }
        let mut probes = &self.program.probes[plan.probes.clone()];
        while let Some(probe) = probes.first() {
            let yes = match &probe.question {
                Question::Game(call) => call.node.check(self.at(call)),
                question => self.answer(question),
            };
            let advance = probe.advance[usize::from(yes)];
            if advance == Probe::<H>::GIVE_UP {
                return false;
            }
            probes = &probes[usize::from(advance)..];
        }
        true
    }

    /// Whether a plan without a prefix holds by its quiet probes alone.
    pub(super) fn holds_quietly(&mut self, plan: &Plan, quiet: &Quiet) -> bool {
        let (probes, mut at) = (&self.program.probes[plan.probes.clone()], 0);
        while let Some(probe) = probes.get(at) {
            if quiet.loud_probes >> at & 1 == 1 {
                return false;
            }
            let yes = self.answer(&probe.question);
            if yes && quiet.fading_probes >> at & 1 == 1 {
                return false;
            }
            match probe.advance[usize::from(yes)] {
                Probe::<H>::GIVE_UP => return false,
                advance => at += usize::from(advance),
            }
        }
        true
    }

    #[inline(never)]
    pub(super) fn prefix_holds(&mut self, prefix: usize) -> bool {
        self.plan_holds(&self.program.prefixes[prefix])
    }

    #[inline(never)]
    pub(super) fn answer(&mut self, question: &Question<H>) -> bool {
        match *question {
            Question::IsTrue(ref operand) => self.cx.read(operand).bool(),
            Question::Game(ref call) => call.node.check(self.at(call)),
            Question::WouldSucceed(leaf) => match &self.node(leaf).behaviour {
                Behaviour::CheckDistance(distance) => self.is_within(leaf, distance),
                Behaviour::CheckEvent(check) => self.finds_event(check),
                _ => false,
            },
            Question::IsResting(node) => {
                let interval =
                    self.node(node).admission.as_ref().and_then(|it| it.interval.as_ref());
                interval.is_some_and(|interval| self.is_cooling(node, interval))
            }
            Question::IsBlocked(node) => self.is_blocked(self.node(node)),
            Question::IsLate(node) => self.is_past(self.node(node).extra_cell()),
            Question::IsCase(child) => {
                self.case_of(self.node(self.node(child).parent)) == Some(child)
            }
        }
    }
}
