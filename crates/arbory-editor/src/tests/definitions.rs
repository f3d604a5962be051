use super::*;

const SQUAD: &str = r#"enum Order idle work flee doc="What to do."
enum Mood idle angry
event told Order
slot job { param place vec2; param how Order work; param label string "x" }
condition Allows { param order Order; param by tree chop }
action Act { param order Order flee; output next Order }
tree t {
    blackboard {
        Order order work
        Mood mood idle
        tree task chop scope=group
        Order heard idle scope=local
        bool hurt
    }
    Root wake="told other" {
        Switch case="hurt ? flee : order" dynamic=#true {
            Slot job run=task place="vec2(1, 0)" how=work label=hurt is=work
            Sequence is="Order.idle" when="mood == idle && idle != heard || Allows(idle, chop)" {
                CheckEvent told into=heard
                SetBlackboard task "hurt ? none : chop"
                SendEvent told value=idle
                SetBlackboard order "heard == Order.idle ? idle : work"
            }
            Act order=idle next=order when="task == tree.chop"
        }
    }
}
tree chop fits=job {
    blackboard { vec2 place scope=param }
    Root { Wait seconds="length(place)" }
}
test all {
    start t
    tick status=running
    set order idle
    set task chop
    send told idle
    tick until="order == idle && mood == idle"
    set hurt #true
    stub Act success next=idle
    tick
    called Act order=idle
    expect "order == idle && task == chop"
}
"#;

fn members(pairs: &[(&str, &str)]) -> Value {
    pairs.iter().map(|(was, name)| json!({ "was": was, "name": name })).collect()
}

fn order(name: &str, idle: &str) -> Value {
    let members = members(&[("idle", idle), ("work", "work"), ("flee", "flee")]);
    json!({ "was": "Order", "name": name, "doc": "What to do.", "members": members })
}

fn parameter(was: &str, name: &str, ty: &str, default: &str) -> Value {
    json!({ "was": was, "name": name, "type": ty, "output": false, "default": default })
}

#[test]
fn a_members_new_name_reaches_its_uses_and_not_its_namesakes() {
    let mut project = Project::of(SQUAD);
    project.assert_tests_pass();
    project.edit("setEnum", order("Command", "rest"));
    let expected = SQUAD.replace("Order", "Command").replace("idle", "rest");
    let expected = expected.replace("Mood rest", "Mood idle").replace("mood rest", "mood idle");
    assert_eq!(project.text(), expected.replace("mood == rest", "mood == idle"));
    project.assert_tests_pass();
}

