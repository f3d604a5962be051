//! The three-way merge, by examples.

use super::*;
use crate::merge::merge_file;

const BASE: &str = "\
format 1

enum Mood calm angry

tree guard id=7 {
    blackboard {
        float hp 10.0
        vec2 home 0 0
    }
    Root id=1 {
        Selector id=2 {
            // Danger first.
            Flee id=3 speed=2 when=scared
            Sequence id=4 {
                Walk id=5
                Strike id=6 // Hard.
            }
            Idle id=8
        }
    }
    layout {
        at 5 10 20
    }
}

tree door id=9 {
    Root id=1 { Wait id=2 seconds=1 }
}

test opens {
    start door
    tick
    tick
}
";

const FLEE: &str = "            // Danger first.\n            Flee id=3 speed=2 when=scared\n";
const FIGHT: &str = "            Sequence id=4 {\n                Walk id=5\n                Strike id=6 // Hard.\n            }\n";
const IDLE: &str = "            Idle id=8\n";
const PINS: &str = "    layout {\n        at 5 10 20\n    }\n";

type Edits<'a> = &'a [(&'a str, &'a str)];

fn edited(text: &str, edits: Edits<'_>) -> String {
    edits.iter().fold(text.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    })
}

fn merged(base: &str, mine: &str, theirs: &str) -> (String, Vec<String>) {
    let [base, mine, theirs] = [base, mine, theirs].map(|it| it.as_bytes().into());
    let (text, conflicts) = merge_file(MAIN, base, mine, theirs);
    (String::from_utf8(text).unwrap(), conflicts.iter().map(|it| it.message.to_string()).collect())
}

/// Whichever side makes which edits, the result is the base with those of `both`.
#[track_caller]
fn assert_merges(base: &str, a: Edits<'_>, b: Edits<'_>, both: Edits<'_>) {
    for (mine, theirs) in [(a, b), (b, a)] {
        let (text, conflicts) = merged(base, &edited(base, mine), &edited(base, theirs));
        assert!(
            text == edited(base, both) && conflicts.is_empty(),
            "{mine:?} {theirs:?}\n{text}\n{conflicts:?}"
        );
    }
}

/// One side of each pair of markers.
fn keep(marked: &str, side: usize) -> String {
    let mut within = None;
    let kept = marked.split_inclusive('\n').filter(|line| {
        let marker = ["<<<<<<<", "=======", ">>>>>>>"].iter().position(|it| line.starts_with(it));
        within = marker.map_or(within, |at| Some(at).filter(|&at| at < 2));
        marker.is_none() && within.is_none_or(|it| it == side)
    });
    kept.collect()
}

#[test]
fn changes_to_different_things_are_both_kept() {
    let changes: [Edits<'_>; 14] = [
        &[("speed=2", "speed=3")],
        &[("when=scared", "when=\"hp < 5\"")],
        &[("Flee", "Hide")],
        &[("seconds=1", "seconds=4")],
        &[("// Danger first.", "// Safety first.")],
        &[("Walk id=5", "Walk id=5 /* slowly */ far=1")],
        &[("// Hard.\n", "// Hard.\n                Taunt id=20\n")],
        &[("home 0 0", "home 0 5")],
        &[("float hp 10.0\n", "float hp 10.0\n        int ammo\n")],
        &[("calm angry", "calm angry sad")],
        &[("Mood calm", "Mood bored calm")],
        &[("tree door id=9", "tree gate id=9")],
        &[("start door\n", "start door\n    set x 1\n")],
        &[("at 5 10 20", "at 5 30 20")],
    ];
    for (at, a) in changes.iter().enumerate() {
        assert_merges(BASE, a, a, a);
        for b in &changes[at + 1..] {
            assert_merges(BASE, a, b, &[*a, *b].concat());
        }
    }
}

