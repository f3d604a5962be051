//! Recordings, whole, cut and damaged.

use std::fs;
use std::path::Path;

use arbory_debug::protocol::*;
use arbory_debug::{Client, Error, attach_offline, is_recording};

use crate::rig::*;

fn open(path: &Path) -> Page {
    Page::new(Client::open(path).unwrap())
}

/// A few frames in which a sentry fights and flees, ended by dropping the crowd.
fn short_recording(path: &Path) -> Vec<u8> {
    let mut crowd = crowd(SENTRY, 1);
    attach_offline(&mut crowd).record(path).unwrap();
    let agent = crowd.id_at(0).unwrap();
    crowd.agent_mut(agent).unwrap().set("enemy", true).unwrap();
    tick(&mut crowd, 2);
    crowd.agent_mut(agent).unwrap().set("hp", 1_i64).unwrap();
    tick(&mut crowd, 2);
    drop(crowd);
    fs::read(path).unwrap()
}

#[test]
fn a_recording_shows_what_the_live_page_did() {
    let mut rig = Rig::new(SENTRY, 2);
    let path = rig.folder.path().join("run");
    rig.debugger.name(rig.agent(0), "Ann");
    rig.debugger.record(&path).unwrap();
    for frame in 0..30 {
        rig.set(0, "hp", if frame % 2 == 0 { 10_i64 } else { 90 });
        tick(&mut rig.crowd, 1);
    }
    rig.run(50);
    rig.debugger.stop_recording(&mut rig.crowd).unwrap();

    let mut page = open(&path);
    assert_eq!((page.status().link, &*page.status().frame), (Link::Recording, "80"));
    assert_eq!(page.client.trees()[0].hash(), rig.crowd.registry().get("sentry").unwrap().hash());
    assert_eq!(page.why("Run"), rig.page.why("Run"));
    assert_eq!(page.view().trees, rig.page.view().trees);
    assert_eq!(page.moments.len(), 31, "its start, and each change of `hp`");
    let alerts = &page.crowd.as_ref().unwrap().alerts;
    assert!(matches!(alerts[..], [Alert { trouble: Trouble::Flapping { switches: 10, .. }, .. }]));

    page.ask(Request::Seek { moment: Some(3), step: None });
    assert_eq!(page.why("Idle")[0], "Idle: interrupted by Flee");
    page.ask(Request::Step);
    assert_eq!((page.view().moment, &*page.step()), (4, "hp = 90"));
    page.ask(Request::Agents { search: "ann".into(), among: None, from: 0 });
    assert_eq!(page.pages["ann"].agents.len(), 1);
    assert!(matches!(page.client.send(Request::Pause, &Compiler), Err(Error::NotLive)));
}

#[test]
fn every_cut_opens_as_far_as_it_goes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    let bytes = short_recording(&path);
    let whole = open(&path);
    assert_eq!((whole.status().link, whole.running()[1]), (Link::Recording, "Flee"));

    let first_line = "arbory-recording 2\n".len();
    let file = fs::File::options().write(true).open(&path).unwrap();
    for length in (0..bytes.len()).rev() {
        file.set_len(length as u64).unwrap();
        if length < first_line {
            assert!(matches!(Client::open(&path), Err(Error::NotARecording)));
            continue;
        }
        let page = open(&path);
        let lines = bytes[..length].split_inclusive(|&byte| byte == b'\n');
        let moments =
            lines.filter(|it| it.starts_with(b"{\"moment\"") && it.ends_with(b"\n")).count();
        assert_eq!(page.status().link, Link::CutRecording);
        assert_eq!(page.moments, whole.moments[..moments]);
        assert_eq!(page.view.is_some(), moments > 0);
    }
}

#[test]
fn no_wrong_number_makes_a_reader_panic() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    let bytes = short_recording(&path);
    let mut cuts = 0;
    let starts_number = |&at: &usize| bytes[at].is_ascii_digit() && b"[:,".contains(&bytes[at - 1]);
    for (at, digit) in
        (1..bytes.len()).filter(starts_number).flat_map(|at| [(at, b'0'), (at, b'2'), (at, b'9')])
    {
        fs::write(&path, [&bytes[..at], &[digit], &bytes[at + 1..]].concat()).unwrap();
        let mut page = open(&path);
        cuts += usize::from(page.status().link == Link::CutRecording);
        for (moment, index) in (0..4).flat_map(|moment| (0..9).map(move |index| (moment, index))) {
            let node = page.programs.first().map(|it| NodeAt { program: it.id.clone(), index });
            page.client.send(Request::Explain { node }, &Compiler).unwrap();
            page.client
                .send(Request::Seek { moment: Some(moment), step: Some(index.into()) }, &Compiler)
                .unwrap();
            page.client.updates(std::time::Duration::ZERO);
        }
        page.ask(Request::Step);
    }
    assert!(cuts > 20, "{cuts}");
}

#[test]
fn another_version_or_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    fs::write(&path, "arbory-recording 3\n").unwrap();
    assert!(is_recording(&path) && matches!(Client::open(&path), Err(Error::OtherVersion(3))));
    assert!(Client::open(&path).unwrap_err().to_string().ends_with("upgrade the `arbory` command"));
    fs::write(&path, "format 1\n").unwrap();
    assert!(!is_recording(&path) && matches!(Client::open(&path), Err(Error::NotARecording)));
    assert!(matches!(Client::open(folder.path()), Err(Error::Io { .. })));
}

#[test]
fn a_recording_holds_a_blob_of_version_2_and_an_expired_event() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    let text = "tree t id=1 {
        blackboard { int health was=hp }
        Root { Sequence { SendEvent ring; Wait seconds=1.5; WaitUntil { CheckEvent ring } } }
    }";
    let mut crowd = crowd(text, 1);
    attach_offline(&mut crowd).record(&path).unwrap();
    tick(&mut crowd, 21);
    drop(crowd);

    assert!(fs::read_to_string(&path).unwrap().starts_with("arbory-recording 2\n"));
    let mut page = open(&path);
    assert_eq!(page.status().link, Link::Recording);
    assert_eq!(page.client.trees()[0].tree().keys[0].was, ["hp"]);
    assert_eq!(page.why("CheckEvent"), ["CheckEvent: ring expired, 2 > 1"]);
}
