use super::*;

const TREE: &str = r#"
action Work { output done int }
condition Ready
tree t {
    blackboard {
        int total
        int count 2 scope=local
        string tool "axe" scope=local
        float pace 0.5 scope=param
        list route of=int scope=global { - 1; - 2 }
    }
    Root {
        UtilitySelector dynamic=#true {
            Guard token=(expr)tool weight="count % 4" when="Ready()" {
                RandomSequence {
                    SetBlackboard count "count + len(route)"
                    Wait seconds="random(0, pace)" interval=0.2
                    Work
                }
            }
            Sequence weight=1.5 {
                CheckEvent go
                SetBlackboard count "count + 1"
                SetBlackboard total "total + count"
                Work
            }
        }
    }
}
"#;

fn run(seed: u64, ticks: u32) -> Value {
    let steps = json!([
        { "step": "stub", "node": "Work", "results": ["running", "success"] },
        { "step": "set", "key": "route", "text": "1; 2; 3" },
        { "step": "send", "event": "go" },
        { "step": "tick", "count": 1 },
        { "step": "tick", "count": ticks },
    ]);
    json!({ "dt": "0.1", "seed": seed.to_string(), "steps": steps })
}

fn replay(project: &Project, run: Value) -> Result<RunView> {
    project.run(&run, &Versions::default())
}

#[test]
fn extracting_any_branch_keeps_the_behaviour() {
    let story = |project: &Project| -> Vec<_> {
        let views = (0..24).map(|ticks| replay(project, run(u64::from(ticks % 2), ticks)).unwrap());
        views.map(|view| (view.status, view.trace, view.keys)).collect()
    };
    let expected = story(&Project::of(TREE));
    assert!(expected.iter().any(|it| it.2[1].text != "0"), "the run must reach `total`");
    for node in 2..=12 {
        let mut project = Project::of(TREE);
        project.edit("extract", json!({ "nodes": [node], "name": "part" }));
        assert_eq!(project.errors(), [""; 0]);
        assert_eq!(story(&project), expected, "node {node}");
    }
}

#[test]
fn a_shared_key_that_only_the_branch_names_goes_with_it() {
    let mut project = Project::of(
        r#"tree t {
    blackboard {
        // A remark.
        int own 2 note="A note."
        int both
    }
    Root { Sequence { SetBlackboard both own; SetBlackboard both "both + 1" } }
}
test adds { start t; tick; expect "both == own + 1" }"#,
    );
    project.edit("extract", json!({ "nodes": [3], "name": "part" }));
    let keys = |tree| project.0.now().tree(tree).unwrap().keys.into_iter().map(|key| key.name);
    assert!(keys("t").eq(["both"]) && keys("part").eq(["both", "own"]));
    let line = "// A remark.\n        int own 2 note=\"A note.\"";
    assert!(project.file("part.bt.kdl").contains(line), "{}", project.file("part.bt.kdl"));
    project.assert_tests_pass();
}

#[test]
fn a_branch_with_an_end_is_not_extracted() {
    let mut project = Project::of("tree t { Root { Sequence { Invert { End }; NoOp } } }");
    assert!(project.refusal("extract", json!({ "nodes": [3], "name": "part" })).contains("`End`"));
}

#[test]
fn a_run_shows_what_became_of_each_node() {
    let project = Project::of("action A\ntree t { Root { Selector { A when=#false; A } } }");
    let stub = json!({ "step": "stub", "node": "A", "results": ["running"] });
    let run = |count| json!({ "dt": "0.5", "seed": "0", "steps": [stub, { "step": "tick", "count": count }] });
    let view = replay(&project, run(1)).unwrap();
    let marks: Vec<_> = view.nodes.iter().map(|it| (it.node, it.status)).collect();
    assert_eq!(marks, [(1, "running"), (2, "running"), (3, "closed"), (4, "running")]);
    assert_eq!((view.seconds, view.trace.join(", ")), (0.5, "enter A, run A".into()));
    assert!(replay(&project, run(u32::MAX)).unwrap_err().to_string().contains("limit"));
}

#[test]
fn a_saved_run_passes_until_the_tree_changes() {
    let mut project = Project::of(TREE);
    assert_eq!(project.0.now().test().uncovered.len(), 11);
    project.edit("saveRun", json!({ "name": "as \"seen\"", "run": run(7, 3) }));
    project.assert_tests_pass();
    assert!(project.0.now().test().uncovered.len() < 11);
    project.set(2, "enabled", Some("false"), false);
    assert!(
        project.0.now().test().tests[0]
            .detail
            .iter()
            .any(|it| it.en.contains("got status optional"))
    );
}

