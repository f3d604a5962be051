//! An agent's `now` that is measured against a shared stamp of `world_time`.

use std::collections::{BTreeSet, HashSet};

use arbory_messages::{message, quote};
use arbory_runtime::Scope;
use arbory_runtime::blob::{Expr, KeyData, Op, Term, TreeData};

use super::parameters::expr;
use crate::compile::links::{Links, Role};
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

pub(super) fn check(units: &[Unit], links: &Links<'_>, report: &mut Report) {
    let (none, mut stamps, mut users) = (Stamps::new(), Stamps::new(), BTreeSet::new());
    let writes_world_time = |&(tree, node): &(usize, usize)| {
        let (tree, is_sound) = (&units[tree].data, units[tree].sound);
        let value = expr(&tree.nodes[node], "value").filter(|_| is_sound);
        value.is_some_and(|it| matches!(time_of(it, tree, &none), Ok(Time::World)))
    };
    for scope in [Scope::Group, Scope::Global] {
        for (name, writes) in links.with(Role::Write(scope)) {
            if writes.iter().any(writes_world_time) {
                stamps.insert((scope, name));
                users.extend(links.places(Role::Key(scope), name).iter().map(|it| it.0));
            }
        }
    }
    for unit in users.into_iter().map(|tree| &units[tree]).filter(|it| it.sound) {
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
