//! The interpreter. This file holds the life of a run; each family of kinds has a file of its own.
//!
//! Nodes keep no flag for "running": each parent knows which of its children run, and says so
//! when it asks or ticks one. A kind that runs one child at a time is two functions that each give
//! a [`Step`]: one for a tick, and one for a child's finish. So a tick can start at a running leaf
//! and climb only as far as its result matters.

mod admission;
mod arithmetic;
mod composites;
mod concurrent;
mod decorators;
mod details;
mod dispatch;
mod evaluate;
mod events;
mod forked;
mod grouped;
mod leaves;
mod observer;
mod ordered;
mod posture;
mod resume;
mod scripted;
mod tree;
mod updates;
mod wrappers;

pub(crate) use grouped::tick_group;
pub use observer::{Detail, Observer, Reason, Sighting};
pub(crate) use observer::{Unobserved, Watch};
pub(crate) use updates::apply_update;

use crate::model::{Answer, Record, Status};
use crate::nodes::{Call, Exit, Host};
use crate::program::{Behaviour, GameCall, NO_NODE, Node, NodeIndex, Order, Ordered, Program};
use crate::state::Bytes;

/// Ticks one program for one agent.
pub(crate) struct Interpreter<'c, 'a, 'h, H: Host, W> {
    cx: &'c mut Call<'a, 'h, H>,
    program: &'a Program<H>,
    watch: &'c mut W,
    /// A dynamic composite that is trying the children ahead of its running one. Nothing beneath
    /// those children is running yet, so there is never a second.
    threatened: NodeIndex,
    /// The child that it is trying. Only an observer is told.
    challenger: NodeIndex,
    handover: Option<concurrent::Handover>,
}

/// What ticking a node came to.
#[derive(Clone, Copy, PartialEq)]
enum Flow {
    /// The run is over. The status is never running.
    Done(Status),
    /// The run goes on, and the next tick resumes at this point.
    Running(NodeIndex),
    /// An `End` was reached. Each node on the way up records its child as running, so that the
    /// tree that it ends can abort everything from left to right.
    End,
}

/// What a node does next.
enum Step {
    /// Ask this child, and tick it if it is open.
    Visit(NodeIndex),
    /// Tick this child, which has been asked already.
    Tick(NodeIndex),
    Finish(Status),
    /// Leave the run unfinished for this tick.
    Yield(Flow),
}

impl Step {
    /// Gives running with no one child to resume at.
    #[inline]
    fn running<H: Host>(node: &Node<H>) -> Self {
        Self::Yield(Flow::Running(node.point))
    }
}

impl Answer {
    /// What a node that is not open gives in place of a tick.
    #[inline]
    fn status(self) -> Status {
        if self == Self::Disabled { Status::Optional } else { Status::Failure }
    }
}

impl<'c, 'a, 'h, H: Host, W: Watch> Interpreter<'c, 'a, 'h, H, W> {
    #[inline]
    pub fn new(cx: &'c mut Call<'a, 'h, H>, program: &'a Program<H>, watch: &'c mut W) -> Self {
        Self { cx, program, watch, threatened: NO_NODE, challenger: NO_NODE, handover: None }
    }

