use std::collections::HashSet;

use super::*;

const NUMBERED: &str = "tree t id=1 { Root id=1 { Sequence id=2 { Invert id=3 { NoOp id=4 } } } }";
const TYPED: &str = "tree t id=1 { Root id=1 { Sequence id=2 { NoOp id=3; Invert { End } } } }";

fn keys(project: &Project, tree: &str) -> Vec<u32> {
    project.0.now().tree(tree).unwrap().nodes.iter().map(|node| node.key).collect()
}

fn is_random(key: &u32) -> bool {
    (1_000_000..10_000_000).contains(key)
}

#[test]
fn every_edit_that_makes_nodes_gives_them_random_ids() {
    for (op, fields, made) in [
        ("add", json!({ "at": slot(2, 0), "kind": "Wait" }), 1),
        ("wrap", json!({ "nodes": [3], "kind": "Invert" }), 1),
        ("paste", json!({ "at": slot(2, 0), "text": "Invert id=7 { NoOp }" }), 2),
        ("duplicate", json!({ "nodes": [3] }), 2),
        ("extract", json!({ "nodes": [3], "name": "part" }), 2),
        ("createTrees", json!({ "name": "part", "count": 1, "kind": "ai" }), 2),
    ] {
        let [one, other] = [(); 2].map(|()| {
            let mut project = Project::of(NUMBERED);
            project.edit(op, fields.clone());
            let trees = project.0.now().trees();
            let all = trees.iter().flat_map(|tree| keys(&project, &tree.name));
            let (new, old): (HashSet<u32>, HashSet<u32>) = all.partition(is_random);
            assert_eq!((new.len(), old), (made, [1, 2, 3, 4].into()), "{op}");
            new
        });
        assert_ne!(one, other, "{op}");
    }
}

#[test]
fn typed_nodes_have_the_keys_that_they_compile_under_until_they_get_random_ids() {
    let project = Project::of(TYPED);
    let blob = &project.0.now().loaded().compilation.trees[0].blob;
    let compiled: Vec<u32> = blob.tree().nodes.iter().map(|node| node.id).collect();
    assert_eq!(keys(&project, "t"), compiled);
    let typed = compiled[3];
    for (op, fields) in [
        ("move", json!({ "nodes": [typed], "to": slot(2, 2) })),
        ("pin", json!({ "node": typed, "at": [1, 2] })),
        ("changeKind", json!({ "nodes": [typed], "kind": "Sequence" })),
    ] {
        let mut project = Project::of(TYPED);
        let applied = project.edit(op, fields);
        let keys = keys(&project, "t");
        assert!(keys[..3] == [1, 2, 3] && keys[3..].iter().all(is_random), "{op}: {keys:?}");
        assert_eq!(applied.select, [keys[3]], "{op}");
    }
}

#[test]
fn exporting_numbers_typed_nodes_and_their_pins_follow() {
    let typed = keys(&Project::of(TYPED), "t")[3];
    let mut project =
        Project::of(&TYPED.replace("Root", &format!("layout {{ at {typed} 5 6 }}; Root")));
    project.0.apply(&[Edit::FillIds]).unwrap();
    let node = &project.0.now().tree("t").unwrap().nodes[3];
    assert!(is_random(&node.key) && node.pin == Some([5.0, 6.0]), "{}", project.text());
}

#[test]
fn later_edits_of_a_step_can_name_its_new_node_and_old_keys() {
    let mut project = Project::of(TYPED);
    let typed = keys(&project, "t")[3];
    let edits = json!([
        { "op": "add", "tree": "t", "at": slot(2, 0), "kind": "Wait" },
        { "op": "set", "tree": "t", "node": 0, "property": "seconds", "text": "7", "expr": false },
        { "op": "delete", "tree": "t", "nodes": [typed] },
    ]);
    let applied = project.0.apply(&serde_json::from_value::<Vec<Edit>>(edits).unwrap()).unwrap();
    assert_eq!(keys(&project, "t"), [1, 2, applied.select[0], 3]);
    assert!(project.text().contains("seconds=7"));
}
