use super::*;

fn with_seconds(seconds: &str) -> String {
    TREE.replace("=1", &format!("={seconds}"))
}

fn settle(server: &Server, keep: &str) {
    let conflict = &server.view()["project"]["conflicts"][0]["id"];
    server.send(json!({ "command": "settle", "conflict": conflict, "keep": keep }));
}

#[test]
fn saving_changes_only_what_was_edited() {
    let server = Server::of(&[(MAIN, TREE)]);
    server.command("save");
    assert_eq!(server.read(MAIN), TREE);
    assert_eq!(server.set_seconds("2")["files"][0]["dirty"], true);
    assert_eq!(server.read(MAIN), TREE);
    assert_eq!(server.command("save")["files"], json!([]));
    assert_eq!(server.read(MAIN), with_seconds("2"));
    server.command("undo");
    server.command("save");
    assert_eq!(server.read(MAIN), TREE);
}

#[test]
fn a_change_on_disk_is_announced_and_an_edit_of_the_older_revision_asks() {
    let server = Server::of(&[(MAIN, TREE)]);
    let events = server.connect("GET /api/events", &server.credentials(), "");
    let lines = BufReader::new(events).lines().map(Result::unwrap);
    let mut revisions = lines.filter_map(|line| line.strip_prefix("data: ")?.parse::<u64>().ok());
    let first = revisions.next().unwrap();
    server.write(MAIN, &with_seconds("3"));
    assert!(revisions.next().unwrap() > first);
    assert_eq!(server.seconds(), "3");
    let delete =
        json!({ "op": "set", "tree": "t", "node": 2, "property": "seconds", "expr": false });
    let seen = json!({ "tab": "b", "serial": 0, "revision": first });
    let answer =
        server.post("/api/command", json!({ "seen": seen, "command": "edit", "edits": [delete] }));
    assert_eq!((answer.status, &answer.body["conflicts"][0]["theirs"]), (409, &json!("seconds=3")));

    fs::create_dir(server.path("new")).unwrap();
    server.write("new/u.bt.kdl", "tree u");
    server.wait_until(|project| project["trees"][1]["file"] == "new/u.bt.kdl");
}

#[test]
fn a_conflict_overwrites_nothing_until_it_is_settled() {
    let server = Server::of(&[(MAIN, TREE)]);
    server.set_seconds("2");
    server.write(MAIN, &with_seconds("3"));
    assert!(server.refusal("save").contains("conflict with the disk"));
    assert_eq!((server.seconds(), server.read(MAIN)), ("2".into(), with_seconds("3")));
    settle(&server, "theirs");
    assert_eq!(server.seconds(), "3");
    server.command("undo");
    assert_eq!(server.seconds(), "2");

    server.write(MAIN, &with_seconds("4"));
    server.wait_until(|project| project["files"][0]["conflicted"] == true);
    settle(&server, "mine");
    server.command("save");
    assert_eq!(server.read(MAIN), with_seconds("2"));
}

#[test]
fn a_file_that_does_not_parse_is_shown_and_never_overwritten() {
    let server = Server::of(&[(MAIN, TREE), ("odd.bt.kdl", "\ntree odd {")]);
    let project = server.set_seconds("2");
    assert_eq!(project["files"][1]["unreadable"], true);
    assert_eq!(project["problems"][0]["line"], 2);
    server.write(MAIN, "tree t {");
    server.wait_until(|project| project["files"][0]["conflicted"] == true);
    let conflict = &server.view()["project"]["conflicts"][0]["id"];
    let answer =
        server.attempt(json!({ "command": "settle", "conflict": conflict, "keep": "mine" }));
    assert!(answer.body["error"]["en"].as_str().unwrap().contains("does not parse"));
    server.refusal("save");
    assert_eq!(server.read(MAIN), "tree t {");
}

#[test]
fn killing_the_server_loses_no_edit() {
    let mut server = Server::of(&[(MAIN, TREE)]);
    server.edit(json!({ "op": "createTrees", "name": "u", "count": 1, "kind": "ai" }));
    server.set_seconds("2");
    let (token, mut before) = (server.token.clone(), server.view());
    server.restart();
    before["project"]["revision"] = server.view()["project"]["revision"].clone();
    assert_eq!((&server.token, server.view()), (&token, before));
    assert_eq!(server.read(".arbory/.gitignore"), "*\n");

    server.kill();
    server.write(MAIN, &with_seconds("3"));
    server.restart();
    assert_eq!(server.view()["project"]["files"][0]["conflicted"], true);
    assert_eq!(server.seconds(), "2");
}

#[test]
fn undoing_a_new_tree_removes_its_file_at_the_next_save() {
    let server = Server::of(&[]);
    server.edit(json!({ "op": "createTrees", "name": "u", "count": 2, "kind": "skill" }));
    server.command("save");
    assert!(server.read("u_2.bt.kdl").contains("kind=skill"));
    server.command("undo");
    assert_eq!(server.command("save")["files"], json!([]));
    assert!(!server.path("u_2.bt.kdl").exists());
}

#[test]
fn a_read_only_file_is_neither_written_nor_removed_and_holds_up_no_other() {
    let server = Server::of(&[(MAIN, TREE), ("locked.bt.kdl", "tree locked { Root { NoOp } }")]);
    let mut permissions = fs::metadata(server.path("locked.bt.kdl")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(server.path("locked.bt.kdl"), permissions).unwrap();
    server.set_seconds("2");
    for edit in [
        json!({ "op": "setTreeKind", "tree": "locked", "kind": "skill" }),
        json!({ "op": "deleteTree", "tree": "locked" }),
    ] {
        server.edit(edit);
        assert!(server.refusal("save").contains("`locked.bt.kdl` is read-only"));
        assert_eq!(
            (server.read(MAIN), &*server.read("locked.bt.kdl")),
            (with_seconds("2"), "tree locked { Root { NoOp } }")
        );
    }
}

#[test]
fn the_journal_is_written_again_when_a_checkout_is_cleaned() {
    let mut server = Server::of(&[(MAIN, TREE)]);
    server.set_seconds("2");
    fs::rename(server.path(".arbory"), server.home.path().join("cleaned")).unwrap();
    server.wait_until(|_| server.path(".arbory/unsaved.json").exists());
    // The folder is locked again, so a second server cannot start.
    let second = arbory(server.home.path()).args(["edit", "--no-open", "--port", "0"]).output();
    assert!(!second.unwrap().status.success());
    let token = server.token.clone();
    server.restart();
    assert_eq!((server.seconds(), &server.token), ("2".into(), &token));
}
