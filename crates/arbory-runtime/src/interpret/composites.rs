//! The composites that pick one child to run.

use super::{Interpreter, Step, Watch};
use crate::model::Status;
use crate::nodes::Host;
use crate::program::{Behaviour, Flag, Node, NodeIndex};
use crate::state::Answer;

impl<'a, H: Host, W: Watch> Interpreter<'_, 'a, '_, H, W> {
    pub(super) fn ask_priority(&mut self, node: &'a Node<H>, running: bool) -> Answer {
        for &child in &node.children {
            if self.ask_child(node, running, child) == Answer::Open {
                if running && self.live_child(node) != child {
                    self.abort_live_child(node);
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

    pub(super) fn tick_step_sequencer(&mut self, node: &Node<H>, memory: usize) -> Step {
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

    pub(super) fn tick_switch(&mut self, node: &'a Node<H>, dynamic: Flag, running: bool) -> Step {
        if running && !self.cx.flag(dynamic) {
            return Step::Visit(self.live_child(node));
        }
        match self.case_of(node) {
            Some(child) => self.change_to(node, child),
            None => Step::Finish(Status::Failure),
        }
    }

    /// The child that a `Switch` picks now.
    pub(super) fn case_of(&mut self, node: &Node<H>) -> Option<NodeIndex> {
        let Behaviour::Switch { case, wraps, .. } = &node.behaviour else { return None };
        let case = self.cx.read(case).int();
        let case = if *wraps { case.rem_euclid(node.children.len() as i64) } else { case };
        node.children.get(usize::try_from(case).ok()?).copied()
    }

    pub(super) fn tick_binary(&mut self, node: &'a Node<H>, dynamic: Flag, running: bool) -> Step {
        if running && !self.cx.flag(dynamic) {
            return Step::Visit(self.live_child(node));
        }
        let side = if self.holds(node.children[0]) { 1 } else { 2 };
        self.change_to(node, node.children[side])
    }

    fn change_to(&mut self, node: &Node<H>, child: NodeIndex) -> Step {
        if self.live_child(node) != child {
            self.abort_live_child(node);
        }
        Step::Visit(child)
    }
}
