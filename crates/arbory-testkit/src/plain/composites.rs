//! The composites that ask each child just before they tick it.

use std::cmp::Ordering;

use arbory_runtime::Status::{Failure, Optional, Running, Success};
use arbory_runtime::blob::Property;
use arbory_runtime::kinds::Kind;

use super::evaluate::number;
use super::turn::{Outcome, Turn};

/// Highest first, ties as they come, NaN last.
fn ranked(mut scores: Vec<(usize, f64)>) -> Vec<usize> {
    scores.sort_by(|(_, a), (_, b)| {
        a.is_nan().cmp(&b.is_nan()).then(b.partial_cmp(a).unwrap_or(Ordering::Equal))
    });
    scores.into_iter().map(|(child, _)| child).collect()
}

impl Turn<'_> {
    pub fn tick_ordered(&mut self, node: usize, kind: Kind, starts: bool) -> Outcome {
        if starts && matches!(kind, Kind::Sequence | Kind::Selector | Kind::UtilitySelector) {
            self.run(node).dynamic = self.flag(node, "dynamic");
            self.run(node).overlap = self.flag(node, "overlap");
            self.run(node).inertia = self.float(node, "inertia").unwrap_or(0.0);
        }
        if starts || self.run(node).dynamic {
            self.run(node).order = self.order(node, kind);
            self.run(node).cursor = 0;
        }
        let (stopper, otherwise) = match kind {
            Kind::Sequence | Kind::RandomSequence => (Failure, Success),
            _ => (Success, Failure),
        };
        let order = self.run(node).order.clone();
        for (position, &child) in order.iter().enumerate().skip(self.run(node).cursor) {
            let old = self.running_child(node).filter(|&old| old != child);
            let outer = self.threatened.len();
            if !self.run(node).overlap {
                self.threatened.extend(old);
            }
            let outcome = self.ask_and_tick(child);
            self.threatened.truncate(outer);
            let status = outcome?;
            if status == Running || status == stopper {
                self.abort_all_but(node, child);
                self.run(node).cursor = position;
                if (kind, status) == (Kind::FlipSelector, Success) {
                    self.node(node).memory.order[position..].rotate_left(1);
                }
                return Ok(status);
            }
        }
        Ok(otherwise)
    }

    fn order(&mut self, node: usize, kind: Kind) -> Vec<usize> {
        let mut children = self.children(node);
        let mut scores = Vec::new();
        match kind {
            Kind::Sequence | Kind::Selector => return children,
            Kind::FlipSelector => return self.node(node).memory.order.clone(),
            Kind::RandomSequence | Kind::RandomSelector => {
                self.board.random.shuffle(&mut children);
                return children;
            }
            Kind::UtilitySelector => {
                for child in children {
                    let bonus = if self.node(child).running { self.run(node).inertia } else { 0.0 };
                    scores.push((child, f64::from(self.weight(child) + bonus)));
                }
            }
            _ => {
                let fail_chance = self.float(node, "fail_chance").unwrap_or(0.0);
                if fail_chance > 0.0 && self.board.random.unit() < fail_chance {
                    children.clear();
                }
                for child in children {
                    let weight = f64::from(self.weight(child));
                    if weight > 0.0 {
                        let unit = f64::from(self.board.random.unit());
                        scores.push((child, (1.0 - unit).ln() / weight));
                    }
                }
            }
        }
        ranked(scores)
    }

    fn weight(&mut self, child: usize) -> f32 {
        self.property(child, Property::Weight).map_or(1.0, |weight| number(&weight))
    }

    pub fn tick_composite(&mut self, node: usize, kind: Kind, starts: bool) -> Outcome {
        if kind == Kind::StepSequencer {
            let current = self.node(node).memory.order[0];
            let status = self.ask_and_tick(current)?;
            if status != Running {
                self.node(node).memory.order.rotate_left(1);
            }
            return Ok(status);
        }
        if starts {
            self.run(node).dynamic = self.flag(node, "dynamic");
        }
        if kind == Kind::Parallel {
            return self.tick_parallel(node);
        }
        if starts || self.run(node).dynamic {
            let Some(position) = self.choose(node, kind) else { return Ok(Failure) };
            self.run(node).cursor = position;
        }
        let chosen = self.children(node)[self.run(node).cursor];
        self.abort_all_but(node, chosen);
        self.ask_and_tick(chosen)
    }

    fn choose(&mut self, node: usize, kind: Kind) -> Option<usize> {
        if kind == Kind::BinarySelector {
            return Some(if self.holds(self.child(node, 0)) { 1 } else { 2 });
        }
        let (case, count) = (self.int(node, "case"), self.children(node).len() as i64);
        let is_valid = (0..count).contains(&case) || self.word(node, "out_of_range") == "wrap";
        is_valid.then_some(case.rem_euclid(count) as usize)
    }

    fn tick_parallel(&mut self, node: usize) -> Outcome {
        let (deciding, otherwise) = match self.word(node, "policy") {
            "first_failure" => ([Failure; 2], Success),
            "first_success" => ([Success; 2], Failure),
            _ => ([Success, Failure], Optional),
        };
        let (children, mut decided) = (self.children(node), None);
        for &child in &children {
            if self.run(node).dynamic || !self.run(node).finished.contains(&child) {
                let status = self.ask_and_tick(child)?;
                if status != Running {
                    self.run(node).finished.insert(child);
                }
                decided = decided.or(deciding.contains(&status).then_some(status));
            }
        }
        let is_over = self.run(node).finished.len() == children.len();
        Ok(decided.unwrap_or(if is_over { otherwise } else { Running }))
    }
}
