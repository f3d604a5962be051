//! A tree as a whole: its tick rate, its result, and stopping it.

use super::{Flow, Interpreter, Watch};
use crate::model::Status;
use crate::nodes::Host;
use crate::program::child_flags::RUNNING;
use crate::program::{
    Behaviour, Matching, NO_NODE, NodeIndex, Rate, Seconds, TOP, TreeStatus, Wake,
};
use crate::state::{Nanos, Place, Stamp};

impl<H: Host, W: Watch> Interpreter<'_, '_, '_, H, W> {
    #[inline(always)]
    pub fn tick_tree(&mut self) {
        match &self.program.rate {
            None => self.tick_for_real(),
            Some(rate) => self.tick_at_rate(rate),
        }
    }

    #[inline(never)]
    fn tick_at_rate(&mut self, rate: &Rate) {
        let dt = self.cx.dt;
        if !self.skips(rate) {
            self.tick_for_real();
        }
        self.cx.dt = dt;
    }

    #[inline(always)]
    fn tick_for_real(&mut self) {
        let point: NodeIndex = self.load(self.program.region.point_cell());
        let resumed = if point == NO_NODE { None } else { self.resume(point, TOP) };
        // Most ticks end here, with the same leaf still running and nothing to record.
        if resumed != Some(Flow::Running(point)) {
            self.conclude(resumed, point != NO_NODE);
        }
    }

    /// Finishes a tick that was taken as far as the leaf at `point`: with that leaf's result, or
    /// from the top if its plan did not hold.
    #[inline]
    pub(super) fn carry_on(&mut self, point: NodeIndex, result: Option<Status>) {
        let resumed = result.map(|status| self.finish_leaf(point, status, TOP));
        self.conclude(resumed, true);
    }

    /// Finishes a tick that a script took as far as a node: with that node's result, or by visiting it.
    #[inline(never)]
    pub(super) fn take_over(&mut self, index: NodeIndex, result: Option<Status>) {
        let flow = result.map_or_else(|| self.visit(index, false), Flow::Done);
        let flow = self.climb(self.node(index), flow, TOP);
        self.conclude(Some(flow), true);
    }

    /// Walks from the top unless the tick was resumed, and records what came of it.
    #[inline(never)]
    pub(super) fn conclude(&mut self, resumed: Option<Flow>, running: bool) {
        let cell = self.program.region.status_cell();
        let status: TreeStatus = self.load(cell);
        if status.runs_once && !running && status.last.is_some() {
            return self.store(cell, TreeStatus { skipped: true, ..status });
        }
        let top = self.node(TOP);
        let (last, point) = match resumed.unwrap_or_else(|| self.ask_and_tick(top, running)) {
            Flow::Done(status) => (status, NO_NODE),
            Flow::Running(point) => (Status::Running, point),
            Flow::End => {
                self.abort(top);
                (Status::Success, NO_NODE)
            }
        };
        self.store(self.program.region.point_cell(), point);
        self.store(cell, TreeStatus { last: Some(last), skipped: false, ..status });
        if point == NO_NODE {
            H::tree_finished(self.cx.host, self.program.tree, last);
        }
    }

    /// Whether the tick comes too soon after the last real one, or after the tree's only run.
    #[inline]
    fn skips(&mut self, Rate { interval, wake }: &Rate) -> bool {
        let cell = self.program.region.status_cell();
        let status: TreeStatus = self.load(cell);
        let is_spent = status.runs_once && status.last.is_some_and(|it| it != Status::Running);
        let wake = wake.as_ref().map(|wake| (wake, self.cx.globals.events.total(&wake.events)));
        let is_woken = wake.is_some_and(|(wake, _)| self.is_woken(wake));
        let skipped = is_spent || (self.is_cooling(NO_NODE, interval) && !is_woken);
        if !skipped {
            self.cx.dt =
                self.load::<Stamp>(interval.stamp).age(self.cx.clock()).unwrap_or(self.cx.dt);
            self.stamp_now(interval.stamp);
            if let Some((wake, total)) = wake {
                self.store(wake.flag, false);
                self.store(wake.seen, total);
            }
        }
        self.store(cell, TreeStatus { skipped, ..status });
        skipped
    }

    fn is_woken(&self, wake: &Wake) -> bool {
        self.load(wake.flag)
            || self.load::<u64>(wake.seen) != self.cx.globals.events.total(&wake.events)
    }

    /// The time on the agent's clock before which ticks would change nothing, unless a key is written
    /// or an event comes; `None` if the next may.
    #[inline]
    pub fn rests_until(&mut self) -> Option<Nanos> {
        let Some(rate) = &self.program.rate else {
            let point = &self.program.points
                [usize::from(self.load::<NodeIndex>(self.program.region.point_cell()))];
            let deadlines = point
                .quiet
                .as_ref()
                .filter(|quiet| self.holds_quietly(&point.plan, quiet))?
                .deadlines
                .iter();
            return Some(deadlines.map(|&at| self.load(at)).min().unwrap_or(Nanos::MAX));
        };
        // The first tick to be skipped records that it was.
        let has_skipped = self.load::<TreeStatus>(self.program.region.status_cell()).skipped;
        let Seconds::Fixed(interval) = rate.interval.seconds else { return None };
        let (now, is_woken) =
            (self.cx.clock(), rate.wake.as_ref().is_some_and(|it| self.is_woken(it)));
        let age = self
            .load::<Stamp>(rate.interval.stamp)
            .age(now)
            .filter(|_| has_skipped && !is_woken)?;
        Some((now - age).saturating_add(interval))
    }

    /// Aborts the runs that cannot carry on in another version of the tree. This leaves the points
    /// to resume at wrong, so the agent must then move there.
    pub fn make_fit(&mut self, new: &Matching) {
        if self.program.is_running(self.cx.block.bytes) && !self.keep_run(TOP, new) {
            self.store(self.program.region.point_cell(), NO_NODE);
        }
    }

    fn keep_run(&mut self, index: NodeIndex, new: &Matching) -> bool {
        let node = self.node(index);
        if !new.carries_on(index) {
            self.abort(node);
            return false;
        }
        for (ordinal, &child) in node.children.iter().enumerate() {
            if node.runs_child(self.cx.block.bytes, ordinal) && !self.keep_run(child, new) {
                match node.behaviour.is_concurrent() {
                    true => self.mark(node, ordinal, RUNNING, false),
                    false => self.set_live_child(node, NO_NODE),
                }
            }
        }
        true
    }

    /// Reads one of a call's bindings again, if the call is running.
    pub fn bind_again(&mut self, call: NodeIndex, parameter: Place) {
        if let Behaviour::SubTree(bindings) = &self.node(call).behaviour
            && self.program.runs(self.cx.block.bytes, call)
            && let Some((operand, _)) = bindings.iter().find(|(_, place)| *place == parameter)
        {
            self.cx.assign(operand, parameter);
        }
    }

    /// Aborts the tree, and puts its memory and locals back as they began.
    pub fn reset_tree(&mut self) {
        let (region, layout) = (&self.program.region, self.cx.layout);
        if self.program.is_running(self.cx.block.bytes) {
            self.abort(self.node(TOP));
        }
        let TreeStatus { runs_once, .. } = self.load(region.status_cell());
        let (bytes, heap) = (region.bytes.clone(), region.heap.clone());
        self.cx.block.bytes[bytes.clone()].copy_from_slice(&layout.initial_bytes[bytes]);
        self.cx.block.heap[heap.clone()].clone_from_slice(&layout.initial_heap[heap]);
        self.store(region.status_cell(), TreeStatus { runs_once, ..TreeStatus::default() });
    }
}
