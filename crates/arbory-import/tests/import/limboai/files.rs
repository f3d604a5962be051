//! Finding files, and bad ones.

use arbory_import::RemarkKind::{Changed, Renamed};
use arbory_import::{Importer, Problem};

use super::*;
use crate::{importer, run};

#[track_caller]
fn problem(text: &str) -> Problem {
    run(importer(&[("Main.tres", text)]), &[]).unwrap_err().remove(0)
}

/// A tree of sequences, each with the children that `children` numbers. The first is its root.
fn numbered(count: usize, children: impl Fn(usize) -> Vec<usize>) -> String {
    let section = |id| {
        let children: Vec<_> = children(id)
            .iter()
            .filter(|it| **it < count)
            .map(|it| format!("SubResource({it})"))
            .collect();
        format!(
            "[sub_resource type=\"BTSequence\" id={id}]\nchildren = [{}]\n",
            children.join(", ")
        )
    };
    let sections: String = (0..count).map(section).collect();
    format!("[gd_resource type=\"BehaviorTree\"]\n{sections}[resource]\nroot_task = SubResource(0)")
}

#[test]
fn paths_start_at_the_nearest_project() {
    let tree = tres("", resource("BTSubtree", r#"subtree = ExtResource("ai/sub.tres")"#));
    let sub = tres("", act("tasks/go"));
    let disk = [
        ("../project.godot", ""),
        ("../ai/sub.tres", &sub),
        ("../tasks/go.gd", "@export var far := 3"),
        ("tasks/go.gd", "@export var far := 4"),
    ];
    let imported = run(importer(&[("trees/Main.tres", &tree)]), &disk).unwrap();
    assert!(imported.fetched.contains(&"../tasks/go.gd".into()));
    Done(imported).passes("tick; called Go far=3");
}

#[test]
fn other_resources_are_passed_over_and_binary_trees_are_errors() {
    let mut importer = Importer::new();
    assert!(!importer.offer("a.tres", b"[gd_resource type=\"Theme\" format=3]\n[resource]"));
    assert!(
        !importer.offer("a.tscn", b"[gd_scene]\n[ext_resource type=\"BehaviorTree\" id=\"1\"]")
    );
    assert!(
        importer.offer("a.res", &[&b"RSRC"[..], &[0; 20], b"\x0d\0\0\0BehaviorTree\0"].concat())
    );
    assert!(run(importer, &[]).unwrap_err()[0].to_string().contains("save it as a `.tres` file"));
    let alone = run(crate::importer(&[("go.gd", "extends BTAction")]), &[]).unwrap_err();
    assert!(alone[0].help.to_string().contains("together with"));
}

#[test]
fn a_tree_in_a_scene_is_read() {
    let scene = tres("", act("a"))
        .replace("gd_resource type=\"BehaviorTree\"", "gd_scene")
        .replace("[resource]", "[sub_resource type=\"BehaviorTree\" id=\"t\"]")
        + "[node name=\"P\" type=\"BTPlayer\" groups=[\"a\"]]\nkey = Object(InputEventKey,\"on\":true)\n";
    import_all(&[("Main.tscn", &scene)])
        .marks(Changed, "`BTPlayer`")
        .passes("tick; called A times=1");
}

#[test]
fn a_byte_order_mark_and_windows_line_ends_change_nothing() {
    let text =
        format!("\u{feff}; A comment\n{}", tres(&var("n", 2, "4"), act("a"))).replace('\n', "\r\n");
    import_all(&[("Main.tres", &text)]).passes(r#"expect "n == 4""#);
}

#[test]
fn a_file_that_is_cut_anywhere_never_passes_for_whole() {
    let text = tres(&var("血", 5, "Vector2(1, 2)"), act("a"));
    for (end, _) in text.trim_end().char_indices() {
        match run(importer(&[("Main.tres", &text[..end])]), &[]) {
            Ok(imported) => assert!(imported.files[0].text.contains("Unconverted"), "{end}"),
            Err(problems) => assert!(["malformed", "unknown-format"].contains(&problems[0].code)),
        }
    }
}

#[test]
fn faults_have_their_lines() {
    let good = numbered(2, |id| vec![id + 1]);
    for (text, line, words) in [
        (good.replace("SubResource(1)", "SubResource(7)"), 3, "the id `7`"),
        (good.replace("id=1", "id=0"), 4, "the id `0` too"),
        (good.replace("[resource]", "<<<<<<< HEAD\n[resource]"), 6, "`<<<<<<< HEAD`"),
        (good.replace("[]", &"[".repeat(9999)), 5, "nesting"),
        (numbered(2, |id| vec![1 - id]), 2, "its own descendants"),
        (numbered(9999, |id| vec![id + 1]), 514, "256 levels"),
    ] {
        let problem = problem(&text);
        assert!(problem.message.to_string().contains(words), "{problem}");
        assert_eq!(problem.line, Some(line), "{problem}");
    }
    assert_eq!(problem(&numbered(60, |id| vec![id + 1; 2])).code, "limit");
}

#[test]
fn a_leaf_gives_way_only_to_a_different_declaration() {
    let beside = |declaration: &str| {
        let mut importer = importer(&[("Main.tres", &tres("", resource("BTConsolePrint", "")))]);
        importer.existing("nodes.bt.kdl", declaration);
        Done(run(importer, &[]).unwrap())
    };
    beside(r#"instant Print { param text string; param arguments string "" }"#)
        .never_reports("is now");
    beside("action Print").marks(Renamed, "`Print_2`").passes("tick; called Print_2 times=1");
}
