//! States, timelines, protected and suspended branches, and variants.

use arbory::{Change, TreeId};
use arbory_debug::protocol::*;

use crate::rig::*;

const WATCH: &str = r#"tree watch id=1 {
    blackboard { bool seen; bool down; bool done; float sight 10.0 scope=const }
    Root {
        StateMachine {
            Go out when=down
            State calm { Work; Go search on=thud; Go fight when=seen name=Spot }
            State search { Walk done=done; Go calm after=success }
            State fight { Uninterruptible { Work }; Go search when="!seen" name=Lose }
            State out
        }
    }
}
variant sniper of=watch id=2 { sight 30 }"#;

#[test]
fn a_state_lists_the_transition_that_led_to_it_and_each_that_did_not_leave_it() {
    let mut rig = Rig::new(WATCH, 1);
    rig.run(2);
    assert_eq!(rig.page.events.iter().map(|it| &*it.name).collect::<Vec<_>>(), ["thud"]);
    let [out, spot] = [
        "→ out: ConditionFalse, when `down` is false",
        "Spot: ConditionFalse, when `seen` is false",
    ];
    assert_eq!(
        rig.page.why("calm"),
        ["calm: running", &format!("- {out}"), "- → search: Failure", &format!("- {spot}")]
    );
    assert_eq!(rig.page.why("fight"), ["fight: machine in calm", &format!("- {spot}")]);

    rig.set(0, "seen", true);
    rig.ask(Request::SendEvent { event: "thud".into(), text: String::new(), to: Receivers::Agent });
    rig.run(1);
    assert_eq!(rig.page.why("Spot"), ["Spot: after → search", "- → search: Success"]);
    assert_eq!(rig.page.why("calm"), ["calm: interrupted by → search", "- → search: Success"]);
    assert_eq!(
        rig.page.why("search"),
        ["search: running", "- → search: Success", &format!("- {out}"), "- → calm: awaits search"]
    );
}

#[test]
fn a_protected_state_holds_its_transitions_back() {
    let mut rig = Rig::new(WATCH, 1);
    rig.set(0, "seen", true);
    rig.run(1);
    rig.set(0, "seen", false);
    rig.run(1);
    assert_eq!(rig.page.why("Lose"), ["Lose: held by Uninterruptible"]);
    assert_eq!(rig.page.why("fight")[..2], ["fight: running", "- Uninterruptible: Protects"]);
}

#[test]
fn a_timeline_has_children_that_are_not_due_and_a_suspension_stops_them() {
    let text = "tree t id=1 { blackboard { bool stunned }; Root { Suspend during=stunned {
        Timeline { Work name=Swing ends=0.2; Work name=Hit starts=0.5; Work name=Hum } } } }";
    let mut rig = Rig::new(text, 1);
    rig.run(4);
    assert_eq!(rig.page.why("Hit"), ["Hit: NotDue", "- Timeline: running"]);
    assert!(rig.page.why("Swing")[0].starts_with("Swing: Dismissed"));
    rig.set(0, "stunned", true);
    rig.run(1);
    assert_eq!(
        rig.page.why("Hit"),
        ["Hit: suspended by Suspend", "- Suspend: running, during `stunned` is true"]
    );
    assert_eq!(rig.page.why("Hum")[..2], ["Hum: running", "- Hum: suspended by Suspend"]);
}

#[test]
fn only_a_wait_that_nothing_will_end_is_stuck() {
    for (top, is_stuck) in [
        ("WaitEvent never", true),
        ("Timeline { WaitEvent never ends=60 }", false),
        ("Suspend during=\"now > 1\" { WaitEvent never; Wait seconds=999 }", false),
        ("Suspend during=\"now < 0\" { WaitEvent never; Wait seconds=999 }", true),
        ("Timeline seconds=60 { WaitEvent never }", false),
        ("TimeLimit seconds=1 { Uninterruptible { WaitEvent never } }", true),
        ("StateMachine { State a { Work; Go b after=any }; State b }", true),
        ("Sequence { StateMachine { State a { Work; Go b on=never }; State b }; NoOp }", false),
    ] {
        let mut rig = watched(&format!("tree t id=1 {{ Root {{ {top} }} }}"), 1);
        rig.run(120);
        assert_eq!(!alerts(&rig).is_empty(), is_stuck, "{top}");
    }
}

#[test]
fn an_agents_variant_is_shown_as_it_was_and_can_be_searched_for() {
    let mut rig = Rig::new(WATCH, 2);
    rig.run(1);
    let (agent, before) = (rig.agent(0), rig.page.view().moment);
    let [watch, sniper] = [1, 2].map(|id| TreeId::new(id).unwrap());
    rig.crowd.change(agent, Change::Stop(watch), &mut World).unwrap();
    rig.crowd.change(agent, Change::Start(sniper), &mut World).unwrap();
    rig.run(1);
    assert_eq!(
        (&rig.page.view().variants, &*rig.page.key("sight").value),
        (&vec!["sniper".to_owned()], "30.0")
    );
    assert_eq!(rig.search("snip", None), ["#0"]);
    rig.ask(Request::Seek { moment: Some(before), step: None });
    assert_eq!(rig.page.view().variants, [""; 0]);
}
