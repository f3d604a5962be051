use serde_json::json;

use crate::Project;

const SHIPPED: &str = r#"
action Dig
tree miner id=5 {
    blackboard { int gold; int hp; float rank scope=global }
    Root id=1 { Sequence id=2 { Filter id=3 name="Bonus" limit=1 { NoOp id=4 }; Dig id=5 } }
}
"#;

/// With that tree exported to `shipped`, and edited in `trees`.
fn edited(edits: &[(&str, &str)]) -> Project {
    let project = Project::new();
    project.write("trees/miner.bt.kdl", SHIPPED);
    project.run("build trees --out shipped", 0);
    edits.iter().for_each(|(old, new)| project.edit("trees/miner.bt.kdl", old, new));
    project
}

#[test]
fn a_patch_that_keeps_everything_passes() {
    let edits = [
        ("int gold", "float coins was=gold"),
        ("action Dig", "action Mine was=Dig { param depth int 1 }"),
        ("Dig id", "Mine id"),
    ];
    edited(&edits)
        .run("diff shipped trees --deny-aborts", 0)
        .ends_with("Old saves will lose nothing.");
}

#[test]
fn losses_are_listed_for_sources_and_exports_and_can_fail_a_run() {
    let project =
        edited(&[("int hp", "int health"), ("float rank", "int rank"), ("id=3", "id=33")]);
    project.run("build trees --out next", 0);
    for line in ["diff shipped trees", "diff shipped/manifest.txt next"] {
        project
            .run(line, 0)
            .says(&[
                "key `hp` in tree `miner`",
                "`was=`",
                "from float to int",
                "memory of `Bonus` (node 3)",
            ])
            .ends_with("Old saves can lose 3 things, and have 1 run aborted.");
    }
    let found = project.run("diff shipped trees --deny-losses --json", 1).json();
    assert_eq!(found["ok"], false);
    assert_eq!(
        found["losses"][0],
        json!({ "kind": "key", "tree": null, "name": "rank", "node": null, "reason": "its type has changed from float to int" })
    );
}

#[test]
fn an_aborted_run_fails_only_if_that_is_asked_for() {
    let project = edited(&[("Dig id=5", "TimeLimit id=6 seconds=9 { Dig id=5 }")]);
    project
        .run("diff shipped trees --deny-losses", 0)
        .says(&["run of `Dig` (node 5)", "moved or wrapped"]);
    project.run("diff shipped trees --deny-aborts", 1);
}

#[test]
fn trees_with_errors_are_not_compared() {
    edited(&[("Dig id", "Dug id")])
        .run("diff shipped trees", 1)
        .complains(&["no node `Dug`", "cannot be compared"]);
    edited(&[]).run("diff shipped nowhere", 1).complains(&["nowhere"]);
}
