//! Asking a node whether it is open.

use super::{Interpreter, Reason, Sighting, Watch};
use crate::blob::Property;
use crate::model::{Answer, Type};
use crate::nodes::Host;
use crate::program::{Admission, Behaviour, Cooldown, NO_NODE, Node, NodeIndex, Operand};
use crate::state::{Nanos, Stamp};

impl<'a, H: Host, W: Watch> Interpreter<'_, 'a, '_, H, W> {
    /// Asks a node, and aborts it if it is running and not open.
    #[inline(always)]
    pub(super) fn ask(&mut self, node: &'a Node<H>, running: bool) -> Answer {
        let refusal = node.admission.as_ref().and_then(|it| self.refusal(node.index, it, running));
        let (answer, reason) = match refusal {
            Some(refusal) => refusal,
            None => (self.own_answer(node, running), Reason::OwnCheck),
        };
        if answer != Answer::Open {
            self.report(node.index, Sighting::Refused(answer, reason));
            if running {
                self.abort(node);
            }
        }
        answer
    }

    /// Steps 1 to 3, which are the same for every kind.
    fn refusal(
        &mut self,
        node: NodeIndex,
        admission: &Admission,
        running: bool,
    ) -> Option<(Answer, Reason)> {
        if self.is_false(node, "enabled", &admission.enabled) {
            return Some((Answer::Disabled, Reason::Enabled));
        }
        if let (Some(interval), false) = (&admission.interval, running) {
            let span = self.span_of(interval);
            if self.is_within_span(node, span, interval.stamp) {
                return Some((Answer::Closed, Reason::Interval));
            }
            if let Some(poll) = &admission.poll {
                self.note_poll(poll, self.load::<Stamp>(interval.stamp).age(self.cx.clock()), span);
            }
            self.stamp_now(interval.stamp);
        }
        let condition = if running { &admission.to_continue } else { &admission.to_start };
        let reads_while = W::ON
            && running
            && self.program.node_ref(node).data().property(Property::While).is_some();
        self.is_false(node, if reads_while { "while" } else { "when" }, condition)
            .then_some((Answer::Closed, Reason::Condition))
    }

    #[inline]
    fn is_false(
        &mut self,
        node: NodeIndex,
        property: &'static str,
        operand: &Option<Operand>,
    ) -> bool {
        operand
            .as_ref()
            .is_some_and(|operand| !self.read(node, property, Type::Bool, operand).bool())
    }

    #[inline]
    pub(super) fn is_cooling(&mut self, node: NodeIndex, cooldown: &Cooldown) -> bool {
        let span = self.span_of(cooldown);
        self.is_within_span(node, span, cooldown.stamp)
    }

    #[inline]
    fn span_of(&mut self, cooldown: &Cooldown) -> Nanos {
        let Some(drawn) = cooldown.drawn else { return self.cx.nanos(&cooldown.seconds) };
        let stamp: u64 = self.load(cooldown.stamp);
        if self.load::<u64>(drawn) != stamp {
            let span = self.cx.nanos(&cooldown.seconds);
            self.store(drawn, [stamp, span]);
        }
        self.load::<[u64; 2]>(drawn)[1]
    }

    /// Whether less than `span` has passed since the stamp at this offset.
    #[inline]
    fn is_within_span(&mut self, node: NodeIndex, span: Nanos, stamp: usize) -> bool {
        let age = self.load::<Stamp>(stamp).age(self.cx.clock()).filter(|&age| age < span);
        age.inspect(|age| self.tell_cooling(node, span - age)).is_some()
    }

    #[inline]
    pub(super) fn stamp_now(&mut self, stamp: usize) {
        self.store(stamp, Stamp::at(self.cx.clock()));
    }

    /// Step 4.
    #[inline(always)]
    fn own_answer(&mut self, node: &'a Node<H>, running: bool) -> Answer {
        match &node.behaviour {
            Behaviour::Action(call) | Behaviour::Custom(call) => {
                if call.node.check(self.at(call)) {
                    Answer::Open
                } else {
                    Answer::Closed
                }
            }
            behaviour if behaviour.asks_children() => self.ask_through(node, running),
            _ => Answer::Open,
        }
    }

    fn ask_through(&mut self, node: &'a Node<H>, running: bool) -> Answer {
        match &node.behaviour {
            Behaviour::PrioritySelector => self.ask_priority(node, running),
            Behaviour::PacedSequence => self.ask_paced(node, running),
            Behaviour::GatedParallel { .. } => self.ask_gated_parallel(node, running),
            Behaviour::ParallelFlexible => self.ask_flexible(node, running),
            _ => self.ask_wrapper(node, running),
        }
    }

    /// Asks a child for a node that runs one at a time, and keeps the answer for that node's tick.
    pub(super) fn ask_child(&mut self, node: &Node<H>, running: bool, child: NodeIndex) -> Answer {
        let child_running = running && self.live_child(node) == child;
        let answer = self.ask_and_keep(child, child_running);
        if child_running && answer != Answer::Open {
            self.set_live_child(node, NO_NODE);
        }
        answer
    }

    #[inline]
    pub(super) fn ask_and_keep(&mut self, child: NodeIndex, running: bool) -> Answer {
        let answer = self.ask(self.node(child), running);
        self.cx.lane.answers[usize::from(child)] = answer;
        answer
    }

    /// What a child answered to its gated parent in this tick.
    #[inline]
    pub(super) fn kept_answer(&self, child: NodeIndex) -> Answer {
        self.cx.lane.answers[usize::from(child)]
    }
}
