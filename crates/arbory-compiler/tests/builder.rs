//! The builder's errors, and the checker on assets at and past the limits.

use arbory_compiler::builder::*;
use arbory_runtime::kinds::{Kind, Omitted};
use arbory_runtime::{Blob, Declaration, Parameter, Sort, TreeId, Type};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn build_one(top: Node) -> Result<Vec<Blob>, BuildError> {
    build([tree("t").root(top)], [])
}

#[track_caller]
fn is_past_limit(result: Result<Vec<Blob>, BuildError>, limit: &str) {
    let error = result.unwrap_err();
    let named = matches!(error.errors(), [it] if it.code == "limit" && it.message.to_string().contains(limit));
    assert!(named && error.to_string().len() < 1000, "{error}");
}

/// A branch of exactly this many nodes.
fn branch(nodes: usize) -> Node {
    let groups = (0..nodes - 1).step_by(1000).map(|start| 1000.min(nodes - 1 - start));
    sequence(groups.map(|size| if size == 1 { no_op() } else { sequence(vec![no_op(); size - 1]) }))
}

#[test]
fn a_tree_has_the_id_of_its_name() {
    assert_eq!(build_one(no_op()).unwrap()[0].id(), TreeId::from_name("t"));
}

#[test]
fn errors_locate_their_nodes_by_tree_and_path() {
    let guard = tree("guard")
        .key("health", 100.0)
        .root(selector([no_op(), invert(wait("helth").name("Rest"))]));
    let see = Declaration::new(Sort::Condition, "See").with(Parameter::output("who", Type::Entity));
    let error = build([guard], [see]).unwrap_err();
    let wanted = "\
parameter `who` of `See` is an output, which a condition cannot have
  help: make it a `param`, or declare the node as an `instant`
there is no key `helth`
  in tree `guard`, at Root > Selector > Invert[1] > Wait \"Rest\"
  help: did you mean `health`?";
    assert_eq!(error.to_string(), wanted);
    assert_eq!(format!("{error:?}"), wanted);
}

#[test]
fn errors_print_no_terminal_escapes() {
    let error = build([tree("a\x1b[2J").root(node("b\x1b[2J").name("c\x1b[2J"))], []).unwrap_err();
    assert!(!error.to_string().contains('\x1b'), "{:?}", error.to_string());
}

#[test]
fn depth_is_limited_without_recursing() {
    let nested = |levels| (1..levels).fold(no_op(), |child, _| invert(child));
    assert!(build_one(nested(256)).is_ok());
    is_past_limit(build_one(nested(257)), "256");
    is_past_limit(build_one(nested(100_000)), "256");
    let caller = tree("caller").root(subtree("t"));
    is_past_limit(build([caller, tree("t").root(nested(256))], []), "256");
}

#[test]
fn children_are_limited() {
    assert!(build_one(sequence(vec![no_op(); 1024])).is_ok());
    is_past_limit(build_one(sequence(vec![no_op(); 1025])), "1,024");
}

#[test]
fn nodes_are_limited_with_subtrees_expanded() {
    assert_eq!(build_one(branch(65_534)).unwrap()[0].tree().nodes.len(), 65_535);
    is_past_limit(build_one(branch(65_535)), "65,535");
    let doubling = (0..64).map(|level| {
        let twice = sequence(vec![subtree(format!("t{}", level + 1)); 2]);
        tree(format!("t{level}")).root(if level == 63 { no_op() } else { twice })
    });
    is_past_limit(build(doubling, []), "65,535");
}

#[test]
fn a_long_chain_or_cycle_of_calls_is_one_error() {
    let chain = |last: Node| {
        let links =
            (0..9_999).map(|it| tree(format!("t{it}")).root(subtree(format!("t{}", it + 1))));
        build(links.chain([tree("t9999").root(last)]), [])
    };
    is_past_limit(chain(no_op()), "256");
    let error = chain(subtree("t0")).unwrap_err();
    assert!(
        matches!(error.errors(), [it] if it.message.to_string().ends_with("(9968 more) -> t0")),
        "{error}"
    );
}

