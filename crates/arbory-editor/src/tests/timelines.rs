//! The times of a timeline's children.

use super::*;

const SKILL: &str = r#"action Fade { param ends string "soon" }
tree t id=1 {
    blackboard { float windup 0.25 scope=const }
    Root id=1 {
        Sequence id=2 {
            Timeline id=3 seconds=2 {
                Wait id=4 seconds=0.5 starts=0.1 ends=1.5
                NoOp id=5 starts="windup * 2"
                Fade id=6 starts=1 ends=late
            }
        }
    }
}
"#;

#[test]
fn tracks_are_placed_by_their_numbers_or_by_the_defaults() {
    let view = Project::of(SKILL).0.now().tree("t").unwrap();
    let (timeline, time) =
        (&view.timelines[&3], |seconds, movable| Time { seconds: Some(seconds), movable });
    assert_eq!(timeline.length, Some(time(2.0, true)));
    let tracks =
        Vec::from_iter(timeline.tracks.iter().map(|it| (it.starts, it.ends, it.may_end, it.lasts)));
    let wanted = [
        (time(0.1, true), Some(time(1.5, true)), true, Some(0.5)),
        (time(0.5, false), None, true, Some(0.0)),
        (time(1.0, true), None, false, None),
    ];
    assert_eq!(tracks, wanted);
}

#[test]
fn times_stay_with_the_place_on_the_timeline_and_a_games_parameter_with_its_node() {
    let mut project = Project::of(SKILL);
    let wrappers = project.edit("wrap", json!({ "nodes": [4, 6], "kind": "Optional" })).select;
    assert_eq!(project.errors(), [""; 0]);
    assert!(project.text().contains(&format!("Optional id={} starts=0.1 ends=1.5", wrappers[0])));
    assert!(
        project
            .text()
            .contains(&format!("Optional id={} starts=1 {{ Fade id=6 ends=late }}", wrappers[1]))
    );
    project.edit("unwrap", json!({ "nodes": wrappers }));
    assert!(project.text().contains("Wait id=4 seconds=0.5 starts=0.1 ends=1.5"));

    project.edit("move", json!({ "nodes": [4, 6], "to": slot(2, 0) }));
    assert!(
        project.text().contains("Wait id=4 seconds=0.5\n")
            && project.text().contains("Fade id=6 ends=late\n")
    );
    project.edit("changeKind", json!({ "nodes": [3], "kind": "Parallel" }));
    assert_eq!(project.errors(), [""; 0]);
}