    #[inline]
    fn node(&self, index: NodeIndex) -> &'a Node<H> {
        &self.program.nodes[usize::from(index)]
    }

    #[inline]
    fn load<T: Record>(&self, at: usize) -> T {
        self.cx.block.bytes.load(at)
    }

    #[inline]
    fn store<T: Record>(&mut self, at: usize, record: T) {
        self.cx.block.bytes.store(at, record);
    }

    /// The context in which to call one of the game's nodes.
    #[inline]
    fn at(&mut self, call: &GameCall<H>) -> &mut Call<'a, 'h, H> {
        self.cx.aim_at(call);
        self.cx
    }

    #[inline]
    fn report(&mut self, node: NodeIndex, sighting: Sighting) {
        if let Some(observer) = self.watch.observer() {
            observer.see(self.program.node_ref(node), sighting);
        }
    }

    /// The running child of a node that is in a run, and that runs one child at a time.
    #[inline]
    fn live_child(&self, node: &Node<H>) -> NodeIndex {
        if node.is_test { NO_NODE } else { node.live_child(self.cx.block.bytes) }
    }

    #[inline]
    fn set_live_child(&mut self, node: &Node<H>, child: NodeIndex) {
        if !node.is_test {
            node.set_live_child(self.cx.block.bytes, child);
        }
    }

    #[inline]
    fn abort_live_child(&mut self, node: &Node<H>) {
        let child = self.live_child(node);
        if child != NO_NODE {
            self.abort(self.node(child));
            self.set_live_child(node, NO_NODE);
        }
    }

    /// What an ordinary parent does with a child.
    #[inline(always)]
    fn visit(&mut self, child: NodeIndex, running: bool) -> Flow {
        let node = self.node(child);
        match node.strand {
            None => self.ask_and_tick(node, running),
            Some(cell) => self.visit_strand(node, cell, running),
        }
    }

    #[inline(always)]
    fn ask_and_tick(&mut self, node: &'a Node<H>, running: bool) -> Flow {
        match self.ask(node, running) {
            Answer::Open => self.tick(node, running),
            answer => Flow::Done(answer.status()),
        }
    }

    /// Whether a *test* holds.
    #[inline]
    fn holds(&mut self, test: NodeIndex) -> bool {
        self.visit(test, false) == Flow::Done(Status::Success)
    }

    /// Ticks a node that has answered open.
    ///
    /// The commonest kinds take shortcuts. An observed tick takes none, so tests can compare the two.
    #[inline(always)]
    fn tick(&mut self, node: &'a Node<H>, running: bool) -> Flow {
        match &node.behaviour {
            _ if W::ON => self.tick_any(node, running),
            Behaviour::Condition(call) => Flow::Done(self.check(call)),
            Behaviour::Instant(call) => Flow::Done(self.run_instant(call)),
            Behaviour::Action(_) | Behaviour::Wait(_) => self.tick_lasting_leaf(node, running),
            Behaviour::Ordered(Ordered { order: Order::Written, .. }) => {
                self.tick_written(node, running)
            }
            _ => self.tick_any(node, running),
        }
    }

    #[inline(never)]
    fn tick_lasting_leaf(&mut self, node: &'a Node<H>, running: bool) -> Flow {
        let step = match &node.behaviour {
            Behaviour::Action(call) => self.tick_action(node, call, running),
            Behaviour::Wait(seconds) => self.tick_wait(node, seconds, running),
            _ => unreachable!(),
        };
        match step {
            Step::Finish(status) => self.finish(node, status),
            _ => Flow::Running(node.point),
        }
    }

    #[inline(never)]
    fn tick_written(&mut self, node: &'a Node<H>, running: bool) -> Flow {
        let Behaviour::Ordered(ordered @ Ordered { order: Order::Written, .. }) = &node.behaviour
        else {
            unreachable!()
        };
        if running || !node.latches.is_empty() {
            return self.tick_any(node, running);
        }
        // A new run has nothing to abort and nothing to clear, unless a child leaves it unfinished.
        for &child in &node.children {
            match self.visit(child, false) {
                Flow::Done(status) if status != ordered.stops_on => {}
                Flow::Done(status) => return Flow::Done(status),
                flow => {
                    self.set_live_child(node, child);
                    return flow;
                }
            }
        }
        Flow::Done(ordered.exhausted)
    }

    #[inline(never)]
    fn tick_any(&mut self, node: &'a Node<H>, running: bool) -> Flow {
        if !running {
            self.report(node.index, Sighting::Started);
            self.cx.assign_all(&node.latches);
        }
        let step = self.first_step(node, running);
        self.tell_writes(node);
        self.follow(node, step)
    }

    /// Takes a node's steps until it finishes or yields.
    #[inline(always)]
    fn follow(&mut self, node: &'a Node<H>, mut step: Step) -> Flow {
        loop {
            let (child, flow) = match step {
                Step::Visit(child) => (child, self.visit(child, self.live_child(node) == child)),
                Step::Tick(child) => {
                    (child, self.tick(self.node(child), self.live_child(node) == child))
                }
                Step::Finish(status) => return self.finish(node, status),
                Step::Yield(flow) => {
                    if flow != Flow::End {
                        self.report(node.index, Sighting::Gave(Status::Running));
                    }
                    return flow;
                }
            };
            step = self.take_result(node, child, flow);
        }
    }

    /// Tells a node that runs one child at a time what that child's tick came to.
    #[inline(always)]
    fn take_result(&mut self, node: &'a Node<H>, child: NodeIndex, flow: Flow) -> Step {
        if let Flow::Done(status) = flow {
            self.set_live_child(node, NO_NODE);
            return self.next_step(node, child, status);
        }
        self.set_live_child(node, child);
        match (flow, &node.behaviour) {
            (Flow::End, Behaviour::SubTree(_)) => Step::Finish(Status::Success),
            (Flow::End, &Behaviour::ResumingSequence { memory, .. }) => {
                self.store(memory, 0_u16);
                Step::Yield(flow)
            }
            _ => Step::Yield(flow),
        }
    }

    #[inline(always)]
    fn finish(&mut self, node: &'a Node<H>, status: Status) -> Flow {
        self.end_run(node, Exit::Finished(status));
        self.report(node.index, Sighting::Gave(status));
        Flow::Done(status)
    }

    /// Aborts a running node. Its parent must then forget that it runs.
    fn abort(&mut self, node: &'a Node<H>) {
        self.end_run(node, Exit::Aborted);
        if let Some(vitals) = &mut self.cx.lane.vitals {
            vitals.note_abort(self.program.fingerprint, node.index);
        }
        self.report(node.index, Sighting::Aborted);
    }

    /// Aborts what still runs beneath a node, lets go of what it holds, and zeroes its run.
    #[inline(always)]
    fn end_run(&mut self, node: &'a Node<H>, exit: Exit) {
        if node.is_test {
            return;
        }
        match &node.behaviour {
            Behaviour::Wait(_) => {}
            Behaviour::Ordered(Ordered { rival: None, .. }) => self.abort_live_child(node),
            _ => {
                self.wind_up(node, exit);
                self.tell_writes(node);
            }
        }
        match &mut self.cx.block.bytes[node.state.clone()] {
            // The commonest sizes, which are not worth a call.
            [byte] => *byte = 0,
            state if state.len() == 8 => state.store(0, 0_u64),
            state => state.fill(0),
        }
        for (_, place) in &node.latches {
            self.cx.write(*place, place.ty.zero());
        }
    }
}
