//! A save holds all that matters, and a damaged one does no harm.

use arbory_runtime::{Blob, Crowd, Scope};
use arbory_testkit::{
    Case, Driver, Engine, Fast, Step, for_all_cases, for_cases, mutate_bytes, reseal, seeds,
};
use fastrand::Rng;

use crate::meddling::{changes_nothing, new_crowd, without_global_checks};
use arbory_runtime::blob::NodeData;
use arbory_runtime::kinds::Kind;

fn load_into_new_crowd(fast: &mut Fast, save: &[u8], case: &Case, steps_left: usize) {
    fast.crowd = new_crowd(case, steps_left);
    fast.crowd.load(save, |entity| entity).unwrap();
}

fn save_now_and_then(case: &Case) -> Result<(), String> {
    changes_nothing(case, true, |fast, steps, rng| {
        let is_done = fast.step(&steps[0]);
        if !fast.game.in_frame && rng.u8(..if steps[0].is_edit() { 3 } else { 12 }) == 0 {
            let (hash, save) = (fast.crowd.state_hash(), fast.crowd.save().unwrap());
            load_into_new_crowd(fast, &save, case, steps.len() - 1);
            assert_eq!(fast.crowd.state_hash(), hash, "a load changed the hash");
        }
        is_done
    })
}

#[test]
fn saving_and_loading_changes_nothing_that_follows() {
    for_all_cases(100, save_now_and_then);
}

#[test]
fn saving_and_loading_right_after_edits_changes_nothing_that_follows() {
    for_cases(Case::much_edited, 30, save_now_and_then);
}

#[test]
fn loading_into_a_crowd_whose_trees_were_edited_equals_reloading() {
    for_cases(Case::much_edited, 30, |case| {
        changes_nothing(case, true, |fast, steps, _| {
            let save = steps[0].is_edit().then(|| fast.crowd.save().unwrap());
            let is_done = fast.step(&steps[0]);
            save.iter().for_each(|save| load_into_new_crowd(fast, save, case, steps.len() - 1));
            is_done
        })
    });
}

/// The case's first agent, with the keys that it would share as its own, and deaf to global events.
fn alone(case: &Case) -> Case {
    let unshared = |blob: &Blob| {
        let mut tree = blob.tree().clone();
        tree.keys
            .iter_mut()
            .filter(|key| key.scope.spans_agents())
            .for_each(|key| key.scope = Scope::Agent);
        without_global_checks(&mut tree);
        let claims = |node: &&mut NodeData| {
            matches!(node.kind, Kind::Guard | Kind::CooldownGate)
                && node.word("scope") != Some("agent")
        };
        for node in tree.nodes.iter_mut().filter(claims) {
            (node.kind, node.arguments) = (Kind::Filter, Vec::new());
        }
        Blob::from_tree(&tree).unwrap()
    };
    let steps = case.steps.iter().enumerate().filter_map(|(index, step)| match step {
        Step::Spawn(_) if index > 0 => None,
        Step::SpawnGroup | Step::Despawn(_) => None,
        Step::Update(blobs) => Some(Step::Update(blobs.iter().map(unshared).collect())),
        Step::SetGlobal(key, value) | Step::SetGroup(_, key, value) => {
            Some(Step::Set(0, key.clone(), value.clone()))
        }
        _ => Some(step.clone()),
    });
    Case {
        trees: case.trees.iter().map(unshared).collect(),
        steps: steps.collect(),
        ..case.clone()
    }
}

