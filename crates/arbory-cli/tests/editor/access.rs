use super::*;

#[test]
fn only_the_page_at_the_printed_address_is_answered() {
    let server = Server::of(&[(MAIN, TREE)]);
    let (host, all) = (format!("Host: {}", server.host), server.credentials());
    assert!(server.host.starts_with("127.0.0.1:"));
    for (headers, status) in [
        (all.clone(), 200),
        (format!("{all}\r\nOrigin: http://{}", server.host), 200),
        (all.replace("127.0.0.1", "localhost"), 200),
        (host.clone(), 401),
        (format!("{host}\r\nAuthorization: Bearer {}", "0".repeat(32)), 401),
        (all[..all.len() - 1].into(), 401),
        (all.replace("127.0.0.1", "site.invalid"), 403),
        (format!("{all}\r\nOrigin: http://site.invalid"), 403),
        (format!("{all}\r\nOrigin: null"), 403),
    ] {
        for request in ["GET /api/view", "POST /api/tests"] {
            assert_eq!(server.ask(request, &headers, "").status, status, "{headers}");
        }
    }
    assert_eq!(server.ask("GET /api/events", &host, "").status, 401);
    assert_eq!(server.ask("GET /", &host, "").status, 401);
    let page = server.ask(&format!("GET /?token={}", server.token), &host, "");
    assert_eq!(page.status, 200);
    assert!(page.head.contains("content-security-policy: default-src 'none'; script-src 'self';"));
}

#[test]
fn only_the_projects_tree_files_can_be_read() {
    let server = Server::of(&[(MAIN, TREE), ("notes.txt", "mine")]);
    fs::write(server.home.path().join("beside.bt.kdl"), TREE).unwrap();
    assert_eq!(server.get("/api/file?path=main.bt.kdl").body["text"], TREE);
    for path in ["/api/file?path=notes.txt", "/api/file?path=../beside.bt.kdl", "/../beside.bt.kdl"]
    {
        assert_eq!(server.get(path).status, 404, "{path}");
    }
}

#[cfg(unix)]
#[test]
fn links_are_not_followed() {
    let server = Server::of(&[(MAIN, TREE)]);
    let beside = server.home.path().join("beside");
    fs::create_dir(&beside).unwrap();
    fs::write(beside.join("far.bt.kdl"), "tree far").unwrap();
    for (target, link) in [("far.bt.kdl", "near.bt.kdl"), ("", "export")] {
        std::os::unix::fs::symlink(beside.join(target), server.path(link)).unwrap();
    }
    server.wait_until(|project| project["problems"].as_array().unwrap().len() == 2);
    assert_eq!(server.view()["project"]["trees"].as_array().unwrap().len(), 1);
    assert!(server.refusal("export").contains("is a link"));
    server.edit(json!({ "op": "createTrees", "name": "near", "count": 1, "kind": "ai" }));
    assert!(server.refusal("save").contains("is a link"));
    assert_eq!(fs::read_dir(&beside).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(beside.join("far.bt.kdl")).unwrap(), "tree far");
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_gets_the_token_from_a_private_file() {
    use std::os::unix::fs::PermissionsExt;

    let mut server = Server::of(&[(MAIN, TREE)]);
    server.kill();
    let home = server.home.path();
    let (launcher, given) = (home.join("xdg-open"), home.join("xdg-open.given"));
    fs::write(&launcher, "#!/bin/sh\necho \"$@\" > \"$0.given\"\n").unwrap();
    fs::set_permissions(&launcher, fs::Permissions::from_mode(0o700)).unwrap();
    let mut command = arbory(home);
    command.arg("edit").env("PATH", home).stdout(Stdio::piped()).stderr(Stdio::null());
    server.process = command.spawn().unwrap();
    let mut address = String::new();
    BufReader::new(server.process.stdout.take().unwrap()).read_line(&mut address).unwrap();

    let started = Instant::now();
    while !fs::read_to_string(&given).is_ok_and(|it| it.ends_with('\n')) {
        assert!(started.elapsed() < PATIENCE, "no browser was opened");
        std::thread::sleep(Duration::from_millis(20));
    }
    let page = server.path(".arbory/open.html").canonicalize().unwrap();
    assert_eq!(Path::new(fs::read_to_string(given).unwrap().trim()), page);
    assert_eq!(page.metadata().unwrap().permissions().mode() & 0o077, 0);
    assert!(fs::read_to_string(page).unwrap().contains(&format!("url={}\"", address.trim())));
}

#[test]
fn a_bad_request_gets_its_reason() {
    let server = Server::of(&[(MAIN, TREE)]);
    let answer = server.attempt(json!({ "command": "edit", "edits": [{ "op": "fly" }] }));
    assert_eq!(answer.status, 422);
    assert!(answer.body["error"]["en"].as_str().unwrap().contains("fly"));
}

#[test]
fn a_wrong_call_says_what_to_do() {
    let server = Server::of(&[(MAIN, TREE)]);
    fs::create_dir(server.path("other")).unwrap();
    let port = server.host.rsplit(':').next().unwrap();
    for (arguments, said) in [
        (&[".", "--port", "0"][..], &*server.token),
        (&["missing"], "check the path"),
        (&[MAIN], "not a folder"),
        (&["other", "--port", port], "choose another"),
    ] {
        let output =
            arbory(server.home.path()).args(["edit", "--no-open"]).args(arguments).output();
        let output = output.unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(said), "{output:?}");
    }
}

#[test]
fn a_restart_keeps_the_token_unless_something_else_has_taken_the_port() {
    let mut server = Server::of(&[(MAIN, TREE)]);
    let (host, token) = (server.host.clone(), server.token.clone());
    server.restart();
    assert_eq!((&server.host, &server.token), (&host, &token));

    server.kill();
    let _squatter = std::net::TcpListener::bind(&host).unwrap();
    server.restart();
    assert!(server.host != host && server.token != token);
}

#[test]
fn a_second_edit_leads_to_the_first_at_the_tree_that_it_names() {
    let server = Server::of(&[(MAIN, TREE)]);
    let mut second = arbory(server.home.path());
    let output = second.args(["edit", "--no-open", "--tree", "守卫 &1"]).output().unwrap();
    assert!(output.status.success());
    let address =
        format!("http://{}/?token={}#tree=%E5%AE%88%E5%8D%AB+%261\n", server.host, server.token);
    assert_eq!(String::from_utf8(output.stdout).unwrap(), address);
}
