//! A bad file is left out, and the others are imported.

use arbory_import::Imported;

use crate::{Done, assert_holds, importer, including, run, tree, v4};

const CUT: &str = "<root BTCPP_format=\"4\">\n<BehaviorTree ID=\"Step\">";

#[track_caller]
fn import(files: &[(&str, &str)]) -> Imported {
    run(importer(files), &[]).unwrap()
}

fn names(imported: &Imported) -> Vec<&str> {
    imported.files.iter().map(|file| file.name.as_str()).collect()
}

fn errors(imported: &Imported) -> String {
    imported.problems.iter().map(ToString::to_string).collect()
}

#[test]
fn every_kind_of_bad_file_is_left_out_without_a_trace() {
    let good = v4(&tree("Main", r#"<Go to="1"/>"#));
    let wide = format!("<Sequence>{}</Sequence>", r#"<Go to="far"/>"#.repeat(1025));
    for (bad, code) in [
        (CUT.as_bytes().to_vec(), "malformed"),
        (br#"{"title": "t", "root": "a", "nodes": "#.into(), "malformed"),
        (b"<!DOCTYPE r [<!ENTITY a 'b'>]><root><BehaviorTree/></root>".into(), "entity"),
        (b"<root><BehaviorTree ID=\"\xe9\"/></root>".into(), "encoding"),
        (b"<html/>".into(), "unknown-format"),
        (including("lost.xml", "").into(), "include"),
        (including("bad", "").into(), "include"),
        (v4(&tree("Main", &wide)).into(), "limit"),
    ] {
        let mut importer = importer(&[("good.xml", &good)]);
        importer.add("bad", &bad);
        let imported = run(importer, &[]).unwrap();
        let [problem] = &imported.problems[..] else { panic!("{:?}", imported.problems) };
        assert_eq!((problem.code, problem.file.as_deref()), (code, Some("bad")));
        assert_eq!(names(&imported), ["good.bt.kdl"]);
        assert!(imported.report.iter().all(|remark| remark.file == "good.xml"));
        Done(imported).holds(&["param to int"]).passes("tick status=success");
    }
}

#[test]
fn files_that_include_a_bad_one_are_left_out_too() {
    let mut files = vec![("good".to_owned(), v4(&tree("Main", "<A/>"))), ("0".into(), CUT.into())];
    // More than the attempts that an import makes.
    for number in 1..30 {
        let text = including(&(number - 1).to_string(), &tree(&format!("T{number}"), "<A/>"));
        files.push((number.to_string(), text));
        files.push((format!("circle{number}"), including(&format!("circle{number}"), "")));
    }
    let imported = import(&files.iter().map(|it| (&*it.0, &*it.1)).collect::<Vec<_>>());
    assert_eq!((names(&imported), imported.problems.len()), (vec!["good.bt.kdl"], 59));
    assert_holds(&errors(&imported), &["29:2: this file includes `28`, which cannot be imported"]);
}

#[test]
fn a_bad_include_from_the_disk_is_named_with_its_includer() {
    let given = [("a.xml", &*including("cut.xml", "")), ("b.xml", &*v4(&tree("Main", "<A/>")))];
    let imported = run(importer(&given), &[("cut.xml", CUT)]).unwrap();
    assert_eq!(names(&imported), ["b.bt.kdl"]);
    assert_holds(&errors(&imported), &["a.xml:2: this file includes", "cut.xml:2: the XML is"]);
}

#[test]
fn a_call_of_a_tree_in_a_bad_file_is_marked() {
    let (main, other) = (v4(&tree("Main", r#"<SubTree ID="Step"/>"#)), v4(&tree("Step", "<A/>")));
    Done(import(&[("a/main.xml", &main), ("a/step.xml", CUT)]))
        .reports(&["unconverted: tree `Step` is in `a/step.xml`, which is left out"]);
    let imported = import(&[("a/main.xml", &main), ("a/step.xml", CUT), ("b/step.xml", &other)]);
    // The name that it will also have once the bad file is mended.
    assert_eq!(names(&imported), ["main.bt.kdl", "b_step.bt.kdl"]);
    Done(imported).reports(&["changed: several trees are called `Step`"]);
}
