//! How runs start, finish and are aborted.

use arbory_runtime::blob::Property;
use arbory_runtime::kinds::Kind;
use arbory_runtime::{Answer, Exit, Sort, Status};

use super::board::Board;
use super::calls::Caller;
use super::log::{AbortCause, Deed};
use super::shared::Shared;
use super::tree::{Nanos, Node, ROOT, Run, Tree};
use crate::game::World;

/// One tree of one agent, with all that it can reach.
pub(super) struct Turn<'a> {
    pub tree: &'a mut Tree,
    pub board: &'a mut Board,
    pub shared: &'a mut Shared,
    pub world: &'a mut World,
    pub dt: Nanos,
    /// The running children that must exit before an action enters, outermost first. Each has the sibling
    /// that is being tried.
    pub threatened: Vec<(usize, usize)>,
}

/// This `End` was ticked, and the tree or subtree that it is written in has yet to hear of it.
pub(super) struct Ended(pub usize);

pub(super) type Outcome = Result<Status, Ended>;

impl Turn<'_> {
    pub fn node(&mut self, node: usize) -> &mut Node {
        &mut self.tree.nodes[node]
    }

    pub fn run(&mut self, node: usize) -> &mut Run {
        &mut self.node(node).run
    }

    pub fn child(&self, node: usize, position: usize) -> usize {
        self.tree.nodes[node].children[position]
    }

    pub fn children(&self, node: usize) -> Vec<usize> {
        self.tree.nodes[node].children.clone()
    }

    pub fn running_child(&self, node: usize) -> Option<usize> {
        self.children(node).into_iter().find(|&child| self.tree.nodes[child].running)
    }

    /// Whether it has to pick a child: its run starts, or a reload has aborted the one that ran.
    pub fn is_without_child(&self, node: usize) -> bool {
        self.running_child(node).is_none()
    }

    pub fn tick_tree(&mut self) {
        self.tree.skipped = true;
        if self.tree.runs_once && self.tree.status.is_some_and(|it| it != Status::Running) {
            return self.tree.lapse();
        }
        let last_tick = self.node(ROOT).memory.admitted;
        if self.node(ROOT).data.property(Property::Interval).is_some() {
            if self.is_early() && !self.board.woken.contains(&self.tree.id) {
                return;
            }
            self.node(ROOT).memory.admitted = Some(self.board.clock);
            self.dt = last_tick.map_or(self.dt, |time| self.board.clock - time);
        }
        self.tree.skipped = false;
        self.board.woken.remove(&self.tree.id);
        let top = self.child(ROOT, 0);
        self.log(ROOT, |turn| Deed::TickBegan(turn.tree.names()));
        self.tree.running_branch(top).into_iter().for_each(|it| self.raise_shield(it));
        self.ask(top);
        self.tree.status = Some(self.tick_top(top));
        self.tree.lapse();
        self.log(ROOT, |_| Deed::TickEnded);
    }

    /// Applies the `Root`'s `interval`.
    fn is_early(&mut self) -> bool {
        let (data, last) = (self.node(ROOT).data.clone(), self.node(ROOT).memory.admitted);
        let spreads = self.quietly(ROOT, "spread") == Some(true.into());
        let Some(interval) = data.property(Property::Interval).filter(|_| spreads) else {
            return self.is_held_back(ROOT);
        };
        let span = u128::from(self.span_since(ROOT, (interval, 0), last));
        let share = u128::from(self.board.serial.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let lap = |time: Nanos| (u128::from(time) + ((share * span) >> 64)) / span;
        last.is_some_and(|last| span > 0 && lap(last) == lap(self.board.clock))
    }

    pub fn abort_tree(&mut self) {
        self.log(ROOT, |turn| Deed::Halting(turn.tree.names()));
        self.abort(self.child(ROOT, 0), AbortCause::Host);
    }

    /// Ticks the node under a tree's or a subtree's `Root`.
    pub fn tick_top(&mut self, top: usize) -> Status {
        self.tick(top).unwrap_or_else(|Ended(end)| {
            self.abort(top, AbortCause::End(end));
            Status::Success
        })
    }

    pub fn ask_and_tick(&mut self, node: usize) -> Outcome {
        self.ask(node);
        self.tick(node)
    }

    /// Asks and ticks a test.
    pub fn holds(&mut self, test: usize) -> bool {
        matches!(self.ask_and_tick(test), Ok(Status::Success))
    }

    /// Ticks a node on the answer that it last gave.
    pub fn tick(&mut self, node: usize) -> Outcome {
        match self.node(node).answer {
            Answer::Closed => return Ok(Status::Failure),
            Answer::Disabled => return Ok(Status::Optional),
            Answer::Open => {}
        }
        let starts = !std::mem::replace(&mut self.node(node).running, true);
        if starts {
            self.run(node).began = self.board.clock;
            self.log(node, |_| Deed::Started);
        }
        let status = match self.run(node).verdict {
            Some(verdict) => self.run_what_holds(node).map(|()| verdict)?,
            None => self.behave(node, starts)?,
        };
        let status = self.unless_held(node, status);
        if status != Status::Running {
            self.end_run(node, Exit::Finished(status), AbortCause::Above(node));
        }
        self.log(node, |_| Deed::Gave(status));
        Ok(status)
    }

    pub fn abort(&mut self, node: usize, cause: AbortCause) {
        if self.node(node).running {
            self.log(node, |_| Deed::Aborting(cause));
            self.end_run(node, Exit::Aborted, cause.beneath(node));
            self.log(node, |_| Deed::Aborted(cause));
        }
    }

    pub fn abort_all_but(&mut self, node: usize, spared: usize) {
        let others = self.children(node).into_iter().filter(|&child| child != spared);
        others.for_each(|child| self.abort(child, AbortCause::Sibling(spared)));
    }

    fn end_run(&mut self, node: usize, exit: Exit, cause: AbortCause) {
        self.children(node).into_iter().for_each(|child| self.abort(child, cause));
        match (self.node(node).data.kind, self.node(node).script) {
            (_, Some(script)) if script.sort == Sort::Action => {
                script.exit(exit, &mut Caller { turn: self, node });
            }
            _ if self.node(node).is_shared() => self.end_shared(node),
            (Kind::Finally, _) => {
                self.holds(self.child(node, 1));
            }
            (Kind::CooldownGate, _) if self.word(node, "since") == "end" => {
                self.start_cooling(node)
            }
            (Kind::Guard, _) if self.run(node).holds_token => {
                self.board.tokens.remove(&self.tree.nodes[node].run.token);
            }
            _ => {}
        }
        self.node(node).running = false;
        *self.run(node) = Run::default();
    }

    fn behave(&mut self, node: usize, starts: bool) -> Outcome {
        use arbory_runtime::kinds::Family::*;
        let Some(info) = self.node(node).data.kind.info() else {
            return self.tick_game_node(node, starts);
        };
        match info.family {
            _ if self.node(node).is_shared() => self.tick_shared(node),
            Gated => self.tick_gated(node, info.kind),
            Wrapper => self.tick_wrapper(node, info.kind, starts),
            Ordered => self.tick_ordered(node, info.kind, starts),
            Composite => self.tick_composite(node, info.kind, starts),
            Decorator => self.tick_decorator(node, info.kind, starts),
            Leaf => self.tick_leaf(node, info.kind, starts),
            Root => unreachable!("the `Root` is never ticked as a node"),
        }
    }
}
