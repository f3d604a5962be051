//! `Timeline` and `Suspend`, which go by the time of their own runs.

use arbory_runtime::Status::{Failure, Running, Success};
use arbory_runtime::blob::Property;

use super::evaluate::nanos;
use super::log::AbortCause;
use super::tree::Nanos;
use super::turn::{Outcome, Turn};

impl Turn<'_> {
    fn time(&mut self, child: usize, time: Property) -> Option<Nanos> {
        let data = self.node(child).data.clone();
        Some(nanos(&self.evaluate(child, data.property(time)?)))
    }

    /// Aborts a child whose end has come, unless it is held.
    fn cut(&mut self, child: usize, is_over: bool) -> bool {
        let cuts = is_over && self.node(child).running && !self.spare(child);
        if cuts {
            self.abort(child, AbortCause::Decision);
        }
        cuts
    }

    pub fn tick_timeline(&mut self, node: usize) -> Outcome {
        let has_length = self.node(node).data.argument("seconds").is_some();
        if self.run(node).length.is_none() {
            self.run(node).length = self.quietly(node, "seconds").as_ref().map(nanos);
        }
        let length = self.run(node).length.filter(|_| has_length);
        let reached = (self.board.clock - self.run(node).began).min(length.unwrap_or(Nanos::MAX));

        let (children, mut due) = (self.children(node), Vec::new());
        for &child in &children {
            if self.run(node).finished.contains(&child) {
                continue;
            }
            let starts = self.time(child, Property::Starts).unwrap_or(0);
            if starts <= reached || self.node(child).running {
                let is_over = self.time(child, Property::Ends).is_some_and(|it| it <= reached);
                due.push((starts as f64, child, is_over));
            }
        }
        due.sort_by(|a, b| a.0.total_cmp(&b.0));

        for (_, child, is_over) in due {
            let status = if self.cut(child, is_over) { Success } else { self.ask_and_tick(child)? };
            if self.cut(child, is_over) || status != Running {
                self.run(node).finished.insert(child);
            }
            if status == Failure {
                return Ok(Failure);
            }
        }
        let all_finished = self.run(node).finished.len() == children.len();
        Ok(if length.map_or(all_finished, |it| it == reached) { Success } else { Running })
    }

    pub fn tick_suspend(&mut self, node: usize) -> Outcome {
        let (body, meanwhile) = (self.child(node, 0), self.children(node).get(1).copied());
        let is_suspended = self.flag(node, "during") || meanwhile.is_some_and(|it| self.spare(it));
        let now = self.board.clock;
        let since_last_tick = now - std::mem::replace(&mut self.run(node).began, now);
        if !is_suspended {
            self.run(node).is_idle = false;
            self.abort_all_but(node, body);
            return self.ask_and_tick(body);
        }
        for waiting in self.tree.running_branch(body) {
            self.run(waiting).began += since_last_tick;
        }
        if let Some(meanwhile) = meanwhile.filter(|_| !self.run(node).is_idle) {
            self.run(node).is_idle = self.ask_and_tick(meanwhile)? != Running;
        }
        Ok(Running)
    }
}
