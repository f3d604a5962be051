//! Random edits to untidy files.

use arbory_compiler::text::samples::{MARK, document};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const KINDS: [&str; 5] = ["Wait", "Sequence", "SubTree", "SetBlackboard", "not known"];
const PROPERTIES: [&str; 8] = ["name", "k", "to", "on", "tree", "key", "value", "weight"];
const TEXTS: [Option<&str>; 5] = [None, None, Some("1.5"), Some("hand + \"}"), Some("")];

type Choice = [usize; 5];

/// An edit to tree `t` as it stands.
fn choose(tree: &TreeView, [op, a, b, c, d]: Choice, pasted: &str) -> (&'static str, Value) {
    let node = |n: usize| tree.nodes[n % tree.nodes.len()].key;
    let at = slot((b % 5 > 0).then(|| node(b)), c % 3);
    let (kind, nodes) = (KINDS[d % KINDS.len()], [node(a), node(a + d % 3)]);
    let key = tree.keys.get(a % 2).map(|key| &key.name);
    match op % 14 {
        0 => ("add", json!({ "at": at, "kind": kind })),
        1 => ("wrap", json!({ "nodes": [node(a)], "kind": kind })),
        2 | 3 => ("move", json!({ "nodes": nodes, "to": at })),
        4 => ("delete", json!({ "nodes": nodes })),
        5 => ("unwrap", json!({ "nodes": [node(a)] })),
        6 => ("duplicate", json!({ "nodes": nodes })),
        7 => ("paste", json!({ "at": at, "text": pasted })),
        8 => ("changeKind", json!({ "nodes": [node(a)], "kind": kind })),
        9 => {
            let (property, text) = (PROPERTIES[b % PROPERTIES.len()], TEXTS[c % TEXTS.len()]);
            (
                "set",
                json!({ "node": node(a), "property": property, "text": text, "expr": d % 2 == 0 }),
            )
        }
        10 => ("pin", json!({ "node": node(a), "at": (b % 3 > 0).then_some([c, d]) })),
        11 => ("extract", json!({ "nodes": [node(a)], "name": format!("part{b}") })),
        12 => ("deleteKey", json!({ "key": key.map_or("", |key| key) })),
        _ => {
            let (name, ty) = (format!("k{}", b % 3), ["int", "list of int"][c % 2]);
            (
                "setKey",
                json!({ "key": key, "name": name, "type": ty, "scope": "local", "default": "1" }),
            )
        }
    }
}

fn texts(project: &Project) -> Vec<String> {
    project.0.now().files().map(|(path, _)| project.file(path).into()).collect()
}

fn comments(project: &Project) -> usize {
    texts(project).concat().matches(MARK).count()
}

/// The nodes in all trees.
fn nodes(project: &Project) -> usize {
    project.0.now().trees().iter().map(|tree| tree.nodes).sum()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn two_sides_edits_to_an_untidy_file_merge_part_by_part_and_keep_its_comments(
        body in document(),
        choices in vec(proptest::array::uniform5(0..840_usize), 2..7),
    ) {
        let mut marks = (0..).map(|number| format!("{MARK}{number}_"));
        let body = body.trim_start_matches('\u{feff}').split(MARK).map(String::from);
        let body = body.reduce(|all, next| format!("{all}{}{next}", marks.next().unwrap())).unwrap();
        let base = format!("tree t {{ blackboard {{ string hand; int word }}; Root {{ NoOp; {body} }} }}");
        let mut sides = [Project::of(&base), Project::of(&base)];
        for (number, choice) in choices.into_iter().enumerate() {
            let side = &mut sides[number % 2];
            let (op, fields) = choose(&side.0.now().tree("t").unwrap(), choice, "Wait");
            if !["extract", "duplicate"].contains(&op) {
                side.attempt(op, fields).ok();
            }
        }
        let [mine, theirs] = sides.each_ref().map(|it| it.text());
        let [a, b, c] = [&*base, mine, theirs].map(|it| it.as_bytes().into());
        let (merged, conflicts) = merge::merge_file(MAIN, a, b, c);
        let merged = String::from_utf8(merged).unwrap();
        let shown = format!("{base:?}\n{mine:?}\n{theirs:?}\n{merged:?}");
        prop_assert!(conflicts.iter().all(|it| it.message.code != "merge-whole-file"), "{shown}");
        for mark in (0..base.matches(MARK).count()).map(|number| format!("{MARK}{number}_")) {
            let count = merged.matches(&mark).count();
            prop_assert!(count == 1 || count > 1 && !conflicts.is_empty(), "{count} of {mark}: {shown}");
        }
    }

    #[test]
    fn edits_keep_a_file_readable_and_its_comments_and_can_be_undone(
        body in document(),
        pasted in document(),
        choices in vec(proptest::array::uniform5(0..840_usize), 1..10),
    ) {
        let body = body.trim_start_matches('\u{feff}');
        let keys = "blackboard { string /*§*/ hand; int word /-§ }";
        let mut project = Project::of(&format!("tree t {{ {keys}; Root {{ NoOp; {body} }} }}"));
        let mut history = vec![texts(&project)];
        for choice in choices {
            let before = project.0.now().tree("t").unwrap();
            let (had_comments, had_nodes) = (comments(&project), nodes(&project));
            let (op, fields) = choose(&before, choice, &pasted);
            let outcome = project.attempt(op, fields.clone());
            let shown = format!("{op} {fields}\n{:?}\n{:?}", history.last(), texts(&project));
            if let Err(Refused(reason)) = outcome {
                prop_assert!(!reason.to_string().contains("unreadable"), "{reason}: {shown}");
                prop_assert_eq!(Some(&texts(&project)), history.last());
                continue;
            }
            let now = project.0.now();
            prop_assert!(now.files().all(|(path, _)| !now.is_unreadable(path)));
            match op {
                "paste" | "duplicate" => prop_assert!(comments(&project) >= had_comments, "{shown}"),
                _ => prop_assert_eq!(comments(&project), had_comments, "{}", shown),
            }
            let gained = nodes(&project) as isize - had_nodes as isize;
            let is_right = match op {
                "add" | "wrap" => gained == 1,
                "extract" => gained == 2,
                "unwrap" => gained == -1,
                "delete" => gained < 0,
                "paste" | "duplicate" => gained > 0,
                _ => gained == 0,
            };
            prop_assert!(is_right, "{gained} nodes: {shown}");
            // A key goes on meaning the same node.
            for node in now.tree("t").unwrap().nodes.iter().filter(|_| op != "changeKind") {
                let old = before.nodes.iter().find(|old| old.key == node.key);
                prop_assert!(old.is_none_or(|old| old.kind == node.kind), "{shown}");
            }
            history.push(texts(&project));
            history.dedup();
        }
        for earlier in history.iter().rev().skip(1) {
            project.undo();
            prop_assert_eq!(&texts(&project), earlier);
        }
        for later in &history[1..] {
            project.redo();
            prop_assert_eq!(&texts(&project), later);
        }
    }
}
