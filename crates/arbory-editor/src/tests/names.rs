use super::*;

const TREES: &str = r#"
action Say { param text string; param level float 0.0; output heard float }
tree t {
    blackboard { float x 1.0; vec2 v; string word scope=local }
    Root {
        Sequence when="x > v.x && word != 'x'" {
            Say text=x level=x heard=x
            Say text=(expr)word
            SubTree u rest=x
        }
    }
}
tree u {
    blackboard { float x; float rest scope=param }
    Root { SetBlackboard x "x + rest" }
}
tree other {
    blackboard { float x scope=local }
    Root { SetBlackboard x "x + 1" }
}
test "adds" { start t; set x 2.0; tick; expect "x == 4" }
"#;

fn key(tree: &str, old: &str, name: &str, [ty, scope, default]: [&str; 3]) -> Value {
    json!({ "tree": tree, "key": old, "name": name, "type": ty, "scope": scope, "default": default })
}

#[test]
fn an_agent_key_is_renamed_in_every_tree_and_test_that_shares_it() {
    let mut project = Project::of(TREES);
    project.edit("setKey", key("t", "x", "hp", ["float", "agent", "1.0"]));
    let expected = [
        ("float x 1.0", "float hp 1.0"),
        ("\"x > v.x", "\"hp > v.x"),
        ("level=x heard=x", "level=hp heard=hp"),
        ("rest=x", "rest=hp"),
        ("float x;", "float hp;"),
        ("x \"x + rest", "hp \"hp + rest"),
        ("set x", "set hp"),
        ("x == 4", "hp == 4"),
    ];
    let expected = expected.iter().fold(TREES.to_owned(), |text, it| text.replace(it.0, it.1));
    assert_eq!(project.text(), expected);
    project.assert_tests_pass();
}

#[test]
fn a_param_is_renamed_in_its_callers_and_a_local_only_at_home() {
    let mut project = Project::of(TREES);
    project.edit("setKey", key("u", "rest", "pause", ["float", "param", ""]));
    project.edit("setKey", key("t", "word", "词", ["string", "local", ""]));
    assert_eq!(project.text(), TREES.replace("rest", "pause").replace("word", "词"));
    project.assert_tests_pass();
}

#[test]
fn a_rename_that_would_break_something_is_refused() {
    let mut project = Project::of(TREES);
    for (name, reason) in [("rest", "already has"), ("now", "meaning"), ("a b", "letters")] {
        let refusal = project.refusal("setKey", key("t", "x", name, ["float", "agent", "1.0"]));
        assert!(refusal.contains(reason), "{refusal}");
    }
    project.put("broken.bt.kdl", "tree b { blackboard { float x }");
    let refusal = project.refusal("setKey", key("t", "x", "hp", ["float", "agent", "1.0"]));
    assert!(refusal.contains("broken.bt.kdl"));
}

