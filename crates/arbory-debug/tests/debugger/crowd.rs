//! The heat map, the profile and the alerts.

use arbory_debug::protocol::*;

use crate::rig::*;

#[test]
fn heat_counts_agents_and_the_profile_counts_calls() {
    let mut rig = watched(SENTRY, 1000);
    (0..1000).step_by(4).for_each(|index| rig.set(index, "hp", 1_i64));
    rig.run(20);
    let heat = &rig.page.crowd.as_ref().unwrap().programs[0];
    let of = |label| heat.nodes[usize::from(rig.page.node(label).index)];
    assert_eq!(heat.agents, 1000);
    assert_eq!(
        ["PrioritySelector", "Run", "Fight", "Idle"].map(|it| of(it).agents),
        [1000, 250, 0, 750]
    );
    assert!(heat.samples > 50);
    assert_eq!((of("Flee").calls, of("Reload").calls), (1.0, 0.0));
    assert!((of("Run").calls + of("Idle").calls - 1.0).abs() < 1e-4 && of("Run").calls > 0.0);
    assert!(of("PrioritySelector").micros > of("Flee").micros);
}

#[test]
fn a_paused_crowd_is_counted_too() {
    let mut rig = Rig::new(SENTRY, 1000);
    rig.run(1);
    rig.ask(Request::Pause);
    rig.ask(Request::WatchCrowd { limits: Some(Limits::default()) });
    rig.until(|page| page.crowd.is_some());
    assert_eq!(rig.page.crowd.unwrap().programs[0].agents, 1000);
}

#[test]
fn stuck_is_the_same_nodes_with_no_exit() {
    let text = r#"tree t id=1 {
        blackboard { int job }
        Root { Switch case=job {
            Sequence { Work name="Dig"; NoOp }
            Wait seconds=99
            Repeat { TimeLimit seconds=0.1 { Work } }
            WaitUntil name="Ambush" { CheckBlackboard "job < 0" }
        } }
    }"#;
    let mut rig = watched(text, 41);
    (0..41).for_each(|index| rig.set(index, "job", index as i64 % 4));
    rig.run(99);
    assert_eq!(alerts(&rig), []);
    rig.run(6);
    let stuck = alerts(&rig).iter().map(|alert| match &alert.trouble {
        Trouble::Stuck { at, seconds } => (&*at.label, alert.count, *seconds),
        other => panic!("{other:?}"),
    });
    assert_eq!(stuck.collect::<Vec<_>>(), [("Dig", 11, 10.4), ("Ambush", 10, 10.4)]);
}

#[test]
fn an_action_is_stuck_only_if_there_is_a_sign_that_it_should_end() {
    let text = r#"tree t id=1 {
        blackboard { int job; bool there }
        Root { Switch case=job {
            Work name="Idle"
            Walk name="Go" done=there
            TimeLimit seconds=60 { Sequence { Work; NoOp } }
            Sequence { Parallel policy=main { Wait seconds=60; Work }; NoOp }
            Sequence { NoOp; Work name="Last" }
        } }
    }"#;
    let mut rig = watched(text, 10);
    (0..10).for_each(|index| rig.set(index, "job", index as i64 % 5));
    rig.run(105);
    assert_eq!(alerts(&rig), []);
    rig.set(6, "there", true);
    rig.run(20);
    let [Alert { trouble: Trouble::Stuck { at, .. }, agents, .. }] = alerts(&rig) else {
        panic!("{:?}", alerts(&rig))
    };
    assert_eq!((&*at.label, agents.len(), &*agents[0].name), ("Go", 1, "#1"));
}

const CALLERS: &str = r#"
tree main id=1 {
    blackboard { int job }
    Root { Switch case=job {
        Parallel { SubTree chore; SubTree chore; SubTree chore }
        WaitUntil name="Ambush" { CheckBlackboard "job < 0" }
        NoOp
    } }
}
tree chore id=2 { Root id=1 { Work id=5 name="Sweep" } }"#;

#[test]
fn an_agent_counts_once_however_often_its_trees_call_a_node() {
    let mut rig = watched(CALLERS, 4);
    rig.set(3, "job", 1_i64);
    rig.crowd.spawn_with(["main", "chore"]).unwrap();
    rig.run(3);
    let chore = rig.page.crowd.as_ref().unwrap().trees.iter().find(|it| it.tree == "2").unwrap();
    assert_eq!((chore.agents, &chore.nodes[..]), (5, &[(5, 4)][..]));
}

#[test]
fn agents_are_found_by_state_node_subtree_and_alert() {
    let mut rig = watched(CALLERS, 60);
    (0..60).for_each(|index| rig.set(index, "job", index as i64 % 3));
    rig.run(105);
    let every_third = |from| (from..60).step_by(3).map(|it| format!("#{it}")).collect::<Vec<_>>();
    for text in ["sweep", "WORK", "chore"] {
        assert_eq!(rig.search(text, None), every_third(0), "{text}");
    }
    assert_eq!(rig.search("", Some(Among::Idle)), every_third(2));
    let troubled = |kind| Some(Among::Troubled { kind });
    assert_eq!(rig.search("", troubled(TroubleKind::Stuck)), every_third(1));
    assert_eq!(rig.search("#5", troubled(TroubleKind::Stuck)), ["#52", "#55", "#58"]);
    assert!(rig.search("", troubled(TroubleKind::Flapping)).is_empty());
    let Alert { trouble, count, .. } = alerts(&rig)[0].clone();
    assert_eq!((count, rig.search("", Some(Among::Alert { trouble }))), (20, every_third(1)));

    rig.ask(Request::Pause);
    rig.ask(Request::Select { agent: id(rig.agent(58)) });
    assert_eq!(alerts(&rig)[0].agents.last().unwrap().name, "#58", "its alert shows beside it");
}
