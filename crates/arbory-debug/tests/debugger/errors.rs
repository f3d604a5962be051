//! The crowd's errors, live and in recordings.

use arbory::{Crowd, TreeEvent};
use arbory_debug::{Client, attach_in, games_in};

use crate::rig::*;

/// Sends an event that no tree names.
fn send(crowd: &mut Crowd<World>, event: &str) {
    crowd.send(crowd.id_at(0).unwrap(), TreeEvent::new(event, None)).unwrap();
}

/// The event that each error names, and its time.
fn shown(page: &Page) -> Vec<(&str, f64)> {
    page.errors.iter().map(|it| (it.message.en.split('`').nth(1).unwrap(), it.time)).collect()
}

#[test]
fn the_page_and_the_game_both_get_an_error() {
    let mut rig = Rig::new(SENTRY, 1);
    rig.run(5);
    send(&mut rig.crowd, "alram");
    rig.run(1);
    send(&mut rig.crowd, "alram");
    rig.run(1);
    assert_eq!(shown(&rig.page), [("alram", 0.5)]);
    let taken: Vec<String> = rig.crowd.take_errors().iter().map(ToString::to_string).collect();
    assert_eq!(taken, [rig.page.errors[0].message.en.clone()]);
    assert!(rig.page.errors[0].message.zh.contains("事件"));

    rig.page.errors.clear();
    rig.page.client.start_over();
    rig.settle();
    assert_eq!(shown(&rig.page), [("alram", 0.5)], "in a tab that was opened later");
    rig.reconnect();
    assert_eq!(shown(&rig.page), [("alram", 0.5)], "in the next client");
}

#[test]
fn a_late_client_gets_errors_from_before_the_debugger_was_attached() {
    let (mut crowd, folder) = (crowd(SENTRY, 1), tempfile::tempdir().unwrap());
    send(&mut crowd, "first");
    let debugger = attach_in(&mut crowd, folder.path()).unwrap();
    tick(&mut crowd, 5);
    send(&mut crowd, "second");
    tick(&mut crowd, 5);
    assert_eq!(crowd.take_errors().len(), 2);

    let page = Page::new(Client::connect(&games_in(folder.path())[0]).unwrap());
    let mut rig = Rig { crowd, debugger, page, folder };
    rig.settle();
    assert_eq!(shown(&rig.page), [("first", 0.0), ("second", 0.5)]);
}

#[test]
fn a_recording_has_each_error_once() {
    let mut rig = Rig::new(SENTRY, 1);
    let path = rig.folder.path().join("run");
    send(&mut rig.crowd, "before");
    rig.run(5);
    rig.debugger.record(&path).unwrap();
    rig.run(5);
    rig.reconnect();
    send(&mut rig.crowd, "last");
    rig.debugger.stop_recording(&mut rig.crowd).unwrap();
    rig.settle();
    for page in [&rig.page, &Page::new(Client::open(&path).unwrap())] {
        assert_eq!(shown(page), [("before", 0.0), ("last", 1.0)]);
    }
}

#[test]
fn only_the_latest_hundred_are_kept() {
    let mut rig = Rig::new(SENTRY, 1);
    for number in 0..130 {
        send(&mut rig.crowd, &format!("event{number}"));
        tick(&mut rig.crowd, 1);
    }
    rig.settle();
    let first = rig.reconnect();
    for page in [&first, &rig.page] {
        assert_eq!(
            (page.errors.len(), page.errors[0].number, shown(page)[0].0),
            (100, 30, "event30")
        );
    }
}
