//! Rollbacks, and ticks that make no list, allocate nothing.
//! This is a program of its own, since counting slows every allocation.

use std::time::Duration;

use arbory_compiler::builder::*;
use arbory_runtime::blob::{Argument, EventData, EventRule, Expr, NodeData, Op, Target, Term};
use arbory_runtime::kinds::Kind;
use arbory_runtime::{Blob, Change, Scope, Snapshot};
use arbory_testkit::{Case, Driver, Engine, Fast, Step, for_all_cases};

#[test]
fn snapshots_and_restores_allocate_nothing_once_warm() {
    for_all_cases(100, |case| {
        let case = if case.seed.is_multiple_of(8) { case.crowded(20) } else { case.clone() };
        let (mut fast, mut snapshot) = (Fast::new(&case, Driver::Crowd), Snapshot::default());
        for (index, steps) in case.steps.chunks(case.steps.len() / 4 + 1).enumerate() {
            let mut counts = [0; 3];
            for count in &mut counts {
                let game = fast.game.clone();
                let taking =
                    allocation_counter::measure(|| fast.crowd.snapshot(&mut snapshot).unwrap());
                steps
                    .iter()
                    .filter(|it| !it.is_edit())
                    .chain([&Step::EndFrame])
                    .for_each(|it| _ = fast.step(it));
                let restoring =
                    allocation_counter::measure(|| fast.crowd.restore(&snapshot).unwrap());
                (fast.game, *count) = (game, taking.count_total + restoring.count_total);
            }
            if counts[2] > 0 {
                return Err(format!("rolling back part {index} three times allocates {counts:?}"));
            }
            steps.iter().chain([&Step::EndFrame]).for_each(|it| _ = fast.step(it));
        }
        Ok(())
    });
}

/// Plays the case but for its edits, since the tick after one moves agents to their new trees.
fn play_without_allocating(fast: &mut Fast, case: &Case, is_quiet: bool) -> Result<(), String> {
    let mut verdict = Ok(());
    for (index, step) in case.steps.iter().enumerate().filter(|(_, step)| !step.is_edit()) {
        for world in &mut fast.game.worlds {
            world.is_quiet = is_quiet;
            world.trace.clear();
            world.trace.reserve(4096);
            world.entered.reserve(1024);
        }
        let counted = allocation_counter::measure(|| _ = fast.step(step));
        let is_tick =
            matches!(step, Step::Frame(_) | Step::BeginFrame(_) | Step::Tick(_) | Step::EndFrame);
        // An error, such as a tree that does not fit its slot, has a message.
        if fast.crowd.take_errors().is_empty() && is_tick && counted.count_total > 0 {
            verdict = verdict.and(Err(format!("step {index} allocates: {counted:?}")));
        }
    }
    verdict
}

/// The tree with the old list in place of each that an expression makes.
fn without_new_lists(blob: &Blob) -> Blob {
    let mut tree = blob.tree().clone();
    let mend = |expr: &mut Expr| {
        // Where each value that awaits a user starts.
        let mut starts = Vec::new();
        for term in std::mem::take(&mut expr.terms) {
            let arity = match term {
                Term::Op(Op::Push | Op::Remove | Op::RemoveAt) => {
                    expr.terms.truncate(starts.pop().unwrap());
                    continue;
                }
                Term::Op(op) => op.arity(),
                Term::Call(node) => tree.game_nodes[node as usize].parameters.len(),
                Term::Constant(_) | Term::Key(_) => 0,
            };
            starts.push(expr.terms.len());
            starts.truncate(starts.len() - arity);
            expr.terms.push(term);
        }
    };
    for node in &mut tree.nodes {
        node.properties.iter_mut().for_each(|(_, expr)| mend(expr));
        for argument in &mut node.arguments {
            if let Some(Argument::Expr(expr)) = argument {
                mend(expr);
            }
        }
        if let Target::Tree { bindings, .. } | Target::Slot { bindings, .. } = &mut node.target {
            bindings.iter_mut().for_each(|(_, expr)| mend(expr));
        }
    }
    Blob::from_tree(&tree).unwrap()
}

fn with_any_driver(case: &Case) -> (Case, Fast) {
    let trees = case.trees.iter().map(without_new_lists).collect();
    let case = Case { trees, nodes_ask_for_changes: false, ..case.clone() };
    let case = if case.seed.is_multiple_of(4) { case.crowded(20) } else { case };
    let driver = [Driver::Crowd, Driver::OneByOne, Driver::Batches][(case.seed % 3) as usize];
    let fast = Fast::new(&case, driver);
    (case, fast)
}

