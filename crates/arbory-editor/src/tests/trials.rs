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
    json!({ "dt": 0.1, "seed": seed, "steps": steps })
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
        project.edit("extract", json!({ "node": node, "name": "part" }));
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
    project.edit("extract", json!({ "node": 3, "name": "part" }));
    let keys = |tree| project.0.now().tree(tree).unwrap().keys.into_iter().map(|key| key.name);
    assert!(keys("t").eq(["both"]) && keys("part").eq(["both", "own"]));
    let line = "// A remark.\n        int own 2 note=\"A note.\"";
    assert!(project.file("part.bt.kdl").contains(line), "{}", project.file("part.bt.kdl"));
    project.assert_tests_pass();
}

#[test]
fn a_branch_with_an_end_is_not_extracted() {
    let mut project = Project::of("tree t { Root { Sequence { Invert { End }; NoOp } } }");
    assert!(project.refusal("extract", json!({ "node": 3, "name": "part" })).contains("`End`"));
}

#[test]
fn a_run_shows_what_became_of_each_node() {
    let project = Project::of("action A\ntree t { Root { Selector { A when=#false; A } } }");
    let stub = json!({ "step": "stub", "node": "A", "results": ["running"] });
    let run = |count| json!({ "dt": 0.5, "seed": 0, "steps": [stub, { "step": "tick", "count": count }] });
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
    assert!(project.0.now().test().tests[0].detail.contains("got status optional"));
}

#[test]
fn a_run_shows_its_errors_and_the_events_that_expired() {
    let project = Project::of("tree t { Root { Sequence { Wait seconds=5; CheckEvent ring } } }");
    let after = |event, count| {
        let steps = json!([{ "step": "send", "event": event }, { "step": "tick", "count": count }]);
        replay(&project, json!({ "dt": 0.5, "seed": 0, "steps": steps })).unwrap()
    };
    assert_eq!(after("ring", 1).expired, []);
    let late = after("ring", 4);
    assert!(late.expired.iter().map(|it| (&*it.event, it.age)).eq([("ring", 2.0)]));
    assert_eq!(late.errors, [""; 0]);
    let errors = after("rign", 1).errors;
    assert!(matches!(&errors[..], [only] if only.contains("did you mean `ring`")), "{errors:?}");
}
