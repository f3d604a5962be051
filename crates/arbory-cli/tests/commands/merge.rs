use super::*;

#[test]
fn the_result_goes_into_ours_and_a_conflict_is_marked() {
    let project = Project::of(GUARD);
    project.write("ours", GUARD.replace("rest=1.5", "rest=2.5"));
    project.write("theirs", GUARD.replace("SubTree idle", "SubTree idle when=\"hp > 50\""));
    project.run("merge main.bt.kdl ours theirs", 0);
    assert_eq!(
        project.read("ours"),
        GUARD.replace("idle rest=1.5", "idle when=\"hp > 50\" rest=2.5")
    );

    project.write("theirs", GUARD.replace("rest=1.5", "rest=9"));
    project
        .run("merge main.bt.kdl ours theirs --name guard.bt.kdl", 1)
        .complains(&["`guard.bt.kdl`", "`rest` of `SubTree`"]);
    assert_holds(
        &project.read("ours"),
        &["<<<<<<< ours", "\"hp > 50\" rest=2.5", "\"hp > 50\" rest=9"],
    );
    project.run("merge main.bt.kdl ours nowhere", 2).complains(&["cannot read `nowhere`"]);
}

#[test]
fn git_merges_two_branches_edits_to_one_line() {
    let project = Project::of(GUARD);
    let driver =
        format!("merge.arbory.driver='{}' merge %O %A %B --name %P", env!("CARGO_BIN_EXE_arbory"));
    let git = |call: &str| {
        let mut command = Command::new("git");
        let settings =
            [&*driver, "user.name=a", "user.email=a@example.com", "commit.gpgsign=false"];
        command.args(settings.iter().flat_map(|it| ["-c", it])).args(call.split(' '));
        let output = command.current_dir(&project.0).output().unwrap();
        assert!(output.status.success(), "{call}: {output:?}");
    };
    project.write(".gitattributes", "*.bt.kdl merge=arbory -text\n");
    ["init -b ours", "add .", "commit -m base", "switch -c theirs"].into_iter().for_each(git);
    project.edit("main.bt.kdl", "hp < 20", "hp < 30");
    ["commit -am theirs", "switch ours"].into_iter().for_each(git);
    project.edit("main.bt.kdl", "to=post", "to=post speed=5");
    ["commit -am ours", "merge --no-edit theirs"].into_iter().for_each(git);
    assert_holds(&project.read("main.bt.kdl"), &["to=post speed=5 when=\"hp < 30"]);
}
