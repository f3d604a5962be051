//! Renames reach every name in a test's steps.

use super::*;

const TREES: &str = r#"
enum Mood calm angry
action Walk { param speed float; param gait Mood }
tree t {
    blackboard { float pace scope=param; Mood mood scope=param; int calm scope=local; float speed 9.0; float limit 1.0 }
    Root id=1 { Walk id=2 name="Patrol" speed=pace gait=mood }
}
tree u { blackboard { float pace 3.0 scope=local }; Root { NoOp } }
test walks {
    start t pace=2 mood=angry
    stub Walk running if="speed > limit && gait == angry"
    tick
    running Walk
    running Patrol
    called Walk times=1
    expect "pace == 2 && speed == 9 && mood == angry"
    start u
    expect "pace == 3"
}
"#;

/// Makes an edit after which the test still passes, and gives the test's text.
fn after(op: &str, fields: Value) -> String {
    let mut project = Project::of(TREES);
    project.edit(op, fields);
    project.assert_tests_pass();
    project.text().split_once("test walks").unwrap().1.into()
}

fn float_key(key: &str, name: &str, scope: &str, default: &str) -> Value {
    json!({ "key": key, "name": name, "type": "float", "scope": scope, "default": default })
}

fn walk(name: &str, speed: &str) -> Value {
    let parameter = |was, name, ty| json!({ "was": was, "name": name, "type": ty, "default": "", "output": false });
    let parameters = [parameter("speed", speed, "float"), parameter("gait", "gait", "Mood")];
    json!({ "was": "Walk", "sort": "action", "name": name, "doc": "", "parameters": parameters })
}

#[test]
fn a_parameter_is_renamed_where_its_own_tree_was_started_last() {
    let test = after("setKey", float_key("pace", "haste", "param", ""));
    assert!(test.contains("start t haste=2") && test.contains("haste == 2"), "{test}");
    assert!(test.contains("pace == 3"), "{test}");
}

#[test]
fn a_stubs_condition_follows_keys_and_inputs_apart() {
    let test = after("setKey", float_key("speed", "top", "agent", "9"));
    assert!(test.contains("speed > limit") && test.contains("top == 9"), "{test}");
    assert!(after("setKey", float_key("limit", "least", "agent", "1")).contains("speed > least"));
    let test = after("redeclare", walk("Stroll", "rate"));
    assert!(test.contains("rate > limit") && test.contains("speed == 9"), "{test}");
    assert!(test.contains("running Stroll"), "{test}");
}

#[test]
fn a_key_and_an_input_are_not_renamed_into_each_other() {
    let mut project = Project::of(TREES);
    for (op, fields) in
        [("setKey", float_key("limit", "gait", "agent", "1")), ("redeclare", walk("Walk", "limit"))]
    {
        assert!(project.refusal(op, fields).contains("`walks`"), "{op}");
    }
}

#[test]
fn a_member_is_renamed_in_start_and_in_a_stubs_condition() {
    let members = [("calm", "calm"), ("angry", "cross")]
        .map(|(was, name)| json!({ "was": was, "name": name }));
    let test =
        after("setEnum", json!({ "was": "Mood", "name": "Mood", "doc": "", "members": members }));
    assert_eq!(test.matches("cross").count(), 3, "{test}");
}

#[test]
fn running_follows_a_nodes_name() {
    let renamed =
        |text| after("set", json!({ "node": 2, "property": "name", "text": text, "expr": false }));
    assert!(renamed("On guard").contains("running \"On guard\""));
    assert_eq!(renamed("").matches("running Walk").count(), 2);
}

#[test]
fn a_search_finds_the_steps() {
    let hits = Project::of(TREES).0.now().search("patrol", &[]);
    let steps: Vec<_> =
        hits.iter().filter(|it| it.test.is_some()).map(|it| (&*it.tree, &*it.text)).collect();
    assert_eq!(steps, [("t", "running Patrol")]);
}
