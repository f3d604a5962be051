//! Which floats a clock flows into, and arithmetic on those.

use std::collections::BTreeSet;

use arbory_runtime::blob::{Argument, Expr, KeyData, NodeData, Op, Target, TreeData};
use arbory_runtime::{Scope, TreeId, Type, Value};

use super::evaluate::Branch;
use super::tree::{Library, Place, Tree, fitting};

/// Something that holds a float.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Holder {
    /// An agent, group or global key.
    Key(Scope, String),
    Event(String),
    /// A tree, and one of its locals.
    Local(TreeId, usize),
}

pub(super) type Wide = BTreeSet<Holder>;

impl Tree {
    pub fn holder(&self, place: &Place) -> Holder {
        match place {
            Place::Agent(name) => Holder::Key(Scope::Agent, name.clone()),
            Place::Global(key) | Place::Group(key) => Holder::Key(key.scope, key.name.clone()),
            Place::Local(index) => Holder::Local(self.id, *index),
            Place::Fixed(_) => Holder::Key(Scope::Const, String::new()),
        }
    }
}

/// Adds `to` if an expression is wide.
fn flow(
    wide: &mut Wide,
    (tree, holder): (&TreeData, &dyn Fn(u32) -> Holder),
    from: &Expr,
    to: Holder,
) {
    if Branch::parse(&mut &from.terms[..], tree, &|key| wide.contains(&holder(key))).gives_wide() {
        wide.insert(to);
    }
}

fn follow_write(
    wide: &mut Wide,
    site @ (tree, holder): (&TreeData, &dyn Fn(u32) -> Holder),
    node: &NodeData,
) {
    let event = node.event().map(|name| Holder::Event(name.into()));
    let key = match node.argument("key").or(node.argument("into")) {
        Some(&Argument::Key(key)) if tree.keys[key as usize].ty == Type::Float => Some(holder(key)),
        _ => None,
    };
    match (node.argument("value"), event, key) {
        (Some(Argument::Expr(value)), Some(to), _) | (Some(Argument::Expr(value)), _, Some(to)) => {
            flow(wide, site, value, to)
        }
        (None, Some(event), Some(key)) if wide.contains(&event) => _ = wide.insert(key),
        _ => {}
    }
}

fn until_settled(mut wide: Wide, pass: impl Fn(&mut Wide)) -> Wide {
    loop {
        let count = wide.len();
        pass(&mut wide);
        if wide.len() == count {
            return wide;
        }
    }
}

/// The shared keys and events that are wide. All the calls of a tree count as one.
pub(super) fn of_library(library: &Library) -> Wide {
    let holder = |tree: &TreeData, key: u32| match &tree.keys[key as usize] {
        KeyData { scope: Scope::Local | Scope::Param, .. } => Holder::Local(tree.id, key as usize),
        KeyData { scope, name, .. } => Holder::Key(*scope, name.clone()),
    };
    let mut wide = until_settled(Wide::new(), |wide| {
        for (tree, node) in
            library.values().flat_map(|it| it.tree().nodes.iter().map(|node| (it.tree(), node)))
        {
            let own = |key| holder(tree, key);
            follow_write(wide, (tree, &own), node);
            let callees = match &node.target {
                Target::Tree { id, .. } => vec![*id],
                Target::Slot { name, .. } => fitting(library, name).collect(),
                _ => Vec::new(),
            };
            for callee in callees.iter().map(|id| library[id].tree()) {
                for (index, key) in (0..)
                    .zip(&callee.keys)
                    .filter(|(_, it)| (it.scope, it.ty) == (Scope::Param, Type::Float))
                {
                    let Some((_, expr)) =
                        node.bindings().iter().find(|(name, _)| *name == key.name)
                    else {
                        continue;
                    };
                    flow(wide, (tree, &own), expr, holder(callee, index));
                    let alias = expr
                        .as_alias(&tree.keys)
                        .filter(|&it| tree.keys[it as usize].ty == Type::Float);
                    let is_wide = wide.contains(&holder(callee, index));
                    wide.extend(alias.filter(|_| is_wide).map(own));
                }
            }
        }
    });
    wide.retain(|it| matches!(it, Holder::Event(_) | Holder::Key(Scope::Global | Scope::Group, _)));
    wide
}

/// All that is wide on an agent that runs these trees, beside what is `given`.
pub(super) fn of_agent(trees: &[Tree], given: Wide) -> Wide {
    until_settled(given, |wide| {
        for (tree, node) in
            trees.iter().flat_map(|tree| tree.nodes.iter().map(move |node| (tree, node)))
        {
            let site = &tree.sites[node.site];
            let own = |key: u32| tree.holder(&site.keys[key as usize].0);
            follow_write(wide, (site.blob.tree(), &own), &node.data);
            for (key, expr) in &node.bindings {
                let (to, _) = &tree.sites[tree.nodes[node.children[0]].site].keys[*key as usize];
                flow(wide, (site.blob.tree(), &own), expr, tree.holder(to));
            }
        }
    })
}

/// A value as the type that is wanted, and if that is a float, as one of 64 bits or of 32.
pub(super) fn convert(value: Value, wanted: Type, is_wide: bool) -> Value {
    match value {
        Value::Int(int) if is_wide && wanted == Type::Float => Value::WideFloat(int as f64),
        Value::Float(float) if is_wide => {
            let rounded = (0..=6).map(|places| {
                (f64::from(float) * 10_f64.powi(places)).round() / 10_f64.powi(places)
            });
            Value::WideFloat(
                rounded.into_iter().find(|&it| it as f32 == float).unwrap_or(float.into()),
            )
        }
        Value::WideFloat(_) if is_wide => value,
        _ => value.narrowed().coerce(wanted).expect("the value fits"),
    }
}

pub(super) fn apply_wide(op: Op, operands: &[f64]) -> Value {
    let sum = |sum: f64| if sum.abs() < 4e6 { (sum * 1e9).round() / 1e9 } else { sum };
    let (min, max) = (|a, b| if b < a { b } else { a }, |a, b| if b > a { b } else { a });
    Value::WideFloat(match (op, operands) {
        (Op::Negate, &[a]) => -a,
        (Op::Abs, &[a]) => a.abs(),
        (Op::Add, &[a, b]) => sum(a + b),
        (Op::Subtract, &[a, b]) => sum(a - b),
        (Op::Multiply, &[a, b]) => a * b,
        (Op::Divide, &[a, b]) => a / b,
        (Op::Remainder, &[a, b]) => a % b,
        (Op::Min, &[a, b]) => min(a, b),
        (Op::Max, &[a, b]) => max(a, b),
        (Op::Clamp, &[x, low, high]) => min(max(x, low), high),
        (Op::Less, [a, b]) => return (a < b).into(),
        (Op::LessOrEqual, [a, b]) => return (a <= b).into(),
        (Op::Greater, [a, b]) => return (a > b).into(),
        (Op::GreaterOrEqual, [a, b]) => return (a >= b).into(),
        (Op::Equal, [a, b]) => return (a == b).into(),
        (Op::NotEqual, [a, b]) => return (a != b).into(),
        _ => panic!("`{op}` does not apply to wide floats"),
    })
}
