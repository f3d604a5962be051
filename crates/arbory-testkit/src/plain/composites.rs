//! The composites that ask each child just before they tick it.

use std::cmp::Ordering;

use arbory_runtime::Status::{self, Failure, Optional, Running, Success};
use arbory_runtime::blob::Property;
use arbory_runtime::kinds::Kind;
use arbory_runtime::{Type, Value};

use super::evaluate::{exact, number};
use super::turn::{Outcome, Turn};
use super::widths::convert;

/// Highest first, ties as they come, NaN last.
pub(super) fn ranked(mut scores: Vec<(usize, f64)>) -> Vec<usize> {
    scores.sort_by(|(_, a), (_, b)| {
        a.is_nan().cmp(&b.is_nan()).then(b.partial_cmp(a).unwrap_or(Ordering::Equal))
    });
    scores.into_iter().map(|(child, _)| child).collect()
}

impl Turn<'_> {
    pub fn tick_ordered(&mut self, node: usize, kind: Kind, starts: bool) -> Outcome {
        let outcome = self.go_through(node, kind, starts);
        let is_resumable = match outcome {
            Ok(Failure) => self.word(node, "after_failure") == "resume",
            _ => matches!(outcome, Ok(Running)),
        };
        self.node(node).memory.child.take_if(|_| !is_resumable);
        outcome
    }

    fn go_through(&mut self, node: usize, kind: Kind, starts: bool) -> Outcome {
        if starts && matches!(kind, Kind::Sequence | Kind::Selector | Kind::UtilitySelector) {
            self.run(node).dynamic = self.flag(node, "dynamic");
            self.run(node).overlap = self.flag(node, "overlap");
            self.run(node).inertia = self.float(node, "inertia").unwrap_or(0.0);
        }
        if self.is_without_child(node) || self.chooses_again(node) {
            self.run(node).order = self.order(node, kind);
            self.run(node).cursor = self.remembered(node);
            self.run(node).all_optional = self.has_all_optional(node) && self.remembered(node) == 0;
        }
        let (stopper, otherwise) = match kind {
            Kind::Sequence | Kind::RandomSequence | Kind::ResumingSequence => (Failure, Success),
            _ => (Success, Failure),
        };
        let order = self.run(node).order.clone();
        for (position, &child) in order.iter().enumerate().skip(self.run(node).cursor) {
            let old = self.running_child(node).filter(|&old| old != child);
            let outer = self.threatened.len();
            if !self.run(node).overlap {
                self.threatened.extend(old.map(|old| (old, child)));
            }
            self.node(node).memory.child = (kind == Kind::ResumingSequence).then_some(child);
            let outcome = self.ask_and_tick(child);
            self.threatened.truncate(outer);
            let status = outcome?;
            self.run(node).all_optional &= matches!(status, Optional | Running);
            if status == Running || status == stopper {
                self.abort_all_but(node, child);
                self.run(node).cursor = position;
                if (kind, status) == (Kind::FlipSelector, Success) {
                    self.node(node).memory.order[position..].rotate_left(1);
                }
                return Ok(status);
            }
        }
        Ok(if self.run(node).all_optional {
            self.named_result(node, "all_optional")
        } else {
            otherwise
        })
    }

    fn has_all_optional(&self, node: usize) -> bool {
        self.tree.nodes[node].data.argument("all_optional").is_some()
    }

    /// The position of the child at which a run starts.
    fn remembered(&self, node: usize) -> usize {
        let node = &self.tree.nodes[node];
        node.children.iter().position(|&it| Some(it) == node.memory.child).unwrap_or(0)
    }

    fn order(&mut self, node: usize, kind: Kind) -> Vec<usize> {
        let mut children = self.children(node);
        let mut scores = Vec::new();
        match kind {
            Kind::Sequence | Kind::Selector | Kind::ResumingSequence => return children,
            Kind::FlipSelector => return self.node(node).memory.order.clone(),
            Kind::RandomSequence | Kind::RandomSelector => {
                self.board.random.shuffle(&mut children);
                return children;
            }
            Kind::UtilitySelector => {
                for child in children {
                    let bonus = if self.node(child).running { self.run(node).inertia } else { 0.0 };
                    scores.push((
                        child,
                        match self.weight(child) {
                            Value::WideFloat(weight) => {
                                weight + exact(&convert(bonus.into(), Type::Float, true))
                            }
                            weight => (number(&weight) + bonus).into(),
                        },
                    ));
                }
            }
            _ => {
                let fail_chance = self.float(node, "fail_chance").unwrap_or(0.0);
                if fail_chance > 0.0 && self.board.random.unit() < fail_chance {
                    children.clear();
                }
                for child in children {
                    let weight = exact(&self.weight(child));
                    if weight > 0.0 {
                        let unit = f64::from(self.board.random.unit());
                        scores.push((child, (1.0 - unit).ln() / weight));
                    }
                }
            }
        }
        ranked(scores)
    }

    fn weight(&mut self, child: usize) -> Value {
        self.property(child, Property::Weight).unwrap_or_else(|| {
            self.log_value(child, "weight", &Value::Float(1.0));
            Value::Float(1.0)
        })
    }

    pub fn tick_composite(&mut self, node: usize, kind: Kind, starts: bool) -> Outcome {
        match kind {
            Kind::StateMachine => return self.tick_state_machine(node),
            Kind::State => return self.tick_state(node),
            Kind::Timeline => return self.tick_timeline(node),
            _ => {}
        }
        if kind == Kind::StepSequencer {
            let (children, position) = (self.children(node), self.remembered(node));
            self.node(node).memory.child = Some(children[position]);
            let status = self.ask_and_tick(children[position])?;
            if status != Running {
                self.node(node).memory.child = children.get(position + 1).copied();
            }
            return Ok(status);
        }
        if starts {
            self.run(node).dynamic = self.flag(node, "dynamic");
        }
        if kind == Kind::Parallel {
            let (status, children) = (self.tick_parallel(node, starts)?, self.children(node).len());
            let run = self.run(node);
            let all_optional =
                run.finished.len() == children && run.succeeded.is_empty() && run.failed.is_empty();
            return Ok(match all_optional && status != Running && self.has_all_optional(node) {
                true => self.named_result(node, "all_optional"),
                false => status,
            });
        }
        let kept = self.running_child(node).filter(|_| !self.chooses_again(node));
        let Some(chosen) = kept.or_else(|| self.choose(node, kind)) else { return Ok(Failure) };
        self.abort_all_but(node, chosen);
        self.ask_and_tick(chosen)
    }

    fn choose(&mut self, node: usize, kind: Kind) -> Option<usize> {
        let children = self.children(node);
        if kind == Kind::BinarySelector {
            return Some(children[if self.holds(children[0]) { 1 } else { 2 }]);
        }
        let case = match self.parameter(node, if kind == Kind::Slot { "run" } else { "case" })? {
            Value::Tree(tree) => {
                return children.into_iter().find(|&it| self.node(it).callee() == tree);
            }
            Value::Enum(_, position) => position.into(),
            Value::Int(case) => case,
            other => panic!("{other} is not a case"),
        };
        let lists: Vec<_> =
            children.iter().map(|&child| self.property(child, Property::Is)).collect();
        let position = if lists.iter().any(Option::is_some) {
            let has_case = |list: &Value| list.items().contains(&case.into());
            let listed = lists.iter().position(|list| list.as_ref().is_some_and(has_case));
            listed.or_else(|| lists.iter().position(Option::is_none))?
        } else if self.word(node, "out_of_range") == "wrap" {
            case.rem_euclid(children.len() as i64) as usize
        } else {
            usize::try_from(case).ok()?
        };
        children.get(position).copied()
    }

    fn tick_parallel(&mut self, node: usize, starts: bool) -> Outcome {
        if starts {
            self.run(node).successes = self.threshold(node, "successes");
            self.run(node).failures = self.threshold(node, "failures");
        }
        let (children, policy) = (self.children(node), self.word(node, "policy"));
        let mut results = Vec::new();
        for &child in &children {
            // Only a reload can put a finished child first.
            let is_main = policy == "main" && child == children[0];
            if is_main || self.run(node).dynamic || !self.run(node).finished.contains(&child) {
                let status = self.ask_and_tick(child)?;
                self.run(node).finished.extend((status != Running).then_some(child));
                self.run(node).succeeded.extend((status == Success).then_some(child));
                self.run(node).failed.extend((status == Failure).then_some(child));
                results.push(status);
            }
            if self.word(node, "decide") == "at_once" && self.verdict(node) != Running {
                break;
            }
        }
        let run = self.run(node);
        let counts = run.successes.or(run.failures).is_some();
        let unfinished = children.len() - run.finished.len();
        let (deciding, otherwise) = match policy {
            _ if self.word(node, "decide") == "at_end" && unfinished > 0 => return Ok(Running),
            _ if counts => return Ok(self.verdict(node)),
            "main" => return Ok(results[0]),
            "first_failure" => ([Failure; 2], Success),
            "first_success" => ([Success; 2], Failure),
            _ => ([Success, Failure], Optional),
        };
        let decided = results.into_iter().find(|status| deciding.contains(status));
        Ok(decided.unwrap_or(if unfinished == 0 { otherwise } else { Running }))
    }

    pub fn threshold(&mut self, node: usize, name: &str) -> Option<i64> {
        self.node(node).data.argument(name).is_some().then(|| self.int(node, name))
    }

    /// What a `Parallel`'s thresholds say now.
    fn verdict(&mut self, node: usize) -> Status {
        let children = self.children(node).len();
        let run = self.run(node);
        let [succeeded, failed, unfinished] =
            [run.succeeded.len(), run.failed.len(), children - run.finished.len()]
                .map(|count| count as i64);
        match (run.successes, run.failures) {
            (_, Some(failures)) if failed >= failures => Failure,
            (Some(successes), _) if succeeded >= successes => Success,
            (Some(successes), _) if succeeded + unfinished < successes => Failure,
            (None, _) if unfinished == 0 => Success,
            _ => Running,
        }
    }
}
