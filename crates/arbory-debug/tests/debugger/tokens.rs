//! Who holds each shared token, and who waits.

use arbory_debug::Client;
use arbory_debug::protocol::*;

use crate::rig::*;

const TURNS: &str = "tree t id=1 { Root { Guard token=attack scope=global count=2 busy=wait { Wait seconds=0.5 } } }";

/// The holders of the one token, and its first waiters.
fn claims(page: &Page) -> [Vec<&str>; 2] {
    let [token] = &page.crowd.as_ref().unwrap().tokens.listed[..] else {
        panic!("{:?}", page.crowd)
    };
    [&token.holders, &token.waiters].map(|it| it.listed.iter().map(|it| &*it.name).collect())
}

#[test]
fn holders_and_waiters_are_listed_live_and_in_a_recordings_past() {
    let mut rig = watched(TURNS, 3);
    let path = rig.folder.path().join("run");
    rig.debugger.record(&path).unwrap();
    rig.run(1);
    assert_eq!(
        rig.page.why("Wait"),
        ["Wait: waits under Guard", "- Guard: running", "- - Guard: Claimed"]
    );
    rig.run(2);
    assert_eq!(claims(&rig.page), [vec!["#0", "#1"], vec!["#2"]]);
    let moment = rig.page.view().moment;
    rig.run(6);
    assert!(claims(&rig.page)[0].contains(&"#2"));
    rig.debugger.stop_recording(&mut rig.crowd).unwrap();

    let mut page = Page::new(Client::open(&path).unwrap());
    page.ask(Request::Seek { moment: Some(moment), step: None });
    assert_eq!(claims(&page), [vec!["#0", "#1"], vec!["#2"]]);
}

#[test]
fn a_claim_that_is_closed_lost_or_for_nothing_says_so() {
    let text = "tree t id=1 { blackboard { bool near; entity prey }; Root { PrioritySelector {
        Guard name=Hunt token=(expr)prey scope=global { Work }
        Guard name=Strike token=attack scope=global when=near { Work }
        Work } } }";
    let mut rig = Rig::new(text, 2);
    rig.run(1);
    assert_eq!(rig.page.why("Hunt"), ["Hunt: NoToken, token `prey` is none"]);
    rig.set(1, "near", true);
    rig.run(2);
    rig.set(0, "near", true);
    rig.run(1);
    assert_eq!(rig.page.why("Strike"), ["Strike: TokenTaken"]);
    rig.set(1, "near", false);
    rig.run(2);
    assert_eq!(rig.page.why("Strike"), ["Strike: Claimed"]);
    rig.run(1);
    assert!(rig.page.why("Strike")[0].starts_with("Strike: running"));
}

#[test]
fn a_crowd_that_is_counted_in_parts_never_shows_too_many_holders() {
    let mut rig = watched(&TURNS.replace("0.5", "0.1"), 600);
    rig.run(3);
    for _ in 0..10 {
        rig.run(1);
        let token = &rig.page.crowd.as_ref().unwrap().tokens.listed[0];
        assert_eq!(token.holders.count, 2);
        assert!(token.waiters.count > 590 && token.waiters.listed.len() <= 11);
    }
}