#[test]
fn a_member_that_a_key_would_hide_is_spelt_out() {
    let mut project = Project::of(SQUAD);
    project.edit("setEnum", order("Order", "hurt"));
    assert!(project.text().contains(r#"value="Order.hurt""#), "{}", project.text());
    project.assert_tests_pass();

    let mut project = Project::of(SQUAD);
    let key =
        json!({ "key": "hurt", "name": "idle", "type": "bool", "scope": "agent", "default": "" });
    project.edit("setKey", key);
    assert!(project.text().contains("mood == Mood.idle") && project.text().contains("label=hurt"));
    project.assert_tests_pass();
}

#[test]
fn two_members_can_swap_names() {
    let mut project = Project::of(SQUAD);
    let members = members(&[("idle", "work"), ("work", "idle"), ("flee", "flee")]);
    project
        .edit("setEnum", json!({ "was": "Order", "name": "Order", "doc": "", "members": members }));
    assert!(project.text().contains("Order order idle"));
    project.assert_tests_pass();
}

#[test]
fn new_names_of_trees_and_events_reach_their_uses() {
    let mut project = Project::of(SQUAD);
    project.edit("renameTree", json!({ "tree": "chop", "name": "fell" }));
    project.edit("setEvent", json!({ "was": "told", "name": "asked", "doc": "", "type": "Order" }));
    assert_eq!(project.text(), SQUAD.replace("chop", "fell").replace("told", "asked"));
    let refusal = project.refusal("renameTree", json!({ "tree": "fell", "name": "cut-down" }));
    assert!(refusal.contains("could not be spelt"), "{refusal}");
    let spaced = json!({ "was": "asked", "name": "a b", "doc": "", "type": "Order" });
    assert!(project.refusal("setEvent", spaced).contains("could not be spelt"), "`wake` lists it");
}

#[test]
fn a_slots_nodes_and_trees_follow_it() {
    let mut project = Project::of(SQUAD);
    let parameters = [
        parameter("place", "spot", "vec2", "1 2"),
        parameter("how", "how", "Order", "flee"),
        parameter("label", "label", "string", "x"),
    ];
    project.edit(
        "setSlot",
        json!({ "was": "job", "name": "duty", "doc": "", "parameters": parameters }),
    );
    assert!(!project.text().contains("job") && !project.text().contains("place"));
    project.edit("createTrees", json!({ "name": "dig", "count": 1, "kind": "ai", "fits": "duty" }));
    let dig = project.file("dig.bt.kdl");
    assert!(dig.contains("fits=duty") && dig.contains("Order how flee scope=param"), "{dig}");
    project.assert_tests_pass();
}

#[test]
fn a_bad_declaration_is_refused() {
    let mut project = Project::of(SQUAD);
    for (name, idle, reason) in [
        ("Mood", "idle", "exists already"),
        ("float", "idle", "built-in type"),
        ("Order", "work", "listed twice"),
        ("Order", "at ease", "could not be spelt"),
    ] {
        let refusal = project.refusal("setEnum", order(name, idle));
        assert!(refusal.contains(reason), "{refusal}");
    }
    let key = json!({ "name": "k", "type": "Mood", "scope": "group", "default": "work" });
    assert!(project.refusal("setKey", key).contains("no member `work`"));
    assert_eq!(project.text(), SQUAD);
}

#[test]
fn a_declaration_keeps_its_named_types_and_renames_in_tests() {
    let mut project = Project::of(SQUAD);
    let next =
        json!({ "was": "next", "name": "then", "type": "Order", "output": true, "default": "" });
    let parameters =
        [parameter("order", "what", "Order", "flee"), next, parameter("", "by", "tree", "chop")];
    project.edit(
        "redeclare",
        json!({ "sort": "action", "name": "Act", "doc": "", "parameters": parameters }),
    );
    assert!(project.text().contains("param by tree chop\n"));
    project.assert_tests_pass();
}

#[test]
fn a_case_stays_with_its_place_under_the_switch() {
    for node in 3..=9 {
        let mut project = Project::of(SQUAD);
        let wrapper =
            project.edit("wrap", json!({ "nodes": [node], "kind": "Sequence" })).select[0];
        project.edit("unwrap", json!({ "nodes": [wrapper] }));
        project.edit("extract", json!({ "nodes": [node], "name": "part" }));
        project.assert_tests_pass();
    }
    let mut project = Project::of(SQUAD);
    let text = project.0.now().copy("t", &[3]).unwrap();
    project.edit("paste", json!({ "at": slot(4, 4), "text": text }));
    assert_eq!((project.errors().len(), project.text().matches("is=work").count()), (0, 1));
}

fn tick(count: u32) -> Value {
    json!({ "step": "tick", "count": count })
}

#[test]
fn a_run_with_named_values_is_saved_as_a_test() {
    let mut project = Project::of(SQUAD);
    let set = |key, text| json!({ "step": "set", "key": key, "text": text });
    let send = json!({ "step": "send", "event": "told", "text": "work" });
    let steps = [set("task", "none"), set("order", "idle"), send, tick(1), tick(1)];
    let run = json!({ "dt": "0.1", "seed": "0", "steps": steps });
    let view = project.run(&run, &Versions::default()).unwrap();
    let keys: Vec<_> = view.keys.iter().map(|it| format!("{} {}", it.r#type, it.text)).collect();
    assert_eq!(keys, ["bool false", "Mood idle", "Order work", "tree chop"]);
    assert!(view.nodes.iter().any(|it| it.tree == "chop" && it.status == "running"));
    assert_eq!(view.events, ["other", "told"]);
    project.edit("saveRun", json!({ "name": "seen", "run": run }));
    assert!(project.text().contains("set task none\n    set order idle\n    send told work\n"));
    project.assert_tests_pass();
}

#[test]
fn an_edit_during_a_run_keeps_the_agents_place() {
    let mut project =
        Project::of("tree t { Root { Sequence { Wait seconds=1; Wait seconds=9 } } }");
    let (versions, run) =
        (Versions::default(), |steps| json!({ "dt": "1", "seed": "0", "steps": steps }));
    let from = project.run(&run(json!([tick(3)])), &versions).unwrap().version;
    project.set(3, "seconds", Some("100"), false);
    project
        .edit("setKey", json!({ "name": "new", "type": "int", "scope": "agent", "default": "4" }));
    let run = run(json!([tick(3), { "step": "reload", "from": from }]));
    let standing = |versions| {
        let view = project.run(&run, versions).unwrap();
        let last = view.nodes.iter().rfind(|it| it.status == "running").unwrap();
        (view.reloaded, last.node, view.keys[0].text.clone())
    };
    assert_eq!(standing(&versions), (true, 4, "4".into()));
    assert_eq!(standing(&Versions::default()), (false, 3, "4".into()), "the old trees are gone");
}

#[test]
fn lists_of_members_and_trees_are_written_and_follow_renames() {
    let mut project = Project::of(
        "enum Mood calm angry\nevent told list of=Mood\ntree job { Root { NoOp } }\n\
         tree t { Root { NoOp } }\n\
         test it { start t; set plan { - angry }; send told { - angry }; expect \"contains(plan, angry) && jobs[0] == job\" }\n",
    );
    let key = |name, ty, default| json!({ "name": name, "type": ty, "scope": "agent", "default": default });
    project.edit("setKey", key("plan", "list of Mood", "calm; angry"));
    project.edit("setKey", key("jobs", "list of tree", "job; none"));
    assert!(project.refusal("setKey", key("bad", "list of Mood", "calm; sad")).contains("`sad`"));
    let moods = json!({ "name": "moods", "type": "list of Mood", "output": false, "default": "angry; angry" });
    project.edit(
        "declare",
        json!({ "sort": "instant", "name": "Feel", "doc": "", "parameters": [moods] }),
    );

    let members = [("calm", "calm"), ("angry", "cross")]
        .map(|(was, name)| json!({ "was": was, "name": name }));
    project
        .edit("setEnum", json!({ "was": "Mood", "name": "Temper", "doc": "", "members": members }));
    project.edit("renameTree", json!({ "tree": "job", "name": "chore" }));
    project.assert_tests_pass();
    let keys = project.0.now().tree("t").unwrap().keys;
    let shown: Vec<_> = keys.iter().map(|it| (&*it.r#type, &*it.default)).collect();
    assert_eq!(shown, [("list of Temper", "calm; cross"), ("list of tree", "chore; none")]);
    let feel = project.0.now().kinds().pop().unwrap().parameters.remove(0);
    assert_eq!([feel.r#type.unwrap(), feel.default.unwrap()], ["list of Temper", "cross; cross"]);
}

#[test]
fn a_function_is_declared_offered_and_renamed() {
    let mut project = Project::of(
        "enum Mood calm angry\n\
         tree t { blackboard { Mood mood }; Root id=1 { SetBlackboard id=2 mood \"Feel(3)\" } }\n\
         test it { start t; stub Feel gives=\"pain > 2 ? angry : calm\"; tick; expect \"mood == angry\" }\n",
    );
    let form = |name, gives: Option<&str>, input| {
        let input =
            json!({ "was": "pain", "name": input, "type": "int", "output": false, "default": "" });
        json!({ "was": "Feel", "sort": "function", "name": name, "gives": gives, "doc": "", "parameters": [input] })
    };
    assert!(project.refusal("declare", form("Feel", None, "pain")).contains("its result"));
    project.edit("declare", form("Feel", Some("Mood"), "pain"));
    project.assert_tests_pass();
    let request = json!({ "tree": "t", "node": 2, "property": "value", "text": "" });
    let offers =
        project.0.now().complete(&serde_json::from_value(request).unwrap()).unwrap().matches;
    assert!(offers.iter().any(|it| it.text == "Feel(" && it.detail.en.contains("gives Mood")));

    project.edit("redeclare", form("Sense", Some("Mood"), "hurt"));
    let members = [("calm", "calm"), ("angry", "cross")]
        .map(|(was, name)| json!({ "was": was, "name": name }));
    project
        .edit("setEnum", json!({ "was": "Mood", "name": "Temper", "doc": "", "members": members }));
    project.assert_tests_pass();
    assert!(
        project.text().contains("function Sense Temper { param hurt int }"),
        "{}",
        project.text()
    );
    assert!(project.text().contains("stub Sense gives=\"hurt > 2 ? cross : calm\""));
    assert_eq!(project.0.now().kinds().pop().unwrap().gives.as_deref(), Some("Temper"));
}
