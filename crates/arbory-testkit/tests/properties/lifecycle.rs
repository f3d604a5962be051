//! Runs end cleanly.

use std::time::Duration;

use arbory_runtime::kinds::Kind;
use arbory_runtime::{Blob, Change, Sort, TreeId, Value};
use arbory_testkit::{
    Case, Driver, EVENTS, Engine, Fast, Step, change_numbers, for_all_cases, seeds,
};

use crate::meddling::without_global_checks;
use arbory_runtime::blob::{EventData, EventRule};

/// The game's nodes panic at a call out of turn, and a despawn at a missing exit.
#[test]
fn every_enter_gets_one_exit_whatever_is_reloaded() {
    let mut reloads_under_actions = 0;
    for seed in seeds(300) {
        // A stranger's trees have the same ids but other defaults, so they also clash.
        let (case, stranger) = (Case::much_edited(seed), Case::random(!seed));
        let (mut fast, mut rng) = (Fast::new(&case, Driver::Crowd), fastrand::Rng::with_seed(seed));
        for step in &case.steps {
            let blob = rng.choice(case.trees.iter().chain(&stranger.trees).collect::<Vec<_>>());
            let reload = match (rng.u8(..if seed % 2 == 0 { 16 } else { 200 }), blob) {
                (0, Some(blob)) => fast.step(&Step::Unregister(blob.id())),
                (1..=3, Some(blob)) => fast.step(&Step::Update(vec![blob.clone()])),
                _ => step.is_edit(),
            };
            let entered = fast.game.worlds.iter().map(|world| world.entered.len()).sum::<usize>();
            reloads_under_actions += u64::from(reload && entered > 0);
            assert_eq!(entered, running_actions(&fast), "case {seed}");
            fast.step(step);
        }
        assert!(fast.game.worlds.iter().all(|world| world.entered.is_empty()), "case {seed}");
    }
    assert!(reloads_under_actions > seeds(300).count() as u64, "{reloads_under_actions}");
}

fn running_actions(fast: &Fast) -> usize {
    let agents = fast.crowd.ids().map(|id| fast.crowd.agent(id).unwrap());
    let running =
        agents.flat_map(|it| it.trees().flat_map(|tree| it.running(tree)).collect::<Vec<_>>());
    let is_action = |node: &arbory_runtime::NodeRef| {
        let mut declared = node.tree().tree().game_nodes.iter();
        declared.any(|it| it.name == node.kind_name() && it.sort == Sort::Action)
    };
    running.filter(is_action).count()
}

#[test]
fn an_edit_that_only_changes_numbers_restarts_nothing() {
    // A change that is refused moves an agent to the new trees without ticking them.
    let move_everyone = |fast: &mut Fast| {
        let refused = Change::Stop(TreeId::from_name("missing"));
        (0..fast.game.agents.len()).for_each(|it| assert!(!fast.step(&Step::Change(it, refused))));
        fast.view().agents
    };
    for_all_cases(40, |case| {
        let (mut fast, mut rng) =
            (Fast::new(case, Driver::Crowd), fastrand::Rng::with_seed(case.seed));
        for (index, step) in case.steps.iter().enumerate() {
            fast.step(step);
            if rng.u8(..20) > 0 {
                continue;
            }
            let before = move_everyone(&mut fast);
            let edited = fast.crowd.registry().trees().map(|it| change_numbers(rng.u64(..), it));
            assert!(fast.step(&Step::Update(edited.collect())));
            for (before, after) in before.into_iter().zip(move_everyone(&mut fast)) {
                if !after.trace.is_empty()
                    || (&before.trees, &before.keys) != (&after.trees, &after.keys)
                {
                    return Err(format!(
                        "after step {index}:\nbefore {before:?}\n after {after:?}"
                    ));
                }
            }
            for agent in fast.crowd.ids().map(|id| fast.crowd.agent(id).unwrap()) {
                for node in agent.trees().flat_map(|tree| agent.running(tree)) {
                    let newest = fast.crowd.registry().get(node.tree().id()).map(Blob::hash);
                    assert_eq!(
                        Some(node.tree().hash()),
                        newest,
                        "an agent is still on an old tree"
                    );
                }
            }
        }
        Ok(())
    });
}

/// What an agent has seen of global events survives a reset, as do its shared cooldowns, and no host
/// can set them.
fn without_lasting_moments(blob: &Blob) -> Blob {
    let mut tree = blob.tree().clone();
    let latest =
        |event: &EventData| EventRule { name: event.name.clone(), lasts: 1.0, keeps_latest: true };
    tree.event_rules = tree.events.iter().map(latest).collect();
    without_global_checks(&mut tree);
    let shared = Kind::CooldownGate.info().and_then(|info| info.slot("shared")).unwrap();
    let gates = tree.nodes.iter_mut().filter(|node| node.kind == Kind::CooldownGate);
    gates.for_each(|gate| gate.arguments[shared] = None);
    Blob::from_tree(&tree).unwrap()
}

#[test]
fn reset_trees_are_saved_as_fresh_ones_are() {
    for_all_cases(400, |case| {
        let trees = case.trees.iter().map(without_lasting_moments).collect();
        let case = Case { trees, nodes_ask_for_changes: false, ..case.clone() };
        let plain = case.trees.iter().filter(|it| it.tree().variant.is_none());
        let ids: Vec<_> = plain.map(Blob::id).collect();
        let [mut used, mut fresh] = [(); 2].map(|()| Fast::new(&case, Driver::Crowd));
        used.step(&Step::Spawn(ids.clone()));
        fresh.step(&Step::Spawn(ids.clone()));
        for step in &case.steps {
            match step {
                Step::Frame(dt) => assert!(used.step(step) && fresh.step(&Step::BeginFrame(*dt))),
                Step::Facts(..) | Step::Set(..) | Step::Send(..) => drop(used.step(step)),
                _ => {}
            }
        }
        ids.iter().for_each(|&id| assert!(used.step(&Step::Change(0, Change::Reset(id)))));

        // Keys, events and the generator are the agent's, so they are made equal or left out.
        for (key, value) in used.view().agents.remove(0).keys {
            // No host can write a tree that does not fit the key's slot.
            let is_tree = matches!(value.0, Value::Tree(_));
            let set = Step::Set(0, key, value.0);
            if !(fresh.step(&set) && used.step(&set)) && is_tree {
                return Ok(());
            }
        }
        let generator = generator_bytes(&mut fresh);
        let [used, fresh] = [used, fresh].map(|mut fast| {
            fast.step(&Step::BeginFrame(Duration::ZERO));
            EVENTS.iter().for_each(|event| assert!(fast.step(&Step::Send(0, event, None))));
            let mut bytes = bytes(&mut fast);
            generator.iter().for_each(|&index| bytes[index] = 0);
            bytes
        });
        if used == fresh { Ok(()) } else { Err(format!("reset {used:?}\nfresh {fresh:?}")) }
    });
}

fn bytes(fast: &mut Fast) -> Vec<u8> {
    fast.step(&Step::EndFrame);
    let save = fast.crowd.save_agent(fast.game.agents[0]).unwrap();
    // Without the header, which has a checksum.
    save[24..].into()
}

/// The positions of the bytes that drawing a number changes.
fn generator_bytes(fast: &mut Fast) -> Vec<usize> {
    let before = bytes(fast);
    fast.step(&Step::Draw(0));
    let after = bytes(fast);
    let changed: Vec<usize> = (0..before.len()).filter(|&it| before[it] != after[it]).collect();
    assert_eq!(changed.len(), 8);
    changed
}
