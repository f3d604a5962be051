//! Sending and checking events.

use core::time::Duration;

use super::{Detail, Interpreter, Step, Watch};
use crate::limits::QUEUED_EVENTS;
use crate::model::{Entity, Status, Value};
use crate::nodes::{Check, Host};
use crate::program::{EventCheck, Fresh, NodeIndex, Poll, Recipient, Sending, Waiting};
use crate::state::{Bytes, Delivery, Fault, Nanos, nanos_from_seconds};

impl<H: Host> Check<'_, '_, H> {
    /// Raises the event at this position in the board's list as the agent's own.
    pub(crate) fn raise(&mut self, index: usize, value: Option<Value>) {
        let event = &self.layout.board.events[index];
        let unticked = self.unticked();
        if event
            .raise((&mut self.block, &mut self.lane.spare_queues), self.globals, value, unticked)
            .is_err()
        {
            self.lane.report(Fault::Overflow(event.hash));
        }
    }

    /// The time since the tree's last tick.
    #[inline]
    fn unticked(&self) -> Nanos {
        // The host's sum is a float, and may have come out a little short.
        H::owed(self.host).map_or(self.dt, |owed| self.dt.max(nanos_from_seconds(owed * 1.001)))
    }
}

impl<H: Host, W: Watch> Interpreter<'_, '_, '_, H, W> {
    pub(super) fn send_event(&mut self, sending: &Sending) -> Step {
        let cx: &mut Check<'_, '_, H> = self.cx;
        let entity = match &sending.to {
            Recipient::Entity(entity, _) => Entity(cx.read(entity).int() as u64),
            _ => Entity::NONE,
        };
        let value = sending.value.as_ref().map(|(value, ty)| {
            let word = cx.read(value);
            cx.value_of(word, *ty)
        });
        match sending.to {
            Recipient::Own(Some(index)) => cx.raise(index, value),
            Recipient::Own(None) => {}
            Recipient::Everyone(index) => {
                cx.lane.broadcast(index, cx.block.bytes.serial(), value, cx.globals)
            }
            Recipient::Group(event) => {
                cx.post(Delivery::ToGroup { group: cx.block.bytes.group(), event }, value)
            }
            Recipient::Entity(_, event) => cx.post(Delivery::ToEntity { entity, event }, value),
        }
        Step::Finish(Status::Success)
    }

    pub(super) fn check_event(&mut self, node: NodeIndex, check: &EventCheck) -> Step {
        let within = self.within(check);
        let (found, consumes) =
            (self.find_within(check, within), self.cx.read(&check.consume).bool());
        let Some(found) = found else {
            if W::ON {
                self.tell_expired(node, check, within);
            }
            return Step::Finish(Status::Failure);
        };
        let cx: &mut Check<'_, '_, H> = self.cx;
        let event = &cx.layout.board.events[check.event];
        if matches!(found, Waiting::Global(later) if later + 1 == QUEUED_EVENTS)
            && event
                .global_age(QUEUED_EVENTS, cx.block.bytes, cx.globals)
                .is_some_and(|age| age <= within)
        {
            cx.lane.report(Fault::Overflow(event.hash));
        }
        if let Some(into) = check.into {
            let value = event.value_of(found, &cx.block, cx.globals);
            cx.write(into, cx.globals.enums.received(value, into.ty));
        }
        if consumes {
            event.consume(found, (&mut cx.block, &mut cx.lane.spare_queues), cx.globals);
            if check.takes_global && !matches!(found, Waiting::Global(_)) {
                event.restart_global(cx.block.bytes, cx.globals, within);
            }
        }
        Step::Finish(Status::Success)
    }

    pub(super) fn finds_event(&mut self, check: &EventCheck) -> bool {
        let within = self.within(check);
        self.find_within(check, within).is_some()
    }

    #[inline]
    fn within(&mut self, check: &EventCheck) -> Nanos {
        match &check.fresh {
            Fresh::Within(seconds) => self.cx.nanos(seconds),
            Fresh::Lasts(lasts, gaps) => self.longest_gap(gaps).max(*lasts),
        }
    }

    #[inline]
    fn find_within(&self, check: &EventCheck, within: Nanos) -> Option<Waiting> {
        let (cx, event) = (&*self.cx, &self.cx.layout.board.events[check.event]);
        let own = check.takes_own.then(|| event.find_own(&cx.block, cx.globals, within)).flatten();
        own.or_else(|| {
            check.takes_global.then(|| event.find_global(cx.block.bytes, cx.globals, within))?
        })
    }

    fn tell_expired(&mut self, node: NodeIndex, check: &EventCheck, within: Nanos) {
        let (cx, event) = (&*self.cx, &self.cx.layout.board.events[check.event]);
        let own = event.own_age(cx.block.bytes, cx.globals).filter(|_| check.takes_own);
        let global = event.global_age(0, cx.block.bytes, cx.globals).filter(|_| check.takes_global);
        if let Some(age) = own.into_iter().chain(global).min() {
            let [age, within] = [age, within].map(Duration::from_nanos);
            self.tell(node, Detail::Expired { age, within });
        }
    }

    /// The longest that a node beneath these polls may have gone without a tick.
    #[inline]
    fn longest_gap(&self, gaps: &[usize]) -> Nanos {
        gaps.iter().map(|&gap| self.load(gap)).fold(self.cx.unticked(), Nanos::max)
    }

    /// Records a poll that was due `span` after the last. One that is later than the polls above it
    /// explain was held up by something else, and old events must not wait for that.
    pub(super) fn note_poll(&mut self, poll: &Poll, since_last: Option<Nanos>, span: Nanos) {
        let on_time = span.saturating_add(self.longest_gap(&poll.outer));
        self.store(poll.gap, since_last.map_or(span, |gap| gap.min(on_time)));
    }
}
