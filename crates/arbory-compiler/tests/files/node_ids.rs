use arbory_compiler::files::{Loaded, create_trees};

use crate::format::format;
use crate::{factory, load, sources};

/// A tree that has been given ids, with `body` under its `Sequence`.
fn numbered(body: &str) -> String {
    format!("tree t id=1 {{\nRoot id=1 {{\nSequence id=2 {{\n{body}\n}}\n}}\n}}")
}

fn compiled_ids(loaded: &Loaded) -> Vec<u32> {
    assert!(!loaded.has_errors(), "{}", loaded.report());
    loaded.compilation.trees[0].blob.tree().nodes.iter().map(|node| node.id).collect()
}

fn ids(text: &str) -> Vec<u32> {
    compiled_ids(&load(text))
}

fn is_random(id: &u32) -> bool {
    (1_000_000..10_000_000).contains(id)
}

#[test]
fn two_branches_that_each_add_a_node_merge_without_renumbering() {
    let [ours, theirs] = ["Wait seconds=1", "Wait seconds=2"].map(|node| {
        let formatted = format(&numbered(&format!("NoOp id=3\n{node}")));
        formatted.lines().find(|line| line.contains("Wait")).unwrap().to_owned()
    });
    let merged = numbered(&format!("{theirs}\nNoOp id=3\n{ours}"));
    let [1, 2, first, 3, second] = ids(&merged)[..] else { panic!("{merged}") };
    assert!(is_random(&first) && is_random(&second));
    assert_eq!(ids(&format(&merged)), ids(&merged));
}

#[test]
fn a_typed_node_never_has_the_id_of_a_deleted_one() {
    let gate = numbered("CooldownGate seconds=9 { NoOp }\nEnd id=5");
    let (typed, written) = (ids(&gate), ids(&format(&gate)));
    assert!(typed[2..4].iter().all(|&id| id >= 1_000_000_000), "{typed:?}");
    assert!(written[2..4].iter().all(is_random), "{written:?}");
    assert_ne!(written, ids(&format(&gate)));
}

#[test]
fn a_typed_node_keeps_its_id_while_it_is_tuned_and_its_neighbours_change() {
    let before = ids(&numbered("NoOp id=3; Wait seconds=1; Wait seconds=1"));
    let after = ids(&numbered("Invert { NoOp }; Wait seconds=2; Wait seconds=3 name=Rest"));
    assert_eq!(before[3..], after[4..]);
}

#[test]
fn a_tree_without_ids_is_counted_and_only_a_new_tree_gets_random_ones() {
    let text = "tree t { Root { Sequence { NoOp; End } }; layout { at 3 10 20; at 9 0 0 } }";
    assert_eq!(ids(text), [1, 2, 3, 4]);
    assert_eq!(ids(&format(&text.replace("tree t", "tree t id=5"))), [1, 2, 3, 4]);

    let loaded = load(&format(text));
    let written = compiled_ids(&loaded);
    assert!(written.iter().all(is_random), "{written:?}");
    assert!(loaded.project.trees[0].layout.iter().map(|pin| pin.node.value).eq([written[2], 9]));
}

#[test]
fn a_repeated_id_stays_with_the_node_that_has_most_to_lose() {
    let (gate, wait) = ("CooldownGate id=3 seconds=9 { NoOp id=4 }", "Wait id=3 seconds=1");
    for (text, keeper, warnings) in [
        (numbered(&format!("{wait}; End id=3")), 2, 0),
        (numbered(&format!("{wait}; {gate}")), 3, 0),
        (numbered(&format!("{wait}; End id=3 interval=5")), 3, 0),
        (numbered(&format!("{gate}; {gate}")), 2, 1),
        (numbered(wait).replace("Root", &format!("{gate}\nRoot")), 2, 0),
    ] {
        let written = ids(&format(&text));
        assert_eq!(written.iter().position(|&id| id == 3), Some(keeper), "{text}");
        assert!(written.iter().all(|id| *id <= 4 || is_random(id)), "{text}");
        assert_eq!(sources(&text).format(&factory()).warnings.len(), warnings, "{text}");
    }
}

#[test]
fn generated_files_are_renumbered_with_their_pins() {
    let sources = sources("tree t id=5 { Root id=1 { NoOp id=2 }; layout { at 2 10 20 } }");
    let loaded = load(&sources.format_renumbered(&factory()).changes[0].1);
    let (written, tree) = (compiled_ids(&loaded), &loaded.project.trees[0]);
    assert!(written.iter().all(is_random), "{written:?}");
    assert_eq!((tree.id.as_ref().unwrap().value.get(), tree.layout[0].node.value), (5, written[1]));
}

#[test]
fn the_nodes_of_a_new_tree_have_random_ids() {
    let folder = tempfile::tempdir().unwrap();
    create_trees("orc", 1, folder.path(), &factory()).unwrap();
    assert!(compiled_ids(&Loaded::from_paths([folder.path()])).iter().all(is_random));
}
