//! Behavior3's JSON. What the ticks should give comes from the source of behavior3js.

use arbory_import::Importer;
use arbory_import::RemarkKind::{Changed, Unconverted};
use serde_json::{Map, Value, json};

use crate::{Done, import_all, importer, run};

#[track_caller]
fn import(file: &Value) -> Done {
    import_all(&[("it.json", &format!("{file:#}"))])
}

/// Imports a tree `Main`.
#[track_caller]
fn main(top: Value) -> Done {
    import(&tree("Main", top))
}

fn node(name: &str, properties: Value, children: &[Value]) -> Value {
    json!({ "name": name, "properties": properties, "children": children })
}

fn leaf(name: &str) -> Value {
    node(name, json!({}), &[])
}

fn over(name: &str, children: &[Value]) -> Value {
    node(name, json!({}), children)
}

/// A tree as the editor writes it, from nodes that hold their children.
fn tree(title: &str, top: Value) -> Value {
    fn add(mut node: Value, nodes: &mut Map<String, Value>) -> Value {
        let children = node["children"].take().as_array().cloned().unwrap_or_default();
        node["children"] = children.into_iter().map(|child| add(child, nodes)).collect();
        let id = format!("n{}", nodes.len());
        nodes.insert(id.clone(), node);
        id.into()
    }
    let mut nodes = Map::new();
    let root = add(top, &mut nodes);
    json!({ "id": format!("id of {title}"), "title": title, "root": root, "nodes": nodes })
}

#[track_caller]
fn is_exact(top: Value, steps: &str) {
    main(top).unmarked().passes(steps);
}

#[test]
fn plain_composites_start_again_and_those_with_memory_do_not() {
    let both = [leaf("A"), leaf("B")];
    let (again, resumed) = ("enter A, run A, exit A, run B", "run B");
    for (kind, passed_over, trace) in [
        ("Sequence", "success", again),
        ("Priority", "failure", again),
        ("MemSequence", "success", resumed),
        ("MemPriority", "failure", resumed),
    ] {
        let steps =
            format!("stub A {passed_over}; stub B running; tick 2 status=running trace={trace:?}");
        is_exact(over(kind, &both), &steps);
    }
    is_exact(
        over("Priority", &both),
        "stub A failure; stub B running; tick
         stub A running; tick trace=\"enter A, run A, abort B\"",
    );
}

#[test]
fn leaves_and_empty_composites_give_their_results() {
    for (top, status) in [
        (leaf("Succeeder"), "success"),
        (leaf("Failer"), "failure"),
        (leaf("Runner"), "running"),
        (leaf("MemSequence"), "success"),
        (leaf("Priority"), "failure"),
        (over("Inverter", &[leaf("Failer")]), "success"),
    ] {
        is_exact(top, &format!("tick status={status}; tick 5 status={status}"));
    }
    is_exact(leaf("Wait"), "tick status=running; tick status=success");
    let wait = node("Wait", json!({ "milliseconds": 250 }), &[]);
    is_exact(wait, "tick 3 status=running; tick status=success");
}

#[test]
fn counted_loops_make_their_passes_in_one_tick() {
    let passes = |count| vec!["enter A, run A, exit A"; count].join(", ");
    for (kind, gives, count) in [
        ("Repeater", "failure", 3),
        ("Repeater", "success", 3),
        ("RepeatUntilFailure", "success", 3),
        ("RepeatUntilFailure", "failure", 1),
        ("RepeatUntilSuccess", "failure", 3),
        ("RepeatUntilSuccess", "success", 1),
    ] {
        for limit in [json!(3), json!("3"), json!(2.5)] {
            let steps = format!("stub A {gives}; tick status={gives} trace={:?}", passes(count));
            is_exact(node(kind, json!({ "maxLoop": limit }), &[leaf("A")]), &steps);
        }
    }
}

