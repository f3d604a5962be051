//! Includes whose paths do not start beside their files.

use crate::{Done, importer, including, run, tree, v4};

const RUNS_A: &str = r#"tick trace="enter A, run A, exit A""#;

fn caller(path: &str) -> String {
    including(path, &tree("Main", r#"<SubTree ID="Step"/>"#))
}

fn step(leaf: &str) -> String {
    v4(&tree("Step", leaf))
}

#[track_caller]
fn import(given: &[(&str, &str)], others: &[(&str, &str)]) -> Done {
    let imported = run(importer(given), others).unwrap();
    assert_eq!(imported.problems, []);
    Done(imported)
}

#[test]
fn a_path_may_be_written_from_any_folder_above() {
    let main = caller("lib/step.xml");
    for place in ["game/ai/lib/step.xml", "game/lib/step.xml", "lib/step.xml", "../lib/step.xml"] {
        let others = [(place, &*step("<A/>")), ("../../lib/step.xml", &*step("<B/>"))];
        import(&[("game/ai/boss/main.xml", &main)], &others)
            .reports(&[&format!(
                "main.xml:2: inferred: there is no `lib/step.xml` here, so `{place}`"
            )])
            .passes(RUNS_A);
    }
}

#[test]
fn the_file_beside_wins_and_needs_no_remark() {
    let others = [("ai/lib/step.xml", &*step("<A/>")), ("lib/step.xml", &*step("<B/>"))];
    import(&[("ai/main.xml", &caller("lib/step.xml"))], &others)
        .never_reports("is taken for it")
        .passes(RUNS_A);
}

#[test]
fn the_path_chooses_between_given_files_of_one_name() {
    let [main, a, b] = [caller("ai/z/step.xml"), step("<A/>"), step("<B/>")];
    import(&[("ai/x/main.xml", &main), ("ai/y/step.xml", &b), ("ai/z/step.xml", &a)], &[])
        .passes(RUNS_A);
}

#[test]
fn a_given_file_wins_over_a_stranger_above() {
    let given = [("ai/main.xml", &*caller("step.xml")), ("ai/lib/step.xml", &*step("<A/>"))];
    import(&given, &[("step.xml", &step("<B/>"))]).passes(RUNS_A);
}

#[test]
fn a_file_above_that_holds_no_trees_is_passed_by() {
    let others = [("a/step.xml", "<package/>"), ("step.xml", &*step("<A/>"))];
    import(&[("a/b/main.xml", &caller("step.xml"))], &others).passes(RUNS_A);
}

#[test]
fn a_path_through_the_folder_above_does_not_import_a_file_twice() {
    let given = [("main.xml", &*caller("trees/step.xml")), ("step.xml", &*step("<A/>"))];
    let done = import(&given, &[("../trees/step.xml", &step("<A/>"))]).never_reports("the same as");
    assert_eq!(done.0.files[1].name, "step.bt.kdl");
}
