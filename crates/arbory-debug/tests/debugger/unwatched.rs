//! Time that the debugger did not see is not shown as known.

use arbory::{Change, TreeId};
use arbory_debug::Client;
use arbory_debug::protocol::*;

use crate::rig::*;

fn select(rig: &mut Rig, index: usize) {
    rig.ask(Request::Select { agent: id(rig.agent(index)) });
}

fn gaps(page: &Page) -> Vec<(f64, f64)> {
    page.moments.iter().filter_map(|it| Some((it.gap_since?, it.time))).collect()
}

fn first_fact(page: &mut Page, label: &str) -> Fact {
    page.why(label);
    page.view().why.as_ref().unwrap().causes[0].fact.clone()
}

#[test]
fn a_run_whose_start_was_missed_has_only_a_lower_bound() {
    let text =
        "tree t id=1 { Root { RandomSequence { NoOp; Sequence { NoOp name=First; Work } } } }";
    let mut rig = Rig::new(text, 2);
    rig.run(740);
    select(&mut rig, 1);
    assert_eq!(first_fact(&mut rig.page, "Work"), Fact::Running { seconds: 0.0, at_least: true });
    rig.run(5);
    assert_eq!(first_fact(&mut rig.page, "Work"), Fact::Running { seconds: 0.5, at_least: true });
    for label in ["First", "NoOp"] {
        assert_eq!(
            first_fact(&mut rig.page, label),
            Fact::NotTicked,
            "{label} may have had its turn"
        );
    }
}

#[test]
fn the_timeline_has_a_gap_where_another_agent_was_watched() {
    let mut rig = Rig::new(SENTRY, 2);
    let path = rig.folder.path().join("run");
    rig.debugger.record(&path).unwrap();
    for (agent, frames) in [(0, 10), (1, 20), (0, 10), (1, 30)] {
        select(&mut rig, agent);
        rig.run(frames);
    }
    assert_eq!((gaps(&rig.page), rig.page.until), (vec![(3.0, 4.0)], 7.0));
    rig.debugger.stop_recording(&mut rig.crowd).unwrap();

    let mut page = Page::new(Client::open(&path).unwrap());
    page.ask(Request::Select { agent: id(rig.agent(0)) });
    assert_eq!((gaps(&page), page.until, page.view().time), (vec![(1.0, 3.0)], 4.0, 4.0));
    assert_eq!(page.state("Idle"), (Outcome::Running, 1.0));
}

#[test]
fn a_load_is_a_gap_too() {
    let mut rig = Rig::new(SENTRY, 1);
    rig.run(10);
    let save = rig.crowd.save().unwrap();
    rig.run(10);
    rig.crowd.load(&save, |it| it).unwrap();
    rig.run(2);
    assert_eq!((gaps(&rig.page), rig.page.until), (vec![(2.0, 1.0)], 1.2));
    assert_eq!(first_fact(&mut rig.page, "Idle"), Fact::Running { seconds: 0.2, at_least: true });

    let newcomer = rig.crowd.spawn("sentry").unwrap();
    rig.ask(Request::Select { agent: id(newcomer) });
    rig.run(1);
    rig.crowd.load(&save, |it| it).unwrap();
    rig.run(20);
    assert_eq!(
        (gaps(&rig.page), rig.page.why("Idle")),
        (vec![(1.3, 1.0)], vec!["Idle: Despawned".into()])
    );
}

#[test]
fn a_despawned_agent_stops_and_keeps_its_past() {
    let mut rig = Rig::new(SENTRY, 2);
    rig.run(10);
    rig.crowd.despawn(rig.agent(0), &mut World).unwrap();
    rig.run(30);
    let row = rig.page.status().selected.as_ref().unwrap();
    assert!(row.despawned && row.doing.is_empty() && rig.page.running().is_empty());
    assert!(rig.page.moments.last().unwrap().despawned);
    assert_eq!((rig.page.until, rig.page.view().time), (1.0, 1.0));
    assert_eq!(rig.page.why("Idle"), ["Idle: Despawned"]);
    rig.page.ask(Request::Seek { moment: Some(1), step: None });
    assert_eq!(rig.page.running(), ["PrioritySelector", "Idle"]);
}

#[test]
fn a_reset_shows_before_the_agent_s_next_tick() {
    let mut rig = Rig::new(SENTRY, 1);
    rig.run(2);
    rig.crowd.change(rig.agent(0), Change::Reset(TreeId::new(1).unwrap()), &mut World).unwrap();
    rig.settle();
    assert_eq!(rig.page.why("Idle"), ["Idle: aborted with Root"]);
}

#[test]
fn alerts_follow_the_moment_shown_and_go_when_watching_stops() {
    let mut rig = watched(SENTRY, 1);
    let path = rig.folder.path().join("run");
    rig.debugger.record(&path).unwrap();
    rig.run(10);
    for frame in 0..20 {
        rig.set(0, "hp", if frame % 2 == 0 { 10_i64 } else { 90 });
        tick(&mut rig.crowd, 1);
    }
    rig.run(50);
    rig.debugger.stop_recording(&mut rig.crowd).unwrap();
    let mut recording = Page::new(Client::open(&path).unwrap());
    let ends = |page: &Page| -> Vec<_> {
        page.crowd.as_ref().unwrap().alerts.iter().map(|it| it.ended.is_some()).collect()
    };
    assert_eq!((ends(&rig.page), ends(&recording)), (vec![], vec![true]));
    for page in [&mut rig.page, &mut recording] {
        for (time, alerts) in [(1.1, &[][..]), (3.0, &[false])] {
            let moment = page.moments.iter().find(|it| it.time == time).map(|it| it.number);
            page.ask(Request::Seek { moment, step: None });
            assert_eq!(ends(page), alerts, "at {time}");
        }
    }

    rig.ask(Request::Seek { moment: None, step: None });
    rig.ask(Request::WatchCrowd { limits: None });
    assert_eq!(rig.page.crowd, None);
}
