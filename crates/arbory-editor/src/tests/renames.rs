//! A rename reaches one thing, and joins it to no other.

use super::*;

const TREES: &str = r#"
tree t { blackboard { float hp }; Root { Sequence { SubTree part when="hp > 0"; SendEvent shout } } }
tree part { blackboard { int ammo; float speed }; Root wake="shout ring" { CheckEvent ring } }
tree archer { blackboard { float hp }; Root { NoOp when="hp > 1" } }
tree door { blackboard { int hp }; Root { NoOp when="hp > 2" } }
test guard { agent scout; start t; set hp 1.0; send shout }
test archer { start archer; set hp 2.0 }
test door { start door; set hp 3 }
"#;

fn rename(name: &str, tree_only: bool) -> Value {
    json!({ "key": "hp", "name": name, "type": "float", "scope": "agent", "default": "", "treeOnly": tree_only })
}

fn lines_with(project: &Project, word: &str) -> Vec<usize> {
    project
        .text()
        .lines()
        .enumerate()
        .filter(|(_, line)| line.contains(word))
        .map(|it| it.0)
        .collect()
}

#[test]
fn a_key_of_another_type_is_another_key() {
    for (tree_only, lines) in [(false, &[1, 3, 5, 6][..]), (true, &[1, 5])] {
        let mut project = Project::of(TREES);
        project.edit("setKey", rename("life", tree_only));
        assert_eq!(lines_with(&project, "life"), lines);
        assert_eq!(project.errors(), [""; 0]);
    }
}

#[test]
fn a_key_is_not_renamed_into_another_or_over_an_agent() {
    let mut project = Project::of(TREES);
    for (name, tree_only, reason) in [
        ("ammo", false, "of type int"),
        ("ammo", true, "of type int"),
        ("speed", false, "would become one"),
        ("scout", false, "has an agent `scout`"),
    ] {
        assert!(project.refusal("setKey", rename(name, tree_only)).contains(reason), "{name}");
    }
    project.edit("setKey", rename("speed", true));
    assert_eq!(project.errors(), [""; 0]);
}

#[test]
fn an_event_without_a_declaration_is_renamed_but_not_into_another() {
    let mut project = Project::of(TREES);
    let event = |name| json!({ "was": "shout", "name": name, "doc": "", "type": "" });
    let listed = project.0.now().definitions().events;
    assert!(
        listed.iter().map(|it| (&*it.name, it.declared)).eq([("ring", false), ("shout", false)])
    );
    assert!(project.refusal("setEvent", event("ring")).contains("would become one"));
    project.edit("setEvent", event("yell"));
    assert_eq!(project.text(), TREES.replace("shout", "yell"));

    project.put("events.bt.kdl", "event yell lasts=5");
    let declared = json!({ "was": "yell", "name": "ring", "doc": "", "type": "" });
    assert!(project.refusal("setEvent", declared).contains("would become one"));
}

#[test]
fn comments_stay_on_renamed_parameters_and_members() {
    let text = "action Jump {\n    // How high.\n    param height float 1.0\n    param cry string // Loud.\n}\n\
                enum Mood {\n    calm // At rest.\n    // After a hit.\n    angry\n}\n";
    let mut project = Project::of(text);
    let parameter = |was, name, ty, default| json!({ "was": was, "name": name, "type": ty, "output": false, "default": default });
    let parameters =
        [parameter("height", "rise", "float", "1.0"), parameter("cry", "cry", "string", "")];
    project.edit("redeclare", json!({ "was": "Jump", "sort": "action", "name": "Leap", "doc": "", "parameters": parameters }));
    let members = json!([{ "was": "calm", "name": "calm" }, { "was": "angry", "name": "cross" }]);
    project
        .edit("setEnum", json!({ "was": "Mood", "name": "Mood", "doc": "", "members": members }));
    assert_eq!(
        project.text(),
        text.replace("Jump", "Leap").replace("height", "rise").replace("angry", "cross")
    );
}

#[test]
fn a_search_finds_tests_and_whole_kinds() {
    let project = Project::of(TREES);
    let hits = project.0.now().search("scout", &[]);
    assert!(hits.iter().map(|it| (&*it.tree, it.test.as_deref(), &*it.text)).eq([(
        "t",
        Some("guard"),
        "agent scout"
    )]));
    assert!(project.0.now().search("顺序", &["Sequence"]).iter().map(|it| it.node).eq([Some(2)]));
}
