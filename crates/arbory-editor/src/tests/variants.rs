//! Variants: their table, their edits, and the renames and merges that reach them.

use super::*;
use crate::merge::merge_file;

const SQUAD: &str = r#"enum Stance stand crouch
instant Aim { param range float }
tree aiming id=2 { blackboard { float sway 0.5 scope=const }; Root { Aim range=sway } }
tree t id=1 {
    blackboard {
        float sight 10.0 scope=const
        vec2 perch 0 0 scope=const
        Stance stance scope=const
        list plans of=tree scope=const
        int bonus scope=param
    }
    Root { Sequence { SubTree aiming tree=2; Aim range="sight + bonus" } }
}
variant sniper id=3 of=t {
    sight 30 // Scoped.
    perch 0 5
    stance crouch
    sway 0
    plans { - aiming }
}
variant owl id=4 of=sniper { sight 15 }
tree boss id=5 { Root { SubTree owl tree=4 bonus=1 } }
test sees { start owl sway=2 bonus=1; tick; called Aim range=16; expect "sway == 2" }
"#;

fn set(project: &mut Project, tree: &str, constant: &str, text: Option<&str>) {
    project.edit("setConstant", json!({ "tree": tree, "constant": constant, "text": text }));
}

/// Each row's values, with a star on its own.
fn table(project: &Project) -> Vec<String> {
    let row = |row: VariantRow| {
        let cells = row
            .cells
            .iter()
            .map(|it| format!("{}{}", it.text, if it.from == row.name { "*" } else { "" }));
        format!("{} {}: {}", row.depth, row.name, Vec::from_iter(cells).join(", "))
    };
    project.0.now().variants("owl").unwrap().rows.into_iter().map(row).collect()
}

#[test]
fn the_table_has_the_constants_of_subtrees_and_says_whose_each_value_is() {
    let project = Project::of(SQUAD);
    project.assert_tests_pass();
    let rows = [
        "0 t: 10.0*, 0 0*, *, *, 0.5*",
        "1 sniper: 30*, 0 5*, crouch*, aiming*, 0*",
        "2 owl: 15*, 0 5, crouch, aiming, 0",
    ];
    assert_eq!(table(&project), rows);
    let owl = project.0.now().trees().into_iter().find(|it| it.name == "owl").unwrap();
    assert_eq!((owl.variant_of.as_deref(), owl.nodes), (Some("sniper"), 0));
    let hits = project.0.now().search("crouch", &[]);
    assert_eq!((&*hits[0].tree, &*hits[0].text), ("sniper", "stance crouch"));
}

#[test]
fn cells_are_set_and_reset_and_variants_are_made_and_moved() {
    let mut project = Project::of(SQUAD);
    project.edit("createVariant", json!({ "tree": "t", "name": "rookie" }));
    for (constant, text) in [("perch", "1, 2"), ("stance", ""), ("plans", ""), ("sight", "4")] {
        set(&mut project, "rookie", constant, Some(text));
    }
    set(&mut project, "sniper", "sight", Some("35"));
    set(&mut project, "t", "sway", Some("0.75"));
    set(&mut project, "owl", "sight", None);
    project.edit("setParent", json!({ "tree": "owl", "of": "rookie" }));
    assert_eq!(project.errors(), [""; 0]);
    assert_eq!(
        table(&project)[2..],
        ["1 rookie: 4.0*, 1.0 2.0*, stand*, *, 0.75", "2 owl: 4.0, 1.0 2.0, stand, , 0.75"]
    );
    assert!(
        project.text().contains("sight 35.0 // Scoped.") && project.text().contains("of=rookie\n")
    );
    while project.0.can_go(Direction::Undo) {
        project.undo();
    }
    assert_eq!(project.text(), SQUAD);
}

#[test]
fn what_would_break_a_variant_is_refused() {
    let mut project = Project::of(&format!("{SQUAD}tree bare {{ Root {{ NoOp }} }}"));
    for (op, fields, reason) in [
        ("setConstant", json!({ "tree": "owl", "constant": "sight", "text": "far" }), "float"),
        ("setConstant", json!({ "tree": "owl", "constant": "bonus", "text": "1" }), "`bonus`"),
        ("setParent", json!({ "tree": "sniper", "of": "owl" }), "itself"),
        ("createVariant", json!({ "tree": "bare", "name": "v" }), "no constants"),
        ("createVariant", json!({ "name": "owl" }), "already"),
        (
            "add",
            json!({ "tree": "owl", "at": slot(None::<u32>, 0), "kind": "NoOp" }),
            "only constants",
        ),
        ("paste", json!({ "at": slot(None::<u32>, 0), "text": "variant v of=t" }), "`variant`"),
    ] {
        let refusal = project.refusal(op, fields);
        assert!(refusal.contains(reason), "{op}: {refusal}");
    }
}