#[test]
fn a_loop_that_could_hang_a_frame_makes_one_pass_a_tick() {
    for limit in [json!(-1), json!(0), json!(""), json!("1e999"), json!(1e30), json!(100_000)] {
        main(node("Repeater", json!({ "maxLoop": limit }), &[leaf("A")]))
            .marks(Changed, "one pass a tick")
            .passes(r#"tick 2 status=running trace="enter A, run A, exit A""#);
    }
}

#[test]
fn max_time_ticks_a_late_child_and_fails_whatever_that_gives() {
    let limited = || node("MaxTime", json!({ "maxTime": 150 }), &[leaf("A")]);
    is_exact(limited(), "stub A running success; tick status=running; tick status=success");
    is_exact(limited(), r#"stub A running; tick 3 status=failure trace="run A, abort A""#);
    is_exact(
        limited(),
        r#"stub A running running success; tick 3 status=failure trace="run A, exit A""#,
    );
}

#[test]
fn what_differs_is_marked() {
    main(node("Limiter", json!({ "maxLoop": 2 }), &[leaf("A")]))
        .marks(Changed, "behavior3js itself")
        .passes(r#"tick 2 status=success; tick status=failure trace="""#);
    for (top, words) in [
        (leaf("Error"), "it fails"),
        (node("Wait", json!({ "milliseconds": 1, "ticks": 5 }), &[]), "does not read `ticks`"),
        (node("Go", json!({ "path": [1, 2] }), &[]), "as its JSON"),
        (json!({ "name": "Go", "colour": "red" }), "no `colour`"),
    ] {
        main(top).marks(Changed, words).holds(&["Original: "]);
    }
}

#[test]
fn a_node_with_other_properties_than_the_librarys_is_the_games() {
    let waits =
        [json!({ "ticks": 5 }), json!({ "milliseconds": 50 })].map(|it| node("Wait", it, &[]));
    let mut file = tree("Main", over("MemSequence", &waits));
    file["custom_nodes"] = json!([{ "name": "Wait", "category": "action", "title": "Idles.", "properties": { "ticks": 1 } }]);
    import(&file)
        .unmarked()
        .reports(&["renamed: node `Wait` is now `Wait_`"])
        .holds(&[r#"action Wait_ doc="Idles.""#])
        .passes("tick status=running; called Wait_ ticks=5; tick status=success");
}

#[test]
fn what_the_library_could_not_run_stays_as_a_stand_in() {
    for (top, words) in [
        (leaf("Inverter"), "exactly one child"),
        (over("Wait", &[leaf("A")]), "is a leaf"),
        (over("MaxTime", &[leaf("A")]), "needs a `maxTime`"),
        (node("Repeater", json!({ "maxLoop": "{{n}}" }), &[leaf("A")]), "not a number"),
        (leaf("0b6c3c5e-1111-4222-8333-0123456789ab"), "none of these files"),
        (leaf("id of Main"), "cannot recurse"),
    ] {
        main(top).marks(Unconverted, words).holds(&["original="]);
    }
    for (root, child, words) in [
        (json!(null), "b", "nothing is attached"),
        (json!("a"), "c", "not among"),
        (json!("a"), "a", "already"),
    ] {
        let nodes = json!({ "a": { "name": "Inverter", "child": child }, "b": leaf("Loose") });
        let file = json!({ "title": "t", "root": root, "nodes": nodes });
        import(&file).marks(Unconverted, words).holds(&["Invert id=", "Loose id="]);
    }
}

#[test]
fn a_saved_project_keeps_its_calls_nodes_and_words() {
    let hit = json!({
        "name": "Hit", "title": "Hit for <damage> <b>", "description": "Strikes.",
        "properties": { "damage": 2.5, "with": "007" }, "display": { "x": 400, "y": -60 },
    });
    let call = json!({ "name": "id of 攻击", "category": "tree", "description": "At last." });
    let mut main = tree("Main", over("MemSequence", &[leaf("Sees"), call]));
    (main["description"], main["properties"]) = ("The guard.".into(), json!({ "speed": 3 }));
    main["display"] = json!({ "x": -200, "y": 8 });
    let custom_nodes = json!([
        { "name": "Sees", "category": "condition", "title": "Sees a foe" },
        { "name": "Hit", "category": "action", "description": "Strikes.", "properties": { "damage": 1 } },
        { "name": "Parallel", "category": "composite" },
    ]);
    let project = json!({ "trees": [main, tree("攻击", hit)], "custom_nodes": custom_nodes });
    let saved = json!({ "name": "Castle", "description": "Level one.", "data": project });
    let done = import(&saved).marks(Changed, "`speed`");
    assert_eq!(done.0.files[0].trees, ["Main", "攻击"]);
    done.passes(r#"tick status=success trace="enter Hit, run Hit, exit Hit""#).holds(&[
        "// Castle\n// Level one.",
        r#"condition Sees doc="Sees a foe""#,
        "param damage float 1.0",
        "composite Parallel_",
        r#"note="The guard.\nProperties: {\"speed\": 3}""#,
        r#"note="At last.""#,
        r#"Hit id=2 name="Hit for 2.5 <b>" damage=2.5 with="007" }"#,
    ]);
}

#[test]
fn single_trees_call_each_other_and_early_parameters_count() {
    let early = json!({ "name": "Repeater", "parameters": { "maxLoop": 2 }, "children": [leaf("id of u")] });
    let mut untitled = tree("u", leaf("A"));
    untitled["title"].take();
    let done = import_all(&[
        ("a.json", &tree("Main", early).to_string()),
        ("b.b3", &untitled.to_string()),
    ]);
    assert_eq!(done.0.files[1].trees, ["b"]);
    done.passes(r#"tick trace="enter A, run A, exit A, enter A, run A, exit A""#);
}

#[test]
fn a_remark_has_its_nodes_line() {
    let text = "{\"title\": \"t\", \"root\": \"a\",\r\n\"nodes\": {\r\n\r\n\"a\": {\r\n\"name\": \"Error\"}}}";
    let Done(imported) = import_all(&[("it.json", &format!("\u{feff}{text}"))]);
    let [remark] = &imported.report[..] else { panic!("{:?}", imported.report) };
    assert_eq!((remark.line, &*remark.original), (4, r#"{"name": "Error"}"#));
}

#[test]
fn other_json_in_a_folder_is_passed_over() {
    for other in [
        json!({ "name": "game", "scripts": { "root": "x" } }),
        json!({ "root": "root", "nodes": { "root": { "inputs": {} } }, "version": 7 }),
        json!({ "scenes": [], "nodes": [{ "name": "Cube" }] }),
        json!([1, 2]),
    ] {
        assert!(!Importer::new().offer("it.json", other.to_string().as_bytes()), "{other}");
    }
    let list = json!([tree("t", leaf("A")), tree("u", leaf("A"))]);
    assert!(Importer::new().offer("trees.txt", list.to_string().as_bytes()));
    assert_eq!(import(&list).0.files[0].trees, ["t", "u"]);
}

#[test]
fn a_bad_file_is_an_error_with_its_line() {
    let with_nodes = |nodes: &str| {
        format!("{{\"scope\": \"tree\", \"title\": \"t\", \"root\": \"0\",\n\"nodes\": {nodes}}}")
    };
    let link = |id: usize| format!(r#""{id}": {{"name": "Inverter", "child": "{}"}}"#, id + 1);
    let chain = format!("{{{}}}", (0..5000).map(link).collect::<Vec<_>>().join(","));
    for (nodes, code, words) in [
        ("{\"0\": ", "malformed", "not JSON"),
        (&"[".repeat(100_000), "malformed", "not JSON"),
        ("7", "malformed", "`nodes` must be an object"),
        (r#"{"0": {"title": "x"}}"#, "malformed", "no `name`"),
        (r#"{"0": {"name": "Sequence", "children": 1}}"#, "malformed", "must be an array"),
        (&chain, "limit", "256 levels"),
    ] {
        let problems = run(importer(&[("it.json", &with_nodes(nodes))]), &[]).unwrap_err();
        let [problem] = &problems[..] else { panic!("{problems:?}") };
        assert_eq!((problem.code, problem.line), (code, Some(2)), "{problem}");
        assert!(problem.message.to_string().contains(words), "{problem}");
    }
}

#[test]
fn json_under_a_comment_or_a_fence_is_an_error_and_is_not_passed_over() {
    for line in ["// The guard.", "```json"] {
        let mut importer = Importer::new();
        assert!(importer.offer("it.json", format!("{line}\n{}", tree("t", leaf("A"))).as_bytes()));
        let problem = run(importer, &[]).unwrap_err().remove(0);
        assert_eq!((problem.code, problem.line), ("malformed", Some(1)), "{problem}");
    }
}
