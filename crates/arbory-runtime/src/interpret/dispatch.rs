//! Sends each moment of a run to its kind's code.

use super::{Flow, Interpreter, Step, Watch};
use crate::model::{Status, Type};
use crate::nodes::{Exit, Host};
use crate::program::{Behaviour, Flag, Node, NodeIndex};

impl<'a, H: Host, W: Watch> Interpreter<'_, 'a, '_, H, W> {
    /// What a node does first when it is ticked.
    #[inline(always)]
    pub(super) fn first_step(&mut self, node: &'a Node<H>, running: bool) -> Step {
        use Behaviour::*;
        match &node.behaviour {
            PrioritySelector => self.tick_priority(node),
            PacedSequence => self.tick_paced(node),
            GatedParallel { until_any } => self.tick_gated_parallel(node, *until_any),
            ParallelFlexible => self.tick_flexible(node),

            CooldownGate { since_end: false, cooldown } if !running => {
                self.stamp_now(cooldown.stamp);
                Step::Tick(node.children[0])
            }
            CooldownGate { .. } | Filter(_) | Finally | SubTree(_) => Step::Tick(node.children[0]),
            Timed { seconds, ticks_late_child } => {
                self.tick_timed(node, seconds, *ticks_late_child, running)
            }

            Ordered(ordered) => self.tick_ordered(node, ordered, running),
            Parallel { policy, dynamic, all_optional } => {
                match (self.tick_parallel(node, policy, *dynamic), all_optional) {
                    (Step::Finish(_), &Some(result)) if self.all_gave_optional(node) => {
                        Step::Finish(result)
                    }
                    (step, _) => step,
                }
            }
            StepSequencer { memory } => self.visit_remembered(node, *memory),
            ResumingSequence { memory, all_optional, .. } => {
                self.tick_resuming(node, *memory, all_optional.as_deref())
            }
            Switch { case, cases, dynamic } => self
                .kept_child(node, *dynamic, running)
                .unwrap_or_else(|| self.tick_switch(node, case, cases)),
            BinarySelector { dynamic } => {
                self.kept_child(node, *dynamic, running).unwrap_or_else(|| self.tick_binary(node))
            }

            Map(_) | Repeat(_) => Step::Visit(node.children[0]),
            Iterator(passes) => self.tick_iterator(node, passes, running),
            Conditional { dynamic, otherwise } => self
                .kept_child(node, *dynamic, running)
                .unwrap_or_else(|| self.tick_conditional(node, *otherwise)),
            WaitUntil => self.tick_wait_until(node),
            Interruptor if self.holds(node.children[0]) => Step::Finish(Status::Failure),
            Interruptor => Step::Visit(node.children[1]),
            Guard { token, waits } => self.tick_guard(node, *token, *waits),
            Service(service) => self.tick_service(node, service, running),
            Monitor { .. } => self
                .kept_child(node, Flag::Fixed(false), running)
                .unwrap_or(Step::Visit(node.children[0])),

            Wait(seconds) => self.tick_wait(node, seconds, running),
            NoOp => Step::Finish(Status::Success),
            End => Step::Yield(Flow::End),
            CheckBlackboard(operand) => {
                Step::Finish(self.read(node.index, "expression", Type::Bool, operand).bool().into())
            }
            CheckDistance(distance) => Step::Finish(self.is_within(node.index, distance).into()),
            SetBlackboard(value, place) => {
                self.cx.assign(value, *place);
                Step::Finish(Status::Success)
            }
            Update(update) => {
                self.cx.post_update(update);
                Step::Finish(Status::Success)
            }
            SendEvent(sending) => self.send_event(sending),
            CheckEvent(check) => self.check_event(node.index, check),

            Condition(call) => Step::Finish(self.check(call)),
            Instant(call) => Step::Finish(self.run_instant(call)),
            Action(call) => self.tick_action(node, call, running),
            Custom(call) => self.tick_custom(node, call, running),
        }
    }

    /// What a node that runs one child at a time does when that child finishes.
    #[inline(always)]
    pub(super) fn next_step(
        &mut self,
        node: &'a Node<H>,
        child: NodeIndex,
        status: Status,
    ) -> Step {
        use Behaviour::*;
        match &node.behaviour {
            PacedSequence => self.advance_paced(node, status),
            Filter(filter) => self.count_finish(filter, status),
            Ordered(ordered) => self.advance_ordered(node, ordered, child, status),
            StepSequencer { memory } => self.advance_step_sequencer(node, *memory, status),
            ResumingSequence { memory, resumes_failure, all_optional } => self.advance_resuming(
                node,
                *memory,
                *resumes_failure,
                all_optional.as_deref(),
                status,
            ),
            Map(map) => Step::Finish(map.get(status)),
            Repeat(repeat) => self.advance_repeat(node, repeat, status),
            Iterator(passes) => self.advance_iterator(node, passes, status),
            Monitor { on, gives_reaction } => {
                self.advance_monitor(node, *on, *gives_reaction, child, status)
            }
            _ => Step::Finish(status),
        }
    }

    /// What a node that is not a test does as its run ends.
    pub(super) fn wind_up(&mut self, node: &'a Node<H>, exit: Exit) {
        use Behaviour::*;
        match &node.behaviour {
            Action(call) => {
                call.node.exit(exit, self.at(call));
                if let Some(vitals) = &mut self.cx.lane.vitals {
                    vitals.note_exit();
                }
            }
            Wait(_) | End => {}
            Ordered(ordered) => self.wind_up_ordered(node, ordered),
            CooldownGate { since_end: true, cooldown } => {
                self.abort_live_child(node);
                self.stamp_now(cooldown.stamp);
            }
            Finally => {
                self.abort_live_child(node);
                self.visit(node.children[1], false);
            }
            Guard { token, .. } => self.wind_up_guard(node, *token),
            behaviour if behaviour.is_concurrent() => {
                (0..node.children.len()).for_each(|ordinal| self.abort_child_at(node, ordinal));
            }
            _ => self.abort_live_child(node),
        }
    }
}
