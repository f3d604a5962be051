//! Finding a game, and what a bad client can and cannot do to it.

use std::fs;
use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::path::PathBuf;
use std::time::Duration;

use arbory_debug::protocol::*;
use arbory_debug::{Error, attach_in, games_in};

use crate::rig::*;

fn announcement(rig: &Rig) -> PathBuf {
    fs::read_dir(rig.folder.path()).unwrap().next().unwrap().unwrap().path()
}

/// A bare connection to the rig's game, and the line that lets it in.
fn dial(rig: &Rig) -> (TcpStream, String) {
    let game: serde_json::Value =
        serde_json::from_slice(&fs::read(announcement(rig)).unwrap()).unwrap();
    let stream =
        TcpStream::connect((Ipv4Addr::LOCALHOST, game["port"].as_u64().unwrap() as u16)).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    (stream, format!("{}\n", game["token"].as_str().unwrap()))
}

#[test]
fn a_game_is_listed_for_as_long_as_it_lives() {
    let mut rig = Rig::new(SENTRY, 1);
    rig.run(2);
    let path = announcement(&rig);
    let Rig { crowd: first, folder, mut page, .. } = rig;
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(&path).unwrap()) & 0o777, 0o600);

    // A copy is what a crash leaves: a file that nobody holds.
    let stale = folder.path().join("stale.game");
    fs::copy(&path, &stale).unwrap();
    fs::write(folder.path().join("rubbish.game"), b"\xff{").unwrap();
    let before = games_in(folder.path());
    assert_eq!((before.len(), before[0].process, stale.exists()), (1, std::process::id(), false));

    drop(first);
    assert_eq!(games_in(folder.path()), []);
    wait_until(|| {
        page.listen(Duration::ZERO);
        page.status().link == Link::Lost
    });
    assert_eq!(page.why("Idle")[0], "Idle: running", "its past can still be read");
    assert!(matches!(page.client.send(Request::Pause, &Compiler), Err(Error::NotLive)));

    let mut second = crowd(SENTRY, 1);
    attach_in(&mut second, folder.path()).unwrap();
    let after = games_in(folder.path());
    assert!(after[0].name == before[0].name && after[0].id != before[0].id);
}

#[test]
fn a_folder_that_cannot_be_made_is_an_error() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let error = attach_in(&mut crowd(SENTRY, 1), file.path()).unwrap_err().to_string();
    assert!(error.starts_with("cannot announce the game in"), "{error}");
}

#[test]
fn a_stranger_is_told_nothing_and_changes_nothing() {
    let mut rig = Rig::new(SENTRY, 1);
    let wrong_token = format!("{}\n\"pause\"\n", "0".repeat(32));
    for greeting in
        [wrong_token.as_bytes(), b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n", &[0xff; 999], b""]
    {
        let (mut stream, _) = dial(&rig);
        stream.write_all(greeting).unwrap();
        rig.run(1);
        let mut heard = Vec::new();
        let end = stream.read_to_end(&mut heard).map_err(|error| error.kind());
        assert!(matches!(end, Ok(0) | Err(std::io::ErrorKind::ConnectionReset)), "{end:?}");
        assert!(heard.is_empty() && !rig.crowd.is_paused());
    }
    assert_eq!(rig.page.status().link, Link::Live);
}

#[test]
fn a_client_that_vanishes_or_babbles_lifts_the_pause() {
    let mut rig = Rig::new(SENTRY, 1);
    let bad_blob = br#"{"reload":{"blobs":["00ff"],"removed":[]}}"#;
    for last_words in [&b"\xff\xfe\x00"[..], b"[[[[", bad_blob, b""] {
        let (mut stream, greeting) = dial(&rig);
        writeln!(stream, "{greeting}\"pause\"").unwrap();
        wait_until(|| rig.crowd.is_paused());
        let kept = (!last_words.is_empty()).then_some(stream);
        kept.iter().for_each(|mut it| it.write_all(&[last_words, b"\n"].concat()).unwrap());
        wait_until(|| !rig.crowd.is_paused());
        assert!(!rig.debugger.is_watched());
    }
    rig.reconnect();
    rig.run(1);
    assert_eq!(rig.page.running(), ["PrioritySelector", "Idle"]);
}

#[test]
fn a_client_that_never_reads_is_dropped() {
    let mut rig = Rig::new(SENTRY, 1);
    let (mut stream, greeting) = dial(&rig);
    writeln!(stream, "{greeting}\"pause\"").unwrap();
    wait_until(|| rig.crowd.is_paused());
    let mut circle = Circle::default();
    circle.label = "x".repeat(1 << 20);
    let dropped_after = (0..200).position(|width| {
        rig.debugger.show(Scene::new(width as f32, 1.0, [circle.clone()]));
        !rig.crowd.is_paused()
    });
    assert!(dropped_after.is_some_and(|megabytes| megabytes >= 32), "{dropped_after:?}");
}

#[test]
fn the_newest_client_takes_over_without_the_old_one_s_breakpoints() {
    let mut rig = Rig::new(SENTRY, 1);
    let trigger = Trigger::Enter { node: 5 };
    let breakpoint =
        Breakpoint { id: 1, tree: "1".into(), trigger, whom: Whom::Any, condition: None };
    rig.ask(Request::SetBreakpoints { breakpoints: vec![breakpoint] });
    rig.ask(Request::Pause);
    let mut old = rig.reconnect();
    rig.set(0, "enemy", true);
    rig.run(2);
    assert_eq!((&*rig.page.status().frame, rig.page.status().paused), ("2", false));
    wait_until(|| {
        old.listen(Duration::ZERO);
        old.status().link == Link::Lost
    });

    rig.page.client.start_over();
    let again = Page::new(rig.page.client);
    assert_eq!((again.view, again.moments), (rig.page.view, rig.page.moments));
}
