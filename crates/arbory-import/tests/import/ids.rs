//! The ids of imported nodes.

use std::collections::HashSet;

use arbory_import::IfTaken;

use crate::{importer, main4, node_id, run, tree, v4};

/// The text of `main.bt.kdl`, once `source` is imported over `old`.
fn replace(old: &str, source: &str) -> String {
    let mut importer = importer(&[("main", source)]);
    importer.existing("main.bt.kdl", old);
    importer.if_taken(IfTaken::Replace);
    run(importer, &[]).unwrap().files.remove(0).text
}

fn sequence(children: &str) -> String {
    v4(&tree("Main", &format!("<Sequence>{children}</Sequence>")))
}

fn ids(text: &str) -> HashSet<&str> {
    text.split_whitespace().filter_map(node_id).collect()
}

#[track_caller]
fn id_of<'a>(kind: &str, text: &'a str) -> &'a str {
    text.split_once(&format!(" {kind} id=")).unwrap().1.split_whitespace().next().unwrap()
}

#[test]
fn nodes_get_random_ids_of_seven_digits() {
    let [first, second] =
        [(); 2].map(|()| main4("<Sequence><A/><B/></Sequence>").0.files.remove(0).text);
    assert_eq!((ids(&first).len(), ids(&second).len()), (4, 4));
    assert_ne!(ids(&first), ids(&second));
}

#[test]
fn importing_again_keeps_the_ids_of_nodes_that_stay_move_or_are_tuned() {
    let once = "<RunOnce><A/></RunOnce>";
    let old = replace("", &sequence(&format!(r#"{once}<Sleep msec="5"/><B/>"#)));
    let changed = format!(r#"<Is/><Sleep msec="9"/><Inverter>{once}</Inverter>"#);
    let new = replace(&old, &sequence(&changed));
    for kind in ["Root", "Sequence", "Filter", "A", "Wait"] {
        assert_eq!(id_of(kind, &new), id_of(kind, &old), "{kind}");
    }
    assert!(!ids(&new).contains(id_of("B", &old)));
    assert_eq!(ids(&new).len(), 7);
}

#[test]
fn equal_nodes_keep_their_ids_and_positions_pin_nothing() {
    let source = r#"{"title": "Main", "root": "a", "nodes": {
        "a": {"name": "MemSequence", "children": ["b", "c"]},
        "b": {"name": "A", "display": {"x": 1, "y": 2}}, "c": {"name": "A", "display": {"x": 3, "y": 4}}}}"#;
    let old = replace("", source);
    assert!(!old.contains("layout"), "{old}");
    assert_eq!(replace(&old, source), old);
}

#[test]
fn the_counted_ids_of_an_earlier_import_stay() {
    let old = "action A\ntree Main id=7 { Root id=1 { Sequence id=2 { A id=3 } } }";
    let new = replace(old, &sequence("<B/><A/>"));
    assert_eq!(["Root", "Sequence", "A"].map(|kind| id_of(kind, &new)), ["1", "2", "3"]);
    assert_eq!(id_of("B", &new).len(), 7);
}
