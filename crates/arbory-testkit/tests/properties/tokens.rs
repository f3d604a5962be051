//! No mix of aborts, despawns, reloads, loads and rollbacks leaks a shared token, or gives it too many holders.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering};

use arbory_runtime::blob::{Argument, Expr};
use arbory_runtime::kinds::Kind;
use arbory_runtime::{Blob, ClaimState, Snapshot, Value};
use arbory_testkit::{Case, Driver, Engine, Fast, Step, for_cases};
use fastrand::Rng;

/// Turns many nodes into guards. A token's name is its count.
fn guarded(blob: &Blob) -> Blob {
    use Kind::*;
    let mut tree = blob.tree().clone();
    for node in &mut tree.nodes {
        if matches!(
            node.kind,
            Guard | CooldownGate | Filter | TimeLimit | Timeout | UntilFail | UntilSuccess
        ) {
            let (count, literal) =
                (1 + i64::from(node.id % 2), |it| Argument::Expr(Expr::constant(it)));
            let (busy, scope) = (
                Argument::Word((node.id % 3 > 0).into()),
                Argument::Word(1 + u8::from(node.id % 5 > 0)),
            );
            node.kind = Guard;
            node.arguments =
                [literal(count.to_string().as_str().into()), busy, scope, literal(count.into())]
                    .map(Some)
                    .into();
        }
    }
    Blob::from_tree(&tree).unwrap()
}

fn contested(seed: u64) -> Case {
    let case = if seed.is_multiple_of(2) { Case::random(seed) } else { Case::much_edited(seed) }
        .crowded(8);
    let steps = case.steps.iter().map(|step| match step {
        Step::Update(blobs) => Step::Update(blobs.iter().map(guarded).collect()),
        _ => step.clone(),
    });
    Case { trees: case.trees.iter().map(guarded).collect(), steps: steps.collect(), ..case }
}

/// Gives how many tokens have agents waiting. `moved` are the agents that may have been turned out of
/// a token that their runs have yet to give up.
fn audit(fast: &Fast, moved: &BTreeSet<usize>, is_settled: bool) -> Result<usize, String> {
    let (mut holders, mut awaited) = (BTreeMap::<_, usize>::new(), BTreeSet::new());
    for (number, &id) in fast.game.agents.iter().enumerate() {
        let Ok(agent) = fast.crowd.agent(id) else { continue };
        let running: Vec<_> = agent.trees().flat_map(|tree| agent.running(tree)).collect();
        let place = |node: arbory_runtime::NodeRef| (node.root().id(), node.index());
        let mut held = BTreeSet::new();
        for claim in fast.crowd.claims(id).unwrap() {
            let Value::String(count) = &claim.name else { unreachable!() };
            let token = (claim.group, count.parse::<usize>().unwrap());
            match claim.state {
                ClaimState::Waits(_) => _ = awaited.insert(token),
                _ => *holders.entry(token).or_default() += 1,
            }
            held.extend((claim.state == ClaimState::Holds).then(|| place(claim.node)));
        }
        let guards = running.iter().filter(|it| it.data().kind == Kind::Guard).map(|&it| place(it));
        if !held.is_subset(&guards.collect()) {
            return Err(format!("agent {number} holds a token for a run that is over"));
        }
        let mut in_use =
            running.iter().filter_map(|it| it.parent()).filter(|it| it.data().kind == Kind::Guard);
        if !moved.contains(&number) && !in_use.all(|it| held.contains(&place(it))) {
            return Err(format!("agent {number} runs a guarded branch without its token"));
        }
    }
    if let Some(token) = holders.iter().find(|((_, count), holders)| *holders > count) {
        return Err(format!("too many hold {token:?}"));
    }
    match awaited.iter().find(|token| is_settled && holders.get(token) != Some(&token.1)) {
        Some(token) => Err(format!("agents wait for {token:?}, which has room")),
        None => Ok(awaited.len()),
    }
}

#[test]
fn no_token_is_leaked_or_has_too_many_holders() {
    let contests = AtomicUsize::new(0);
    for_cases(contested, 150, |case| {
        let (mut fast, mut rng) = (Fast::new(case, Driver::Crowd), Rng::with_seed(case.seed));
        let (mut snapshot, mut kept, mut moved) = (Snapshot::default(), None, BTreeSet::new());
        for (index, step) in case.steps.iter().enumerate() {
            let ends_frame = matches!(step, Step::Frame(_))
                || (fast.game.in_frame && matches!(step, Step::EndFrame));
            fast.step(step);
            match step {
                Step::Join(agent, _) => _ = moved.insert(*agent),
                Step::DespawnGroup(_) => moved.extend(0..fast.game.agents.len()),
                _ => {}
            }
            let at_step = |fault| format!("step {index}: {fault}");
            contests
                .fetch_add(audit(&fast, &moved, ends_frame).map_err(at_step)?, Ordering::Relaxed);
            match rng.u8(..60) {
                _ if fast.game.in_frame => {}
                0 | 1 => {
                    fast.crowd.snapshot(&mut snapshot).unwrap();
                    kept = Some((fast.game.clone(), fast.crowd.save().unwrap()));
                }
                roll @ (2 | 3) if let Some((game, save)) = &kept => {
                    match roll {
                        2 => fast.crowd.restore(&snapshot).unwrap(),
                        _ => fast.crowd.load(save, |entity| entity).unwrap(),
                    }
                    fast.game = game.clone();
                    audit(&fast, &moved, false).map_err(at_step)?;
                }
                _ => {}
            }
        }
        Ok(())
    });
    assert!(contests.into_inner() > 1000, "the cases must make agents wait");
}
