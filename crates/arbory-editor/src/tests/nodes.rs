use super::*;

const GUARD: &str = "\
tree t {
    Root id=1 {
        Sequence id=2 {
            // First.
            Wait id=3 seconds=1 // Briefly.
            Selector id=4 /-dynamic=#true {
                // Inside.
                NoOp id=5
            }
        }
    }
}
";

#[test]
fn a_value_changes_only_its_own_bytes() {
    let text = "\u{feff}tree t {\r\n\tRoot { Wait   seconds = 1 ; } // Odd.\r\n}";
    let mut project = Project::of(text);
    project.set(2, "seconds", Some("hp / 2"), true);
    assert_eq!(project.text(), text.replace("= 1", "= \"hp / 2\""));
}

#[test]
fn values_are_spelt_for_their_parameters_and_shown_as_typed() {
    for (kind, property, typed, expr, spelt) in [
        ("Wait", "seconds", "2.5", false, "seconds=2.5"),
        ("Wait", "seconds", "rest", true, "seconds=rest"),
        ("Wait", "when", "true", false, "when=#true"),
        ("Guard", "token", "5", false, "token=\"5\""),
        ("Guard", "token", "hand", true, "token=(expr)hand"),
        ("Guard", "token", "a\"\n}", false, r#"token="a\"\n}""#),
        ("SetBlackboard", "value", "'flee'", true, "\"\" \"'flee'\""),
        ("SubTree", "tree", "no such", false, "\"no such\""),
        ("Unknown", "speed", "hp * 2", true, "speed=\"hp * 2\""),
    ] {
        let text = format!("tree t {{ Root {{ {kind} }} }}");
        let mut project = Project::of(&text);
        project.set(2, property, Some(typed), expr);
        assert_eq!(project.text(), text.replace(kind, &format!("{kind} {spelt}")));
        let shown = Property { name: property.into(), text: typed.into(), expr };
        assert_eq!(project.0.now().tree("t").unwrap().nodes[1].properties, [shown]);
        project.set(2, property, None, false);
        assert_eq!(project.text(), text);
    }
}

#[test]
fn new_lines_follow_the_file_and_keys_outlast_a_change_of_order() {
    let mut project = Project::of("tree t {\r\n\tRoot { Sequence { NoOp; End } }\r\n}\r\n");
    let added = project.edit("add", json!({ "at": slot(2, 0), "kind": "Wait" }));
    assert_eq!(
        project.text(),
        "tree t {\r\n\tRoot id=1 {\r\n\t\tSequence id=2 {\r\n\t\t\tWait id=5 seconds=1.0\r\n\
         \t\t\tNoOp id=3\r\n\t\t\tEnd id=4\r\n\t\t}\r\n\t}\r\n}\r\n"
            .replace("id=5", &format!("id={}", added.select[0]))
    );
}

#[test]
fn a_deleted_branch_leaves_its_comments_and_takes_its_pins() {
    let mut project = Project::of(GUARD);
    project.edit("pin", json!({ "node": 5, "at": [10, 20] }));
    assert_eq!(project.0.now().tree("t").unwrap().nodes[4].pin, Some([10.0, 20.0]));
    project.edit("delete", json!({ "nodes": [3, 4, 5] }));
    assert_eq!(
        project.text(),
        "\
tree t {
    Root id=1 {
        Sequence id=2 {
            // First.
            // Briefly.
            // /-dynamic=#true
            // Inside.
        }
    }
}
"
    );
}

#[test]
fn comments_move_with_their_node() {
    let mut project = Project::of(GUARD);
    project.edit("move", json!({ "nodes": [3], "to": slot(4, 1) }));
    let moved =
        "NoOp id=5\n                // First.\n                Wait id=3 seconds=1 // Briefly.\n";
    assert!(project.text().contains(moved), "{}", project.text());
    project.edit("move", json!({ "nodes": [3], "to": slot(2, 0) }));
    assert_eq!(project.text(), GUARD);
    let refusal = project.refusal("move", json!({ "nodes": [2], "to": slot(4, 0) }));
    assert!(refusal.contains("into itself"));
}

#[test]
fn unwrapping_reverses_wrapping_and_the_weight_stays_in_its_place() {
    let text = GUARD.replace("seconds=1", "seconds=1 weight=3");
    let mut project = Project::of(&text);
    let wrapper = project.edit("wrap", json!({ "nodes": [3], "kind": "Invert" })).select[0];
    assert!(project.text().contains(&format!("Invert id={wrapper} weight=3 {{")));
    project.edit("unwrap", json!({ "nodes": [wrapper] }));
    assert_eq!(project.text(), text);
}

