use super::*;

fn with_seconds(seconds: &str) -> String {
    TREE.replace("=1", &format!("={seconds}"))
}

fn settle(server: &Server, keep: &str) {
    server.send(json!({ "command": "settle", "file": MAIN, "keep": keep }));
}

#[test]
fn saving_changes_only_what_was_edited() {
    let server = Server::of(&[(MAIN, TREE)]);
    server.command("save");
    assert_eq!(server.read(MAIN), TREE);
    assert_eq!(server.set_seconds("2")["files"][0]["dirty"], true);
    assert_eq!(server.read(MAIN), TREE);
    assert_eq!(server.command("save")["files"][0]["dirty"], false);
    assert_eq!(server.read(MAIN), with_seconds("2"));
    server.command("undo");
    server.command("save");
    assert_eq!(server.read(MAIN), TREE);
}

#[test]
fn a_change_on_disk_is_announced_and_an_older_revision_refused() {
    let server = Server::of(&[(MAIN, TREE)]);
    let events = server.connect("GET /api/events", &server.credentials(), "");
    let lines = BufReader::new(events).lines().map(Result::unwrap);
    let mut revisions = lines.filter_map(|line| line.strip_prefix("data: ")?.parse::<u32>().ok());
    let first = revisions.next().unwrap();
    server.write(MAIN, &with_seconds("3"));
    assert!(revisions.next().unwrap() > first);
    assert_eq!(server.seconds(), "3");
    assert_eq!(
        server.post("/api/command", json!({ "revision": first, "command": "save" })).status,
        409
    );

    fs::create_dir(server.path("new")).unwrap();
    server.write("new/u.bt.kdl", "tree u");
    server.wait_until(|project| project["trees"][1]["file"] == "new/u.bt.kdl");
}

#[test]
fn a_clash_overwrites_nothing_until_it_is_settled() {
    let server = Server::of(&[(MAIN, TREE)]);
    server.set_seconds("2");
    server.write(MAIN, &with_seconds("3"));
    assert!(server.refusal("save").contains("changed on disk"));
    assert_eq!((server.seconds(), server.read(MAIN)), ("2".into(), with_seconds("3")));
    settle(&server, "disk");
    assert_eq!(server.seconds(), "3");
    server.command("undo");
    assert_eq!(server.seconds(), "2");

    server.write(MAIN, &with_seconds("4"));
    server.wait_until(|project| project["files"][0]["clash"] == true);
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
    server.wait_until(|project| project["files"][0]["clash"] == true);
    settle(&server, "mine");
    assert!(server.refusal("save").contains("does not parse"));
    assert_eq!(server.read(MAIN), "tree t {");
}

#[test]
fn killing_the_server_loses_no_edit() {
    let mut server = Server::of(&[(MAIN, TREE)]);
    server.edit(json!({ "op": "createTrees", "name": "u", "count": 1, "kind": "ai" }));
    server.set_seconds("2");
    let (token, before) = (server.token.clone(), server.view());
    server.restart();
    assert_eq!((&server.token, server.view()), (&token, before));
    assert_eq!(server.read(".arbory/.gitignore"), "*\n");

    server.kill();
    server.write(MAIN, &with_seconds("3"));
    server.restart();
    assert_eq!(server.view()["project"]["files"][0]["clash"], true);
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