/// The tree without what waits in a list: for the end of the frame, or behind another event.
fn without_messages(blob: &Blob) -> Blob {
    let mut tree = blob.tree().clone();
    tree.keys
        .iter_mut()
        .filter(|key| key.scope == Scope::Group)
        .for_each(|key| key.scope = Scope::Global);
    for node in tree.nodes.iter_mut().filter(|node| node.kind == Kind::SendEvent) {
        if (node.word("scope"), node.event()) != (Some("global"), Some("alarm")) {
            node.arguments.truncate(1);
        }
    }
    let shares = |node: &NodeData| node.word("scope").is_some_and(|it| it != "agent");
    let claims = [Kind::Guard, Kind::CooldownGate];
    for node in tree.nodes.iter_mut().filter(|it| claims.contains(&it.kind) && shares(it)) {
        (node.kind, node.arguments) = (Kind::Invert, Vec::new());
    }
    for node in tree.nodes.iter_mut().filter(|node| node.kind == Kind::SetBlackboard) {
        // A parameter may stand for a global key.
        let may_be_shared =
            |key: &u32| matches!(tree.keys[*key as usize].scope, Scope::Global | Scope::Param);
        if let [Some(Argument::Key(key)), Some(Argument::Expr(value))] = &mut node.arguments[..]
            && may_be_shared(key)
            && value.terms.iter().any(|term| matches!(term, Term::Key(read) if may_be_shared(read)))
        {
            *value = Expr::constant(tree.keys[*key as usize].initial());
        }
    }
    let latest =
        |event: &EventData| EventRule { name: event.name.clone(), lasts: 1.0, keeps_latest: true };
    tree.event_rules = tree.events.iter().map(latest).collect();
    Blob::from_tree(&tree).unwrap()
}

#[test]
fn ticks_allocate_nothing() {
    for_all_cases(200, |case| {
        let mut case =
            Case { trees: case.trees.iter().map(without_messages).collect(), ..case.clone() };
        case.steps.retain(|step| !matches!(step, Step::SetGroup(..) | Step::SendToGroup(..)));
        // In a large slot, an agent takes room for a job as it first runs it.
        case.trees.retain(|tree| !tree.name().starts_with("idle"));
        let (case, mut fast) = with_any_driver(&case);
        play_without_allocating(&mut fast, &case, true)
    });
}

#[test]
fn ticks_that_use_groups_tokens_directed_events_and_large_slots_allocate_nothing_once_warm() {
    for_all_cases(100, |case| {
        let ((case, mut fast), mut start) = (with_any_driver(case), Snapshot::default());
        let game = fast.game.clone();
        fast.crowd.snapshot(&mut start).unwrap();
        // Until its first restore, a crowd gives an empty table's memory to other trees, so one replay does not warm it.
        for _ in 0..2 {
            _ = play_without_allocating(&mut fast, &case, false);
            fast.step(&Step::EndFrame);
            fast.crowd.restore(&start).unwrap();
            fast.game = game.clone();
        }
        play_without_allocating(&mut fast, &case, false)
    });
}

#[test]
fn the_first_global_write_after_a_change_allocates_nothing() {
    let writer = tree("writer").global("seen", false).root(set_blackboard("seen", true));
    let deeper = tree("deeper").key("n", 1).root(check_blackboard("n + (n + (n + (n + n))) > 0"));
    let trees = build([writer, deeper], []).unwrap();
    let (writer, deeper) = (trees[0].id(), trees[1].id());
    let case = Case { seed: 0, trees, nodes_ask_for_changes: false, steps: Vec::new() };
    let mut fast = Fast::new(&case, Driver::Crowd);
    assert!(fast.step(&Step::Spawn(vec![writer])));
    assert!(fast.step(&Step::Change(0, Change::Start(deeper))));
    let counted = allocation_counter::measure(|| assert!(fast.step(&Step::Frame(Duration::ZERO))));
    assert_eq!(counted.count_total, 0);
}

#[test]
fn a_restore_allocates_nothing_though_agents_came_back_in_another_order() {
    let keys = (0..40).fold(tree("large"), |tree, key| tree.key(format!("key{key}"), 0));
    let trees = build([tree("small").root(no_op()), keys.root(no_op())], []).unwrap();
    let spawns: Vec<_> = trees.iter().map(|tree| Step::Spawn(vec![tree.id()])).collect();
    let case = Case { seed: 0, trees, nodes_ask_for_changes: false, steps: Vec::new() };
    let (mut fast, mut snapshot) = (Fast::new(&case, Driver::Crowd), Snapshot::default());
    assert!(spawns.iter().all(|spawn| fast.step(spawn)));
    fast.crowd.snapshot(&mut snapshot).unwrap();
    fast.crowd.restore(&snapshot).unwrap();
    assert!(fast.step(&Step::Despawn(0)) && fast.step(&spawns[0]));
    let counted = allocation_counter::measure(|| fast.crowd.restore(&snapshot).unwrap());
    assert_eq!(counted.count_total, 0);
}

#[test]
fn the_counter_sees_allocations() {
    let counted = allocation_counter::measure(|| drop(std::hint::black_box(Box::new(1))));
    assert_eq!(counted.count_total, 1);
}
