//! The random cases reach what the other properties are meant to try.

use std::collections::BTreeSet;

use arbory_runtime::blob::{Argument, Op, Property, Target, Term, TreeData};
use arbory_runtime::kinds::{Form, Kind};
use arbory_runtime::{EnumDefinition, Exit, ItemType, Scope, Sort, Status, Type};
use arbory_testkit::{Case, Driver, Engine, Event, Fast, Step, nodes};

/// No more than the agreement with the plain interpreter is tried on.
const CASES: u64 = 400;

fn features(tree: &TreeData) -> Vec<String> {
    let mut used: Vec<String> =
        tree.keys.iter().map(|it| format!("{} {}", it.scope, it.ty)).collect();
    for node in &tree.nodes {
        used.extend(node.properties.iter().map(|(property, _)| property.to_string()));
        let mut expressions: Vec<_> = node.properties.iter().map(|(_, expr)| expr).collect();
        for parameter in node.kind.info().into_iter().flat_map(|info| info.parameters) {
            let given = match node.argument(parameter.name) {
                Some(Argument::Word(_)) => node.word(parameter.name).unwrap(),
                Some(Argument::Expr(expr)) => {
                    expressions.push(expr);
                    if expr.as_constant().is_some() { "" } else { "computed" }
                }
                Some(_) => "",
                None => continue,
            };
            used.push(format!("{} {}={given}", node.kind, parameter.name));
        }
        if let Target::Tree { bindings, .. } = &node.target {
            used.extend(
                bindings.iter().map(|(_, it)| format!("bound to a key: {}", it.as_key().is_some())),
            );
        }
        used.extend(expressions.iter().flat_map(|expr| &expr.terms).filter_map(
            |term| match term {
                Term::Op(op) => Some(op.to_string()),
                Term::Call(called) => {
                    let called = &tree.game_nodes[*called as usize];
                    let ty = called.result().unwrap().to_string();
                    Some(format!("{} giving {}", called.sort, ty.split(' ').next().unwrap()))
                }
                _ => None,
            },
        ));
    }
    used
}

#[test]
fn random_trees_use_every_parameter_property_operator_type_and_scope() {
    let mut unused: BTreeSet<String> =
        ["condition giving bool", "bound to a key: true", "bound to a key: false"]
            .map(String::from)
            .into();
    let results = ["bool", "int", "float", "vec2", "entity", "string", "tree", "enum", "list"];
    unused.extend(results.map(|ty| format!("function giving {ty}")));
    unused.extend(Op::ALL.iter().map(Op::to_string));
    unused.extend(Property::ALL.iter().map(Property::to_string));
    let items =
        ItemType::ALL.iter().copied().chain([EnumDefinition::new("Any", ["one"]).ty().item()]);
    for ty in items.flat_map(|item| [Type::of(item), Type::List(item)]) {
        unused.extend(Scope::ALL.iter().map(|scope| format!("{scope} {ty}")));
    }
    for info in Kind::table() {
        for parameter in info.parameters {
            let ways = match parameter.form {
                Form::Word(words) => words,
                Form::Value(_) | Form::Expression => &["", "computed"],
                Form::Key { .. } | Form::Event | Form::Name => &[""],
            };
            unused.extend(ways.iter().map(|way| format!("{} {}={way}", info.kind, parameter.name)));
        }
    }
    for blob in (0..CASES).flat_map(|seed| Case::random(seed).trees) {
        features(blob.tree()).iter().for_each(|feature| _ = unused.remove(feature));
    }
    assert_eq!(unused, BTreeSet::new());
}

#[test]
fn random_runs_start_every_kind_keep_running_and_get_interrupted() {
    let mut unstarted: BTreeSet<String> = nodes()
        .declarations()
        .filter(|it| it.sort != Sort::Function)
        .map(|it| it.name.clone())
        .collect();
    // Of the game's composites and decorators there is one for each type, and few are drawn.
    unstarted.retain(|name| !name.ends_with(|it: char| it.is_ascii_digit()));
    unstarted.extend(Kind::table()[1..].iter().map(|info| info.kind.to_string()));
    let (mut ticks, mut running, mut interrupted, mut late_choices) = (0, 0, 0, 0);
    for case in (0..CASES).map(Case::random) {
        let mut fast = Fast::new(&case, Driver::Observed);
        for step in &case.steps {
            fast.step(step);
            let is_frame = matches!(step, Step::Frame(_));
            for &id in fast.game.agents.iter().filter(|_| is_frame) {
                let Ok(agent) = fast.crowd.agent(id) else { continue };
                let trace = &fast.game.worlds[id.index()].trace;
                let nodes: Vec<_> = agent.trees().flat_map(|tree| agent.running(tree)).collect();
                ticks += 1;
                running +=
                    usize::from(agent.trees().any(|it| agent.status(it) == Some(Status::Running)));
                interrupted +=
                    usize::from(trace.iter().any(|it| matches!(it, Event::Exit(_, Exit::Aborted))));
                let is_late_choice = |node: &&arbory_runtime::NodeRef| {
                    let parent = node.parent().unwrap().data();
                    parent.children >= 20 && node.data().id > parent.id + 20
                };
                late_choices += usize::from(nodes.iter().filter(is_late_choice).count() >= 2);
            }
            fast.game.worlds.iter_mut().for_each(|world| world.trace.clear());
        }
        unstarted.retain(|name| !fast.started.contains(name));
    }
    assert_eq!(unstarted, BTreeSet::new());
    println!(
        "{ticks} ticks: {running} running, {interrupted} interrupted, {late_choices} in nested wide selectors"
    );
    assert!(running > ticks / 3 && interrupted > ticks / 50 && late_choices > ticks / 200);
}