#[test]
fn copies_get_fresh_ids() {
    let mut project = Project::of(GUARD);
    let text = project.0.now().copy("t", &[4]).unwrap();
    let pasted = project.edit("paste", json!({ "at": slot(None::<u32>, 0), "text": text })).select;
    let [copy] = project.edit("duplicate", json!({ "nodes": [3] })).select[..] else { panic!() };
    let tree = project.0.now().tree("t").unwrap();
    assert_eq!((&tree.nodes[1].children, &tree.drafts), (&vec![3, copy, 4], &pasted));
    assert_eq!((pasted.len(), project.text().matches("NoOp id=5\n").count()), (1, 1));
    for text in ["", "Wait {", "tree x { }"] {
        project.refusal("paste", json!({ "at": slot(2, 0), "text": text }));
    }
}

#[test]
fn a_new_kind_keeps_what_it_can_use() {
    let mut project =
        Project::of("tree t { Root { CooldownGate seconds=2 since=end when=a odd=1 } }");
    project.edit("changeKind", json!({ "nodes": [2], "kind": "Timeout" }));
    assert_eq!(project.text(), "tree t { Root { Timeout seconds=2 when=a odd=1 } }");
}

#[test]
fn a_gesture_is_all_or_nothing() {
    let mut project = Project::of(GUARD);
    let delete = |node| Edit::Delete { tree: "t".into(), nodes: vec![node] };
    assert!(project.0.apply(&[delete(3), delete(99)]).is_err());
    assert_eq!((project.text(), project.0.can_go(Direction::Undo)), (GUARD, false));
}

#[test]
fn a_file_that_does_not_parse_is_not_edited() {
    let mut project = Project::of("tree t { Root { NoOp }");
    assert!(project.0.now().is_unreadable(MAIN));
    assert!(project.refusal("delete", json!({ "nodes": [2] })).contains("parses"));
    let create = |name| json!({ "name": name, "count": 1, "kind": "ai" });
    assert!(project.refusal("createTrees", create("t")).contains("already"));
    project.edit("createTrees", create("Main"));
    assert!(project.file("Main-2.bt.kdl").contains("tree Main"));
}

#[test]
fn nesting_past_the_limit_is_refused() {
    let deep = |levels| format!("{}NoOp{}", "Invert { ".repeat(levels), " }".repeat(levels));
    let mut project = Project::of(&format!("tree t {{ Root {{ {} }} }}", deep(130)));
    let refusal = project.refusal("paste", json!({ "at": slot(131, 0), "text": deep(130) }));
    assert!(refusal.contains("limit"), "{refusal}");
}

#[test]
fn undo_never_reverses_a_change_from_elsewhere() {
    let mut project = Project::of(GUARD);
    project.set(3, "seconds", Some("2"), false);
    project.put(MAIN, &project.text().replace("NoOp id=5", "End id=5"));
    project.undo();
    assert_eq!(project.text(), GUARD.replace("NoOp id=5", "End id=5"));

    project.redo();
    project.put(MAIN, &project.text().replace("seconds=2", "seconds=3"));
    assert!(project.0.go(Direction::Undo).unwrap_err().to_string().contains("later change"));
    assert!(project.text().contains("seconds=3") && !project.0.can_go(Direction::Undo));
}

#[test]
fn a_guard_interrupts_its_own_branch_and_those_after_it() {
    let project = Project::of(
        "tree t { Root { PrioritySelector { A; B when=b; C when=c while=#true
            Interruptor { CheckEvent alarm; Sequence { D when=d; E } } } } }",
    );
    let nodes = project.0.now().tree("t").unwrap().nodes;
    let interrupts = |key: usize| &nodes[key - 1].interrupts[..];
    assert_eq!([3, 4, 5, 7, 9].map(interrupts), [&[][..], &[4, 5, 6], &[6], &[8], &[9]]);
}

#[test]
fn a_call_interrupts_as_the_guards_in_its_callee_do() {
    let project = Project::of(
        "tree t { Root { PrioritySelector { SubTree via; SubTree plain; SubTree t; NoOp } } }
         tree via { Root { SubTree flee } }
         tree flee { Root { NoOp when=near } }
         tree plain { Root { Sequence { NoOp when=near } }; NoOp when=draft }",
    );
    let nodes = project.0.now().tree("t").unwrap().nodes;
    assert_eq!([&nodes[2].interrupts[..], &nodes[3].interrupts], [&[4, 5, 6][..], &[]]);
}
