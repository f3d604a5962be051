//! An agent's `now` that is measured against a shared stamp of `world_time`.

use std::collections::HashSet;

use arbory_messages::{message, quote};
use arbory_runtime::Scope;
use arbory_runtime::blob::{Argument, Expr, KeyData, Op, Term, TreeData};
use arbory_runtime::kinds::Kind;

use super::parameters::expr;
use crate::compile::unit::{Unit, operands_of};
use crate::report::Report;

/// The group and global keys to which some tree writes a moment of `world_time`.
type Stamps<'a> = HashSet<(Scope, &'a str)>;

/// What a value is a time on.
#[derive(Clone, Copy)]
enum Time<'a> {
    Now,
    World,
    Stamp(&'a KeyData),
    Literal,
    Other,
}

pub(super) fn check(units: &[Unit], order: &[usize], report: &mut Report) {
    let (none, mut stamps) = (Stamps::new(), Stamps::new());
    for unit in order.iter().map(|&tree| &units[tree]) {
        let tree = &unit.data;
        for (_, node) in unit.far_reaching().filter(|(_, node)| node.kind == Kind::SetBlackboard) {
            if let (Some(&Argument::Key(key)), Some(value)) =
                (node.argument("key"), expr(node, "value"))
                && let KeyData { name, scope, .. } = &tree.keys[key as usize]
                && scope.spans_agents()
                && matches!(time_of(value, tree, &none), Ok(Time::World))
            {
                stamps.insert((*scope, name));
            }
        }
    }
    let is_stamp =
        |key: &KeyData| key.scope.spans_agents() && stamps.contains(&(key.scope, &key.name));
    for unit in
        order.iter().map(|&tree| &units[tree]).filter(|it| it.data.keys.iter().any(is_stamp))
    {
        for (position, node) in unit.data.nodes.iter().enumerate() {
            let Some(key) =
                node.expressions().find_map(|it| time_of(it, &unit.data, &stamps).err())
            else {
                continue;
            };
            let message =
                message!("warn-mixed-clocks", scope = key.scope.word(), key = quote(&key.name));
            let span = unit.blame(position, report).asset.kind.span;
            report.warning("mixed-clocks", span, message, message!("warn-mixed-clocks-help"));
        }
    }
}

/// What an expression is a time on, or else the stamp that it measures against `now`.
fn time_of<'a>(
    expr: &Expr,
    tree: &'a TreeData,
    stamps: &Stamps<'_>,
) -> Result<Time<'a>, &'a KeyData> {
    use Op::*;
    use Time::{Literal, Other, Stamp};
    let mut stack = Vec::new();
    for term in &expr.terms {
        let first = stack.len() - operands_of(term, tree);
        let time = match (term, &stack[first..]) {
            (Term::Constant(_), _) | (Term::Op(Random), [Literal, Literal]) => Literal,
            (&Term::Key(key), _) => {
                let key = &tree.keys[key as usize];
                if stamps.contains(&(key.scope, &key.name)) { Stamp(key) } else { Other }
            }
            (Term::Op(Now), _) => Time::Now,
            (Term::Op(WorldTime), _) => Time::World,
            (
                Term::Op(
                    Subtract | Less | LessOrEqual | Greater | GreaterOrEqual | Equal | NotEqual,
                ),
                &[Time::Now, Stamp(key)] | &[Stamp(key), Time::Now],
            ) => return Err(key),
            (Term::Op(Add | Max), &[Literal | Other, time] | &[time, Literal | Other]) => {
                if matches!(time, Literal) { Other } else { time }
            }
            (Term::Op(Subtract), &[time, Literal]) => time,
            _ => Other,
        };
        stack.truncate(first);
        stack.push(time);
    }
    Ok(stack.pop().unwrap_or(Other))
}