#[test]
fn an_agent_that_shares_nothing_can_be_saved_alone() {
    for_all_cases(80, |case| {
        // The new crowd has another seed, which is part of its hash.
        let case = &alone(case);
        changes_nothing(case, false, |fast, steps, rng| {
            if let Some(&agent) = fast.game.agents.first().filter(|_| rng.u8(..8) == 0) {
                let save = fast.crowd.save_agent(agent).unwrap();
                let clock = fast.crowd.clock();
                fast.crowd = new_crowd(case, steps.len());
                // Trees read the crowd's clock, and an exit between frames gets the crowd's last `dt`.
                let taken = &case.steps[..case.steps.len() - steps.len()];
                if let Some(frame @ (Step::Frame(dt) | Step::BeginFrame(dt))) =
                    taken.iter().rfind(|it| matches!(it, Step::Frame(_) | Step::BeginFrame(_)))
                {
                    fast.crowd.begin_frame(clock.saturating_sub(*dt));
                    fast.crowd.end_frame();
                    assert!(fast.step(frame) && fast.step(&Step::EndFrame));
                }
                fast.game.agents[0] = fast.crowd.load_agent(&save, |entity| entity).unwrap();
            }
            fast.step(&steps[0])
        })
    });
}

/// A crowd at some point between frames, and the steps that were still to come.
fn interrupted<'a>(case: &'a Case, rng: &mut Rng) -> (Fast, &'a [Step]) {
    let (mut fast, least) = (Fast::new(case, Driver::Crowd), rng.usize(8..40));
    let mut taken = 0;
    while taken < case.steps.len() && (taken < least || fast.game.in_frame) {
        fast.step(&case.steps[taken]);
        taken += 1;
    }
    (fast, &case.steps[taken..])
}

/// Loads a crowd's save or an agent's, and plays on. False if it is refused.
fn play_damaged(fast: &mut Fast, save: &[u8], is_whole: bool, steps: &[Step]) -> bool {
    let hash = fast.crowd.state_hash();
    let loaded = match is_whole {
        true => fast.crowd.load(save, |entity| entity),
        false => fast.crowd.load_agent(save, |entity| entity).map(drop),
    };
    if loaded.is_err() {
        assert_eq!(fast.crowd.state_hash(), hash, "a refused save changed the crowd");
        return false;
    }
    fast.adopt_loaded_agents();
    steps.iter().take(20).for_each(|step| _ = fast.step(step));
    fast.step(&Step::EndFrame);
    fast.view();
    fast.crowd.save().unwrap();
    (0..fast.game.agents.len()).for_each(|agent| _ = fast.step(&Step::Despawn(agent)));
    true
}

/// The length of the part of a save that ends with its last blob.
fn past_the_blobs(save: &[u8]) -> usize {
    let Some(start) = save.windows(4).rposition(|it| it == b"ARBT") else { return 0 };
    start + 24 + u64::from_le_bytes(save[start + 8..start + 16].try_into().unwrap()) as usize
}

#[test]
fn a_damaged_save_is_refused_and_changes_nothing_or_else_runs() {
    const MUTANTS: u64 = 40;
    let mut loaded = 0;
    for seed in seeds(40) {
        let (case, rng) = (Case::random(seed), &mut Rng::with_seed(seed));
        let (mut fast, steps) = interrupted(&case, rng);
        let (whole, game) = (fast.crowd.save().unwrap(), fast.game.clone());
        let (registry, agent) = (fast.crowd.registry().clone(), fast.crowd.ids().next());
        let single = agent.filter(|_| seed % 3 == 0).map(|it| fast.crowd.save_agent(it).unwrap());
        let (original, is_whole) = (single.as_ref().unwrap_or(&whole), single.is_none());
        for mutant in 0..MUTANTS {
            println!("case {seed}, mutant {mutant}");
            // Blobs have checksums of their own, so damage to them gets no further.
            let mut save = original.clone();
            let mut rest =
                save.split_off(if mutant % 4 == 0 { 0 } else { past_the_blobs(original) });
            mutate_bytes(rng.u64(..), &mut rest, original);
            save.extend(rest);
            assert!(save == *original || !play_damaged(&mut fast, &save, is_whole, steps));
            reseal(&mut save);
            if play_damaged(&mut fast, &save, is_whole, steps) {
                loaded += 1;
                (fast.crowd, fast.game) = (Crowd::new(registry.clone()), game.clone());
                fast.crowd.load(&whole, |entity| entity).unwrap();
            }
        }
    }
    assert!(loaded * 10 > seeds(40 * MUTANTS).count(), "only {loaded} were loaded");
}
