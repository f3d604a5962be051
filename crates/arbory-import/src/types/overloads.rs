//! `+` and the orderings work on text as well as on numbers. Other uses of their keys show which.

use std::collections::HashMap;

use arbory_runtime::Type;

use super::Inference;
use super::evidence::{Evidence, Variable, clue};
use crate::expr::{Expr, Operator};

/// A sum or an ordering.
pub(super) struct Overload {
    tree: usize,
    value: Expr,
    /// The keys among its operands.
    keys: Vec<Variable>,
    /// Where a sum goes.
    target: Option<Variable>,
    /// What its other operands show.
    shown: Option<Meaning>,
}

/// Text wins, since a join is unconverted whatever the types of its keys are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Meaning {
    Numbers,
    Text,
}

impl Overload {
    fn variables(&self) -> impl Iterator<Item = Variable> {
        self.keys.iter().copied().chain(self.target)
    }
}

impl Inference<'_> {
    pub(super) fn defer(&mut self, value: &Expr, target: Option<Variable>) {
        let (mut keys, mut shown) = (Vec::new(), None);
        for operand in parts(value).0 {
            let meaning = match operand {
                Expr::Key(key) => {
                    keys.push(self.key(key));
                    continue;
                }
                // The library orders a number and the text of a number.
                Expr::Text(_) if target.is_some() || operand.value(Type::Float).is_none() => {
                    Meaning::Text
                }
                _ => Meaning::Numbers,
            };
            shown = shown.max(Some(meaning));
        }
        self.overloads.push(Overload {
            tree: self.tree,
            value: value.clone(),
            keys,
            target,
            shown,
        });
    }

    /// Settles those whose meaning can be told by now. Each may show the meaning of others.
    pub(super) fn settle_overloads(&mut self) {
        let mut open: Vec<Option<Overload>> = Vec::new();
        let mut waiting: HashMap<Variable, Vec<usize>> = HashMap::new();
        let mut pending = Vec::new();
        loop {
            for overload in self.overloads.drain(..) {
                for variable in overload.variables() {
                    waiting.entry(self.classes.root(variable)).or_default().push(open.len());
                }
                pending.push(open.len());
                open.push(Some(overload));
            }
            let Some(index) = pending.pop() else { break };
            if let Some(meaning) = open[index].as_ref().and_then(|it| self.meaning(it))
                && let Some(overload) = open[index].take()
            {
                self.settle(&overload, meaning);
                for variable in overload.variables() {
                    pending
                        .extend(waiting.remove(&self.classes.root(variable)).unwrap_or_default());
                }
            }
        }
        self.overloads.extend(open.into_iter().flatten());
    }

    /// Without a sign of text, they work on numbers.
    pub(super) fn settle_remaining_overloads(&mut self) {
        while !self.overloads.is_empty() {
            self.settle_overloads();
            for overload in std::mem::take(&mut self.overloads) {
                self.settle(&overload, Meaning::Numbers);
            }
        }
    }

    fn meaning(&mut self, overload: &Overload) -> Option<Meaning> {
        let mut of = |variable| meaning_of(*self.classes.evidence(variable));
        let operands = overload.keys.iter().map(|&key| of(key)).fold(overload.shown, Option::max);
        operands.or_else(|| of(overload.target?))
    }

    fn settle(&mut self, overload: &Overload, meaning: Meaning) {
        let value = &overload.value;
        self.tree = overload.tree;
        if meaning == Meaning::Numbers {
            if let Some(target) = overload.target {
                let clues = self.flow(value, target);
                self.classes.note(target, clues);
            }
            return value.operands().iter().for_each(|it| self.want(it, Type::Float));
        }
        for variable in overload.variables() {
            let evidence = self.classes.evidence(variable);
            if evidence.stated.is_none() && !evidence.has(clue::NOT_TEXT) {
                evidence.clues |= clue::TEXT;
            }
        }
        let (operands, tests) = parts(value);
        operands.into_iter().for_each(|it| self.read(it));
        tests.into_iter().for_each(|it| self.want(it, Type::Bool));
    }
}

fn meaning_of(evidence: Evidence) -> Option<Meaning> {
    // A match against another key suits any type.
    let evidence = Evidence { clues: evidence.clues & !clue::MATCHES, ..evidence };
    evidence.ty().map(|ty| if ty == Type::String { Meaning::Text } else { Meaning::Numbers })
}

/// Its operands, looking into sums and choices, and the tests of those choices.
fn parts(value: &Expr) -> (Vec<&Expr>, Vec<&Expr>) {
    let (mut operands, mut tests) = (Vec::new(), Vec::new());
    let mut pending: Vec<&Expr> = value.operands().iter().collect();
    while let Some(expr) = pending.pop() {
        match expr {
            Expr::Binary(Operator::Add, sides) => pending.extend(&sides[..]),
            Expr::Select(parts) => {
                tests.push(&parts[0]);
                pending.extend(&parts[1..]);
            }
            _ => operands.push(expr),
        }
    }
    (operands, tests)
}