#[test]
fn many_unknown_names_among_many_keys_are_all_reported() {
    let keys = (0..50_000).fold(tree("t"), |tree, key| tree.key(format!("key_{key}"), 0));
    let waits = |group| sequence((0..1000).map(|it| wait(format!("kye_{}", group * 1000 + it))));
    let error = build([keys.root(sequence((0..50).map(waits)))], []).unwrap_err();
    assert_eq!(error.errors().len(), 50_000);
    assert_eq!(error.errors()[0].help.to_string(), "did you mean `key_0`?");
    assert!(error.to_string().ends_with("and 49900 more"));
}

/// Nodes of every kind, a few of them with the wrong children or settings.
fn any_node() -> impl Strategy<Value = Node> {
    let leaves = vec![
        no_op(),
        end(),
        wait("n"),
        node("Act"),
        node("Nonsense"),
        check_event("hit"),
        set_blackboard("n", "n + 1"),
        subtree("callee").set("n", "n"),
    ];
    let settings = vec![("when", "chance(n)"), ("interval", "n"), ("dynamic", "true"), ("n", "x")];
    select(leaves).prop_recursive(3, 8, 3, move |child| {
        let setting = prop::option::weighted(0.2, select(settings.clone()));
        let parts = (select(Kind::ALL), prop::collection::vec(child, 3), 0..10, setting);
        parts.prop_map(|(kind, children, luck, setting)| {
            let info = kind.info().filter(|_| luck > 0);
            let parameters = info.iter().flat_map(|info| info.parameters);
            let required = parameters.filter(|it| it.omitted == Omitted::Required);
            let settings = required.map(|parameter| (parameter.name, "n")).chain(setting);
            let bare = settings.fold(node(kind.word()), |node, (name, to)| node.set(name, to));
            bare.children(children.into_iter().take(info.map_or(2, |info| info.children.max)))
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn any_trees_give_their_blobs_or_an_error(caller in any_node(), callee in any_node()) {
        let caller = tree("caller").global("n", 0).root(caller);
        let callee = tree("callee").param("n", 0).root(callee);
        match build([caller, callee], [Declaration::new(Sort::Action, "Act")]) {
            Ok(blobs) => prop_assert_eq!(blobs.len(), 2),
            // The loader must never be the first to notice a fault.
            Err(error) => prop_assert!(error.errors().iter().all(|it| it.code != "invalid-asset")),
        }
    }
}

#[test]
fn keys_have_earlier_names_and_events_have_rules() {
    let guard = tree("guard")
        .key("health", 100.0)
        .key_was("health", "hp")
        .key_was("health", "life")
        .event_keeps_latest("hit")
        .with_event::<f32>("hit")
        .event_lasts("order", f32::INFINITY)
        .root(sequence([check_event("order"), check_event("hit").set("into", "health")]));
    let blobs = build([guard], []).unwrap();
    let tree = blobs[0].tree();
    assert_eq!(tree.keys[0].was, ["hp", "life"]);
    let rules = tree.event_rules.iter().map(|it| (&*it.name, it.lasts, it.keeps_latest));
    assert!(rules.eq([("hit", 1.0, true), ("order", f32::INFINITY, false)]));
}

#[test]
fn misuses_of_earlier_names_and_rules_are_errors() {
    for (tree, words) in [
        (tree("t").key_was("health", "hp"), "there is no key `health`\n  in tree `t`"),
        (tree("t").key("hp", 1).key_was("hp", "hp"), "its own name"),
        (tree("t").event_lasts("e", -1.0), "cannot last -1 seconds"),
        (tree("t").event_lasts("e", f32::NAN), "cannot last NaN seconds"),
        (tree("t").with_event::<f32>("e").with_event::<bool>("e"), "differ in their types"),
    ] {
        let error = build([tree.root(no_op())], []).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
