//! What is refused, or warned of, in states, timelines, shared tokens and variants.

use super::{check, tree};

#[track_caller]
fn warnings_of(text: &str) -> Vec<String> {
    let checked = check(text);
    let found =
        checked.has_errors(&[]).loaded.diagnostics.iter().filter(|it| it.code != "unused-key");
    found.map(|it| checked.summary(it)).collect()
}

#[test]
fn each_misplaced_part_of_a_machine_is_one_error() {
    for (body, error, words) in [
        ("StateMachine { State calm { A; Go clam after=any } }", "unknown-state at clam", "`calm`"),
        (
            "StateMachine { State a { StateMachine { State b { Go a } } } }",
            "unknown-state at a",
            "`b`",
        ),
        ("StateMachine { State a; State a }", "duplicate-state at a", "two states"),
        ("StateMachine { State a { A; B } }", "second-body at B", "`Sequence`"),
        ("StateMachine { State a; B }", "not-a-state at B", "body"),
        ("StateMachine { Go a }", "no-states at StateMachine", "add one"),
        ("StateMachine { State a { Sequence { A; Go a } } }", "misplaced-state at Go", "`after=`"),
        ("State a { A }", "misplaced-state at State", "`StateMachine`"),
        ("StateMachin { State a { A; Go a } }", "unknown-node at StateMachin", "`StateMachine`"),
        ("StateMachine { Stat a { A }; State b { Go a } }", "unknown-node at Stat", "`State`"),
        ("StateMachine { State a { Go a into=n } }", "bad-parameters at n", "`on=`"),
    ] {
        check(&tree(body)).has_error(error, words);
    }
}

#[test]
fn times_items_and_tokens_are_checked() {
    for (body, error, words) in [
        ("Sequence { A starts=1 }", "misplaced-time at starts", "`Timeline`"),
        (r#"Timeline { A ends="random(1, 2)" }"#, r#"random-time at "random(1, 2)""#, "key"),
        ("PickBest list=n item=n score=1 into=n", "bad-parameters at n", "give a list"),
        ("PickBest list=route item=here score=1 into=there", "bad-parameters at there", "vec2"),
        ("Guard token=t count=2 { A }", "bad-parameters at 2", "`scope=group`"),
        ("Guard token=(expr)target { A }", "bad-parameters at (expr)target", "`scope=group`"),
        ("Guard token=(expr)n scope=group { A }", "wrong-type at (expr)n", "an entity"),
    ] {
        check(&tree(body)).has_error(error, words);
    }
    let shared = "tree main { blackboard { list all of=int; int each scope=group; int best }
        Root { PickBest list=all item=each score=1 into=best } }";
    check(shared).has_error("shared-item at each", "`scope=local`");
}

#[test]
fn what_can_never_run_is_warned_of() {
    for (body, warning) in [
        ("StateMachine { State a { A }; State b { B; Go a after=any } }", "unreached-state at b"),
        ("Timeline seconds=1 { A starts=2 }", "late-start at 2"),
        ("Timeline { A starts=2 ends=1 }", "early-end at 1"),
        ("Guard token=target scope=global { A }", "literal-token at target"),
        ("Guard token=t scope=global count=0 { A }", "no-holders at 0"),
        ("Guard token=\"'t'\" { Guard token=(expr)\"'u'\" { A } }", "quoted-text at \"'t'\""),
    ] {
        assert_eq!(warnings_of(&tree(body)), [warning]);
    }
    assert_eq!(warnings_of("tree t { Root spread=#true { A } }"), ["unused-spread at #true"]);
    assert!(warnings_of(&tree("StateMachine { State a; State b; Go b when=a }")).is_empty());
}

#[test]
fn a_games_own_names_win() {
    let text = "action State { param starts float }; composite Timeline
        tree callee { blackboard { float ends scope=param }; Root { Wait seconds=ends } }
        tree main { Root { Timeline { State starts=1; SubTree callee ends=2 } } }";
    let checked = check(text);
    let tree = checked.main().blob.tree();
    assert_eq!((tree.game_nodes.len(), checked.main().blob.version()), (2, 1));
}

#[test]
fn constants_and_variants_are_checked() {
    let base = "tree guard { blackboard { float sight scope=const; int hp }; Root { Wait seconds=\"sight + hp\" } }\n";
    for (text, error, words) in [
        ("variant a of=a { sight 1 }", "variant-cycle at a", "itself"),
        ("variant a of=b; variant b of=a; variant c of=b", "variant-cycle at b", "itself"),
        ("variant a of=gaurd { sight 1 }", "unknown-tree at gaurd", "`guard`"),
        ("variant a of=guard { sigth 1 }", "unknown-constant at sigth", "`sight`"),
        ("variant a of=guard { hp 1 }", "unknown-constant at hp", "`scope=const`"),
        ("variant a of=guard { sight far }", "bad-value at far", "1.5"),
        ("variant a of=guard { sight 1; sight 2 }", "duplicate-key at sight", "twice"),
        (
            "variant guard of=t; tree t { blackboard { int n scope=const }; Root { A } }",
            "duplicate-tree at guard",
            "guard",
        ),
        ("tree t { Root { A } }; variant a of=t", "no-constants at t", "`scope=const`"),
        (
            "tree t { blackboard { int n scope=const }; Root { SetBlackboard n 1 } }",
            "written-constant at n",
            "no node",
        ),
        (
            "tree t { blackboard { vec2 v scope=const }; Root { Run to=\"v * 2\" reached=v } }",
            "written-constant at v",
            "no node",
        ),
        (
            "tree t { blackboard { float sight }; Root { SubTree guard } }",
            "key-clash at sight",
            "a constant",
        ),
    ] {
        check(&format!("{base}{text}")).has_error(error, words);
    }
    let slot = "slot job; tree odd { Root { A } }
        tree t { blackboard { tree work scope=const }; Root { Slot job run=work } }; variant a of=t { work odd }";
    check(slot).has_error("misfit at work", "`fits=job`");
}
