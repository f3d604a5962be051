//! The composites that pick one child to run.

use super::{Interpreter, Step, Watch};
use crate::model::{Answer, Status, TreeId, Type};
use crate::nodes::Host;
use crate::program::{AllOptional, Behaviour, Cases, Flag, NO_NODE, Node, NodeIndex, Operand};
use crate::state::Fault;

impl<'a, H: Host, W: Watch> Interpreter<'_, 'a, '_, H, W> {
    pub(super) fn ask_priority(&mut self, node: &'a Node<H>, running: bool) -> Answer {
        for &child in &node.children {
            if self.ask_child(node, running, child) == Answer::Open {
                if running && self.live_child(node) != child {
                    self.displace_live_child(node, child);
                }
                return Answer::Open;
            }
        }
        Answer::Closed
    }

    pub(super) fn tick_priority(&mut self, node: &Node<H>) -> Step {
        let open = node.children.iter().find(|&&child| self.kept_answer(child) == Answer::Open);
        open.map_or(Step::Finish(Status::Failure), |&child| Step::Tick(child))
    }

    pub(super) fn ask_paced(&mut self, node: &'a Node<H>, running: bool) -> Answer {
        let position = if running { self.paced_position(node) } else { 0 };
        match self.ask_child(node, running, node.children[position]) {
            Answer::Closed => Answer::Closed,
            Answer::Open | Answer::Disabled => Answer::Open,
        }
    }

    pub(super) fn tick_paced(&mut self, node: &Node<H>) -> Step {
        let child = node.children[self.paced_position(node)];
        match self.kept_answer(child) {
            Answer::Open => Step::Tick(child),
            answer => self.advance_paced(node, answer.status()),
        }
    }

    pub(super) fn advance_paced(&mut self, node: &Node<H>, status: Status) -> Step {
        let next = self.paced_position(node) + 1;
        if status == Status::Failure || next == node.children.len() {
            return Step::Finish((status != Status::Failure).into());
        }
        self.store(node.extra_cell(), next as u16);
        Step::running(node)
    }

    fn paced_position(&self, node: &Node<H>) -> usize {
        self.load::<u16>(node.extra_cell()).into()
    }

    pub(super) fn visit_remembered(&mut self, node: &Node<H>, memory: usize) -> Step {
        Step::Visit(node.children[usize::from(self.load::<u16>(memory))])
    }

    pub(super) fn advance_step_sequencer(
        &mut self,
        node: &Node<H>,
        memory: usize,
        status: Status,
    ) -> Step {
        self.store(memory, (self.load::<u16>(memory) + 1) % node.children.len() as u16);
        Step::Finish(status)
    }

    pub(super) fn tick_resuming(
        &mut self,
        node: &Node<H>,
        memory: usize,
        all_optional: Option<&AllOptional>,
    ) -> Step {
        if self.live_child(node) == NO_NODE {
            self.note_all_optional(all_optional, self.load::<u16>(memory) == 0);
        }
        self.visit_remembered(node, memory)
    }

    pub(super) fn advance_resuming(
        &mut self,
        node: &Node<H>,
        memory: usize,
        resumes_failure: bool,
        all_optional: Option<&AllOptional>,
        status: Status,
    ) -> Step {
        self.note_finish(all_optional, status);
        let next = self.load::<u16>(memory) + 1;
        match node.children.get(usize::from(next)).filter(|_| status != Status::Failure) {
            Some(&child) => {
                self.store(memory, next);
                return Step::Visit(child);
            }
            None if status == Status::Failure && resumes_failure => {}
            None => self.store(memory, 0_u16),
        }
        self.run_out(all_optional, (status != Status::Failure).into())
    }

    /// The child that a node keeps to without choosing again. A reload may have left it none.
    #[inline(always)]
    pub(super) fn kept_child(&self, node: &Node<H>, dynamic: Flag, running: bool) -> Option<Step> {
        let child = if running && !self.cx.flag(dynamic) { self.live_child(node) } else { NO_NODE };
        (child != NO_NODE).then_some(Step::Visit(child))
    }

    pub(super) fn tick_switch(&mut self, node: &'a Node<H>, case: &Operand, cases: &Cases) -> Step {
        let (parameter, ty) = match cases {
            Cases::Listed(list) if list.slot.is_some() => ("run", Type::Tree),
            _ => ("case", Type::Int),
        };
        let case = self.read(node.index, parameter, ty, case).int();
        if let Some(child) = child_for(node, cases, case) {
            return self.change_to(node, child);
        }
        if let Cases::Listed(list) = cases
            && let Some((slot, tree)) = list.slot.as_ref().zip(TreeId::new(case as u64))
        {
            self.cx.lane.report(Fault::Misfit(slot.clone(), tree));
        }
        Step::Finish(Status::Failure)
    }

    /// The child that a `Switch` picks now.
    pub(super) fn case_of(&mut self, node: &Node<H>) -> Option<NodeIndex> {
        let Behaviour::Switch { case, cases, .. } = &node.behaviour else { return None };
        child_for(node, cases, self.cx.read(case).int())
    }

    pub(super) fn tick_binary(&mut self, node: &'a Node<H>) -> Step {
        let side = if self.holds(node.children[0]) { 1 } else { 2 };
        self.change_to(node, node.children[side])
    }

    fn change_to(&mut self, node: &Node<H>, child: NodeIndex) -> Step {
        if self.live_child(node) != child {
            self.displace_live_child(node, child);
        }
        Step::Visit(child)
    }
}

pub(super) fn child_for<H: Host>(node: &Node<H>, cases: &Cases, case: i64) -> Option<NodeIndex> {
    let ordinal = match cases {
        Cases::Numbered { wraps: true } => case.rem_euclid(node.children.len() as i64) as usize,
        Cases::Numbered { wraps: false } => usize::try_from(case).ok()?,
        Cases::Listed(list) => {
            let found = list.cases.binary_search_by_key(&case, |(case, _)| *case);
            found.ok().map(|at| list.cases[at].1).or(list.otherwise)?
        }
    };
    node.children.get(ordinal).copied()
}