#[test]
fn a_key_is_renamed_in_an_expression_with_errors() {
    let text = r#"tree t { blackboard { int a }; Root { NoOp when="a = a ^ \t a" } }"#;
    let mut project = Project::of(text);
    project.edit("setKey", key("t", "a", "b", ["int", "agent", ""]));
    assert!(project.text().contains(r#"when="b = b ^ \u{9} b""#), "{}", project.text());
}

#[test]
fn defaults_are_read_as_they_are_shown() {
    let mut project = Project::of("tree t { blackboard { int k note=\"Kept.\" }; Root { NoOp } }");
    for (ty, typed, shown) in [
        ("bool", "true", "true"),
        ("vec2", "vec2(3, 4)", "3.0 4.0"),
        ("string", "a; \"b\"", "a; \"b\""),
        ("list of vec2", "0 0; 4 2", "0.0 0.0; 4.0 2.0"),
        ("list of string", "a b; c", "a b; c"),
        ("entity", "none", "none"),
    ] {
        project.edit("setKey", key("t", "k", "k", [ty, "local", typed]));
        let view = &project.0.now().tree("t").unwrap().keys[0];
        assert_eq!([&view.r#type, &view.scope, &view.default], [ty, "local", shown]);
        assert_eq!(project.errors(), [""; 0]);
    }
    assert!(project.text().contains("note=\"Kept.\""));
    assert!(
        project.refusal("setKey", key("t", "k", "k", ["int", "local", "1.5"])).contains("whole")
    );
}

#[test]
fn a_tree_is_renamed_in_its_callers_and_tests() {
    let mut project = Project::of(TREES);
    project.edit("renameTree", json!({ "tree": "u", "name": "add up" }));
    assert_eq!(project.edit("renameTree", json!({ "name": "top" })).open.unwrap(), "top");
    let expected = TREES.replace("ree u ", "ree \"add up\" ").replace("tree t ", "tree top ");
    assert_eq!(project.text(), expected.replace("start t", "start top"));
    project.edit("fillIds", json!({}));
    assert!(project.0.now().trees().iter().all(|tree| tree.id.is_some()));
    project.assert_tests_pass();
    project.undo();
    assert_eq!(project.undo().open.unwrap(), "t");
}

#[test]
fn no_name_leads_out_of_the_folder() {
    let mut project = Project::of(TREES);
    for name in ["../up", "/top", "a\\b", ".hidden", "", "C:x"] {
        project.refusal("createTrees", json!({ "name": name, "count": 2, "kind": "ai" }));
        project.refusal("duplicateTree", json!({ "name": name }));
        project.refusal("extract", json!({ "nodes": [2], "name": name }));
    }
}

#[test]
fn a_duplicate_has_its_own_id_and_file_which_goes_with_it() {
    let mut project = Project::of(TREES);
    project.edit("fillIds", json!({}));
    project.edit("duplicateTree", json!({ "name": "copy" }));
    project.edit("setTreeKind", json!({ "tree": "copy", "kind": "skill" }));
    assert_eq!(project.errors(), [""; 0]);
    assert_eq!(project.0.now().trees()[0].kind, "skill");
    project.edit("deleteTree", json!({ "tree": "copy" }));
    assert_eq!(project.0.now().files().count(), 1);
}

#[test]
fn declaring_a_node_mends_its_uses() {
    let mut project = Project::of("tree t { Root { Jump height=2 } }");
    assert_eq!(project.errors(), ["there is no node `Jump`"]);
    let height = json!({ "name": "height", "type": "float", "output": false, "default": "1" });
    let jump = json!({ "sort": "action", "name": "Jump", "doc": "", "parameters": [height] });
    project.edit("declare", jump.clone());
    assert_eq!(project.errors(), [""; 0]);
    assert!(project.refusal("declare", jump).contains("already"));
}

#[test]
fn a_search_finds_keys_and_their_uses_in_any_case() {
    let hits = Project::of(TREES).0.now().search("REST", &[]);
    let places: Vec<_> = hits.iter().map(|hit| (&*hit.tree, hit.node)).collect();
    assert_eq!(places, [("t", Some(5)), ("u", None), ("u", Some(2))]);
}

#[test]
fn a_key_is_renamed_only_in_the_tests_that_mean_it() {
    let text = r#"
tree t { blackboard { int x }; Root { SetBlackboard x "x + 1" } }
tree caller { Root { SubTree t } }
test "agent" { start caller; set x 1; tick; expect "x == 2" }
"#;
    let other = r#"
tree g { blackboard { int x scope=global }; Root { CheckBlackboard "x == 1" } }
test "global" { start g; set x 1; tick status=success; expect "x == 1" }
"#;
    let mut project = Project::of(text);
    project.put("other.bt.kdl", other);
    project.edit("setKey", key("t", "x", "n", ["int", "agent", ""]));
    assert_eq!(project.text(), text.replace("x ", "n "));
    assert_eq!(project.file("other.bt.kdl"), other);
    project.assert_tests_pass();
}

#[test]
fn a_changed_declaration_keeps_the_rest_and_reaches_its_uses() {
    let text = r#"action Jump kinds="ai" {
    param height float 1.0 doc="In metres."
    param cry string ""
}
tree t { Root { Jump height=2 } }
"#;
    let mut project = Project::of(text);
    let parameter = |was, name, ty, default| json!({ "was": was, "name": name, "type": ty, "output": false, "default": default });
    let parameters =
        [parameter("height", "rise", "float", "1.5"), parameter("cry", "cry", "string", "")];
    let jump = json!({ "sort": "action", "name": "Jump", "doc": "", "parameters": parameters });
    project.edit("redeclare", jump);
    assert_eq!(project.text(), text.replace("height", "rise").replace("1.0", "1.5"));
    project.edit("undeclare", json!({ "name": "Jump" }));
    assert_eq!(project.errors(), ["there is no node `Jump`"]);
    assert!(project.refusal("undeclare", json!({ "name": "Jump" })).contains("`Jump`"));
}

#[test]
fn a_test_is_deleted_from_its_own_file() {
    let mut project = Project::of(TREES);
    project.put("more.bt.kdl", "test adds { start t }\n");
    let test = json!({ "file": "more.bt.kdl", "name": "adds" });
    project.edit("deleteTest", test.clone());
    assert_eq!((project.text(), project.0.now().files().count()), (TREES, 1));
    assert!(project.refusal("deleteTest", test).contains("no test"));
}