#[test]
fn new_names_reach_variants() {
    let mut project = Project::of(SQUAD);
    let key = |tree, key, name, ty, scope, default| json!({ "tree": tree, "key": key, "name": name, "type": ty, "scope": scope, "default": default });
    project.edit("setKey", key("t", "sight", "reach", "float", "const", "10.0"));
    project.edit("setKey", key("aiming", "sway", "drift", "float", "const", "0.5"));
    project.edit("setKey", key("t", "bonus", "extra", "int", "param", ""));
    let members =
        json!([{ "was": "stand", "name": "stand" }, { "was": "crouch", "name": "kneel" }]);
    project.edit(
        "setEnum",
        json!({ "was": "Stance", "name": "Stance", "doc": "", "members": members }),
    );
    let trees = [("aiming", "pointing"), ("sniper", "marksman"), ("owl", "bat")];
    for (tree, name) in trees {
        project.edit("renameTree", json!({ "tree": tree, "name": name }));
    }
    let others = [("sight", "reach"), ("sway", "drift"), ("bonus", "extra"), ("crouch", "kneel")];
    let wanted = trees
        .iter()
        .chain(&others)
        .fold(SQUAD.to_owned(), |text, (old, new)| text.replace(old, new));
    assert_eq!(project.text(), wanted);
    project.assert_tests_pass();
}

#[test]
fn a_variant_is_copied_given_an_id_tried_and_deleted_as_a_tree_is() {
    let mut project = Project::of(&SQUAD.replace("id=3 ", ""));
    project.edit("fillIds", json!({}));
    assert!(project.text().contains("variant sniper id="));
    project.edit("duplicateTree", json!({ "tree": "owl", "name": "bat" }));
    let run = json!({ "dt": "0.1", "seed": "0", "steps": [{ "step": "tick", "count": 1 }, { "step": "set", "key": "sight", "text": "2" }, { "step": "tick", "count": 1 }] });
    let view = project
        .0
        .now()
        .run("bat", &serde_json::from_value(run.clone()).unwrap(), &Versions::default())
        .unwrap();
    assert_eq!(view.keys.iter().find(|it| it.name == "stance").unwrap().text, "crouch");
    assert!(
        view.nodes.iter().any(|it| (&*it.tree, it.node) == ("t", 1))
            && view.nodes.iter().all(|it| it.tree != "bat")
    );
    project.edit("saveRun", json!({ "tree": "bat", "name": "flies", "run": run }));
    project.assert_tests_pass();

    project.edit("deleteTree", json!({ "tree": "sniper" }));
    assert_eq!(table(&project), ["0 owl: 15*"]);
}

#[test]
fn variants_merge_by_constant() {
    let merge = |mine: &[(&str, &str)], theirs: &[(&str, &str)]| {
        let edited = |edits: &[(&str, &str)]| {
            edits.iter().fold(SQUAD.to_owned(), |text, (old, new)| text.replace(old, new))
        };
        let [base, mine, theirs] = [&[], mine, theirs].map(|it| edited(it).as_bytes().into());
        let (text, conflicts) = merge_file(MAIN, base, mine, theirs);
        (
            String::from_utf8(text).unwrap(),
            Vec::from_iter(conflicts.iter().map(|it| it.message.to_string())),
        )
    };
    let (text, conflicts) = merge(
        &[("sight 30", "sight 31"), ("sniper", "ace")],
        &[("    stance crouch\n", ""), ("sway 0\n", "sway 1\n")],
    );
    let wanted = SQUAD
        .replace("sight 30", "sight 31")
        .replace("sniper", "ace")
        .replace("    stance crouch\n", "");
    assert_eq!((text, conflicts), (wanted.replace("sway 0\n", "sway 1\n"), Vec::new()));
    let halves = merge(&[("perch 0 5", "perch 1 5")], &[("perch 0 5", "perch 0 6")]);
    assert_eq!(halves.1, ["both sides changed `perch` in `variant sniper`"]);
    assert_eq!(
        merge(&[("sight 15", "sight 15; sway 1")], &[("sight 15", "sight 15; sway 2")]).1.len(),
        1
    );
}
