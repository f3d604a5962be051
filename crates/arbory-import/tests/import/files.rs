//! Several files, odd files and bad files.

use arbory_import::{IfTaken, Importer, Problem};

use crate::{Done, assert_holds, import, import_all, importer, including, run, tree, v4};

#[track_caller]
fn problem(files: &[(&str, &str)]) -> String {
    run(importer(files), &[]).unwrap_err().iter().map(Problem::to_string).collect()
}

#[test]
fn a_call_goes_to_its_own_file_then_its_includes_then_the_project() {
    let call = r#"<SubTree ID="Step"/>"#;
    import_all(&[
        ("a.xml", &v4(&(tree("Step", "<A/>") + &tree("Own", call)))),
        ("lib/b.xml", &v4(&(tree("Step", "<B/>") + &tree("Only", "<Is/>")))),
        ("c.xml", &including("lib\\b.xml", &tree("Near", call))),
        ("d.xml", &v4(&tree("Main", r#"<Sequence><SubTree ID="Own"/><SubTree ID="Near"/><SubTree ID="Only"/></Sequence>"#))),
    ])
    .unmarked()
    .reports(&["tree `Step` is now `a_Step`", "tree `Step` is now `b_Step`"])
    .passes(r#"tick trace="enter A, run A, exit A, enter B, run B, exit B""#);
}

#[test]
fn copies_of_a_tree_are_one_unless_they_call_different_trees() {
    let file = |leaf| {
        v4(&(tree("Same", "<A/>") + &tree("Top", r#"<SubTree ID="Low"/>"#) + &tree("Low", leaf)))
    };
    let done = import_all(&[("a.xml", &file("<A/>")), ("b.xml", &file("<B/>"))])
        .reports(&["merged: tree `Same`"]);
    assert_eq!(done.0.files[0].trees, ["Same", "a_Top", "a_Low"]);
    assert_eq!(done.0.files[1].trees, ["b_Top", "b_Low"]);
}

#[test]
fn includes_are_fetched_from_beside_their_files() {
    let others = [
        ("ai/sub/low.xml", &*including("../../top.xml", "")),
        ("top.xml", &*v4(&tree("Main", "<A/>"))),
    ];
    let project = importer(&[("ai/all.btproj", &including("./sub/low.xml", ""))]);
    Done(run(project, &others).unwrap()).passes(r#"tick trace="enter A, run A, exit A""#);
}

#[test]
fn bad_includes_are_errors() {
    assert_holds(
        &problem(&[("a.xml", &including("no.xml", ""))]),
        &["a.xml:2: ", "`no.xml` is missing"],
    );
    let circle = [("a.xml", &*including("b.xml", "")), ("b.xml", &*including("a.xml", ""))];
    assert_holds(&problem(&circle), &["b.xml:2: this include is circular"]);
    assert_holds(&problem(&[("a.xml", &including("a.xml", ""))]), &["circular"]);
}

#[test]
fn bad_files_are_errors_with_their_lines() {
    let deep = "<Inverter>".repeat(100_000);
    for (text, wanted) in [
        (
            "<root>\n<BehaviorTree>\n<A></B>",
            "a:3: the XML is malformed: expected `</A>`, but `</B>`",
        ),
        ("<root>\n<BehaviorTree ID=\"x/></root>", "a:2: the XML is malformed: attribute value not"),
        ("<root>\n<BehaviorTree>", "a:2: the XML is malformed: `<BehaviorTree>` is never closed"),
        ("<root>\n<BehaviorTree ID=x/></root>", "a:2: the XML is malformed: an attribute"),
        (
            "<!DOCTYPE r [<!ENTITY a 'b'>]><root><BehaviorTree/></root>",
            "a:1: the file declares entities",
        ),
        (&v4(&tree("Main", &deep)), "limit of 256 levels"),
        (
            &v4(&tree("Main", &format!("\n<Sequence>{}</Sequence>", "<A/>".repeat(1025)))),
            "a:2: once converted",
        ),
        (&(v4("") + &" ".repeat(16 << 20)), "limit of 16 MiB"),
        ("<html/>", "not a file of trees"),
    ] {
        assert_holds(&problem(&[("a", text)]), &[wanted]);
    }
}

#[test]
fn subtrees_that_multiply_are_past_the_limit() {
    let level = |it: u32| {
        let call = format!(r#"<SubTree ID="T{}"/>"#, it + 1);
        tree(&format!("T{it}"), &format!("<Sequence>{call}{call}</Sequence>"))
    };
    assert_holds(
        &problem(&[("a", &v4(&(0..60).map(level).collect::<String>()))]),
        &["65,535 nodes"],
    );
}

#[test]
fn the_deepest_tree_imports() {
    let top = format!("{}<A/>{}", "<Inverter>".repeat(255), "</Inverter>".repeat(255));
    assert_eq!(crate::main4(&top).text().matches("Invert ").count(), 255);
}

#[test]
fn files_import_alike_however_they_were_saved() {
    let text =
        v4(&tree("Main", "\n<!-- 巡\n逻 -->\n<A name=\"巡逻\" _while=\"a &amp;&&#10;b < 1\"/>"));
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    let declared = |label| format!("<?xml version=\"1.0\" encoding=\"{label}\"?>{text}");
    let marked = format!("\u{feff}{text}");
    let variants: [Vec<u8>; 7] = [
        marked.clone().into(),
        text.replace('\n', "\r\n").into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&format!("\u{feff}{}", declared("UTF-8")), u16::to_le_bytes),
        declared("UTF-16").into(),
        encoding_rs::GBK.encode(&declared("GBK")).0.into(),
    ];
    for bytes in variants {
        let mut importer = Importer::new();
        assert!(importer.offer("tree.txt", &bytes));
        Done(run(importer, &[]).unwrap())
            .holds(&[r#"name="巡逻" enabled="a && b < 1" note="巡\n逻""#]);
    }
    let mut importer = Importer::new();
    importer.add("bare.xml", &utf16(&declared("UTF-16"), u16::to_le_bytes));
    assert_holds(
        &run(importer, &[]).unwrap_err()[0].help.to_string(),
        &["UTF-16 with a byte-order mark"],
    );
    let mut importer = Importer::new();
    assert!(!importer.offer("package.xml", b"<package><name>BehaviorTree</name></package>"));
    assert!(importer.offer("a.xml", &encoding_rs::GBK.encode(&text).0));
    assert_holds(
        &run(importer, &[]).unwrap_err()[0].to_string(),
        // The bytes of line 2 happen to be valid UTF-8.
        &["a.xml:3: this line is not UTF-8"],
    );
}

#[test]
fn what_the_destination_has_is_respected() {
    let old = "action Go { param to float }\naction Eat\ntree Main id=7 { Root { Go to=1 } }";
    let again = |name, choice| {
        let top = r#"<Sequence><Go to="2"/><Eat what="pie"/></Sequence>"#;
        let mut importer = importer(&[("a.xml", &v4(&tree("Main", top)))]);
        importer.existing(name, old);
        importer.if_taken(choice);
        run(importer, &[])
    };
    assert_eq!(again("a.bt.kdl", IfTaken::Refuse).unwrap_err()[0].code, "exists");
    Done(again("a.bt.kdl", IfTaken::Replace).unwrap()).holds(&["tree Main id=7 ", "action Eat {"]);
    let beside = Done(again("A.bt.kdl", IfTaken::Rename).unwrap());
    assert_eq!(beside.0.files[0].name, "a_2.bt.kdl");
    beside.holds(&["tree a_Main", "action Go { param to float }", "action Eat_2"]);
}

#[test]
fn a_condition_without_a_model_is_not_taken_for_a_projects_action() {
    let beside = |old| {
        let top = r#"<IfThenElse><Near/><A/><Condition ID="Near"/></IfThenElse>"#;
        let mut importer = importer(&[("a.xml", &v4(&tree("Main", top)))]);
        importer.existing("old.bt.kdl", old);
        Done(run(importer, &[]).unwrap())
    };
    beside("action Near")
        .holds(&["condition Near_2"])
        .reports(&["the project has a different node of that name"]);
    beside("instant Near").holds(&["instant Near\n"]);
}

#[test]
fn a_condition_stays_one_though_only_a_dropped_element_says_so() {
    let call = r#"<SubTree ID="Sub"><remap><Condition ID="Near"/></remap></SubTree>"#;
    let top = format!("<IfThenElse><Near/>{call}</IfThenElse>");
    import(&v4(&(tree("Main", &top) + &tree("Sub", "<A/>")))).passes("tick status=success");
}

#[test]
fn each_of_many_trees_of_one_name_is_called_from_its_own_folder() {
    let mut files = Vec::new();
    for number in 0..300 {
        let step = tree("Step", &format!("<Go to=\"{number}\"/>"));
        files.push((format!("p{number}/step.xml"), v4(&step)));
        files
            .push((format!("p{number}/ai/main.xml"), v4(&tree("Main", r#"<SubTree ID="Step"/>"#))));
    }
    let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    let Done(imported) = import_all(&files).unmarked();
    let made_from = |source: String| imported.files.iter().find(|it| it.source == source).unwrap();
    for number in 0..300 {
        let step = &made_from(format!("p{number}/step.xml")).trees[0];
        let caller = made_from(format!("p{number}/ai/main.xml"));
        assert_holds(&caller.text, &[&format!("SubTree {step} ")]);
    }
}

#[test]
fn a_call_prefers_its_projects_tree_and_is_marked_if_two_are_as_near() {
    let main = v4(&tree("Main", r#"<SubTree ID="Step"/>"#));
    let [a, b] = ["<A/>", "<B/>"].map(|leaf| v4(&tree("Step", leaf)));
    let project = v4(r#"<include path="ai/main.xml"/><include path="far/b.xml"/>"#);
    import_all(&[("ai/main.xml", &main), ("ai/a.xml", &a), ("far/b.xml", &b), ("all", &project)])
        .unmarked()
        .passes(r#"tick trace="enter B, run B, exit B""#);
    import_all(&[("main.xml", &main), ("x/a.xml", &a), ("y/b.xml", &b)])
        .reports(&["several trees are called `Step`; this calls one in `x/a.xml`"]);
}

#[test]
fn merged_copies_keep_each_note_once() {
    let [a, b] =
        ["One.", "Two."].map(|it| v4(&tree("Main", &format!("<A _description=\"{it}\"/>"))));
    import_all(&[("a", &a), ("b", &b), ("c", &a), ("d", &b)]).holds(&[r#"note="One.\nTwo.""#]);
}

#[test]
fn a_file_that_gives_nothing_is_named() {
    import_all(&[("a.xml", &v4(&tree("Main", "<A/>"))), ("models.xml", &v4(""))])
        .reports(&["models.xml:1: merged: it gives no tree file"]);
}

#[test]
fn what_follows_the_root_is_left_out_and_reported() {
    let (main, extra) = (v4(&tree("Main", "<A/>")), tree("Extra", "<B/>"));
    for rest in [extra.clone(), format!("<root>{extra}</root>"), format!("{extra}</root>")] {
        let done = import(&format!("{main}\n{rest}"));
        assert_eq!(done.0.files[0].trees, ["Main"]);
        done.reports(&["main.xml:4: unconverted: `Extra` is left out"])
            .holds(&[r#"// <BehaviorTree ID="Extra">"#]);
    }
    import(&format!("{main}<TreeNodesModel/>")).reports(&["`<TreeNodesModel>` is left out"]);
    assert_holds(&problem(&[("a", &format!("{main}<open>"))]), &["`<open>` is never closed"]);
}
