//! The nodes that steer a child or change its result.

use arbory_runtime::Status::{self, Failure, Optional, Running, Success};
use arbory_runtime::Value;
use arbory_runtime::kinds::Kind;

use super::admission::is_named;
use super::log::Deed;
use super::turn::{Outcome, Turn};

impl Turn<'_> {
    pub fn tick_decorator(&mut self, node: usize, kind: Kind, starts: bool) -> Outcome {
        let children = self.children(node);
        match kind {
            Kind::Repeat | Kind::UntilSuccess | Kind::UntilFail | Kind::Iterator => {
                self.tick_loop(node, kind, starts)
            }
            Kind::Guard => self.tick_guard(node, starts),
            Kind::Monitor => self.tick_monitor(node),
            Kind::Conditional => {
                if starts {
                    self.run(node).dynamic = self.flag(node, "dynamic");
                }
                if (self.is_without_child(node) || self.chooses_again(node))
                    && !self.holds(children[0])
                {
                    return Ok(self.named_result(node, "otherwise"));
                }
                self.ask_and_tick(children[1])
            }
            Kind::WaitUntil => {
                if self.is_without_child(node) && !self.holds(children[0]) {
                    return Ok(Running);
                }
                children.get(1).map_or(Ok(Success), |&body| self.ask_and_tick(body))
            }
            Kind::Service => {
                if starts || self.is_time_up(node, false) {
                    let due = self.run(node).began + self.run(node).span.min(self.board.clock);
                    self.run(node).began = self.board.clock;
                    self.run(node).span = self.span(node, "every");
                    if self.tree.needs_polls(children[0]) {
                        let last = self.node(node).memory.served.0.filter(|_| !starts);
                        let span =
                            last.map_or(self.run(node).span, |last| due.saturating_sub(last));
                        let above = self.gap_above(node).max(self.node(node).memory.gap);
                        self.node(node).memory.served =
                            (Some(self.board.clock), self.gap(last, span, above));
                    }
                    self.holds(children[0]);
                }
                self.ask_and_tick(children[1])
            }
            Kind::Suspend => self.tick_suspend(node),
            Kind::Interruptor if !self.spare(node) && self.holds(children[0]) => Ok(Failure),
            Kind::Interruptor => self.ask_and_tick(children[1]),
            _ => Ok(match (kind, self.ask_and_tick(children[0])?) {
                (_, Running) => Running,
                (Kind::AlwaysSuccess, _) | (Kind::Invert, Failure) => Success,
                (Kind::AlwaysFail, _) | (Kind::Invert, Success) => Failure,
                (Kind::Remapper, it @ (Success | Failure)) => self.named_result(node, it.word()),
                _ => Optional,
            }),
        }
    }

    pub fn named_result(&self, node: usize, parameter: &str) -> Status {
        Status::from_word(self.word(node, parameter)).expect("the parameter names a result")
    }

    fn tick_loop(&mut self, node: usize, kind: Kind, starts: bool) -> Outcome {
        let list = self.key(node, "list");
        if starts {
            self.run(node).list = list.map(|list| self.read(node, list));
            self.run(node).wanted = match (kind, list) {
                (_, Some(list)) => self.read(node, list).items().len() as i64,
                (Kind::Iterator, None) => self.int(node, "count"),
                _ => self.int(node, "times"),
            };
        }
        let wanted = self.run(node).wanted;
        if kind == Kind::Iterator && self.is_without_child(node) {
            let item = list.map(|list| self.next_item(node, list));
            if (starts && wanted <= 0) || item == Some(None) {
                return Ok(self.run(node).kept.unwrap_or(Failure));
            }
            let (pass, item) = item.flatten().unzip();
            let pass = pass.unwrap_or(self.run(node).passes);
            self.run(node).passes = pass;
            for (parameter, value) in [("item", item), ("index", Some(Value::Int(pass)))] {
                if let Some((key, value)) = self.key(node, parameter).zip(value) {
                    self.write(node, key, value);
                }
            }
        }
        let status = self.ask_and_tick(self.child(node, 0))?;
        if status == Running {
            return Ok(Running);
        }
        self.run(node).passes += i64::from(wanted > 0);
        self.run(node).kept = Some(status);
        let is_last = match list {
            Some(list) => self.next_item(node, list).is_none(),
            None => wanted > 0 && self.run(node).passes >= wanted,
        };
        match (kind, status) {
            (Kind::UntilSuccess, Success) | (Kind::UntilFail, Failure) => Ok(Success),
            (Kind::UntilSuccess | Kind::UntilFail, _) if is_last => Ok(Failure),
            _ if is_last || is_named(status, self.word(node, "until")) => Ok(status),
            _ if self.word(node, "pace") == "at_once" => self.tick_loop(node, kind, false),
            _ => Ok(Running),
        }
    }

    /// After a reload, a running `Iterator` that kept no list takes the one that is there now.
    pub fn take_missing_lists(&mut self) {
        for node in 0..self.tree.nodes.len() {
            if let (Some(list), true, None) = (
                self.key(node, "list"),
                self.tree.nodes[node].running,
                &self.tree.nodes[node].run.list,
            ) {
                self.run(node).list = Some(self.read(node, list));
            }
        }
    }

    /// The next item of the list as it began that is still in the list, with its position then.
    fn next_item(&mut self, node: usize, list: u32) -> Option<(i64, Value)> {
        let (now, run) = (self.read(node, list), self.run(node));
        let mut rest =
            (0..).zip(run.list.as_ref()?.items().iter().cloned()).skip(run.passes as usize);
        rest.find(|(_, item)| now.items().iter().any(|it| it.same_as(item)))
    }

    fn tick_guard(&mut self, node: usize, starts: bool) -> Outcome {
        if starts && let Some(Value::String(token)) = self.parameter(node, "token") {
            self.run(node).token = token;
        }
        if !self.run(node).holds_token {
            if !self.board.tokens.insert(self.tree.nodes[node].run.token.clone()) {
                self.log(node, |_| Deed::TokenTaken);
                return Ok(if self.word(node, "busy") == "wait" { Running } else { Failure });
            }
            self.run(node).holds_token = true;
        }
        self.ask_and_tick(self.child(node, 0))
    }

    fn tick_monitor(&mut self, node: usize) -> Outcome {
        let is_reacting = self.running_child(node) == Some(self.child(node, 1));
        let watched = match self.run(node).kept.filter(|_| is_reacting) {
            Some(watched) => watched,
            None => self.ask_and_tick(self.child(node, 0))?,
        };
        if !is_reacting && !is_named(watched, self.word(node, "on")) {
            return Ok(watched);
        }
        self.run(node).kept = Some(watched);
        let reaction = self.ask_and_tick(self.child(node, 1))?;
        let is_own = reaction == Running || self.word(node, "result") == "reaction";
        Ok(if is_own { reaction } else { watched })
    }
}
