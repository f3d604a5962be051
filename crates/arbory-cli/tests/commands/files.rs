//! `new` and `fmt`.

use std::collections::HashSet;

use crate::{GUARD, Project};

#[test]
fn new_trees_are_formatted_valid_and_have_their_own_ids() {
    let project = Project::new();
    project.run("new guard", 0).says(&["Made guard.bt.kdl"]);
    project.run("new skill --count 3 --dir deep/skills", 0).says(&["skill_3.bt.kdl"]);
    project.run("fmt . --check", 0);
    project.run("build . --out out", 0).says(&["4 trees"]);
    let document = project.run("check . --deny-warnings --json", 0).json();
    let ids = document["trees"].as_array().unwrap().iter().map(|tree| tree["id"].as_str().unwrap());
    assert_eq!(ids.collect::<HashSet<_>>().len(), 4);
}

#[test]
fn new_overwrites_nothing_and_stays_in_its_folder() {
    let project = Project::of(GUARD);
    project.run("new main", 1).complains(&["already exists"]);
    project.run("new guard", 1).complains(&["already exists"]);
    project.run("new ../guard --dir trees", 1).complains(&["cannot name a tree"]);
    project.run("new many --count 4000000000 --dir trees", 1);
    assert_eq!(project.read("main.bt.kdl"), GUARD);
    assert!(!project.path("trees").exists());
}

#[test]
fn fmt_fills_in_ids_keeps_comments_and_then_has_nothing_to_do() {
    let project = Project::of(GUARD);
    project.run("fmt . --check", 1).says(&["main.bt.kdl"]).complains(&["run `arbory fmt`"]);
    assert_eq!(project.read("main.bt.kdl"), GUARD);
    project.run("build . --out out", 1).complains(&["has no id", "`arbory fmt`"]);

    project.run("fmt .", 0).says(&["Formatted main.bt.kdl"]);
    crate::assert_holds(&project.read("main.bt.kdl"), &["// The night watch.", "tree guard id="]);
    project.run("fmt . --check", 0);
    project.run("build . --out out", 0);
    project.run("test .", 0).ends_with("1 passed, 0 failed");
}

#[test]
fn fmt_leaves_a_file_that_it_cannot_read_alone() {
    let project = Project::of(GUARD);
    project.write("broken.bt.kdl", "tree t { // unfinished");
    project.run("fmt .", 1).says(&["Formatted main.bt.kdl"]).complains(&["broken.bt.kdl:1:"]);
    assert_eq!(project.read("broken.bt.kdl"), "tree t { // unfinished");
    project.run("fmt . --check", 1).complains(&["broken.bt.kdl:1:"]);
}
