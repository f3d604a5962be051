//! A `Guard` inside another with the same token, which it can never take.

use std::collections::HashMap;

use arbory_messages::{message, quote};
use arbory_runtime::Value;
use arbory_runtime::blob::{Expr, NodeData};
use arbory_runtime::kinds::Kind;

use super::parameters::expr;
use crate::compile::graph::Graph;
use crate::compile::unit::Unit;
use crate::diagnostic::Diagnostic;
use crate::report::Report;

fn token(node: &NodeData) -> Option<&Expr> {
    expr(node, "token").filter(|_| node.kind == Kind::Guard)
}

fn literal(token: &Expr) -> Option<&str> {
    match token.as_constant()? {
        Value::String(text) => Some(text),
        _ => None,
    }
}

pub(super) fn check<'a>(unit: &'a Unit, takers: &mut Takers<'a>, report: &mut Report) {
    // The guards above the current node, outermost first.
    let mut held: Vec<(usize, &Expr)> = Vec::new();
    for (position, node) in unit.data.nodes.iter().enumerate() {
        let depth = unit.nodes[position].depth;
        while held.pop_if(|(guard, _)| unit.nodes[*guard].depth >= depth).is_some() {}
        let clash = match token(node) {
            Some(inner) => held.iter().find(|(_, outer)| inner.terms == outer.terms),
            None => takers.graph.callees(node).into_iter().find_map(|tree| {
                held.iter()
                    .find(|(_, outer)| literal(outer).is_some_and(|it| takers.takes(tree, it)))
            }),
        };
        if let Some(&(guard, outer)) = clash {
            let name = quote(literal(outer).unwrap_or(&outer.text));
            let message = match token(node) {
                Some(_) => message!("warn-guard-in-guard", name = name),
                None => message!("warn-nested-guard", name = name),
            };
            let help = message!("warn-nested-guard-help");
            let span = unit.blame(position, report).span_of("token");
            let warning = Diagnostic::warning("nested-guard", span, message, help);
            report
                .add(warning.also(unit.entry(guard).span_of("token"), message!("warn-held-here")));
        }
        held.extend(token(node).filter(|token| !token.draws()).map(|token| (position, token)));
    }
}

/// Finds the trees that take a token, themselves or through their subtrees.
pub(super) struct Takers<'a> {
    graph: &'a Graph<'a>,
    /// How many guards in the trees that are looked at name each token.
    guards: HashMap<&'a str, usize>,
    known: HashMap<(usize, &'a str), bool>,
}

impl<'a> Takers<'a> {
    pub fn new(units: &'a [Unit], order: &[usize], graph: &'a Graph<'a>) -> Self {
        let (mut guards, mut known) = (HashMap::new(), HashMap::new());
        for &tree in order {
            let nodes = &units[tree].data.nodes;
            for text in nodes.iter().filter_map(token).filter_map(literal) {
                *guards.entry(text).or_default() += 1;
                known.insert((tree, text), true);
            }
        }
        Self { graph, guards, known }
    }

    /// For a token that a caller holds. The limit on depth bounds the recursion.
    fn takes(&mut self, tree: usize, token: &'a str) -> bool {
        if self.guards[token] == 1 {
            return false;
        }
        if let Some(&takes) = self.known.get(&(tree, token)) {
            return takes;
        }
        let takes = self.graph.callees_of(tree).iter().any(|&callee| self.takes(callee, token));
        self.known.insert((tree, token), takes);
        takes
    }
}