#[test]
fn an_edit_follows_its_node_wherever_the_other_side_puts_it() {
    let swapped = format!("{FIGHT}{FLEE}");
    let wrapped = format!(
        "            Invert id=30 {{\n{}            }}\n",
        FLEE.replace("            ", "                ")
    );
    let moves: [Edits<'_>; 3] = [
        &[(&format!("{FLEE}{FIGHT}"), &swapped)],
        &[(FLEE, &wrapped)],
        &[
            (FLEE, ""),
            (
                "Walk id=5\n",
                "Walk id=5\n                // Danger first.\n                Flee id=3 speed=2 when=scared\n",
            ),
        ],
    ];
    for moved in moves {
        assert_merges(
            BASE,
            moved,
            &[("speed=2", "speed=3")],
            &[moved, &[("speed=2", "speed=3")]].concat(),
        );
    }
    // The wrapper takes the place to which the other side has moved its child.
    assert_merges(BASE, moves[0], moves[1], &[moves[0], moves[1]].concat());
}

#[test]
fn trees_without_ids_are_merged_by_what_they_say() {
    let without_ids = |text: &str| {
        (1..10).fold(text.replace(PINS, ""), |text, id| text.replace(&format!(" id={id}"), ""))
    };
    let (base, edit) = (without_ids(BASE), ("Strike //", "Strike force=2 //"));
    let changes: [Edits<'_>; 3] = [
        &[("Walk\n", "Walk\n                Strike force=9\n")],
        &[(&without_ids(&format!("{FLEE}{FIGHT}")), &without_ids(&format!("{FIGHT}{FLEE}")))],
        &[(&base, &BASE.replace(PINS, ""))],
    ];
    for change in &changes[..2] {
        assert_merges(&base, change, &[edit], &[*change, &[edit]].concat());
    }
    assert_merges(
        &base,
        changes[2],
        &[edit],
        &[changes[2][0], ("Strike id=6", "Strike id=6 force=2")],
    );
}

#[test]
fn nodes_that_two_branches_gave_one_id_are_both_kept() {
    let mine = edited(BASE, &[(IDLE, "            Idle id=8\n            Sing id=10\n")]);
    let theirs = edited(
        BASE,
        &[
            ("Walk id=5\n", "Walk id=5\n                Duck id=10\n"),
            ("20\n", "20\n        at 10 1 1\n"),
        ],
    );
    let (text, conflicts) = merged(BASE, &mine, &theirs);
    let id = text.split("Duck id=").nth(1).unwrap().lines().next().unwrap();
    assert!(conflicts.is_empty() && id.len() == 7 && text.contains("Sing id=10"), "{text}");
    assert!(text.contains(&format!("at {id} 1 1")), "{text}");
}

#[test]
fn only_a_real_conflict_is_asked_and_either_answer_keeps_the_rest() {
    let inside = "                Idle id=8\n                Walk id=5\n";
    let all = format!("{FLEE}{FIGHT}{IDLE}");
    let cases: [(Edits<'_>, Edits<'_>, &str); 8] = [
        (
            &[("speed=2", "speed=3")],
            &[("speed=2", "speed=4")],
            "both sides changed `speed` of `Flee` in `tree guard`",
        ),
        (&[(" speed=2", "")], &[("speed=2", "speed=4")], "`speed`"),
        (&[("home 0 0", "home 1 0")], &[("home 0 0", "home 0 1")], "`vec2 home`"),
        (&[(IDLE, "")], &[("Idle id=8", "Idle id=8 for=2")], "you deleted `Idle`"),
        (
            &[("Walk id=5\n", "Walk id=5\n                Run id=11\n")],
            &[(FIGHT, "            // Hard.\n"), (PINS, "")],
            "other side deleted",
        ),
        (
            &[(IDLE, ""), ("                Walk id=5\n", inside)],
            &[(IDLE, "            Invert id=12 { Idle id=8 }\n")],
            "moved `Idle`",
        ),
        (
            &[(&all, &format!("{FIGHT}{FLEE}{IDLE}"))],
            &[(&all, &format!("{FLEE}{IDLE}{FIGHT}"))],
            "orders",
        ),
        (
            &[("\ntest", "\naction Go\n\ntest")],
            &[("\ntest", "\ninstant Go\n\ntest")],
            "both sides added",
        ),
    ];

    let [my_other, their_other] = [("seconds=1", "seconds=4"), ("calm", "quiet")];
    for (mine, theirs, reason) in cases {
        let (text, conflicts) = merged(
            BASE,
            &edited(BASE, &[mine, &[my_other]].concat()),
            &edited(BASE, &[theirs, &[their_other]].concat()),
        );
        assert!(matches!(&conflicts[..], [only] if only.contains(reason)), "{conflicts:?}\n{text}");
        for (side, own) in [mine, theirs].into_iter().enumerate() {
            assert_eq!(
                keep(&text, side),
                edited(BASE, &[own, &[my_other, their_other]].concat()),
                "{reason}, side {side}"
            );
        }
    }
}