#[test]
fn a_run_shows_its_errors_and_the_events_that_expired() {
    let project = Project::of("tree t { Root { Sequence { Wait seconds=5; CheckEvent ring } } }");
    let after = |event, count| {
        let steps = json!([{ "step": "send", "event": event }, { "step": "tick", "count": count }]);
        replay(&project, json!({ "dt": "0.5", "seed": "0", "steps": steps })).unwrap()
    };
    assert_eq!(after("ring", 1).expired, []);
    let late = after("ring", 4);
    assert!(late.expired.iter().map(|it| (&*it.event, it.age)).eq([("ring", 2.0)]));
    assert_eq!(late.errors, []);
    let errors = after("rign", 1).errors;
    assert!(matches!(&errors[..], [only] if only.en.contains("did you mean `ring`")), "{errors:?}");
}

const FIGHT: &str = r#"
action Walk
instant Strike { param force float 1.0 }
tree t {
    blackboard { int hits; vec2 place; string word "it's"; entity foe; list path of=float { - 1; - #inf } }
    Root {
        Sequence {
            Wait seconds=0.3
            Strike force="random(1, 2)"
            SetBlackboard hits "hits + 1"
            Wait seconds=0.2
            SetBlackboard hits "hits - 1"
            Walk
        }
    }
}
"#;

#[test]
fn a_saved_run_checks_each_change_of_calls_inputs_and_keys() {
    let steps = json!([{ "step": "stub", "node": "Walk", "results": ["running"] }, { "step": "tick", "count": 30 }]);
    let mut project = Project::of(FIGHT);
    project.edit(
        "saveRun",
        json!({ "name": "fight", "run": { "dt": "0.1", "seed": "3", "steps": steps } }),
    );
    project.assert_tests_pass();
    let saved = project.text().to_owned();
    assert!(saved.lines().count() < FIGHT.lines().count() + 30, "{saved}");
    for (old, new) in [
        ("Strike force=\"random(1, 2)\"", "NoOp"),
        ("(1, 2)", "(1, 3)"),
        ("hits + 1", "hits + 0"),
        ("=0.2", "=0.4"),
    ] {
        project.put(MAIN, &saved.replace(old, new));
        assert!(!project.0.now().test().tests[0].passed, "{new}");
    }
}

#[test]
fn a_run_has_several_agents_and_a_save() {
    let steps = json!([
        { "step": "tick", "count": 2 },
        { "step": "agent", "index": 1 },
        { "step": "stub", "node": "Walk", "results": ["running"] },
        { "step": "set", "key": "foe", "text": "agent_1" },
        { "step": "save" },
        { "step": "set", "key": "hits", "text": "5" },
        { "step": "tick", "count": 3 },
        { "step": "load" },
        { "step": "tick", "count": 12 },
    ]);
    let (mut project, run) =
        (Project::of(FIGHT), json!({ "dt": "0.1", "seed": "0", "steps": steps }));
    let view = replay(&project, run.clone()).unwrap();
    assert_eq!((view.agents.len(), view.agent, view.has_save), (2, 1, true));
    assert_eq!((&*view.keys[1].text, view.trace), ("0", vec!["run Walk".to_owned()]));
    project.edit("saveRun", json!({ "name": "pair", "run": run }));
    project.assert_tests_pass();
    assert!(
        project
            .0
            .now()
            .test()
            .tests
            .iter()
            .map(|it| &*it.name)
            .eq(["pair (agent_1)", "pair (agent_2)"])
    );
}

#[test]
fn a_bad_seed_or_tick_length_is_explained() {
    let project = Project::of(FIGHT);
    for (dt, seed, reason) in [
        ("0.1", "-1", "`-1` is no seed"),
        ("0.1", "1.5", "no seed"),
        ("fast", "0", "no length"),
        ("nan", "0", "no length"),
    ] {
        let refusal = replay(&project, json!({ "dt": dt, "seed": seed, "steps": [] })).unwrap_err();
        assert!(refusal.to_string().contains(reason), "{refusal}");
    }
}

#[test]
fn a_function_gives_what_was_typed_and_the_saved_test_says_so() {
    let mut project = Project::of(
        r#"function Spot vec2 { param of entity }
        function Route list of=int
        tree t {
            blackboard { vec2 seen }
            Root { SetBlackboard seen "Spot(self) * len(Route())" }
        }"#,
    );
    let give = |node, text| json!({ "step": "stub", "node": node, "results": [text] });
    let run = |first| {
        let steps = json!([first, give("Spot", "3 4"), { "step": "tick", "count": 1 }]);
        json!({ "dt": "0.1", "seed": "0", "steps": steps })
    };
    let view = replay(&project, run(give("Route", "7; 8"))).unwrap();
    let types = Vec::from_iter(view.game_nodes.iter().filter_map(|it| it.gives.as_deref()));
    assert_eq!((&*view.keys[0].text, types), ("6.0 8.0", vec!["vec2", "list of int"]));
    assert!(replay(&project, run(give("Spot", "far"))).is_err());

    project.edit("saveRun", json!({ "name": "spots", "run": run(give("Spot", "1 1")) }));
    assert!(project.text().contains(r#"stub Spot gives="vec2(3.0, 4.0)""#), "{}", project.text());
    project.assert_tests_pass();
}
