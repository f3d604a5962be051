//! A gesture does what it shows, and loses nothing on the way.

use arbory_compiler::files::Sources;

use super::*;

/// A formatted project, whose tree `t` has this under its `Root`.
fn formatted(keys: &str, body: &str) -> Project {
    let keys = if keys.is_empty() { String::new() } else { format!("blackboard {{ {keys} }};") };
    let sources =
        Sources::from_texts([(MAIN, format!("tree t id=7 {{ {keys} Root {{ {body} }} }}"))]);
    Project::of(&sources.format(&IdFactory::new(b"test", None)).changes[0].1)
}

/// A tree's nodes on one line, without their ids.
fn body(project: &Project, tree: &str) -> String {
    let text =
        project.0.now().copy(tree, &[project.0.now().tree(tree).unwrap().root.unwrap()]).unwrap();
    let nodes = text
        .split_once("\n}\n")
        .filter(|_| text.starts_with("blackboard"))
        .map_or(&*text, |it| it.1);
    nodes
        .split_whitespace()
        .filter(|it| !it.starts_with("id=") && !it.starts_with("tree="))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn a_node_that_is_switched_off_keeps_its_condition() {
    let mut project =
        formatted("tree job", r#"Sequence { NoOp enabled="job == none || (1 > 2)"; End }"#);
    let before = project.text().to_owned();
    project.edit("setEnabled", json!({ "nodes": [1, 3, 4], "enabled": false }));
    let view = project.0.now().tree("t").unwrap();
    assert_eq!(
        view.nodes.iter().map(|it| it.disabled).collect::<Vec<_>>(),
        [false, false, true, true]
    );
    assert_eq!(
        (&*view.nodes[2].properties[0].text, view.keys[0].uses),
        ("job == none || (1 > 2)", 1)
    );
    let run = json!({ "dt": "1", "seed": "0", "steps": [{ "step": "tick", "count": 1 }] });
    assert_eq!(project.run(&run, &Versions::default()).unwrap().nodes[2].status, "disabled");

    project.edit(
        "setKey",
        json!({ "key": "job", "name": "task", "type": "tree", "scope": "agent", "default": "" }),
    );
    project.edit("setEnabled", json!({ "nodes": [3, 4], "enabled": true }));
    assert_eq!(project.text(), before.replace("job", "task"));
}

#[test]
fn a_condition_that_only_starts_with_false_is_not_switched_off() {
    let project = formatted("bool a", r#"NoOp enabled="false && (a) || (a)""#);
    assert!(!project.0.now().tree("t").unwrap().nodes[1].disabled);
}

#[test]
fn unwrapping_gives_the_children_what_their_parent_said() {
    for (before, after) in [
        ("Invert when=a weight=2 name=N { NoOp }", "NoOp when=a weight=2 name=N"),
        (r#"Invert when="a || b" { NoOp when=c }"#, r#"NoOp when="(a || b) && c""#),
        ("Invert when=a { NoOp when=b while=c }", r#"NoOp when="a && b" while="a && c""#),
        (
            "Invert enabled=#false interval=2 { NoOp enabled=a }",
            r#"NoOp enabled="false && (a)" interval=2"#,
        ),
        ("Sequence when=a weight=2 { NoOp; End }", "NoOp when=a weight=2 End when=a weight=2"),
    ] {
        let mut project = formatted("", &format!("UtilitySelector {{ {before} }}"));
        project.edit("unwrap", json!({ "nodes": [3] }));
        assert_eq!(body(&project, "t"), format!("UtilitySelector {{ {after} }}"));
    }
    for lossy in ["Invert interval=1 { NoOp interval=2 }", "Sequence is=1 { NoOp; End }"] {
        let mut project = formatted("", &format!("Switch case=0 {{ {lossy} }}"));
        assert!(project.refusal("unwrap", json!({ "nodes": [3] })).contains("would be lost"));
    }
}

#[test]
fn a_default_follows_a_change_of_type_or_stops_it() {
    for (key, ty, default) in [
        ("float k 100.0", "int", Some("100")),
        ("int k 3", "float", Some("3.0")),
        ("bool k #true", "int", Some("1")),
        ("vec2 k 1 2", "vec3", Some("1.0 2.0 0.0")),
        ("float k 2.5", "string", Some("2.5")),
        ("int k 4", "list of float", Some("4.0")),
        ("float k 0.0", "entity", Some("")),
        ("float k 2.5", "int", None),
        ("string k calm", "bool", None),
    ] {
        let mut project = formatted(key, "NoOp");
        let shown = |project: &Project| project.0.now().tree("t").unwrap().keys.remove(0).default;
        let form = json!({ "key": "k", "name": "k", "type": ty, "scope": "agent", "default": shown(&project) });
        let outcome = project.attempt("setKey", form);
        assert_eq!(outcome.ok().map(|_| shown(&project)).as_deref(), default, "{key} as {ty}");
    }
}

#[test]
fn wrapping_extracting_and_changing_kind_take_every_selected_node() {
    let project = || formatted("", "Selector dynamic=#true { A; B; C; D }");
    let after = |op, fields| {
        let mut project = project();
        project.edit(op, fields);
        project
    };
    let wrapped = |kind| body(&after("wrap", json!({ "nodes": [6, 3, 4], "kind": kind })), "t");
    assert_eq!(wrapped("Sequence"), "Selector dynamic=#true { Sequence { A B } C Sequence { D } }");
    assert_eq!(
        wrapped("Invert"),
        "Selector dynamic=#true { Invert { A } Invert { B } C Invert { D } }"
    );
    let changed = after("changeKind", json!({ "nodes": [3, 5], "kind": "End" }));
    assert_eq!(body(&changed, "t"), "Selector dynamic=#true { End B End D }");

    let extracted = after("extract", json!({ "nodes": [4, 5], "name": "part" }));
    assert_eq!(body(&extracted, "t"), "Selector dynamic=#true { A SubTree part D }");
    assert_eq!(body(&extracted, "part"), "Selector dynamic=#true { B C }");
    assert!(
        project()
            .refusal("extract", json!({ "nodes": [3, 5], "name": "part" }))
            .contains("neighbours")
    );
}

#[test]
fn a_paste_into_another_tree_offers_its_keys() {
    let mut project =
        formatted("float hp 9.0 note=Life; int ammo; int idle", r#"NoOp when="hp > ammo""#);
    project.put("u.bt.kdl", "tree u { blackboard { int ammo 3 }; Root { Sequence { End } } }");
    let text = project.0.now().copy("t", &[2]).unwrap();
    assert_eq!(
        project.edit("paste", json!({ "tree": "u", "at": slot(2, 0), "text": text })).missing_keys,
        ["hp"]
    );
    project.edit("bringKeys", json!({ "tree": "u", "text": text }));
    let keys = project.0.now().tree("u").unwrap().keys;
    assert!(keys.iter().map(|it| (&*it.name, &*it.default)).eq([("ammo", "3"), ("hp", "9.0")]));
    assert_eq!(project.errors(), [""; 0]);
}

#[test]
fn comments_of_every_sort_move_with_their_node() {
    let mut project =
        formatted("", "Sequence {\n/* above */\n// more\n/* before */ A /* after */ // last\nB\n}");
    project.edit("move", json!({ "nodes": [3], "to": slot(2, 2) }));
    assert_eq!(
        body(&project, "t"),
        "Sequence { B /* above */ // more /* before */ A /* after */ // last }"
    );
}

#[test]
fn a_formatted_project_stays_formatted() {
    let mut project =
        formatted("int n", "Sequence { Invert { NoOp }; Wait seconds=1; SubTree later }");
    let run = json!({ "dt": "0.5", "seed": "0", "steps": [{ "step": "tick", "count": 2 }] });
    let parameter =
        json!({ "name": "far", "type": "list of int", "output": false, "default": "1" });
    for (op, fields) in [
        ("createTrees", json!({ "name": "later", "count": 1, "kind": "ai" })),
        ("wrap", json!({ "nodes": [5], "kind": "Repeat" })),
        ("unwrap", json!({ "nodes": [3] })),
        ("paste", json!({ "at": slot(2, 0), "text": "Invert {SubTree   later}" })),
        ("pin", json!({ "node": 4, "at": [1, 2] })),
        ("saveRun", json!({ "name": "one", "run": run })),
        ("saveRun", json!({ "name": "two", "run": run })),
        ("deleteTest", json!({ "file": MAIN, "name": "one" })),
        ("deleteTest", json!({ "file": MAIN, "name": "two" })),
        ("extract", json!({ "nodes": [4], "name": "part" })),
        ("duplicateTree", json!({ "name": "copy" })),
        ("renameTree", json!({ "tree": "later", "name": "sooner" })),
        (
            "declare",
            json!({ "sort": "action", "name": "Go", "doc": "", "parameters": [parameter] }),
        ),
        ("deleteKey", json!({ "key": "n" })),
        ("deleteTree", json!({ "tree": "copy" })),
    ] {
        project.edit(op, fields);
        let texts: Vec<_> =
            project.0.now().files().map(|(path, _)| (path, project.file(path))).collect();
        assert_eq!(
            Sources::from_texts(texts.clone()).check_format().unformatted,
            [],
            "{op}: {texts:#?}"
        );
    }
}
