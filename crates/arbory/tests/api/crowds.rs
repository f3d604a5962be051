use std::time::Duration;

use arbory::builder::{self, build, node, tree};
use arbory::prelude::*;
use arbory::{Error, limits};

use crate::game::{FRAME, Log, crowd, frame};

const RIVALS: &str = r#"tree rival {
    blackboard { float luck; float loudest scope=global; float heard }
    Root {
        Selector dynamic=#true {
            Sequence { CheckEvent alarm; SetBlackboard heard "heard + loudest"; Work job=hide }
            RandomSequence {
                SetBlackboard luck "random(0, 1)"
                SetBlackboard loudest luck when="luck > 0.9"
                SendEvent alarm scope=global when="luck > 0.999"
                Wait seconds=luck
            }
        }
    }
}"#;

#[test]
fn results_do_not_depend_on_the_number_of_threads() {
    let run = |threads: Option<usize>| {
        let (mut crowd, mut logs) = (crowd(RIVALS), vec![Log::default(); 5_000]);
        let agents: Vec<AgentId> = logs.iter().map(|_| crowd.spawn("rival").unwrap()).collect();
        let pool =
            threads.map(|it| rayon::ThreadPoolBuilder::new().num_threads(it).build().unwrap());
        for _ in 0..30 {
            match &pool {
                Some(pool) => pool.install(|| crowd.par_tick(FRAME, &mut logs)).unwrap(),
                None => crowd.tick(FRAME, &mut logs).unwrap(),
            }
        }
        let states: Vec<u64> =
            agents.iter().map(|&it| crowd.agent(it).unwrap().state_hash()).collect();
        (crowd.global::<f32>("loudest").unwrap(), logs, states)
    };
    let mut serial = run(None);
    for threads in [1, 2, 7] {
        assert!(run(Some(threads)) == serial, "{threads} threads differ");
    }
    assert!(serial.0 > 0.9 && serial.1[0].take().contains("enter hide"));
}

#[test]
fn the_latest_made_agents_write_lands_whatever_the_order_of_ticks() {
    let text =
        "tree t { blackboard { int own; int last scope=global }; Root { SetBlackboard last own } }";
    let (mut crowd, mut log) = (crowd(text), Log::default());
    let agents = [1, 2].map(|own| {
        let agent = crowd.spawn("t").unwrap();
        crowd.agent_mut(agent).unwrap().set("own", own).unwrap();
        agent
    });
    crowd.begin_frame(FRAME);
    for agent in agents.into_iter().rev() {
        assert_eq!(crowd.tick_agent(agent, &mut log), Ok(Some(Status::Success)));
    }
    assert_eq!(crowd.global("last"), Ok(0));
    crowd.end_frame();
    assert_eq!(crowd.global("last"), Ok(2));
}

#[test]
fn each_of_many_keys_is_written_apart_and_keeps_its_type() {
    let names: Vec<String> = (0..100).map(|number| format!("k{number}")).collect();
    let keys: String = names.iter().map(|name| format!("int {name}; ")).collect();
    let mut crowd = crowd(&format!("tree t {{ blackboard {{ {keys} }}; Root {{ NoOp }} }}"));
    let agent = crowd.spawn("t").unwrap();
    let mut agent = crowd.agent_mut(agent).unwrap();
    for (name, number) in names.iter().zip(0_i64..) {
        agent.set(name, number).unwrap();
        assert!(matches!(agent.set(name, 0.5), Err(Error::WrongType { .. })));
    }
    assert!(names.iter().map(|name| agent.as_ref().get::<i64>(name).unwrap()).eq(0..100));
}

#[test]
fn misuse_is_an_error() {
    let mut crowd = crowd(RIVALS);
    let agent = crowd.spawn("rival").unwrap();
    assert!(
        matches!(crowd.spawn("rivel"), Err(Error::UnknownTree { tree, .. }) if tree == "rivel")
    );
    assert_eq!(crowd.tick_agent(agent, &mut Log::default()), Err(Error::NoFrame));
    let none: [Log; 0] = [];
    assert_eq!(crowd.contexts_needed(), 1);
    assert!(matches!(
        crowd.tick(FRAME, none),
        Err(Error::TooFewContexts { needed: 1, given: 0, .. })
    ));
    let mut agent = crowd.agent_mut(agent).unwrap();
    assert_eq!(
        agent.set("luck", true).unwrap_err().to_string(),
        "the key `luck` has type float, not bool"
    );
    assert!(matches!(agent.set("loudest", 1.0), Err(Error::UnknownKey { .. })));
}

#[test]
fn the_deepest_tree_runs_on_a_test_threads_stack() {
    let wrappers: [fn(builder::Node) -> builder::Node; 4] = [
        |child| builder::parallel([child]),
        |child| builder::priority_selector([child]),
        |child| builder::sequence([child]).dynamic(),
        |child| builder::timeout(0.5, child),
    ];
    for wrap in wrappers {
        let mut crowd = crowd("");
        let root = (1..limits::DEPTH).fold(node("Work").set("job", "deep"), |child, _| wrap(child));
        let blobs =
            build([tree("deep").root(root)], crowd.registry().nodes().declarations().cloned());
        crowd.registry_mut().register_all(blobs.unwrap()).unwrap();
        let (agent, mut log) = (crowd.spawn("deep").unwrap(), Log::default());
        assert_eq!([frame(&mut crowd), frame(&mut crowd)], ["enter deep", ""]);
        assert_eq!(crowd.agent(agent).unwrap().running("deep").len(), limits::DEPTH);
        crowd.despawn(agent, &mut log).unwrap();
        assert_eq!(log.take(), "exit deep");
    }
}

#[test]
fn a_long_wait_ends_on_time_for_each_of_a_crowd_though_some_are_paused() {
    let mut crowd = crate::game::crowd(
        r#"tree t { blackboard { float rest }; Root { Sequence { Wait seconds=rest; Work job="x" } } }"#,
    );
    let ids: Vec<_> = (0..300).map(|_| crowd.spawn("t").unwrap()).collect();
    crowd.write_all("rest", |index| 1.0 + 2.0 * index as f32).unwrap();
    let (mut logs, mut woke) = (vec![Log::default(); ids.len()], vec![0; ids.len()]);
    for second in 0..700 {
        crowd.tick(Duration::from_secs(1), &mut logs).unwrap();
        (0..ids.len())
            .filter(|&index| logs[index].take() == "enter x")
            .for_each(|index| woke[index] = second);
        if (120..150).contains(&second) {
            ids[100..200].iter().for_each(|&id| crowd.agent_mut(id).unwrap().sit_out_frame());
        }
    }
    let expected =
        (0..300).map(|index| 1 + 2 * index + if (100..200).contains(&index) { 30 } else { 0 });
    assert_eq!(woke, expected.collect::<Vec<_>>());
}