#[test]
fn branches_that_are_moved_into_each_other_are_a_conflict() {
    let tree = |body| format!("tree t id=1 {{ Root id=1 {{ Sequence id=2 {{ {body} }} }} }}\n");
    let [base, mine, theirs] =
        ["A id=3; B id=4", "A id=3 { B id=4 }", "B id=4 { A id=3 }"].map(tree);
    let (text, conflicts) = merged(&base, &mine, &theirs);
    assert_eq!((conflicts.len(), keep(&text, 0), keep(&text, 1)), (1, mine, theirs));
}

#[test]
fn a_comment_outlives_the_node_that_the_other_side_deleted() {
    let (text, conflicts) = merged(
        BASE,
        &edited(BASE, &[(IDLE, "")]),
        &edited(BASE, &[("Idle id=8", "Idle id=8 // Keep!")]),
    );
    assert!(conflicts.is_empty() && text.contains("// Keep!") && !text.contains("Idle"), "{text}");
}

#[test]
fn line_endings_a_byte_order_mark_and_an_odd_layout_are_kept() {
    let base = format!(
        "\u{feff}{}",
        BASE.replace("    ", "\t").replace('\n', "\r\n").replace("speed=2", "speed = 2")
    );
    assert_merges(
        &base,
        &[("scared", "afraid")],
        &[("Walk", "Run")],
        &[("scared", "afraid"), ("Walk", "Run")],
    );
    let (text, conflicts) = merged(BASE, &base, &edited(BASE, &[("Walk", "Run")]));
    assert_eq!((text.contains("\tRun id=5\r\n"), conflicts.len()), (true, 0), "{text}");
}

#[test]
fn files_that_both_sides_added_are_merged_without_a_base() {
    let (text, conflicts) =
        merged("", "format 1\n\naction A\n\naction B\n", "format 1\n\naction A\n\naction C\n");
    assert_eq!((&*text, conflicts.len()), ("format 1\n\naction A\n\naction B\n\naction C\n", 0));
}

#[test]
fn a_version_that_does_not_parse_is_a_conflict_that_loses_neither_side() {
    let (mine, theirs) =
        (edited(BASE, &[("speed=2", "speed=3")]), edited(BASE, &[("Idle id=8", "Idle {")]));
    let (text, conflicts) = merged(BASE, &mine, &theirs);
    assert_eq!((conflicts.len(), keep(&text, 0), keep(&text, 1)), (1, mine, theirs));
}

#[test]
fn the_changes_since_an_earlier_version_are_listed() {
    let swapped = format!("{IDLE}{FLEE}");
    let now = edited(
        BASE,
        &[
            (IDLE, ""),
            (FLEE, &swapped),
            ("speed=2", "speed=3"),
            ("Walk id=5", "Run id=15"),
            ("hp 10.0", "hp 5.0"),
        ],
    );
    let changes = Project::of(&now).0.now().changes("guard", BASE.as_bytes().into()).unwrap();
    let expected = json!({
        "isNew": false,
        "nodes": [
            { "node": 8, "added": false, "moved": true, "values": [] },
            { "node": 3, "added": false, "moved": false, "values": [{ "before": "speed=2", "now": "speed=3" }] },
            { "node": 15, "added": true, "moved": false, "values": [] },
        ],
        "removed": [{ "parent": 4, "text": "Walk", "nodes": 1 }],
        "lines": [{ "before": "float hp 10.0", "now": "float hp 5.0" }],
    });
    assert_eq!(serde_json::to_value(changes).unwrap(), expected);
}
