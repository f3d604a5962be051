//! Stopping, stepping and going on.

use arbory_debug::protocol::*;

use crate::rig::*;

fn breakpoint(trigger: Trigger, agent: Option<String>, condition: Option<&str>) -> Request {
    let condition = condition.map(String::from);
    let whom = agent.map_or(Whom::Any, |id| Whom::Agent { id, name: String::new() });
    let breakpoint = Breakpoint { id: 9, tree: "1".into(), trigger, whom, condition };
    Request::SetBreakpoints { breakpoints: vec![breakpoint] }
}

#[test]
fn each_trigger_pauses_at_its_step_for_one_agent_or_any() {
    let triggers = [
        (Trigger::Enter { node: 7 }, "enter Reload", 0.3),
        (Trigger::Finish { node: 7 }, "Success Reload", 0.6),
        (Trigger::Abort { node: 8 }, "Aborted Idle", 0.3),
        (Trigger::Change { key: "shots".into() }, "shots = 1", 0.3),
        (Trigger::Change { key: "enemy".into() }, "enemy = true", 0.3),
    ];
    for (trigger, step, time) in triggers {
        for (index, for_any) in [(0, false), (290, false), (290, true)] {
            let mut rig = Rig::new(SENTRY, 300);
            let agent = id(rig.agent(index));
            rig.ask(breakpoint(trigger.clone(), agent.clone().filter(|_| !for_any), None));
            rig.run(2);
            assert!(!rig.crowd.is_paused());
            rig.set(index, "enemy", true);
            rig.set(295, "enemy", true);
            rig.run(20);
            assert!(rig.crowd.is_paused() && rig.page.status().paused);
            let hit = rig.page.status().hit.clone().unwrap();
            assert_eq!((hit.breakpoint, Some(hit.agent)), (9, agent.clone()));
            assert_eq!(Some(rig.page.view().agent.clone()), agent);
            assert_eq!((&*rig.page.step(), rig.page.view().time), (step, time));
        }
    }
}

#[test]
fn a_condition_picks_the_agent_and_the_time() {
    let mut rig = Rig::new(SENTRY, 5);
    (0..5).for_each(|index| rig.set(index, "enemy", true));
    rig.set(3, "hp", 50_i64);
    rig.ask(breakpoint(Trigger::Finish { node: 6 }, None, Some("hp == 50 && shots == 3")));
    rig.run(30);
    assert_eq!(rig.page.status().selected.as_ref().unwrap().name, "#3");
    assert_eq!(rig.page.key("shots").value, "3");

    rig.ask(Request::Resume);
    rig.run(30);
    assert!(!rig.crowd.is_paused() && !rig.page.view().rewound);
    assert_eq!(rig.page.status().hit, None);

    for (text, problem) in [("luck > 1", "no key `luck`"), ("chance(0.5)", "random number")] {
        rig.ask(breakpoint(Trigger::Enter { node: 6 }, None, Some(text)));
        let error = rig.page.armings[0].obstacle.clone().unwrap().en;
        assert!(error.contains(problem), "{error}");
    }
}

#[test]
fn stepping_walks_the_record_and_then_runs_a_frame() {
    let mut rig = Rig::new(SENTRY, 1);
    rig.run(1);
    rig.ask(breakpoint(Trigger::Abort { node: 8 }, None, None));
    rig.set(0, "enemy", true);
    rig.run(5);
    assert_eq!(rig.page.running(), ["PrioritySelector"]);
    assert_eq!(rig.page.key("shots").value, "0", "the state is that of the step");
    for step in [
        "enter Fight",
        "enter Shoot",
        "shots = 1",
        "Success Shoot",
        "enter Reload",
        "Running Reload",
    ] {
        rig.ask(Request::Step);
        rig.run(1);
        assert_eq!((&*rig.page.step(), &*rig.page.status().frame), (step, "2"));
    }
    rig.ask(Request::Step);
    rig.run(5);
    assert_eq!((&*rig.page.step(), &*rig.page.status().frame), ("Closed Flee", "3"));

    rig.ask(Request::StepFrame);
    rig.ask(Request::StepFrame);
    rig.run(5);
    assert_eq!((&*rig.page.status().frame, rig.page.view().step), ("5", None));
    assert!(rig.crowd.is_paused());
}

#[test]
fn a_pause_holds_everything_still_for_either_driver() {
    let mut rig = Rig::new(SENTRY, 1);
    rig.set(0, "enemy", true);
    rig.run(2);
    rig.ask(Request::Pause);
    let (hash, agent) = (rig.crowd.state_hash(), rig.agent(0));
    rig.run(5);
    rig.crowd.agent_mut(agent).unwrap().sit_out_frame();
    rig.crowd.begin_frame(FRAME);
    rig.crowd.tick_agent(agent, &mut World).unwrap();
    assert_eq!(rig.crowd.state_hash(), hash);

    // The frame is left open, as by a game that ends each only by beginning the next.
    rig.ask(Request::Resume);
    assert!(!rig.crowd.is_paused());
    rig.run(1);
    assert_eq!(rig.page.status().frame, "3");
}

#[test]
fn traced_and_untraced_runs_end_alike() {
    let text = r#"tree t id=1 {
        blackboard { float luck; int turns; int total scope=global }
        Root { Selector dynamic=#true {
            Sequence when="chance(0.2)" while="luck < 0.9" {
                SetBlackboard luck "random(0, 1)"
                SetBlackboard total "total + turns"
                Wait seconds="random(0, 0.5)"
            }
            CooldownGate seconds=0.4 { RandomSequence { SetBlackboard turns "turns + 1"; Wait seconds=0.2 } }
            TimeLimit seconds=0.3 { Work }
        } }
    }"#;
    let (mut rig, mut plain) = (Rig::new(text, 600), crowd(text, 600));
    rig.debugger.record(rig.folder.path().join("run")).unwrap();
    rig.ask(Request::WatchCrowd { limits: Some(Limits::default()) });
    let turns = || Trigger::Change { key: "turns".into() };
    for request in [Request::Resume, breakpoint(turns(), None, Some("turns < 0")), Request::Resume]
    {
        rig.ask(request);
        rig.run(15);
        tick(&mut plain, 15);
        assert_eq!(rig.crowd.state_hash(), plain.state_hash());
    }
    assert!(rig.page.moments.len() > 10 && rig.page.crowd.is_some());
}

#[test]
fn a_key_is_edited_at_a_breakpoint_and_counts_in_the_next_frame() {
    let mut rig = Rig::new(SENTRY, 1);
    rig.ask(breakpoint(Trigger::Enter { node: 8 }, None, None));
    rig.run(3);
    assert_eq!(rig.page.step(), "enter Idle");
    let node = rig.page.key("hp").node.clone();
    rig.ask(Request::SetKey { node, key: "hp".into(), text: "5".into() });
    assert!(rig.crowd.is_paused() && rig.page.key("hp").value == "5");
    rig.ask(Request::StepFrame);
    rig.run(3);
    assert_eq!(rig.page.running(), ["PrioritySelector", "Flee", "Run"]);
}
