use super::*;

#[test]
fn the_export_is_tracked_and_runs_from_the_command_line() {
    let server = Server::of(&[(MAIN, TREE)]);
    let state = |project: Value| project["export"]["state"].clone();
    assert_eq!(state(server.set_seconds("2")), "none");
    assert_eq!(state(server.command("export")), "fresh");
    for call in
        [&["build", ".", "--out", "export", "--check"][..], &["run", "export", "--tree", "t"]]
    {
        assert!(arbory(server.home.path()).args(call).output().unwrap().status.success());
    }
    assert_eq!(state(server.set_seconds("3")), "stale");
    assert_eq!(state(server.set_seconds("unknown")), "blocked");
    assert!(server.refusal("export").contains("saved, but not exported"));
    assert!(server.read(MAIN).contains("seconds=unknown"));
}

#[test]
fn an_empty_folder_offers_the_hero_to_try_and_test() {
    let server = Server::of(&[]);
    assert_eq!(server.view()["project"]["offersSample"], true);
    let project = server.edit(json!({ "op": "addSample" }));
    assert_eq!((&project["offersSample"], &project["problems"]), (&json!(false), &json!([])));

    let report = server.post("/api/tests", json!({})).body;
    let tests = report["tests"].as_array().unwrap();
    assert!(!tests.is_empty() && tests.iter().all(|test| test["passed"] == true));

    let steps =
        json!([{ "step": "set", "key": "orc", "text": "1 0" }, { "step": "tick", "count": 1 }]);
    let run = json!({ "tree": "decision", "run": { "dt": 0.1, "seed": 0, "steps": steps } });
    let keys = &server.post("/api/run", run).body["keys"];
    assert_eq!(keys[0], json!({ "name": "command", "type": "string", "text": "escape" }));

    assert_eq!(server.get("/api/search?q=fear%20comes").body[0]["tree"], "decision");
    let copied = server.post("/api/copy", json!({ "tree": "decision", "nodes": [1] })).body;
    assert!(copied["text"].as_str().unwrap().starts_with("PrioritySelector"));
}
