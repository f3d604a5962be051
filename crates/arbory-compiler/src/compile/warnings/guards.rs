//! A `Guard` that can never take its token, or takes another than was meant.

use std::collections::HashMap;

use arbory_messages::{message, quote};
use arbory_runtime::blob::{Expr, NodeData};
use arbory_runtime::kinds::Kind;
use arbory_runtime::{Type, Value};

use super::parameters::expr;
use crate::compile::graph::Graph;
use crate::compile::unit::Unit;
use crate::diagnostic::Diagnostic;
use crate::report::Report;

fn token(node: &NodeData) -> Option<&Expr> {
    expr(node, "token").filter(|_| node.kind == Kind::Guard && node.argument("count").is_none())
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
        check_shared(unit, position, report);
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

fn check_shared(unit: &Unit, position: usize, report: &mut Report) {
    let node = &unit.data.nodes[position];
    if node.kind != Kind::Guard || node.word("scope") == Some("agent") {
        return;
    }
    let is_entity_key =
        |name: &&str| unit.data.keys.iter().any(|it| it.name == *name && it.ty == Type::Entity);
    if let Some(name) = expr(node, "token").and_then(literal).filter(is_entity_key) {
        let (message, span) = (
            message!("warn-literal-token", name = quote(name)),
            unit.blame(position, report).span_of("token"),
        );
        report.warning(
            "literal-token",
            span,
            message,
            message!("write", text = format!("token=(expr){name}")),
        );
    }
    if let Some(Value::Int(..=0)) = expr(node, "count").and_then(Expr::as_constant) {
        let span = unit.blame(position, report).span_of("count");
        report.warning(
            "no-holders",
            span,
            message!("warn-no-holders"),
            message!("warn-no-holders-help"),
        );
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
