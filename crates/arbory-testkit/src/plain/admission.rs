//! Asking a node, and the kinds that ask their children while they are asked.

use arbory_runtime::Answer::{self, Closed, Disabled, Open};
use arbory_runtime::Status::{self, Failure, Running, Success};
use arbory_runtime::blob::{Argument, Expr, Property};
use arbory_runtime::kinds::Kind;
use arbory_runtime::{Sort, Value};

use super::calls::Caller;
use super::evaluate::nanos;
use super::log::{AbortCause, Deed, Refusal};
use super::tree::{Nanos, ROOT};
use super::turn::{Outcome, Turn};

fn open_if(is_open: bool) -> Answer {
    if is_open { Open } else { Closed }
}

/// Whether a result is one that `success`, `failure` or `any` names.
pub(super) fn is_named(status: Status, word: &str) -> bool {
    matches!(status, Success | Failure) && (word == "any" || word == status.word())
}

impl Turn<'_> {
    pub fn ask(&mut self, node: usize) -> Answer {
        self.log(node, |_| Deed::Asked);
        let (answer, step) = self.answer(node);
        self.node(node).answer = answer;
        self.log(node, |_| if answer == Open { Deed::Open } else { Deed::Refused(answer, step) });
        if answer != Open {
            self.abort(node, AbortCause::Refused);
        }
        answer
    }

    /// With the last step that was reached.
    fn answer(&mut self, node: usize) -> (Answer, Refusal) {
        let running = self.node(node).running;
        let has_while = self.node(node).data.property(Property::While).is_some();
        let gate = if running && has_while { Property::While } else { Property::When };
        if self.is_held(node) {
            if self.is_false(node, Property::Enabled) || self.is_false(node, gate) {
                self.spare(node);
            }
            self.answer_for_itself(node)
        } else if self.property(node, Property::Enabled) == Some(Value::Bool(false)) {
            (Disabled, Refusal::Enabled)
        } else if !running && self.is_held_back(node) {
            (Closed, Refusal::Interval)
        } else if self.property(node, gate) == Some(Value::Bool(false)) {
            (Closed, Refusal::Condition)
        } else if !running && let Some(blocked) = self.own_block(node) {
            blocked
        } else {
            self.answer_for_itself(node)
        }
    }

    fn answer_for_itself(&mut self, node: usize) -> (Answer, Refusal) {
        if self.node(node).is_shared() {
            return self.ask_shared(node);
        }
        let is_games = self.node(node).script.is_some();
        (self.own_answer(node), if is_games { Refusal::CanRun } else { Refusal::Children })
    }

    /// Reads a property, and logs nothing.
    fn is_false(&mut self, node: usize, property: Property) -> bool {
        let data = self.node(node).data.clone();
        data.property(property).is_some_and(|it| self.evaluate(node, it) == false.into())
    }

    /// Applies a node's `interval`.
    pub fn is_held_back(&mut self, node: usize) -> bool {
        let data = self.node(node).data.clone();
        let Some(interval) = data.property(Property::Interval) else { return false };
        let admitted = self.node(node).memory.admitted;
        let is_awaited = node != ROOT && self.tree.has_standing_claim(node);
        let is_read = !is_awaited || self.tree.needs_polls(node);
        let span = if is_read { self.span_since(node, (interval, 0), admitted) } else { 0 };
        if !is_awaited && self.must_wait(node, admitted, span) {
            return true;
        }
        if node != ROOT && self.tree.needs_polls(node) {
            let above = self.gap_above(node);
            self.node(node).memory.gap = self.gap(admitted, span, above);
        }
        self.node(node).memory.admitted = Some(self.board.clock);
        false
    }

    /// A span that counts from a moment. If it is random, it is drawn once for that moment.
    pub fn span_since(
        &mut self,
        node: usize,
        (expr, which): (&Expr, usize),
        since: Option<Nanos>,
    ) -> Nanos {
        if !expr.draws() {
            return nanos(&self.evaluate(node, expr));
        }
        if self.node(node).memory.drawn[which].0 != since {
            self.node(node).memory.drawn[which] = (since, nanos(&self.evaluate(node, expr)));
        }
        self.node(node).memory.drawn[which].1
    }

    fn is_cooling(&mut self, node: usize, parameter: &str, since: Option<Nanos>) -> bool {
        let data = self.node(node).data.clone();
        let Some(Argument::Expr(expr)) = data.argument(parameter) else { return false };
        let span = self.span_since(node, (expr, 1), since);
        self.must_wait(node, since, span)
    }

    /// Whether something happened, and less than `span` ago.
    fn must_wait(&mut self, node: usize, since: Option<Nanos>, span: Nanos) -> bool {
        let left = since.map_or(0, |since| span.saturating_sub(self.board.clock - since));
        if left > 0 {
            self.log(node, |_| Deed::MustWait(left));
        }
        left > 0
    }

    fn own_answer(&mut self, node: usize) -> Answer {
        let (children, kind) = (self.children(node), self.node(node).data.kind);
        match kind {
            Kind::PrioritySelector if self.is_held(node) && self.stays_with_held_child(node) => {
                Open
            }
            Kind::PrioritySelector => {
                let chosen = children.into_iter().find(|&child| self.ask(child) == Open);
                chosen.into_iter().for_each(|chosen| self.abort_all_but(node, chosen));
                open_if(chosen.is_some())
            }
            Kind::PacedSequence => {
                let current = children[self.run(node).cursor];
                open_if(self.ask(current) != Closed)
            }
            Kind::GatedParallel => {
                open_if(children.into_iter().all(|it| self.ask(it) != Closed || self.spare(node)))
            }
            Kind::Uninterruptible if self.run(node).kept.is_some() => Open,
            Kind::ParallelFlexible => {
                open_if(children.into_iter().filter(|&it| self.ask(it) == Open).count() > 0)
            }
            Kind::CooldownGate
            | Kind::Filter
            | Kind::SubTree
            | Kind::TimeLimit
            | Kind::Timeout
            | Kind::Uninterruptible
            | Kind::Finally => self.ask(children[0]),
            _ => match self.node(node).script {
                Some(script) if !matches!(script.sort, Sort::Condition | Sort::Instant) => {
                    open_if(script.check(&mut Caller { turn: self, node }) || self.spare(node))
                }
                _ => Open,
            },
        }
    }

    /// What a wrapper that is not running does before it asks its child.
    fn own_block(&mut self, node: usize) -> Option<(Answer, Refusal)> {
        let since = match self.tree.nodes[node].data.name_given("shared") {
            Some(name) => self.board.cooldowns.get(name).copied(),
            None => self.node(node).memory.cooling_since,
        };
        let kind = self.node(node).data.kind;
        match kind {
            Kind::CooldownGate if self.node(node).is_shared() => None,
            Kind::CooldownGate => {
                self.is_cooling(node, "seconds", since).then_some((Closed, Refusal::Cooldown))
            }
            Kind::Filter => {
                let (is_cooling, limit) =
                    (self.is_cooling(node, "cooldown", since), self.int(node, "limit"));
                let is_spent = limit > 0 && self.node(node).memory.finishes >= limit;
                let answer = if self.word(node, "blocked") == "closed" { Closed } else { Disabled };
                let step = if is_cooling { Refusal::Cooldown } else { Refusal::Limit };
                (is_spent || is_cooling).then_some((answer, step))
            }
            _ => {
                for (key, expr) in self.node(node).bindings.clone() {
                    let value = self.evaluate(node, &expr);
                    self.write(self.child(node, 0), key, value);
                }
                None
            }
        }
    }

    pub fn tick_gated(&mut self, node: usize, kind: Kind) -> Outcome {
        let children = self.children(node);
        let mut open = children.clone();
        open.retain(|&child| self.node(child).answer == Open);
        match kind {
            Kind::PrioritySelector => self.tick(open[0]),
            Kind::PacedSequence => {
                let current = self.run(node).cursor;
                Ok(match self.tick(children[current])? {
                    status @ (Failure | Running) => status,
                    _ if current + 1 == children.len() => Success,
                    _ => {
                        self.run(node).cursor += 1;
                        Running
                    }
                })
            }
            Kind::GatedParallel => {
                for &child in &children {
                    if self.run(node).finished.contains(&child) {
                        continue;
                    }
                    // A child is closed here only while another is held.
                    let is_closed = self.node(child).answer == Closed;
                    match if is_closed { Status::Optional } else { self.tick(child)? } {
                        Running => continue,
                        it @ (Success | Failure) if self.word(node, "until") == "any" => {
                            return Ok(it);
                        }
                        Failure => {}
                        _ => _ = self.run(node).succeeded.insert(child),
                    }
                    self.run(node).finished.insert(child);
                }
                let run = self.run(node);
                let is_over = run.finished.len() == children.len();
                Ok(if is_over { (run.succeeded == run.finished).into() } else { Running })
            }
            _ => {
                let results = open.into_iter().map(|child| self.tick(child));
                let results = results.collect::<Result<Vec<_>, _>>()?;
                Ok(if results.contains(&Running) { Running } else { Success })
            }
        }
    }

    pub fn tick_wrapper(&mut self, node: usize, kind: Kind, starts: bool) -> Outcome {
        let child = self.child(node, 0);
        match kind {
            Kind::CooldownGate if starts && self.word(node, "since") == "start" => {
                self.start_cooling(node)
            }
            Kind::TimeLimit if self.is_time_up(node, starts) && !self.spare(node) => {
                return Ok(self.give_up(node));
            }
            Kind::Timeout => {
                let is_late = self.is_time_up(node, starts);
                if is_late {
                    self.spare(node);
                }
                let status = self.tick(child)?;
                let gives_up = status == Running && is_late && !self.is_held(node);
                return Ok(if gives_up { self.give_up(node) } else { status });
            }
            Kind::Uninterruptible => return self.tick_uninterruptible(node, starts),
            Kind::SubTree => return Ok(self.tick_top(child)),
            _ => {}
        }
        let status = self.tick(child)?;
        if kind == Kind::Filter && is_named(status, self.word(node, "count")) {
            self.start_cooling(node);
            self.node(node).memory.finishes += 1;
        }
        Ok(status)
    }

    fn give_up(&mut self, node: usize) -> Status {
        self.log(node, |_| Deed::TimeUp);
        Failure
    }

    pub fn start_cooling(&mut self, node: usize) {
        match self.tree.nodes[node].data.name_given("shared") {
            Some(name) => _ = self.board.cooldowns.insert(name.into(), self.board.clock),
            None => self.node(node).memory.cooling_since = Some(self.board.clock),
        }
    }

    /// Whether `seconds`, as it read when the run started, have passed since then.
    pub fn is_time_up(&mut self, node: usize, starts: bool) -> bool {
        if starts {
            self.run(node).span = self.span(node, "seconds");
        }
        self.board.clock - self.run(node).began >= self.run(node).span
    }
}
