//! State machines, and games whose nodes have the names of later kinds.

use super::*;

const WATCH: &str = r#"event thud vec2
tree t id=1 {
    blackboard { vec2 spot; bool seen }
    Root id=1 {
        StateMachine id=2 {
            Go calm id=3 on=reset
            State calm id=4 { WaitEvent thud id=5; Go alert id=6 on=thud into=spot }
            State alert id=7 {
                StateMachine id=8 { State calm id=9 { Go calm id=10 when=seen } }
                Go calm id=11 after=any
            }
        }
    }
}
test wakes { start t; tick; send thud 1 1; tick; running alert }
"#;

#[test]
fn a_states_new_name_reaches_its_own_machines_transitions_and_the_tests() {
    let mut project = Project::of(WATCH);
    project.set(4, "state", Some("at ease"), false);
    project.set(7, "state", Some("wary"), false);
    let wanted =
        WATCH.replace("calm id=3", "\"at ease\" id=3").replace("calm id=4", "\"at ease\" id=4");
    assert_eq!(
        project.text(),
        wanted.replace("calm id=11", "\"at ease\" id=11").replace("alert", "wary")
    );
    project.assert_tests_pass();
    let taken = json!({ "node": 4, "property": "state", "text": "wary", "expr": false });
    assert_eq!(project.refusal("set", taken), "the machine already has a state called `wary`");
}

#[test]
fn a_new_or_copied_state_gets_a_free_name() {
    let mut project = Project::of(WATCH);
    project.edit("add", json!({ "at": slot(2, 9), "kind": "State" }));
    project.edit("add", json!({ "at": slot(2, 9), "kind": "State" }));
    project.edit("duplicate", json!({ "nodes": [4] }));
    for name in ["state_1", "state_2", "calm_2"] {
        assert!(project.text().contains(&format!("State {name} id=")), "{}", project.text());
    }
    assert_eq!(project.errors(), [""; 0]);
}

#[test]
fn the_view_says_where_each_transition_leads_and_what_it_aborts() {
    let view = Project::of(WATCH).0.now().tree("t").unwrap();
    assert_eq!(view.targets, [(3, 4), (6, 7), (10, 9), (11, 4)].into());
    let aborted = |key| &view.nodes.iter().find(|it| it.key == key).unwrap().interrupts[..];
    assert_eq!([3, 6, 11].map(aborted), [&[7][..], &[4], &[]]);
}

#[test]
fn an_events_new_name_reaches_transitions_and_waits() {
    let mut project = Project::of(WATCH);
    project.edit("setEvent", json!({ "was": "thud", "name": "bump", "doc": "", "type": "vec2" }));
    project.edit("setEvent", json!({ "was": "reset", "name": "again", "doc": "", "type": "" }));
    assert_eq!(project.text(), WATCH.replace("thud", "bump").replace("reset", "again"));
}

#[test]
fn a_games_node_wins_over_a_later_kind_of_its_name() {
    let text = "action Go { param state int 0; param on int 0 }\ntree t { blackboard { int n }; Root id=1 { Go id=2 on=n } }";
    let mut project = Project::of(text);
    project.set(2, "state", Some("n + 1"), false);
    assert_eq!(project.text(), text.replace("on=n", "on=n state=\"n + 1\""));
    let now = project.0.now();
    assert_eq!(
        Vec::from_iter(now.kinds().iter().filter(|it| it.name == "Go").map(|it| it.game)),
        [true]
    );
    assert_eq!((now.definitions().events.len(), now.tree("t").unwrap().keys[0].uses), (0, 2));
    assert_eq!(project.errors(), [""; 0]);
}
